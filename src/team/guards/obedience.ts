/** Stops a robot that vision does not show following its commands, and tries it again gently. */
import { minBy } from "../../core/statistics.ts";
import {
  add,
  distance,
  dot,
  fromAngle,
  length,
  rotate,
  scale,
  subtract,
  type Vec,
} from "../../core/vec.ts";
import { type RobotCommand, stopCommand } from "../../game/robot.ts";
import type { RobotState } from "../../game/state.ts";
import { LAGS, type RobotLag } from "../motion/lag.ts";
import { type Stretch, type Travel, travelBetween } from "../motion/odometer.ts";

// Tuning
/** How far a stretch may differ from its commands: metres, radians, and a share of each. */
const SLACK = { distance: 0.05, angle: 0.3, share: 0.35 };
/** Real robots yaw as they drive: by up to this many radians a metre. */
const YAW = 0.5;
/** Seconds by which a robot may be later than the team is known to be, as when it is weak. */
const EXTRA_LAG = 0.5;
/** A lag further than this from its own is doubtful: a reversed axis swings as a late one does. */
const NEAR_LAG = 0.18;
const LAG_STRIDE = 0.04;
/** Metres and radians within which a robot has not moved at all. */
const STILL = { distance: 0.015, angle: 0.08 };
/** The least metres and radians that can look reversed, and the share to which they must match. */
const MIRRORED = { distance: 0.04, angle: 0.15, share: 0.35 };
/** A robot that gains this many m/s in a stretch towards what it was told is only weak. */
const STRAINING = 0.2;
/** What one stretch adds to the suspicion. The robot is stopped at 1. */
const SUSPICION = {
  still: 0.34,
  mirrored: 0.34,
  astray: 0.26,
  doubtful: 0.12,
  hindered: 0.03,
  idle: -0.05,
  followed: -0.15,
};
/** A robot that passes its trial is only clumsy, and is watched twice as long, up to this factor. */
const MOST_PATIENCE = 4;
/** A trial's m/s, rad/s and seconds, and the seconds of rest before it. */
const TRIAL = { speed: 0.28, turnRate: 1, time: 0.4, rest: 0.4 };
/** The shares of a trial's motion that pass, and the cosine of the widest error in direction. */
const PASS = { least: 0.4, most: 1.8, aim: 0.87 };
const RESTING = { speed: 0.12, turnRate: 0.8 };
/** Ids take turns through this many directions, so that swapped ids fail. None lies on an axis. */
const TRIAL_DIRECTIONS = 8;

function explains(seen: Travel, told: Travel): boolean {
  const angle = SLACK.angle + SLACK.share * Math.abs(told.heading) + YAW * length(told);
  return distance(seen, told) <= SLACK.distance + SLACK.share * length(told) &&
    Math.abs(seen.heading - told.heading) <= angle;
}

/** Whether one axis did just the opposite of what it was told, which the others' slack can hide. */
function mirrors(seen: Travel, told: Travel): boolean {
  const opposite = (axis: keyof Travel, least: number): boolean =>
    Math.abs(told[axis]) > least &&
    Math.abs(seen[axis] + told[axis]) < MIRRORED.share * Math.abs(told[axis]);
  return opposite("x", MIRRORED.distance) || opposite("y", MIRRORED.distance) ||
    opposite("heading", MIRRORED.angle);
}

function verdictOn(
  stretch: Stretch,
  { drive: lag, turn: turnLag }: RobotLag,
  contacts: () => readonly Vec[],
): keyof typeof SUSPICION {
  const { seen, change } = stretch;
  const told = (tried: number): Travel => ({
    ...stretch.told(tried),
    heading: stretch.told(tried + turnLag - lag).heading,
  });
  const mirrored = mirrors(seen, told(lag));
  const longest = Math.min(LAGS.highest, lag + EXTRA_LAG);
  let explained = false;
  for (let tried = 0; !mirrored && tried <= longest; tried += LAG_STRIDE) {
    if (!explains(seen, told(tried))) continue;
    if (Math.abs(tried - lag) < NEAR_LAG) {
      return length(seen) > SLACK.distance ? "followed" : "idle";
    }
    explained = true;
  }
  const still = length(seen) < STILL.distance && Math.abs(seen.heading) < STILL.angle;
  // Whatever a robot touches, it can turn.
  if (still && !explained && Math.abs(told(lag).heading) > 2 * SLACK.angle) return "still";
  const shortfall = subtract(told(lag), seen);
  if (contacts().some((contact) => dot(contact, shortfall) > 0)) return "hindered";
  if (mirrored) return "mirrored";
  if (dot(change, shortfall) > STRAINING * length(shortfall)) return "hindered";
  if (explained) return "doubtful";
  return still ? "still" : "astray";
}

function isResting({ velocity, turnRate }: RobotState): boolean {
  return length(velocity) < RESTING.speed && Math.abs(turnRate) < RESTING.turnRate;
}

interface Trial {
  readonly start: number;
  readonly from: Travel;
  /** 1 or -1. */
  readonly way: number;
}

/** One robot's record. */
export class Obedience {
  stopped = false;
  readonly #direction: Vec;
  #suspicion = 0;
  #patience = 1;
  #restingSince = Infinity;
  #trial: Trial | null = null;
  /** Every second trial retraces the one before, so that a robot that we cannot see stays put. */
  #wayBack: number | null = null;

  constructor(readonly id: number) {
    this.#direction = fromAngle((id + 0.5) * 2 * Math.PI / TRIAL_DIRECTIONS);
  }

  /**
   * `contacts` point from the robot to whatever it touches, in its own frame. `widespread` says that
   * much of the team is stopped already, so that the cause is likely to be this robot's too.
   */
  judge(
    stretch: Stretch,
    lag: RobotLag,
    contacts: () => readonly Vec[],
    widespread: boolean,
  ): void {
    const verdict = verdictOn(stretch, lag, contacts);
    const weight = verdict === "still" ? 1 : widespread ? 2 : 1 / this.#patience;
    this.#suspicion = Math.max(0, this.#suspicion + weight * SUSPICION[verdict]);
    this.stopped = this.#suspicion >= 1;
  }

  /** For when the robot gets no commands, which spoils a trial. */
  interrupt(): void {
    this.#trial = null;
    this.#restingSince = Infinity;
  }

  /** The command for a stopped robot, whose odometer reads `total`. It keeps from `hazards`. */
  retry(robot: RobotState, total: Travel, time: number, hazards: readonly Vec[]): RobotCommand {
    const stop = stopCommand(this.id);
    const resting = isResting(robot);
    this.#restingSince = resting ? Math.min(this.#restingSince, time) : Infinity;
    if (this.#trial === null) {
      if (time - this.#restingSince < TRIAL.rest) return stop;
      const way = this.#wayBack ?? this.#freerWay(robot, hazards);
      this.#wayBack = this.#wayBack === null ? -way : null;
      this.#trial = { start: time, from: total, way };
    }
    const { start, from, way } = this.#trial;
    const elapsed = Math.abs(time - start);
    if (elapsed < TRIAL.time) {
      const { x: forward, y: left } = scale(this.#direction, way * TRIAL.speed);
      return { ...stop, forward, left, turn: way * TRIAL.turnRate };
    }
    if (resting && this.#passes(travelBetween(from, total), way)) {
      this.stopped = false;
      this.#suspicion = 0;
      this.#patience = Math.min(MOST_PATIENCE, 2 * this.#patience);
      this.#wayBack = null;
      this.interrupt();
    } else if (elapsed > 2 * TRIAL.time + LAGS.highest) {
      this.#patience = 1;
      this.#trial = null;
    }
    return stop;
  }

  #passes(seen: Travel, way: number): boolean {
    const along = way * dot(seen, this.#direction);
    const shares = [along / TRIAL.speed, way * seen.heading / TRIAL.turnRate];
    return along > PASS.aim * length(seen) &&
      shares.every((share) => share > PASS.least * TRIAL.time && share < PASS.most * TRIAL.time);
  }

  #freerWay({ position, heading }: RobotState, hazards: readonly Vec[]): number {
    const step = rotate(scale(this.#direction, TRIAL.speed * TRIAL.time), heading);
    return minBy([1, -1], (way) => {
      const end = add(position, scale(step, way));
      return -Math.min(...hazards.map((hazard) => distance(hazard, end)));
    }) ?? 1;
  }
}
