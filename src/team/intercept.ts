/** Where and when a robot can get to a moving ball. */
import { advance, cross, distance, dot, subtract, towards, type Vec } from "../core/vec.ts";
import type { BallPath } from "../game/ball_path.ts";
import type { Field } from "../game/field.ts";
import { inEitherArea, isWithinLines } from "../game/pitch.ts";
import { DEFAULT_ROBOT_LIMITS, ROBOT_RADIUS, type RobotLimits } from "../game/robot.ts";
import type { RobotState } from "../game/state.ts";
import { stoppingPlace, timeToArrive } from "../game/travel_time.ts";
import type { OwnRobot, Situation } from "./policy.ts";

// Tuning
/** A ball slower than this is fetched; a faster one is met on its way. */
export const SLOW_BALL = 0.6;

export interface Waypoint {
  readonly point: Vec;
  /** Seconds until the ball is there. */
  readonly time: number;
}

export interface Intercept extends Waypoint {
  /** Seconds to spare; negative where the robot comes too late. */
  readonly slack: number;
}

// Tuning
/** An opponent this near the line takes the ball, unless we stand this far in front of it. */
const ON_LINE = 0.15;
const STEAL_GAP = 0.25;
/** Seconds ahead at which the ball's way is tried. */
const TIMES = [0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.65, 0.8, 1, 1.2, 1.45, 1.7, 2, 2.4, 3];
/** An intercept with less to spare than this is worth delaying for. */
const SAFE_SLACK = 0.15;
const HASTE_COST = 3;
/** Within this many seconds of the ball, a robot on its line stays where it is. */
const IMMINENT = 0.4;
/** Seconds by which a robot may be too late to stop ahead of an opponent, and still try. */
const STEAL_LUNGE = 0.25;
/**
 * A ball is awaited at this mean speed with no opponent this near, and always in its last seconds,
 * when a change of mind would miss it. A robot that stops so many seconds late still covers its line.
 */
const AWAITED = { speed: 2.3, room: 0.8, time: 0.6, late: 0.15 };
const LONGEST_LUNGE = 0.5;

/** Whether an outfield robot may play a ball at this point. */
export function isPlayable(field: Field, point: Vec): boolean {
  return isWithinLines(field, point, -ROBOT_RADIUS) && !inEitherArea(field, point, ROBOT_RADIUS);
}

/** Seconds until the ball runs into an opponent that is waiting for it; `Infinity` for none. */
function timeUntilTaken(path: BallPath, opponents: readonly RobotState[]): number {
  let soonest = Infinity;
  for (const opponent of opponents) {
    const offset = subtract(stoppingPlace(opponent, DEFAULT_ROBOT_LIMITS), path.ball.position);
    if (Math.abs(cross(path.direction, offset)) > ON_LINE) continue;
    const time = path.timeToCover(dot(offset, path.direction) - STEAL_GAP);
    if (time > path.lowAfter) soonest = Math.min(soonest, time);
  }
  return soonest;
}

/** The places on the ball's way at which an outfield robot could play it. Never empty. */
export function waypointsOf(
  { field, opponents }: Pick<Situation, "field" | "opponents">,
  path: BallPath,
): Waypoint[] {
  const waypoints: Waypoint[] = [];
  const last = timeUntilTaken(path, opponents);
  for (const after of TIMES) {
    const time = Math.min(last, path.lowAfter + after);
    const point = path.positionAfter(time);
    if (isPlayable(field, point)) waypoints.push({ point, time });
    if (time === last) break;
  }
  return waypoints.length > 0 ? waypoints : [{ point: path.ball.position, time: 0 }];
}

/** Lower for an intercept that is sooner and surer. */
export function interceptCost({ time, slack }: Intercept): number {
  return time + HASTE_COST * Math.max(0, SAFE_SLACK - slack);
}

export function bestIntercept(
  robot: RobotState,
  limits: RobotLimits,
  path: BallPath,
  waypoints: readonly Waypoint[],
  field: Field,
): Intercept {
  const interceptAt = (point: Vec, time: number): Intercept => {
    const slack = time - timeToArrive(robot.position, robot.velocity, point, limits);
    return { point, time, slack };
  };
  let best = interceptAt(waypoints[0]!.point, waypoints[0]!.time);
  for (let index = 1; index < waypoints.length; index++) {
    const { point, time } = waypoints[index]!;
    if (time > interceptCost(best)) break;
    const intercept = interceptAt(point, time);
    if (interceptCost(intercept) < interceptCost(best)) best = intercept;
  }
  // The ball may be about to pass the robot, between two waypoints.
  const along = dot(subtract(robot.position, path.ball.position), path.direction);
  const time = path.timeToCover(along);
  if (along <= 0 || time < path.lowAfter || time > Math.max(IMMINENT, waypoints.at(-1)!.time)) {
    return best;
  }
  const beside = interceptAt(advance(path.ball.position, path.direction, along), time);
  const inReach = distance(robot.position, beside.point) < 2 * ROBOT_RADIUS && time < IMMINENT;
  if (inReach) return { point: beside.point, time, slack: Math.max(beside.slack, SAFE_SLACK) };
  return isPlayable(field, beside.point) && interceptCost(beside) < interceptCost(best)
    ? beside
    : best;
}

/** The point beside a robot that should wait for the ball there; otherwise null. */
function awaited(
  { field, opponents }: Situation,
  robot: OwnRobot,
  path: BallPath,
): Intercept | null {
  const { position, velocity, limits } = robot;
  const along = dot(subtract(stoppingPlace(robot, limits), path.ball.position), path.direction);
  const time = path.timeToCover(along);
  if (along <= 0 || time < path.lowAfter || time === Infinity) return null;
  const point = advance(path.ball.position, path.direction, along);
  const inTime = timeToArrive(position, velocity, point, limits) < time + AWAITED.late &&
    time < timeUntilTaken(path, opponents) && isPlayable(field, point);
  const waits = time < AWAITED.time || (along > AWAITED.speed * time &&
    opponents.every((opponent) => distance(opponent.position, point) > AWAITED.room));
  return inTime && waits ? { point, time, slack: 0 } : null;
}

/**
 * A free robot waits for the ball, since it kicks best from a stand. Any other gets ahead of an
 * opponent on the ball's line, or else behind it, in case it misses.
 */
export function whereToMeet(situation: Situation, robot: OwnRobot, path: BallPath): Intercept {
  const meet = (opponents: readonly RobotState[]): Intercept => {
    const { field } = situation;
    return bestIntercept(robot, robot.limits, path, waypointsOf({ field, opponents }, path), field);
  };
  const ahead = awaited(situation, robot, path) ?? meet(situation.opponents);
  return ahead.slack > -STEAL_LUNGE ? ahead : meet([]);
}

/** Aims past a point that the robot cannot stop at in time, so that it crosses it at speed. */
export function lungeTarget(robot: RobotState, limits: RobotLimits, intercept: Intercept): Vec {
  const { point, slack } = intercept;
  if (slack >= 0) return point;
  const beyond = Math.min(LONGEST_LUNGE, limits.acceleration * slack * slack);
  return advance(point, towards(robot.position, point), beyond);
}
