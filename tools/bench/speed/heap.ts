/** Whether memory stays flat over two emulated hours. HEAP_MINUTES shortens the run. */
import { getHeapSpaceStatistics } from "node:v8";
import { sum } from "../../../src/core/statistics.ts";
import { readModels } from "../../../src/model/model_folder.ts";
import { Match } from "../../../src/runtime/match.ts";
import { EMULATED_TEAM } from "../../../src/sim/arena.ts";
import { DEMO_MODEL, DEMO_VENUE } from "../../../src/sim/live.ts";
import { Venue } from "../live/venue.ts";
import type { Row } from "../row.ts";

/** Exposed by the runner's V8 flag. */
declare const gc: () => void;

const MINUTES = Number(Deno.env.get("HEAP_MINUTES") ?? 120);
const SAMPLES = 12;
const FLAT_MEGABYTES = 2;

/** In megabytes. */
type InUse = Readonly<Record<"all" | "code" | "buffers", number>>;

function inUse(): InUse {
  // The first collection only marks dead buffers.
  gc();
  gc();
  const { heapUsed, external } = Deno.memoryUsage();
  // V8 keeps bytecode, and the tables beside its machine code, in the trusted space.
  const code = getHeapSpaceStatistics().filter(({ space_name }) => /code|trusted/.test(space_name))
    .map(({ space_used_size }) => space_used_size);
  return { all: (heapUsed + external) / 1e6, code: sum(code) / 1e6, buffers: external / 1e6 };
}

export async function measure(): Promise<Row[]> {
  // The model is held fixed: with learning on, each free kick adds its own tracks by design.
  const options = {
    team: EMULATED_TEAM,
    modelFolder: await readModels(DEMO_MODEL.pathname),
    learn: false,
  };
  const venue = new Venue();
  const match = new Match(options, venue.radio, null, { onNotice() {}, onFreeKick() {} });
  const samples: InUse[] = [];
  let startTime: number | null = null, ticks = 0;
  for (let { seed } = DEMO_VENUE; samples.length < SAMPLES; seed++) {
    for await (const { time, packets } of venue.play({ ...DEMO_VENUE, seed, startTime })) {
      for (const packet of packets) match.pipeline.ingest(packet);
      match.tick(time);
      startTime = time;
      const isDue = ++ticks * venue.radio.period >= 60 * MINUTES * (samples.length + 1) / SAMPLES;
      if (isDue && samples.push(inUse()) === SAMPLES) break;
    }
  }
  const listed = (part: keyof InUse): string =>
    `${samples.map((sample) => sample[part].toFixed(1)).join(", ")} MB`;
  const growth = Math.max(...samples.map(({ all }) => all)) - samples[0]!.all;
  return [{
    work: `Heap over ${MINUTES} emulated minutes (${match.summary().episodes} free kicks)`,
    measured: listed("all"),
    baseline: `of which compiled code ${listed("code")}, and buffers ${listed("buffers")}`,
    target: {
      text: `at most ${FLAT_MEGABYTES} MB above the first`,
      met: growth <= FLAT_MEGABYTES,
    },
  }];
}
