/** Finds how fast each kick left the robot, and how the carpet slowed the ball. */
import { mean, minBy, sum } from "../../core/statistics.ts";
import { advance, bearing, distance, fromAngle, lerp, subtract, type Vec } from "../../core/vec.ts";
import {
  ballDistanceAfter,
  CHIP_ANGLE,
  DEFAULT_BALL_MODEL,
  GRAVITY,
  kickedRun,
  timeToLand,
} from "../../game/ball_model.ts";
import type { CameraPosition } from "../../league/messages.ts";
import { leastSquares, softened, type Unknown } from "./least_squares.ts";

export interface BallSample extends Vec {
  readonly camera: number;
  /** Seconds since the ball was first seen on its way. */
  readonly time: number;
}

/** The ball on its way from a kick, before it met anything. */
export interface KickTrack {
  readonly start: Vec;
  /** One for each camera. */
  readonly tracks: readonly (readonly BallSample[])[];
}

export interface Estimate {
  readonly value: number;
  /** Its standard error. */
  readonly error: number;
}

export interface KickSpeed extends Estimate {
  /** Metres by which its sightings miss the fit. */
  readonly miss: number;
}

export interface FlatKicks {
  readonly speeds: readonly KickSpeed[];
  readonly slide: Estimate;
  readonly roll: Estimate;
}

// Tuning
/** Metres. */
const USUAL_MISS = 0.01;
/** What a camera's offset from the ball's start counts for, beside one sighting's miss. */
const OFFSET_WEIGHT = 0.2;
/** Seconds of a track from which its speed is first guessed. */
const FIRST_STRETCH = 0.15;
/** The shares of a chip's first flight that are fitted. Each fit tells the next where it bounced. */
const FLIGHT_SHARES = [0.45, 0.7, 0.85];
/** Metres of miss for each unit by which these are unusual. A slow kick hardly shows them. */
const USUAL_WEIGHT = { rollShare: 0.05, chipAngle: 0.015 };
/** m/s² of a ball that grips soon, as grSim's does; and the seconds by which a first guess lags. */
const SHORT_SLIDE = 10;
const GUESS_LAG = 0.07;
const CHIP_ANGLES = { start: CHIP_ANGLE, low: 0.2, high: 1.3 };
const FASTEST = 15;

function anchored(misses: readonly number[]): number[] {
  if (misses.length === 0) return [];
  const offset = mean(misses);
  return [...misses.map((miss) => softened(miss - offset, USUAL_MISS)), OFFSET_WEIGHT * offset];
}

/** A first guess at when the ball left, its speed over the ground and its direction. */
function launchOf({ start, tracks }: KickTrack): [Unknown, Unknown, number] {
  const samples = tracks.flat().sort((a, b) => a.time - b.time);
  const first = samples[0]!;
  const later = samples.find(({ time }) => time > first.time + FIRST_STRETCH) ?? samples.at(-1)!;
  const speed = distance(first, later) / (later.time - first.time);
  return [
    { start: first.time - distance(start, first) / speed, low: -1, high: 0.1 },
    { start: speed, low: 0.1, high: FASTEST },
    bearing(start, later),
  ];
}

function sizeOf(misses: readonly number[]): number {
  return Math.sqrt(mean(misses.map((miss) => miss * miss)));
}

/** The terms are the carpet's three, and then when each kick left and how fast. */
function flatMisses(kicks: readonly KickTrack[], values: readonly number[]): number[][] {
  const [slideDeceleration, rollDeceleration, rollShare] = values as [number, number, number];
  const model = { ...DEFAULT_BALL_MODEL, slideDeceleration, rollDeceleration, rollShare };
  return kicks.map(({ start, tracks }, at) => {
    const left = values[3 + 2 * at]!, run = kickedRun(model, values[4 + 2 * at]!);
    const missOf = (seen: BallSample): number =>
      distance(start, seen) - ballDistanceAfter(model, run, seen.time - left);
    return tracks.flatMap((track) => anchored(track.map(missOf)));
  });
}

/** All at once, because they share one carpet. */
export function fitFlatKicks(kicks: readonly KickTrack[]): FlatKicks {
  const usual = DEFAULT_BALL_MODEL;
  // A search does not get from a long slide to a short one, so it starts from both.
  const solutions = [usual.slideDeceleration, SHORT_SLIDE].map((slide) =>
    leastSquares([
      { start: slide, low: 1, high: 25 },
      { start: usual.rollDeceleration, low: 0.02, high: 2 },
      { start: usual.rollShare, low: 0.5, high: 0.85 },
      ...kicks.map(launchOf).flatMap(([left, speed]) => [
        left,
        { ...speed, start: speed.start + GUESS_LAG * slide },
      ]),
    ], (values) => [
      ...flatMisses(kicks, values).flat(),
      USUAL_WEIGHT.rollShare * (values[2]! - usual.rollShare),
    ])
  );
  const { values, errors } = minBy(solutions, ({ miss }) => miss)!;
  const estimate = (at: number): Estimate => ({ value: values[at]!, error: errors[at]! });
  const speeds = flatMisses(kicks, values)
    .map((misses, at) => ({ ...estimate(4 + 2 * at), miss: sizeOf(misses) }));
  return { speeds, slide: estimate(0), roll: estimate(1) };
}

type Mounts = ReadonlyMap<number, CameraPosition>;

/** The terms are the angle, and then when each chip left, its ground speed and its direction. */
function chipMisses(
  kicks: readonly KickTrack[],
  mounts: Mounts,
  values: readonly number[],
): number[][] {
  return kicks.map(({ start, tracks }, at) => {
    const [left, speed, direction] = values.slice(1 + 3 * at) as [number, number, number];
    const climb = speed * Math.tan(values[0]!);
    return tracks.flatMap((track) => {
      const misses = track.map((seen) => {
        const time = seen.time - left, mount = mounts.get(seen.camera)!;
        const height = Math.min(time * (climb - GRAVITY * time / 2), mount.height / 2);
        const below = advance(start, fromAngle(direction), speed * time);
        return subtract(seen, lerp(mount, below, mount.height / (mount.height - height)));
      });
      return [...anchored(misses.map(({ x }) => x)), ...anchored(misses.map(({ y }) => y))];
    });
  });
}

/**
 * All at once, because they share one kicker's angle. A camera shows a ball in the air as pushed
 * away from itself, which gives away the height. Each speed is that of a chip at `CHIP_ANGLE` that
 * lands as far away, since chips are planned as such.
 */
export function fitChips(kicks: readonly KickTrack[], mounts: Mounts): KickSpeed[] {
  let unknowns = [
    CHIP_ANGLES,
    ...kicks.map(launchOf).flatMap(([left, speed, direction]) => [
      left,
      speed,
      { start: direction, low: direction - 1, high: direction + 1 },
    ]),
  ];
  for (let round = 0;; round++) {
    const flown = kicks.map(({ start, tracks }, at) => {
      const climb = unknowns[2 + 3 * at]!.start * Math.tan(unknowns[0]!.start);
      const until = unknowns[1 + 3 * at]!.start + FLIGHT_SHARES[round]! * timeToLand(0, climb);
      return { start, tracks: tracks.map((track) => track.filter(({ time }) => time < until)) };
    });
    const { values, errors } = leastSquares(unknowns, (values) => [
      ...chipMisses(flown, mounts, values).flat(),
      USUAL_WEIGHT.chipAngle * (values[0]! - CHIP_ANGLE),
    ]);
    unknowns = unknowns.map((term, at) => ({ ...term, start: values[at]! }));
    if (round + 1 < FLIGHT_SHARES.length) continue;
    const perGroundSpeed = Math.sqrt(2 * Math.tan(values[0]!) / Math.sin(2 * CHIP_ANGLE));
    return chipMisses(flown, mounts, values).map((misses, at) => {
      const speed = values[2 + 3 * at]!, value = speed * perGroundSpeed;
      const share = Math.hypot(errors[2 + 3 * at]! / speed, errors[0]! / Math.sin(2 * values[0]!));
      return { value, error: value * share, miss: sizeOf(misses) };
    });
  }
}

/** The ball leaves at `slope` times the speed asked for, plus `intercept`. */
export interface KickLine {
  readonly slope: number;
  readonly intercept: number;
  /** The root mean square by which kicks stray from it, as a share of their speed. */
  readonly scatter: number;
}

/** Kicks vary by a share of their speed, so a slow one counts for more. */
export function fitKickLine(kicks: readonly { asked: number; speed: number }[]): KickLine {
  const weights = kicks.map(({ speed }) => speed ** -2);
  const average = (of: (kick: typeof kicks[number]) => number): number =>
    sum(kicks.map((kick, at) => weights[at]! * of(kick))) / sum(weights);
  const asked = average((kick) => kick.asked), speed = average((kick) => kick.speed);
  const slope = average((kick) => (kick.asked - asked) * (kick.speed - speed)) /
    average((kick) => (kick.asked - asked) ** 2);
  const intercept = speed - slope * asked;
  const misses = kicks.map((kick) => (1 - (slope * kick.asked + intercept) / kick.speed) ** 2);
  return { slope, intercept, scatter: Math.sqrt(sum(misses) / (kicks.length - 2)) };
}
