/** How fast emulated matches run on one thread. */
import { spar } from "../../../src/evaluation/spar/spar.ts";
import { Emulator } from "../../../src/sim/emulator.ts";
import type { Row } from "../row.ts";

const TARGET = 20;

async function timesRealTime(play: () => Promise<number>): Promise<number> {
  const start = performance.now();
  return await play() / ((performance.now() - start) / 1000);
}

export async function measure(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const division of ["B", "A"] as const) {
    const alone = await timesRealTime(() => {
      const emulator = new Emulator({ division });
      while (!emulator.finished) emulator.step();
      return Promise.resolve(emulator.result().duration);
    });
    const speed = await timesRealTime(async () => (await spar({ division })).emulatedSeconds);
    rows.push({
      work:
        `spar, Division ${division}: one match against the scripted opponent, scouting included`,
      measured: `${speed.toFixed(0)} times real time`,
      baseline: `the emulator alone, ${alone.toFixed(0)} times real time`,
      target: division === "B" ? { text: `${TARGET} times real time`, met: speed >= TARGET } : null,
    });
  }
  return rows;
}
