/** Stops a robot that vision does not show following its commands, and tries it again gently. */
import { minBy } from "../../core/statistics.ts";
import {
  add,
  clamp,
  distance,
  dot,
  fromAngle,
  length,
  rotate,
  scale,
  subtract,
  type Vec,
  vec,
} from "../../core/vec.ts";
import { type RobotCommand, stopCommand } from "../../game/robot.ts";
import type { RobotState } from "../../game/state.ts";
import type { Travel } from "../motion/command_log.ts";
import { LAGS, type RobotLag } from "../motion/lag.ts";
import { type Stretch, travelBetween } from "../motion/odometer.ts";

// Tuning
/** How far a stretch may differ from its commands: metres, radians, and a share of each. */
const SLACK = { distance: 0.05, angle: 0.3, share: 0.35 };
/** The shares of what it is told that a healthy robot may drive and turn. Real ones vary widely. */
const GAIN = { drive: { least: 0.5, most: 1.3 }, turn: { least: 0.25, most: 2 } };
/** Real robots yaw as they drive: by up to this many radians a metre. */
const YAW = 0.5;
/** Seconds by which a robot may be later than the team is known to be, as when it is weak. */
const EXTRA_LAG = 0.5;
/** A lag further than this from its own is doubtful: a reversed axis swings as a late one does. */
const NEAR_LAG = 0.18;
const LAG_STRIDE = 0.04;
/** Metres and radians within which a robot has not moved at all. */
const STILL = { distance: 0.015, angle: 0.08 };
/** The least metres and radians that can look miswired, and the share to which they must match. */
const MISWIRED = { distance: 0.04, angle: 0.15, share: 0.35 };
/** A robot that gains this many m/s or rad/s in a stretch towards what it was told is only weak. */
const STRAINING = { drive: 0.2, turn: 1 };
/** What one stretch adds to the suspicion. The robot is stopped at 1. */
const SUSPICION = {
  still: 0.34,
  miswired: 0.4,
  astray: 0.26,
  doubtful: 0.12,
  hindered: 0.03,
  rough: 0,
  idle: -0.05,
  followed: -0.15,
};
/**
 * Real robots skid and swing for a second at a time. Wiring and hats change only in a halt, so a
 * robot that has followed for this many stretches since then gets the lower figures.
 */
const PROOF = 18;
const PROVEN_SUSPICION = {
  ...SUSPICION,
  miswired: 0.28,
  astray: 0.07,
  doubtful: 0.03,
  rough: -0.15,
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

type Verdict = keyof typeof SUSPICION;

/** `told`, scaled towards `seen` as far as a healthy robot's motion may be. */
function scaledTo(seen: Travel, told: Travel): Travel {
  const drive = clamp(dot(seen, told) / dot(told, told) || 1, GAIN.drive.least, GAIN.drive.most);
  const turn = clamp(seen.heading / told.heading || 1, GAIN.turn.least, GAIN.turn.most);
  return { x: told.x * drive, y: told.y * drive, heading: turn * told.heading };
}

function explains(seen: Travel, told: Travel): boolean {
  const angle = SLACK.angle + SLACK.share * Math.abs(told.heading) + YAW * length(told);
  return distance(seen, told) <= SLACK.distance + SLACK.share * length(told) &&
    Math.abs(seen.heading - told.heading) <= angle;
}

/** Whether one axis did just the opposite of what it was told, which the others' slack can hide. */
function isReversed({ seen, told }: Stretch, axis: keyof Travel, lag: number): boolean {
  const asked = told(lag)[axis];
  return Math.abs(asked) > (axis === "heading" ? MISWIRED.angle : MISWIRED.distance) &&
    Math.abs(seen[axis] + asked) < MISWIRED.share * Math.abs(asked);
}

/** A robot that is slow to reverse also goes the wrong way, but it speeds up the right way. */
function speedsUpAsTold({ change, told }: Stretch, axis: keyof Travel, lag: number): boolean {
  const urged = Math.sign(told(lag - LAG_STRIDE)[axis] - told(lag + LAG_STRIDE)[axis]);
  return change[axis] * urged > (axis === "heading" ? STRAINING.turn : STRAINING.drive);
}

function isMiswired(stretch: Stretch, { drive, turn }: RobotLag, proven: boolean): boolean {
  const told = stretch.told(drive);
  const swapped = vec(told.y, told.x);
  const apart = distance(swapped, told);
  const swapsAxes = apart > 2 * MISWIRED.distance &&
    distance(stretch.seen, swapped) < MISWIRED.share * Math.min(apart, length(told));
  const drivesBackwards = (axis: keyof Travel): boolean =>
    isReversed(stretch, axis, drive) && !speedsUpAsTold(stretch, axis, drive);
  // A reversed turn swings much as a sluggish one does, so only a proven robot gets the benefit.
  const turnsBackwards = isReversed(stretch, "heading", turn) &&
    !(proven && speedsUpAsTold(stretch, "heading", turn));
  return swapsAxes || drivesBackwards("x") || drivesBackwards("y") || turnsBackwards;
}

function verdictOn(
  stretch: Stretch,
  lag: RobotLag,
  contacts: () => readonly Vec[],
  proven: boolean,
): Verdict {
  const { seen, change, told } = stretch;
  const still = length(seen) < STILL.distance && Math.abs(seen.heading) < STILL.angle;
  const miswired = isMiswired(stretch, lag, proven);
  const longest = Math.min(LAGS.highest, lag.drive + EXTRA_LAG);
  let explained = false, rough = false;
  for (let tried = 0; !miswired && tried <= longest; tried += LAG_STRIDE) {
    const { x, y } = told(tried);
    const asked = { x, y, heading: told(tried + lag.turn - lag.drive).heading };
    const near = Math.abs(tried - lag.drive) < NEAR_LAG;
    if (explains(seen, asked)) {
      if (near) return length(seen) > SLACK.distance ? "followed" : "idle";
      explained = true;
    }
    // A healthy robot may fall short or overshoot, but it moves.
    rough ||= (near || proven) && !still && explains(seen, scaledTo(seen, asked));
  }
  if (rough) return "rough";
  // Whatever a robot touches, it can turn.
  if (still && !explained && Math.abs(told(lag.turn).heading) > 2 * SLACK.angle) return "still";
  const shortfall = subtract(told(lag.drive), seen);
  if (contacts().some((contact) => dot(contact, shortfall) > 0)) return "hindered";
  if (miswired) return "miswired";
  if (dot(change, shortfall) > STRAINING.drive * length(shortfall)) return "hindered";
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
  #followed = 0;
  #stoodStill = false;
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
    const proven = this.#followed >= PROOF;
    const verdict = verdictOn(stretch, lag, contacts, proven);
    const weight = widespread ? 2 : verdict === "still" ? 1 : 1 / this.#patience;
    if (verdict === "followed" || verdict === "rough") this.#followed++;
    const added = (proven ? PROVEN_SUSPICION : SUSPICION)[verdict];
    this.#suspicion = Math.max(0, this.#suspicion + weight * added);
    this.stopped = this.#suspicion >= 1;
    this.#stoodStill = verdict === "still";
  }

  /** For when the radio fails, which explains a robot that stands, but not one that runs wild. */
  excuse(): void {
    this.#suspicion = 0;
    if (!this.stopped || !this.#stoodStill) return;
    this.stopped = false;
    this.#wayBack = null;
    this.interrupt();
  }

  /** For when the robot gets no commands, which spoils a trial and may be a change of robot. */
  interrupt(): void {
    this.#followed = 0;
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
