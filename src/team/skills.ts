/** Orders that play the ball, for the base policy and for a team's own. */
import {
  advance,
  angleBetween,
  bearing,
  clamp,
  cross,
  distance,
  dot,
  fromAngle,
  length,
  lerp,
  subtract,
  towards,
  type Vec,
  wrapAngle,
  ZERO,
} from "../core/vec.ts";
import { BallPath } from "../game/ball_path.ts";
import { KICKER_REACH } from "../game/robot.ts";
import type { BallState, RobotState } from "../game/state.ts";
import { lungeTarget, SLOW_BALL, whereToMeet } from "./intercept.ts";
import type { Kick, Order, OwnRobot, Situation } from "./policy.ts";

export interface Strike extends Kick {
  readonly target: Vec;
  /** How far, in radians, the robot may be pointing off the target when it fires. */
  readonly tolerance?: number;
  /** Stops an oncoming ball on the dribbler before the kick, already facing the target. */
  readonly cushion?: boolean;
}

// Tuning
const DEFAULT_TOLERANCE = 0.04;
/** Vision cannot tell a heading more finely, so a robot that asked for less would never kick. */
const LEAST_TOLERANCE = 0.03;
/** A robot circles the ball at this distance, this many radians ahead of where it is. */
export const CIRCLING_RADIUS = 0.17;
const CIRCLING_STEP = 0.9;
const WIDEST_STEP = 1.5;
/** Nearly lined up, it waits this close. */
const POISED_RADIUS = 0.135;
/** It aims this far into the ball, to be sure of touching it. */
const FOLLOW_THROUGH = 0.035;
/** How far off the line it may be at the ball, and how much more for each metre away. */
const LINE_TOLERANCE = 0.018;
const LINE_FUNNEL = 0.3;
const TURN_FUNNEL = 2.5;
/** One that drives at the ball this fast, from this near, goes on with so many times the error. */
const COMMITTED = { speed: 0.06, gap: POISED_RADIUS, slack: 2.5 };
/** To win a ball, it comes from at most this many radians off the wanted side. */
const WINNING_ANGLE = 0.45;
const PIVOT_STEP = 0.8;
/** A kick while turning faster than this, in rad/s, goes astray. */
const STEADY_TURN = 2;
/** Sideways motion at the kicker: the m/s that any kick puts up with, and its share of the tolerance. */
const DRIFT = { speed: 0.08, share: 0.6 };
/** The robot's own speed is at most this share of its kick's. */
const RUNNING_SHARE = 0.3;
/** In seconds. */
const TURN_DAMPING = 0.04;
const DRIBBLER_RANGE = 0.4;
/** The widest angles between an oncoming ball and the heading, to kick it on and to catch it. */
export const WIDEST_REDIRECT = 1.1;
const WIDEST_CATCH = 0.3;
/** About this share of a ball's sideways speed survives a kick. */
const SIDEWAYS_KEPT = 0.2;
/** A ball that rolls away more slowly than this can be caught up and kicked on. */
const CHASING_SPEED = 1.8;

export function withRole(role: string, order: Order): Order {
  return { ...order, role };
}

/** Those that can kick; all of them if none can, since someone has to go for the ball. */
export function kickersAmong(robots: readonly OwnRobot[]): readonly OwnRobot[] {
  return robots.some(({ canKick }) => canKick) ? robots.filter(({ canKick }) => canKick) : robots;
}

function toleranceOf(strike: Strike | undefined): number {
  return Math.max(LEAST_TOLERANCE, strike?.tolerance ?? DEFAULT_TOLERANCE);
}

/** A ball takes the kicker's own motion with it, which would spoil its aim or a soft kick's length. */
function isSteady(robot: OwnRobot, strike: Strike, tolerance: number): boolean {
  const ahead = fromAngle(robot.heading);
  const drift = cross(ahead, robot.velocity) + robot.turnRate * KICKER_REACH;
  return Math.abs(drift) < DRIFT.speed + DRIFT.share * tolerance * strike.speed &&
    dot(ahead, robot.velocity) < RUNNING_SHARE * strike.speed;
}

/** Brakes a turn early. With a delay that is slightly misjudged, it would swing about its aim. */
function damped(robot: OwnRobot, heading: number): number {
  return heading - TURN_DAMPING * robot.turnRate;
}

/** Circles to the place `radius` behind the ball, and faces along `aim`. */
export function lineUp(robot: OwnRobot, ball: BallState, aim: number, radius: number): Order {
  const toBall = bearing(robot.position, ball.position);
  const error = wrapAngle(aim - toBall);
  const gap = distance(robot.position, ball.position);
  const step = clamp(CIRCLING_STEP * gap / CIRCLING_RADIUS, CIRCLING_STEP, WIDEST_STEP);
  const side = toBall + clamp(error, -step, step);
  const wide = Math.max(radius, CIRCLING_RADIUS);
  const reach = radius + (wide - radius) * Math.min(1, Math.abs(error) / CIRCLING_STEP);
  return {
    id: robot.id,
    target: advance(ball.position, fromAngle(side), -reach),
    velocity: ball.velocity,
    heading: side,
  };
}

/** Gets behind the ball and, once lined up within `tolerance`, drives up to it. */
export function closeIn(robot: OwnRobot, ball: BallState, aim: number, tolerance: number): Order {
  const gap = distance(robot.position, ball.position);
  const error = angleBetween(aim, bearing(robot.position, ball.position));
  const run = Math.max(0, gap - POISED_RADIUS);
  const closing = dot(subtract(robot.velocity, ball.velocity), fromAngle(aim));
  const slack = gap < COMMITTED.gap && closing > COMMITTED.speed ? COMMITTED.slack : 1;
  const linedUp = gap * error < slack * LINE_TOLERANCE + LINE_FUNNEL * run &&
    angleBetween(aim, robot.heading) < slack * tolerance + TURN_FUNNEL * run;
  if (!linedUp) return lineUp(robot, ball, aim, POISED_RADIUS);
  const target = advance(ball.position, fromAngle(aim), FOLLOW_THROUGH - KICKER_REACH);
  return { id: robot.id, target, velocity: ball.velocity, heading: aim, touch: true };
}

/** Where a ball on the robot's kicker lies. */
export function onKicker(robot: RobotState): Vec {
  return advance(robot.position, fromAngle(robot.heading), KICKER_REACH);
}

/** Turns towards `aim` about the ball on the dribbler, so that a weak dribbler will do. */
export function pivot(robot: OwnRobot, aim: number): Order {
  const ball = onKicker(robot);
  const heading = robot.heading + clamp(wrapAngle(aim - robot.heading), -PIVOT_STEP, PIVOT_STEP);
  const target = lerp(robot.position, advance(ball, fromAngle(heading), -KICKER_REACH), 1);
  return { id: robot.id, target, heading, dribble: true };
}

/**
 * Steps into the way of a moving ball. With a `strike` that it can make without stopping the ball,
 * it makes it; otherwise it takes the ball on the dribbler.
 */
export function receiveBall(situation: Situation, robot: OwnRobot, strike?: Strike): Order {
  const { ball, ballModel, time } = situation;
  const { id, position, limits } = robot;
  if (ball === null) return { id, target: position };
  const path = new BallPath(ball, ballModel, time);
  const intercept = whereToMeet(situation, robot, path);
  const upstream = bearing(path.direction, ZERO);
  // From behind, the robot has to get round the ball first.
  const ahead = dot(subtract(position, ball.position), path.direction) > 0;
  const turn = strike ? wrapAngle(bearing(intercept.point, strike.target) - upstream) : 0;
  const redirects = strike !== undefined && Math.abs(turn) < WIDEST_REDIRECT;
  const arrivalSpeed = length(path.stateAfter(intercept.time).velocity);
  const kept = strike?.cushion ? 0 : SIDEWAYS_KEPT;
  const heading = upstream +
    (redirects
      ? turn -
        kept * arrivalSpeed * Math.sin(turn) / Math.max(strike.speed, arrivalSpeed, SLOW_BALL)
      : clamp(turn, -WIDEST_CATCH, WIDEST_CATCH));
  // It is the kicker that has to be on the ball's line, and not the robot's centre.
  const aside = KICKER_REACH * Math.sin(heading - upstream);
  const target = advance(
    lungeTarget(robot, limits, intercept),
    fromAngle(upstream + Math.PI / 2),
    -aside,
  );
  const order = { id, target, heading: damped(robot, heading), touch: ahead, dribble: ahead };
  const tolerance = 2 * toleranceOf(strike);
  const fires = redirects && !strike.cushion && isSteady(robot, strike, tolerance) &&
    angleBetween(heading, robot.heading) < tolerance;
  return fires ? { ...order, kick: { speed: strike.speed, chip: strike.chip === true } } : order;
}

/** Wins the ball, at rest or moving, and kicks it at a target. */
export function kickBall(situation: Situation, robot: OwnRobot, strike: Strike): Order {
  const { ball, ballInPlay } = situation;
  if (ball === null) return { id: robot.id, target: robot.position };
  // Before the ball is in play, dribbling would be a double touch.
  const holds = robot.hasBall && ballInPlay;
  if (!holds && length(ball.velocity) > SLOW_BALL) {
    if (!isChasing(robot, ball)) return receiveBall(situation, robot, strike);
    const turn = angleBetween(bearing(ZERO, ball.velocity), bearing(ball.position, strike.target));
    if (turn > WINNING_ANGLE) return winBall(situation, robot, ball.velocity);
  }
  const tolerance = toleranceOf(strike);
  const aim = bearing(holds ? robot.position : ball.position, strike.target);
  const order = holds ? pivot(robot, damped(robot, aim)) : closeIn(robot, ball, aim, tolerance);
  const gap = distance(robot.position, ball.position);
  const near = gap < DRIBBLER_RANGE;
  const aimed = angleBetween(aim, robot.heading) < tolerance &&
    Math.abs(robot.turnRate) < STEADY_TURN && isSteady(robot, strike, tolerance);
  // At a restart the first touch has to be the kick, even if the aim has slipped.
  const fires = near &&
    (ballInPlay ? aimed : order.touch === true || robot.hasBall || gap < POISED_RADIUS);
  // Vision cannot tell a ball on the kicker from one just short of it, so the robot presses on.
  // It does not push an opponent, which would be a foul.
  const presses = holds && fires &&
    situation.opponents.every(({ position }) =>
      distance(position, ball.position) > CIRCLING_RADIUS
    );
  const target = presses ? advance(order.target, fromAngle(aim), FOLLOW_THROUGH) : order.target;
  return {
    ...order,
    target,
    heading: holds ? order.heading! : damped(robot, order.heading!),
    touch: holds || order.touch === true,
    dribble: near && ballInPlay,
    ...(fires && { kick: { speed: strike.speed, chip: strike.chip === true } }),
  };
}

/**
 * Gets a slow ball onto the dribbler without lining up, driving roughly along `way`. It makes a
 * `strike` instead if that is hardly further round.
 */
export function winBall(situation: Situation, robot: OwnRobot, way: Vec, strike?: Strike): Order {
  const { ball } = situation;
  if (ball === null) return { id: robot.id, target: robot.position };
  const direct = bearing(robot.position, ball.position);
  if (strike && angleBetween(direct, bearing(ball.position, strike.target)) < WINNING_ANGLE) {
    return kickBall(situation, robot, strike);
  }
  const side = bearing(ZERO, way);
  const aim = side + clamp(wrapAngle(direct - side), -WINNING_ANGLE, WINNING_ANGLE);
  const near = distance(robot.position, ball.position) < DRIBBLER_RANGE;
  return { ...closeIn(robot, ball, aim, WINNING_ANGLE), dribble: near };
}

/** Whether the robot is behind a rolling ball that it can catch up, and that is not bound for our end. */
export function isChasing(robot: OwnRobot, ball: BallState): boolean {
  const { position, velocity } = ball;
  const speed = length(velocity);
  return speed < CHASING_SPEED && ball.landing === null && (velocity.x > 0 || position.x > 0) &&
    dot(velocity, towards(robot.position, position)) > speed / 2;
}
