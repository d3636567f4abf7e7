/** Whether memory stays flat over two emulated hours. */
import { InlineRadio } from "../../../hardware/inline_radio.ts";
import { readModels } from "../../../src/model/model_folder.ts";
import { Match } from "../../../src/runtime/match.ts";
import { EMULATED_TEAM } from "../../../src/sim/arena.ts";
import { Emulator } from "../../../src/sim/emulator.ts";
import { DEMO_MODEL, DEMO_VENUE } from "../../../src/sim/live.ts";
import type { Row } from "../row.ts";

/** Exposed by the runner's V8 flag. */
declare const gc: () => void;

const DURATION = 7200;
const WARM_UP = 600;
const FLAT_MEGABYTES = 2;

function megabytesInUse(): number {
  gc();
  const { heapUsed, external } = Deno.memoryUsage();
  return (heapUsed + external) / 1e6;
}

export async function measure(): Promise<Row[]> {
  // The model is held fixed: with learning on, each free kick adds its own tracks by design.
  const options = {
    team: EMULATED_TEAM,
    modelFolder: await readModels(DEMO_MODEL.pathname),
    learn: false,
  };
  let emulator = new Emulator(DEMO_VENUE);
  const radio = new InlineRadio({ write: (frame, time) => emulator.write(frame, time) });
  const match = new Match(options, radio, null, { onNotice() {}, onFreeKick() {} });
  const began = emulator.time;
  const sizes: number[] = [];
  for (let seed = DEMO_VENUE.seed; emulator.time - began <= DURATION;) {
    if (emulator.finished) {
      emulator = new Emulator({ ...DEMO_VENUE, seed: ++seed, startTime: emulator.time });
    }
    for (const datagram of emulator.step()) match.pipeline.ingest(datagram);
    radio.advance(emulator.time);
    radio.receive(emulator.read());
    match.tick(emulator.time);
    if (emulator.time - began >= WARM_UP * (sizes.length + 1)) sizes.push(megabytesInUse());
  }
  const growth = Math.max(...sizes) - sizes[0]!;
  const { ticks, episodes } = match.summary();
  return [{
    work: `Heap over two emulated hours (${ticks} ticks, ${episodes} free kicks), every 10 minutes`,
    measured: `${sizes.map((size) => size.toFixed(1)).join(", ")} MB`,
    baseline: `${sizes[0]!.toFixed(1)} MB after the first 10 minutes`,
    target: { text: `at most ${FLAT_MEGABYTES} MB more`, met: growth <= FLAT_MEGABYTES },
  }];
}
