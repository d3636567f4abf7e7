/** How late the real `field` process's frames reach the far end of a pseudo-terminal. */
import { join } from "node:path";
import { DEFAULT_LATENCY } from "../../../hardware/radio_types.ts";
import { median, quantile } from "../../../src/core/statistics.ts";
import { FieldProcess } from "../../../test/drills/field_process.ts";
import { Venue } from "../../../test/drills/venue.ts";
import { until } from "../../../test/support/until.ts";
import { PERIOD, TimedLine } from "../radio/timed_line.ts";
import type { Row } from "../row.ts";

/** The two take turns, so that a noisy moment does not fall on one alone. */
const ROUNDS = 3;
const WARM_UP_FRAMES = 300;
const FRAMES = 1000;
/** Seconds by which each figure may exceed the baseline's. */
const ALLOWANCE = { median: 0.0001, p99: 0.0005 };

async function sample(line: TimedLine): Promise<number[]> {
  await until(() => line.lateness.length >= WARM_UP_FRAMES + FRAMES);
  return line.lateness.slice(WARM_UP_FRAMES, WARM_UP_FRAMES + FRAMES);
}

async function bareLoop(): Promise<number[]> {
  await using line = new TimedLine();
  await using _sameTraffic = await Venue.open(line.emulator);
  const script = join(import.meta.dirname!, "../radio/bare_loop.ts");
  await using _writer = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", script, line.path, `${PERIOD}`, `${DEFAULT_LATENCY}`],
  }).spawn();
  return await sample(line);
}

async function field(): Promise<number[]> {
  await using line = new TimedLine();
  await using venue = await Venue.open(line.emulator);
  await using process = new FieldProcess(venue, line.path, []);
  venue.referee.issue("forceStart");
  const state = `${await process.dashboardUrl()}state`;
  const sampling = process.whileRunning(sample(line));
  // Asks for every update, as an open page does.
  while (line.lateness.length < WARM_UP_FRAMES + FRAMES) {
    await Promise.race([fetch(state).then((response) => response.bytes()), sampling]);
  }
  return await sampling;
}

export async function measure(): Promise<Row[]> {
  const bare: number[] = [];
  const ours: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    bare.push(...await bareLoop());
    ours.push(...await field());
  }
  const inMilliseconds = (time: number): string => `${(time * 1000).toFixed(3)} ms`;
  const row = (name: string, figure: (values: number[]) => number, allowance: number): Row => ({
    work: `Frame lateness, ${name}: 11 robots, dashboard polled, recording on`,
    measured: `${inMilliseconds(figure(ours))} (${ours.length} frames)`,
    baseline: `${inMilliseconds(figure(bare))} for a bare Atomics.wait loop`,
    target: {
      text: `within ${allowance * 1000} ms of the baseline`,
      met: figure(ours) <= figure(bare) + allowance,
    },
  });
  return [
    row("median", median, ALLOWANCE.median),
    row("99th percentile", (values) => quantile(values, 0.99), ALLOWANCE.p99),
  ];
}
