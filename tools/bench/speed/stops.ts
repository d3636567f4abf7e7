/** How long the real `field` process takes to stop robots at full speed, at the far end's bytes. */
import { setTimeout as sleep } from "node:timers/promises";
import { LateFilter } from "../../../firmware-protocol/late_filter.ts";
import { steadyClock } from "../../../src/core/clock.ts";
import { median } from "../../../src/core/statistics.ts";
import { type Drill, type PolicyFault, startDrill } from "../../../test/drills/drill.ts";
import { TEAM } from "../../../test/drills/venue.ts";
import { isAllStop, type SeenFrame } from "../../../test/support/pty.ts";
import { PERIOD } from "../radio/timed_line.ts";
import type { Row } from "../row.ts";

const TRIALS = 10;
const CALM_SECONDS = 10;
/** The heap grows to suit a flood within the first of these spans, so the others show a leak. */
const FLOOD_SECONDS = 20;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const KILLS = ["SIGKILL", "SIGKILL", "SIGKILL"] as const;
/** After a kill, the stops come from another process. */
const STANDBY_MILLISECONDS = 500;

export interface StopBench {
  readonly udp: boolean;
  readonly trials?: number;
}

/** Causes one fault, mends it, and returns the seconds that the reaction took. */
type Trial = (drill: Drill) => Promise<number>;

function timeRow(work: string, limit: number | null, times: readonly number[]): Row {
  const inMilliseconds = (time: number): string => `${(time * 1000).toFixed(0)} ms`;
  const worst = Math.max(...times);
  return {
    work,
    measured: `median ${inMilliseconds(median(times))}, worst ${inMilliseconds(worst)} ` +
      `(${times.length} trials)`,
    baseline: null,
    target: limit === null
      ? null
      : { text: `within ${inMilliseconds(limit)}`, met: worst <= limit },
  };
}

const halt: Trial = async ({ venue, stopped }) => {
  venue.referee.issue("halt");
  const began = venue.referee.sentAt;
  const { arrived } = await stopped();
  venue.referee.issue("forceStart");
  return arrived - began;
};

const operatorStop: Trial = async ({ press, stopped }) => {
  const began = steadyClock();
  const [{ arrived }] = await Promise.all([stopped(), press("stop")]);
  await press("release");
  return arrived - began;
};

const floodedHalt: Trial = async (drill) => {
  drill.venue.flooded = true;
  await drill.carriesOn();
  const time = await halt(drill);
  drill.venue.flooded = false;
  return time;
};

const rivalHalt: Trial = async ({ venue, stopped }) => {
  const rival = venue.addController(TEAM);
  rival.issue("halt");
  const began = rival.sentAt;
  const { arrived } = await stopped();
  rival.silent = true;
  return arrived - began;
};

const visionSilent: Trial = async ({ venue, stopped }) => {
  venue.cameraSilent = true;
  const { arrived } = await stopped();
  venue.cameraSilent = false;
  return arrived - venue.seenAt;
};

const refereeSilent: Trial = async ({ venue, stopped }) => {
  venue.referee.silent = true;
  const { arrived } = await stopped();
  venue.referee.silent = false;
  return arrived - venue.referee.sentAt;
};

const policyFails = (fault: PolicyFault): Trial => async (drill) => {
  const began = steadyClock();
  drill.breakPolicy(fault);
  const { arrived } = await drill.stopped();
  drill.mendPolicy(fault);
  return arrived - began;
};

const replug: Trial = async ({ line }) => {
  line.unplug();
  await sleep(300 + Math.random() * 100);
  const began = steadyClock();
  line.plugIn();
  const first = await line.next(() => true);
  return line.frames[first]!.arrived - began;
};

const TIMED: readonly [string, number, Trial][] = [
  ["HALT to a stop frame", 2 * PERIOD, halt],
  ["The dashboard's stop request to a stop frame", 2 * PERIOD, operatorStop],
  ["HALT from a second referee to a stop frame", 2 * PERIOD, rivalHalt],
  [
    "HALT to a stop frame, amid absurd values at ten times the packet rate",
    2 * PERIOD,
    floodedHalt,
  ],
  ["Last vision packet to a stop frame", 0.25, visionSilent],
  ["Last referee packet to a stop frame", 1, refereeSilent],
  ["Main thread hangs, to a stop frame", 0.1, policyFails("hang")],
  ["Policy throws, to a stop frame", 0.1, policyFails("throw")],
  ["Dongle plugged back in, to the first frame", 1, replug],
];

async function faultRows({ udp, trials = TRIALS }: StopBench): Promise<Row[]> {
  await using drill = await startDrill({ udp });
  const rows: Row[] = [];
  for (const [work, limit, trial] of TIMED) {
    const times: number[] = [];
    while (times.length < trials) {
      await drill.fullSpeed();
      // The wait above ends just after a frame; faults come at any point of the period.
      await sleep(Math.random() * PERIOD * 1000);
      times.push(await trial(drill));
    }
    rows.push(timeRow(work, limit, times));
  }
  return rows;
}

async function signalRow(signals: readonly NodeJS.Signals[], { udp }: StopBench): Promise<Row> {
  const times: number[] = [];
  for (const signal of signals) {
    await using drill = await startDrill({ udp });
    const began = steadyClock();
    drill.field.child.kill(signal);
    await drill.field.exited;
    await sleep(STANDBY_MILLISECONDS);
    drill.line.finish();
    const lastMotion = drill.line.frames.findLastIndex((frame) => !isAllStop(frame));
    times.push((drill.line.frames[lastMotion + 1]?.arrived ?? Infinity) - began);
  }
  return timeRow(`${[...new Set(signals)].join(", ")} to a stop frame`, null, times);
}

async function stallRow(answers: boolean, { udp }: StopBench): Promise<Row> {
  await using drill = await startDrill({ answers, udp });
  const { frames } = drill.line;
  const from = frames.length;
  drill.line.reading = false;
  await sleep(1000);
  drill.line.reading = true;
  await sleep(3000);

  const age = (frame: SeenFrame): number =>
    ((frame.arrived * 1000 - frame.stamp + 1) % 65536) / 1000;
  const isOldMotion = (frame: SeenFrame): boolean => !isAllStop(frame) && age(frame) > 3 * PERIOD;
  const filter = new LateFilter();
  const passed = frames.map((frame) => !filter.isLate(frame, frame.arrived));
  const old = frames.slice(from).filter(isOldMotion).length;
  const obeyed =
    frames.filter((frame, at) => at >= from && passed[at] && isOldMotion(frame)).length;
  return {
    work: `${answers ? "A dongle with receipts" : "A one-way dongle"} does not read for a second`,
    measured: `${old} frames of motion older than three periods are read afterwards; ` +
      `${obeyed} pass the protocol's check for late frames`,
    baseline: null,
    target: { text: "none arrives", met: old === 0 },
  };
}

async function floodMemoryRow(): Promise<Row> {
  await using drill = await startDrill();
  const megabytesAfter = async (seconds: number): Promise<string> => {
    await sleep(seconds * 1000);
    const status = await Deno.readTextFile(`/proc/${drill.field.child.pid}/status`);
    return `${(Number(/VmRSS:\s+(\d+)/.exec(status)![1]) / 1024).toFixed(0)} MB`;
  };
  const calm = await megabytesAfter(CALM_SECONDS);
  drill.venue.flooded = true;
  const samples: string[] = [];
  for (const spans of [1, 2, 3]) {
    samples.push(`${await megabytesAfter(FLOOD_SECONDS)} after ${spans * FLOOD_SECONDS} s`);
  }
  return {
    work: "Resident memory amid absurd values at ten times the packet rate",
    measured: samples.join(", "),
    baseline: `${calm} before`,
    target: null,
  };
}

export async function stopRows(bench: StopBench): Promise<Row[]> {
  return [
    ...await faultRows(bench),
    await signalRow(SIGNALS, bench),
    await signalRow(KILLS, bench),
    await stallRow(true, bench),
    await stallRow(false, bench),
  ];
}

export async function measure(): Promise<Row[]> {
  return [...await stopRows({ udp: false }), await floodMemoryRow()];
}
