/** Writes a long emulated log, by repeating one stretch of play. */
import { writeLog } from "../../../src/league/logs/log_writer.ts";
import type { Datagram } from "../../../src/league/messages.ts";
import { scriptedLog } from "../../../src/sim/scripted_log.ts";

/** Free kicks back to back, 11 against 11: denser than any match, and so the hardest case. */
const STRETCH = { seed: 1, playbookSeed: 1, kicks: 30, division: "A" } as const;
/** Seconds between stretches. */
const PAUSE = 10;

function* repeated(datagrams: readonly Datagram[], times: number): Generator<Datagram> {
  const span = Math.ceil(datagrams.at(-1)!.received - datagrams[0]!.received) + PAUSE;
  for (let copy = 0; copy < times; copy++) {
    for (const datagram of datagrams) {
      yield { ...datagram, received: datagram.received + copy * span };
    }
  }
}

/** Returns what the log holds, in words. `episodes` lists a repeated kick once. */
export async function writeLongLog(path: string, stretches: number): Promise<string> {
  const { datagrams } = scriptedLog(STRETCH);
  await writeLog(path, repeated(datagrams, stretches));
  return `an emulated log of ${datagrams.length * stretches} packets ` +
    `(the same ${STRETCH.kicks} free kicks ${stretches} times)`;
}
