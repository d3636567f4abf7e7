/** How the built-in teams' robots play the ball. */
import { minBy } from "../core/statistics.ts";
import {
  advance,
  bearing,
  clamp,
  distance,
  fromAngle,
  nearestOnSegment,
  towards,
  type Vec,
  wrapAngle,
} from "../core/vec.ts";
import { type BallModel, chipSpeedFor, kickSpeedFor } from "../game/ball_model.ts";
import { withinLines } from "../game/pitch.ts";
import { ROBOT_RADIUS } from "../game/robot.ts";
import { closingSpeed, type Driver, turnTo } from "./driver.ts";
import { HOLD_DISTANCE } from "./physics/ball_contact.ts";
import type { Robot } from "./physics/bodies.ts";

/** A robot circles the ball at this distance, which also ends its own placement. */
export const CIRCLING_RADIUS = 0.15;
/** The tightest circle that clears the ball, and one that presses into it. */
export const TIGHT_RADIUS = 0.125;
const CONTACT_RADIUS = 0.07;
/** Nearer than this it circles, and further off it drives. */
const CIRCLING_RANGE = 0.45;
/** The share of its acceleration left for going round; the rest holds it on the circle. */
const CIRCLING_SHARE = 0.55;
/** It closes in, and may kick, within these angles of its aim. */
const CLOSING_ANGLE = 0.3;
const AIM_TOLERANCE = 0.03;
const PASS_ARRIVAL_SPEED = 2.8;
/** A chip first lands after this share of the pass, and bounces the rest. */
const CHIP_FLIGHT_SHARE = 0.6;
/** A ball slower than this is fetched, not waited for. */
export const SLOW_BALL = 0.6;
const CARRY = { speed: 1.8, acceleration: 2.2, turnRate: 2.5, turnStep: 0.1 };

export interface Kick {
  readonly target: Vec;
  readonly speed: number;
  readonly chip: boolean;
}

export function passTo(model: BallModel, ball: Vec, target: Vec, chip: boolean): Kick {
  const length = distance(ball, target);
  const speed = chip
    ? chipSpeedFor(length * CHIP_FLIGHT_SHARE)
    : kickSpeedFor(model, length, PASS_ARRIVAL_SPEED);
  return { target, speed, chip };
}

/** The least gap between a rival and the pass line, per metre that the ball has gone by then. */
export function openness(ball: Vec, target: Vec, rivals: readonly Robot[]): number {
  const margin = (rival: Robot): number => {
    const meeting = nearestOnSegment(rival, ball, target);
    return (distance(rival, meeting) - ROBOT_RADIUS) / (distance(ball, meeting) + ROBOT_RADIUS);
  };
  const worst = minBy(rivals, margin);
  return worst === undefined ? Infinity : margin(worst);
}

/** Takes up the place `radius` behind the ball, facing along `aim`, without touching it. */
export function lineUp(driver: Driver, robot: Robot, aim: number, radius: number): void {
  const { ball } = driver.physics;
  const gap = distance(robot, ball);
  if (gap > CIRCLING_RANGE) {
    const behind = advance(ball, fromAngle(aim), -CIRCLING_RANGE / 2);
    const lead = Math.min(1, gap / robot.limits.speed);
    const target = { x: behind.x + ball.vx * lead, y: behind.y + ball.vy * lead };
    driver.goTo(robot, target, { atBall: true, onward: ball.speed * lead });
    return;
  }
  const { acceleration } = robot.limits;
  const inward = towards(robot, ball);
  const error = wrapAngle(aim - bearing(robot, ball));
  const fastest = Math.sqrt(acceleration * gap);
  const around = clamp(closingSpeed(error * gap, acceleration * CIRCLING_SHARE), -fastest, fastest);
  const wanted = Math.abs(error) < CLOSING_ANGLE ? radius : Math.max(radius, TIGHT_RADIUS);
  const closing = closingSpeed(gap - wanted, acceleration);
  driver.setVelocity(
    robot,
    ball.vx + inward.x * closing + inward.y * around,
    ball.vy + inward.y * closing - inward.x * around,
  );
  turnTo(robot, aim);
}

export function strike(driver: Driver, robot: Robot, { target, speed, chip }: Kick): void {
  const aim = bearing(driver.physics.ball, target);
  const aimed = Math.abs(wrapAngle(aim - robot.heading)) < AIM_TOLERANCE && robot.charge === 1;
  lineUp(driver, robot, aim, aimed ? CONTACT_RADIUS : TIGHT_RADIUS);
  robot.drive.kickSpeed = aimed ? speed : 0;
  robot.drive.chip = chip;
}

/** Steps into the path of a moving ball, as near to `place` as it passes. */
export function receive(driver: Driver, robot: Robot, place: Vec): void {
  const { ball } = driver.physics;
  const course = { x: ball.vx, y: ball.vy };
  const end = advance(ball, course, ball.speed / (2 * ball.model.rollDeceleration));
  driver.goTo(robot, nearestOnSegment(place, ball, end));
  robot.drive.dribbler = 1;
}

/** Drives at the ball with the dribbler on; square to the wall where the ball lies against one. */
export function fetch(driver: Driver, robot: Robot): void {
  const { ball, field } = driver.physics;
  const open = withinLines(field, ball, -ROBOT_RADIUS);
  const aim = bearing(distance(open, ball) > 0 ? open : robot, ball);
  const facing = Math.abs(wrapAngle(aim - robot.heading)) < CLOSING_ANGLE;
  lineUp(driver, robot, aim, facing ? CONTACT_RADIUS : CIRCLING_RADIUS);
  robot.drive.dribbler = 1;
}

/** Brings the ball on the dribbler to `spot`, and turns to `heading` on the way. */
export function carry(driver: Driver, robot: Robot, spot: Vec, heading: number): void {
  const target = advance(spot, fromAngle(heading), -HOLD_DISTANCE);
  const pace = Math.min(CARRY.speed, closingSpeed(distance(robot, target), CARRY.acceleration));
  driver.goTo(robot, target, { atBall: true, pace });
  turnTo(robot, heading);
  const { drive } = robot;
  drive.turn = clamp(drive.turn, robot.turnRate - CARRY.turnStep, robot.turnRate + CARRY.turnStep);
  drive.turn = clamp(drive.turn, -CARRY.turnRate, CARRY.turnRate);
  drive.dribbler = 1;
}
