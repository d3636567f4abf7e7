/** Turns the fits into figures, and leaves out every one that is in doubt. */
import { Refusal } from "../../core/refusal.ts";
import { mean, minBy, normalised, sum } from "../../core/statistics.ts";
import { counted, percent } from "../../core/words.ts";
import type { KickCalibration, RobotProfile } from "../../game/robot.ts";
import type { DriveFits } from "./drive_trials.ts";
import { type Estimate, fitKickLine } from "./kick_fit.ts";
import {
  FEWEST_KICKS,
  isSpread,
  type KickFits,
  type KickSeries,
  type MeasuredKick,
} from "./kick_trials.ts";
import type { MotionFit } from "./motion_fit.ts";

/** In SI units, and kick lines in the codec's. Null was not measured, and `notes` says why. */
export interface Findings {
  readonly robot: number;
  /** From a frame until vision shows the first of its effect. */
  readonly delay: number;
  /** The time constant with which the robot's speed then follows. */
  readonly response: number;
  /** The least of speeding up and braking, forwards and sideways. */
  readonly acceleration: number;
  readonly speed: number | null;
  readonly turnAcceleration: number | null;
  readonly turnRate: number | null;
  readonly kickGain: number | null;
  readonly kickOffset: number | null;
  readonly chipGain: number | null;
  readonly chipOffset: number | null;
  readonly slideFriction: number | null;
  readonly rollFriction: number | null;
  readonly notes: readonly string[];
}

// Tuning
/** The most that sightings may miss a fit by, in metres and radians. */
const WORST_MISS = { drive: 0.025, turn: 0.2 };
/** The largest standard errors: in seconds, and as shares of the figure for the rest. */
const WORST_ERROR = { delay: 0.01, acceleration: 0.07, friction: 0.1, kick: 0.07 };
/** Estimates within this many standard errors are of one thing. */
const AGREEMENT = 4;
/** A line needs kicks that stray by less than this share, and that rise. */
const LINE = { scatter: 0.1, slope: 0.2 };
/** Kicks above this share of the hardest have topped out if they make less than this of the line. */
const BEND = { hard: 0.8, short: 0.82 };
/** A robot that makes this share of a limit has reached it. */
const AT_LIMIT = 0.93;
/** A line that rests on kicks below this share of the limit is worth a word. */
const FAR_SHORT = 0.6;

function rounded(value: number, decimals: number): number {
  return Number(value.toFixed(decimals));
}

/** The lowest, pooled with those that agree with it. One too high to be timed is no limit. */
function weakest(fits: readonly MotionFit[]): number | null {
  const rates = fits.flatMap((fit) =>
    (["acceleration", "braking"] as const).map((name) => ({
      value: fit[name],
      error: fit.errors[name],
    }))
  ).filter(({ value, error }) => error < WORST_ERROR.acceleration * value);
  const lowest = minBy(rates, ({ value }) => value);
  if (lowest === undefined) return null;
  const alike = rates.filter(({ value, error }) =>
    value - lowest.value <= AGREEMENT * Math.hypot(error, lowest.error)
  );
  const weights = normalised(alike.map(({ error }) => error ** -2));
  return sum(alike.map(({ value }, at) => value * weights[at]!));
}

/** The speed of the hardest kicks, if that is well short of what the others lead to expect. */
function ceilingOf(kicks: readonly MeasuredKick[]): number | null {
  const hard = BEND.hard * Math.max(...kicks.map(({ asked }) => asked));
  const { softer = [], harder = [] } = Object.groupBy(
    kicks,
    ({ asked }) => asked < hard ? "softer" : "harder",
  );
  if (!isSpread(softer)) return null;
  const { slope, intercept } = fitKickLine(softer);
  const made = mean(harder.map(({ speed }) => speed));
  const expected = slope * mean(harder.map(({ asked }) => asked)) + intercept;
  return made < BEND.short * expected ? made : null;
}

/** The line in the codec's units, or why there is none. `used` was in force during the kicks. */
function lineOf(series: KickSeries, used: KickCalibration): KickCalibration | string {
  const kicks = series.kicks.filter(({ speed, error }) => error < WORST_ERROR.kick * speed);
  if (kicks.length < FEWEST_KICKS) return series.hindrance ?? "vision showed too little of them";
  if (!isSpread(kicks)) return "there was no room for kicks of different strengths";
  const ceiling = ceilingOf(kicks);
  if (ceiling !== null) {
    return `the kicker tops out near ${
      ceiling.toFixed(1)
    } m/s; set that as its limit, and run this again`;
  }
  const { slope, intercept, scatter } = fitKickLine(kicks);
  if (slope < LINE.slope) return "the ball's speed does not follow the strength";
  if (scatter > LINE.scatter) {
    return `${counted(kicks.length, "kick")} strayed from a straight line by ${percent(scatter)}`;
  }
  const gain = used.gain / slope;
  return { gain: rounded(gain, 3), offset: rounded(used.offset - gain * intercept, 3) };
}

/** Throws where the drive itself is in doubt. `kickScale` is the codec's units for each m/s. */
export function findingsOf(
  { id, limits, flatCalibration, chipCalibration }: RobotProfile,
  kickScale: number,
  { forward, sideways, turning, laneLength }: DriveFits,
  { flat, chip, carpet }: KickFits,
): Findings {
  const acceleration = weakest([forward, sideways]);
  const fits = Math.max(forward.miss, sideways.miss) < WORST_MISS.drive;
  if (!fits || acceleration === null || !(forward.errors.delay < WORST_ERROR.delay)) {
    throw new Refusal(
      `Robot ${id} moved too unevenly to be measured; check its wheels, the radio and vision.`,
    );
  }
  const notes: string[] = [];
  const lacking = (what: string, why: string): null => {
    notes.push(`${what}: not measured, as ${why}.`);
    return null;
  };
  const topOf = (what: string, fit: MotionFit, limit: number, unit: string, room: string) => {
    if (fit.toppedOut) return rounded(fit.top, 2);
    const why = fit.peak > AT_LIMIT * fit.gain * limit
      ? `it reached its limit of ${limit} ${unit}`
      : `${room} too short to show it; it reached ${fit.peak.toFixed(1)} ${unit}`;
    return lacking(what, why);
  };
  const straight = `the free straight of ${laneLength.toFixed(1)} m is`;
  const speed = topOf("Top speed", forward, limits.speed, "m/s", straight);
  const turnAcceleration = turning.miss < WORST_MISS.turn ? weakest([turning]) : null;
  const turnRate = turnAcceleration === null
    ? lacking("Turning", "it was too uneven, or too quick to time")
    : topOf("Top turn rate", turning, limits.turnRate, "rad/s", "the spins were");

  const kicker = (what: string, series: KickSeries, used: KickCalibration | null, most: number) => {
    const line = lineOf(series, used ?? { gain: kickScale, offset: 0 });
    if (typeof line === "string") return lacking(what, line);
    const fastest = Math.max(...series.kicks.map(({ speed }) => speed));
    const short = fastest < FAR_SHORT * most ? "; faster ones are a guess" : "";
    notes.push(
      `${what}: ${series.kicks.length} measured, up to ${fastest.toFixed(1)} m/s${short}.`,
    );
    return line;
  };
  const flatLine = kicker("Flat kicks", flat, flatCalibration, limits.kickSpeed);
  const chipLine = kicker("Chips", chip, chipCalibration, limits.chipSpeed);
  const friction = (what: string, found: Estimate | undefined): number | null =>
    found && found.error < WORST_ERROR.friction * found.value
      ? rounded(found.value, 2)
      : lacking(what, "no flat kick showed enough of it");
  return {
    robot: id,
    delay: rounded(forward.delay, 3),
    response: rounded(forward.response, 3),
    acceleration: rounded(acceleration, 2),
    speed,
    turnAcceleration: turnAcceleration && rounded(turnAcceleration, 1),
    turnRate,
    kickGain: flatLine?.gain ?? null,
    kickOffset: flatLine?.offset ?? null,
    chipGain: chipLine?.gain ?? null,
    chipOffset: chipLine?.offset ?? null,
    slideFriction: friction("Sliding friction", carpet?.slide),
    rollFriction: friction("Rolling friction", carpet?.roll),
    notes,
  };
}
