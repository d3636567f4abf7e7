/**
 * Fits how late real robots follow their commands: a delay, and then a first-order response.
 *
 *     deno run --allow-read tools/fit_robot_lag.ts LOG COMMANDS.csv.gz yellow|blue
 *
 * The CSV has the columns `time,robot,forward,left,turn`, on the log's clock and in the robot's frame.
 * The delay runs from a command to the packet that shows it, and so includes the cameras'.
 */
import { gunzipSync } from "node:zlib";
import { mean, minBy } from "../src/core/statistics.ts";
import { distance, rotate, subtract, wrapAngle } from "../src/core/vec.ts";
import { type Colour, COLOURS } from "../src/game/colour.ts";
import { readLog } from "../src/league/logs/log_reader.ts";
import { decodeVision } from "../src/league/packets/vision.ts";

// Tuning
/** Seconds between the commands as they are replayed, and between the lags that are tried. */
const STEP = 0.01;
const DELAYS = Array.from({ length: 36 }, (_, at) => at * STEP);
const RESPONSES = Array.from({ length: 16 }, (_, at) => 2 * at * STEP);
/** Motion is compared over this many seconds, after this many with an unbroken run of commands. */
const WINDOW = 0.15;
const RUN_UP = 0.8;
const LONGEST_GAP = 0.1;
/** A larger miss, in m/s or rad/s, is a collision or a robot that is not listening. */
const WORST_MISS = { drive: 0.5, turn: 2 };
/** A window counts if the commands vary by this much around it: a steady speed shows no lag. */
const LEAST_CHANGE = { drive: 0.3, turn: 1 };

type Motion = keyof typeof WORST_MISS;
/** Forwards, to the left, and turning. */
type Rates = readonly [number, number, number];

interface Command {
  readonly time: number;
  readonly rates: Rates;
}

interface Window {
  readonly robot: number;
  readonly seen: Rates;
  /** One for each step of the run-up, and then of the window. */
  readonly told: readonly Rates[];
}

function readCommands(path: string): Map<number, Command[]> {
  const robots = new Map<number, Command[]>();
  for (const line of gunzipSync(Deno.readFileSync(path)).toString().trim().split("\n").slice(1)) {
    const [time, robot, forward, left, turn] = line.split(",").map(Number);
    robots.getOrInsert(robot!, []).push({ time: time!, rates: [forward!, left!, turn!] });
  }
  return robots;
}

/** What was in force at each step; null where the record has a gap. */
function toldBetween(commands: readonly Command[], from: number, until: number): Rates[] | null {
  const told: Rates[] = [];
  let at = commands.findLastIndex(({ time }) => time <= from);
  for (let time = from + STEP / 2; time < until; time += STEP) {
    while ((commands[at + 1]?.time ?? Infinity) <= time) at++;
    if (at < 0 || time - commands[at]!.time > LONGEST_GAP) return null;
    told.push(commands[at]!.rates);
  }
  return told;
}

async function readWindows(log: string, csv: string, colour: Colour): Promise<Window[]> {
  const commands = readCommands(csv);
  const starts = new Map<number, { x: number; y: number; heading: number; time: number }>();
  const windows: Window[] = [];
  for await (const batch of readLog(log)) {
    for (const { stream, bytes, received: time } of batch) {
      if (stream !== "vision") continue;
      for (const { id, x, y, heading } of decodeVision(bytes).detection?.[colour] ?? []) {
        const start = starts.get(id);
        const span = time - (start?.time ?? -Infinity);
        if (heading === null || span < WINDOW) continue;
        starts.set(id, { x, y, heading, time });
        if (start === undefined || span > WINDOW + LONGEST_GAP) continue;
        const told = toldBetween(commands.get(id) ?? [], start.time - RUN_UP, time);
        const turn = wrapAngle(heading - start.heading);
        const step = rotate(subtract({ x, y }, start), -start.heading - turn / 2);
        const seen = [step.x / span, step.y / span, turn / span] as const;
        if (told) windows.push({ robot: id, seen, told });
      }
    }
  }
  return windows;
}

function gap(motion: Motion, a: Rates, b: Rates): number {
  return motion === "turn"
    ? Math.abs(a[2] - b[2])
    : distance({ x: a[0], y: a[1] }, { x: b[0], y: b[1] });
}

/** How far off each of `DELAYS` is with this response time. */
function missesOf({ seen, told }: Window, motion: Motion, response: number): number[] {
  const share = 1 - Math.exp(-STEP / response);
  const [followed, totals] = [[...told[0]!], [[0, 0, 0]]];
  for (const rates of told) {
    rates.forEach((rate, axis) => followed[axis]! += share * (rate - followed[axis]!));
    totals.push(totals.at(-1)!.map((total, axis) => total + followed[axis]!));
  }
  const first = Math.round(RUN_UP / STEP);
  return DELAYS.map((_, late) => {
    const rate = (axis: number): number =>
      (totals[told.length - late]![axis]! - totals[first - late]![axis]!) / (told.length - first);
    return Math.min(WORST_MISS[motion], gap(motion, seen, [rate(0), rate(1), rate(2)]));
  });
}

/** A row for each window, with its miss at each of `LAGS`. */
type Misses = readonly (readonly number[])[];

// Format
const LAGS = RESPONSES.flatMap((response) => DELAYS.map((delay) => ({ delay, response })));

/** The lag that fits `fitted` best, and its mean miss on `scored`. */
function fit(fitted: Misses, scored: Misses, responds: boolean): string {
  const tried = [...LAGS.keys()].filter((at) => responds || LAGS[at]!.response === 0);
  const best = minBy(tried, (at) => mean(fitted.map((row) => row[at]!)))!;
  const { delay, response } = LAGS[best]!;
  return `delay ${delay.toFixed(2)} s, response ${response.toFixed(2)} s, ` +
    `mean miss ${mean(scored.map((row) => row[best]!)).toFixed(3)}`;
}

const [log, csv, name] = Deno.args;
const colour = COLOURS.find((colour) => colour === name);
if (log === undefined || csv === undefined || colour === undefined) {
  console.log("Usage: fit_robot_lag.ts LOG COMMANDS.csv.gz yellow|blue");
  Deno.exit(2);
}
const all = await readWindows(log, csv, colour);
for (const motion of ["drive", "turn"] as const) {
  const windows = all.filter(({ told }) =>
    told.some((rates) => gap(motion, rates, told.at(-1)!) > LEAST_CHANGE[motion])
  );
  const misses = windows.map((window) => RESPONSES.flatMap((r) => missesOf(window, motion, r)));
  const [early, late] = [misses.slice(0, misses.length / 2), misses.slice(misses.length / 2)];
  console.log(`${motion}, in ${motion === "drive" ? "m/s" : "rad/s"}, ${misses.length} windows`);
  if (misses.length === 0) continue;
  console.log(`  All: ${fit(misses, misses, true)}`);
  console.log("  Fitted on the first half, and scored on the second:");
  console.log(`    No lag: mean miss ${mean(late.map((row) => row[0]!)).toFixed(3)}`);
  console.log(`    A delay alone: ${fit(early, late, false)}`);
  console.log(`    With a response: ${fit(early, late, true)}`);
  for (const id of [...new Set(windows.map(({ robot }) => robot))].sort((a, b) => a - b)) {
    const own = misses.filter((_, at) => windows[at]!.robot === id);
    console.log(`  Robot ${id}, ${own.length} windows: ${fit(own, own, true)}`);
  }
}
