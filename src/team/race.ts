/** Who gets to the ball first. */
import { distance, type Vec } from "../core/vec.ts";
import { BallPath } from "../game/ball_path.ts";
import type { RobotLimits } from "../game/robot.ts";
import type { BallState, RobotState } from "../game/state.ts";
import { timeToArrive } from "../game/travel_time.ts";
import { bestIntercept, interceptCost, SLOW_BALL, waypointsOf } from "./intercept.ts";
import type { Situation } from "./policy.ts";
import { CIRCLING_RADIUS } from "./skills.ts";

export interface RaceEntry {
  readonly id: number;
  /** Where the robot would get the ball. */
  readonly point: Vec;
  /** Roughly the seconds until it has it. */
  readonly cost: number;
  /** Whether a moving ball will have gone by, or been taken, before the robot gets there. */
  readonly isHopeless: boolean;
}

// Tuning
/** Seconds by which a robot may be too late to stop on the ball's line, and still get in its way. */
const LUNGE = 0.3;

/** Returns a function that enters a robot in the race for the ball. */
export function raceFor(
  situation: Situation,
  ball: BallState,
): (robot: RobotState, limits: RobotLimits) => RaceEntry {
  const path = new BallPath(ball, situation.ballModel, situation.time);
  // Null for a ball that is as good as still.
  const waypoints = path.speed > SLOW_BALL ? waypointsOf(situation, path) : null;
  return (robot, limits) => {
    const { id, position, velocity } = robot;
    const point = ball.position;
    const atBall = distance(position, point) < CIRCLING_RADIUS &&
      distance(velocity, ball.velocity) < SLOW_BALL;
    if (atBall || waypoints === null) {
      const cost = atBall ? 0 : timeToArrive(position, velocity, point, limits);
      return { id, point, cost, isHopeless: false };
    }
    const intercept = bestIntercept(robot, limits, path, waypoints, situation.field);
    const isHopeless = intercept.slack < -LUNGE;
    return { id, point: intercept.point, cost: interceptCost(intercept), isHopeless };
  };
}
