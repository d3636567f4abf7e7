/** Carries the opponents and the ball across the time by which the picture trails our next command. */
import {
  advance,
  distance,
  dot,
  fromAngle,
  length,
  lerp,
  limitLength,
  rotate,
  scale,
  subtract,
  type Vec,
  vec,
  wrapAngle,
} from "../../core/vec.ts";
import type { BallPath } from "../../game/ball_path.ts";
import { DEFAULT_ROBOT_LIMITS, KICKER_REACH, ROBOT_ID_COUNT } from "../../game/robot.ts";
import type { BallState, RobotState } from "../../game/state.ts";
import type { Blindness } from "./guard.ts";

// Tuning
/** Seconds over which an opponent's acceleration is measured, and for which it is taken to last. */
const TREND = { measured: 0.08, lasts: 0.3 };
/** In m/s². Less than the first is noise, and more than the second a collision. */
const ACCELERATION = { least: 0.6, most: 3.5 };
/** Another future matters once its velocity differs by this many m/s from the expected one. */
const NOTABLE = 0.3;
/** A ball is on a dribbler within these metres of the kicker, ahead and to the side. */
const CATCH = { ahead: 0.01, aside: 0.04 };
/** Seconds between looks at whether the ball has reached a dribbler. */
const CATCH_STEP = 0.01;

/** A robot after `ahead` seconds of accelerating. One that brakes comes to rest and stays there. */
function driven(robot: RobotState, acceleration: Vec, ahead: number): RobotState {
  const { id, position, velocity: now, heading, turnRate, lastSeen } = robot;
  const slowing = -dot(now, acceleration);
  const time = Math.min(ahead, TREND.lasts, slowing > 0 ? dot(now, now) / slowing : Infinity);
  const fastest = Math.max(length(now), DEFAULT_ROBOT_LIMITS.speed);
  const velocity = limitLength(advance(now, acceleration, time), fastest);
  const reached = advance(advance(position, now, time / 2), velocity, ahead - time / 2);
  return { id, position: reached, velocity, heading, turnRate, lastSeen };
}

export interface OpponentsAhead {
  readonly expected: RobotState[];
  /** Where they are if they have braked instead, or have held their course. Few for quick robots. */
  readonly possible: RobotState[];
}

export class OpponentForesight {
  /** For each id, its velocity of a moment ago and when it was last seen. */
  readonly #earlier = Array.from({ length: ROBOT_ID_COUNT }, () => ({ vx: 0, vy: 0, time: NaN }));

  foresee(seen: readonly RobotState[], time: number, { known, feared }: Blindness): OpponentsAhead {
    const expected = seen.map((robot) => driven(robot, this.#accelerationOf(robot, time), known));
    const possible: RobotState[] = [];
    const hardest = DEFAULT_ROBOT_LIMITS.acceleration;
    if (hardest * (known + feared) < NOTABLE) return { expected, possible };
    seen.forEach((robot, index) => {
      const { velocity } = robot;
      for (const braking of [0, hardest / (length(velocity) || 1)]) {
        const other = driven(robot, scale(velocity, -braking), known + feared);
        if (distance(other.velocity, expected[index]!.velocity) > NOTABLE) possible.push(other);
      }
    });
    return { expected, possible };
  }

  #accelerationOf({ id, velocity }: RobotState, time: number): Vec {
    const earlier = this.#earlier[id]!;
    const elapsed = Math.abs(time - earlier.time);
    const share = elapsed < TREND.lasts ? elapsed / (elapsed + TREND.measured) : 1;
    earlier.vx += share * (velocity.x - earlier.vx);
    earlier.vy += share * (velocity.y - earlier.vy);
    earlier.time = time;
    const trend = scale(vec(velocity.x - earlier.vx, velocity.y - earlier.vy), 1 / TREND.measured);
    const size = length(trend);
    return size < ACCELERATION.least ? vec(0, 0) : limitLength(trend, ACCELERATION.most);
  }
}

/** One of our robots whose dribbler runs, as it is seen and as it will be. */
export interface Dribbler {
  readonly seen: RobotState;
  readonly expected: RobotState;
  readonly hasBall: boolean;
}

/** Whether the ball is on this dribbler, or runs into it within `ahead` seconds. */
export function catches(
  { seen, expected, hasBall }: Dribbler,
  path: BallPath,
  ahead: number,
): boolean {
  if (hasBall) return true;
  const turn = wrapAngle(expected.heading - seen.heading);
  // The picture lets a ball run on into the robot that hides it.
  const deepest = dot(path.direction, fromAngle(seen.heading)) < 0 ? -KICKER_REACH : 0;
  for (let time = Math.max(CATCH_STEP, path.lowAfter); time <= ahead; time += CATCH_STEP) {
    const offset = subtract(
      path.positionAfter(time),
      lerp(seen.position, expected.position, time / ahead),
    );
    const { x, y } = rotate(offset, -seen.heading - turn * time / ahead);
    if (x > deepest && x < KICKER_REACH + CATCH.ahead && Math.abs(y) < CATCH.aside) return true;
  }
  return false;
}

export function carriedBy({ position, heading, velocity }: RobotState, ball: BallState): BallState {
  return {
    position: advance(position, fromAngle(heading), KICKER_REACH),
    velocity,
    rollSpeed: length(velocity),
    height: 0,
    landing: null,
    lastSeen: ball.lastSeen,
  };
}
