/** How the built-in teams' robots get about: within the rules, and round each other. */
import {
  advance,
  bearing,
  clamp,
  distance,
  fromAngle,
  nearestOnSegment,
  norm,
  towards,
  type Vec,
  wrapAngle,
} from "../core/vec.ts";
import type { Colour } from "../game/colour.ts";
import type { Field } from "../game/field.ts";
import {
  depthInsideLines,
  distanceToArea,
  distanceToAreas,
  outsideAreas,
  withinLines,
} from "../game/pitch.ts";
import { ROBOT_RADIUS } from "../game/robot.ts";
import type { Robot } from "./physics/bodies.ts";
import type { Physics } from "./physics/physics.ts";
import { type Controller, KEEPER_ID } from "./referee/controller.ts";

/** Distances for a robot's centre, each with a margin over the rule's. */
export const BALL_KEEP_OUT = 0.7;
const AREA_KEEP_OUT = { stopped: 0.39, playing: 0.14 };
const BALL_CLEARANCE = 0.17;
const ROBOT_CLEARANCE = 0.25;
/** A robot this far inside a keep-out zone leaves it by the shortest way. */
const INTRUSION = 0.07;
/** How far past the lines a robot may be sent. */
const BEYOND_LINES = 0.19;
/** Directions in which to leave a keep-out zone, in half turns from the shortest. */
const WAYS_OUT = [0, 0.25, -0.25, 0.5, -0.5, 1];
const STOP_SPEED = 1.35;
/** The share of the acceleration limit used for braking, which leaves some for steering. */
const BRAKING_SHARE = 0.8;
/** Near its target a robot closes the gap at this rate, per second. */
const SETTLING_RATE = 12;
/** The speed at which a robot may nudge another. */
const NUDGE_SPEED = 0.15;
/** Robots further off than this are not yet in the way. */
const LOOK_AHEAD = 3;
/** Two robots whose centres would pass nearer than this give way, partly by swerving. */
const NEAR_MISS = 0.3;
const SWERVE_SHARE = 0.5;

export interface Way {
  /** The fastest it should go. */
  readonly pace?: number;
  /** How much further it runs on after the target, and so need not brake for. */
  readonly onward?: number;
  /** For the robot that is to play or place the ball. */
  readonly atBall?: boolean;
}

/** The signed speed from which `gap` can just be closed. */
export function closingSpeed(gap: number, acceleration: number): number {
  const size = Math.abs(gap);
  const braking = Math.sqrt(2 * BRAKING_SHARE * acceleration * size);
  return Math.sign(gap) * Math.min(braking, size * SETTLING_RATE);
}

export function turnTo(robot: Robot, heading: number): void {
  const gap = wrapAngle(heading - robot.heading);
  // Turning settles faster than driving, hence the doubled gap and halved limit.
  robot.drive.turn = closingSpeed(2 * gap, robot.limits.turnAcceleration / 2);
}

/** The target, or the corner to make for where a defence area grown by `margin` is in the way. */
function roundAreas(field: Field, from: Vec, to: Vec, margin: number): Vec {
  const front = field.length / 2 - field.defenceDepth - margin;
  const flank = field.defenceWidth / 2 + margin;
  const [near, far] = Math.abs(from.x) > front ? [from, to] : [to, from];
  if (Math.abs(near.x) <= front) return to;
  const side = Math.sign(near.x);
  const wing = Math.sign(near.y);
  if (far.y * wing >= flank - margin / 2) return to;
  const atFront = near.y + (far.y - near.y) * (side * front - near.x) / (far.x - near.x);
  if (far.x * side <= front && atFront * wing >= flank - margin / 2) return to;
  const corner = { x: side * (front - margin / 2), y: wing * (flank + margin / 2) };
  return near === to && distance(from, corner) < margin / 2 ? to : corner;
}

/** Takes out of the robot's drive whatever would carry it too near a defence area. */
function brakeForArea(field: Field, robot: Robot, margin: number): void {
  const { drive, limits } = robot;
  const side = robot.x < 0 ? -1 : 1;
  const gap = distanceToArea(field, side, robot);
  if (gap <= 0 || gap > margin + LOOK_AHEAD / 2) return;
  const inward = towards(robot, {
    x: side * Math.max(side * robot.x, field.length / 2 - field.defenceDepth),
    y: clamp(robot.y, -field.defenceWidth / 2, field.defenceWidth / 2),
  });
  const allowed = closingSpeed(gap - margin, limits.acceleration * BRAKING_SHARE);
  const excess = Math.max(0, drive.vx * inward.x + drive.vy * inward.y - allowed);
  drive.vx -= excess * inward.x;
  drive.vy -= excess * inward.y;
}

function limitSpeed({ drive }: Robot, speed: number): void {
  const share = Math.min(1, speed / norm(drive.vx, drive.vy));
  drive.vx *= share;
  drive.vy *= share;
}

/** The direction that passes `centre` at `radius`. */
function passBy(robot: Robot, centre: Vec, radius: number, left: boolean): Vec {
  const direct = towards(robot, centre);
  const sin = Math.min(1, radius / distance(robot, centre)) * (left ? 1 : -1);
  const cos = Math.sqrt(1 - sin * sin);
  return { x: direct.x * cos - direct.y * sin, y: direct.x * sin + direct.y * cos };
}

/** How far along `way` the robot would come within `radius` of `centre`; Infinity for never. */
function blockedAt(robot: Robot, way: Vec, reach: number, centre: Vec, radius: number): number {
  const dx = centre.x - robot.x;
  const dy = centre.y - robot.y;
  const along = dx * way.x + dy * way.y;
  return along > 0 && along < reach && Math.abs(dy * way.x - dx * way.y) < radius
    ? along
    : Infinity;
}

export class Driver {
  constructor(
    readonly physics: Physics,
    readonly controller: Controller,
    readonly colour: Colour,
  ) {}

  /** Drives to the nearest legal place to `wish`, facing the ball. */
  goTo(robot: Robot, wish: Vec, { pace = Infinity, onward = 0, atBall = false }: Way = {}): void {
    const { field, ball } = this.physics;
    const { phase } = this.controller;
    const ballRadius = atBall && robot.hasBall ? 0 : this.#ballKeepOut(atBall);
    const areaMargin = robot.id === KEEPER_ID || (atBall && phase === "placement")
      ? null
      : AREA_KEEP_OUT[phase === "play" ? "playing" : "stopped"];
    const inArea = areaMargin !== null && distanceToAreas(field, robot) < areaMargin - INTRUSION;
    const tooNear = !ball.lifted && distance(robot, ball) < ballRadius - INTRUSION;
    const keepOut = atBall && !tooNear ? 0 : ballRadius;
    const target = this.#legalPlace(inArea || tooNear ? robot : wish, keepOut, areaMargin);
    const waypoint = areaMargin === null || inArea
      ? target
      : roundAreas(field, robot, target, areaMargin);
    const reach = distance(robot, waypoint);
    const left = reach + Math.min(distance(waypoint, target), ROBOT_CLEARANCE) + onward;
    const speed = Math.min(
      closingSpeed(left, robot.limits.acceleration),
      phase === "stop" ? STOP_SPEED : robot.limits.speed,
      pace,
    );
    const way = this.#steer(robot, towards(robot, waypoint), reach, ballRadius);
    this.setVelocity(robot, way.x * speed, way.y * speed);
    if (areaMargin !== null) brakeForArea(field, robot, areaMargin);
    if (phase === "stop") limitSpeed(robot, STOP_SPEED);
    turnTo(robot, bearing(robot, ball));
  }

  /** Asks for a velocity, less whatever part of it would ram another robot. */
  setVelocity(robot: Robot, vx: number, vy: number): void {
    const { drive, limits } = robot;
    drive.vx = vx;
    drive.vy = vy;
    for (const other of this.physics.robots) {
      const dx = other.x - robot.x;
      const dy = other.y - robot.y;
      const squared = dx * dx + dy * dy;
      if (other === robot || squared > LOOK_AHEAD * LOOK_AHEAD) continue;
      const relativeX = robot.vx - other.vx;
      const relativeY = robot.vy - other.vy;
      const miss = dx * relativeY - dy * relativeX;
      const relativeSquared = relativeX * relativeX + relativeY * relativeY;
      const near = squared < ROBOT_CLEARANCE * ROBOT_CLEARANCE;
      if (!near && miss * miss > relativeSquared * NEAR_MISS * NEAR_MISS) continue;
      const gap = Math.sqrt(squared);
      const retreat = (other.vx * dx + other.vy * dy) / gap;
      const room = closingSpeed(Math.max(0, gap - 2 * ROBOT_RADIUS), limits.acceleration / 2);
      const allowed = Math.max(NUDGE_SPEED, room + retreat);
      const excess = (drive.vx * dx + drive.vy * dy) / gap - allowed;
      if (excess <= 0) continue;
      const swerve = (miss < 0 ? -excess : excess) * SWERVE_SHARE;
      drive.vx -= (excess * dx + swerve * dy) / gap;
      drive.vy -= (excess * dy - swerve * dx) / gap;
    }
  }

  #ballKeepOut(atBall: boolean): number {
    const { phase, team } = this.controller;
    if (phase === "play") return atBall ? BALL_CLEARANCE : 0;
    return atBall && team === this.colour ? BALL_CLEARANCE : BALL_KEEP_OUT;
  }

  /** The nearest place clear of the areas and the ball, or in a placement of its way to the spot. */
  #legalPlace(wish: Vec, ballRadius: number, areaMargin: number | null): Vec {
    const { field, ball } = this.physics;
    const { phase, spot } = this.controller;
    const allowed = (point: Vec): Vec => {
      const inside = withinLines(field, point, -BEYOND_LINES);
      return areaMargin === null ? inside : outsideAreas(field, inside, areaMargin);
    };
    const placing = spot !== null && (phase === "placement" || ball.lifted);
    const nearestOnWay = (point: Vec): Vec => placing ? nearestOnSegment(point, ball, spot) : ball;
    const isClear = (point: Vec): boolean =>
      distance(point, nearestOnWay(point)) > ballRadius - INTRUSION;
    const place = allowed(wish);
    const centre = nearestOnWay(place);
    if (distance(place, centre) >= ballRadius) return place;
    const outward = bearing(centre, place);
    for (const turn of WAYS_OUT) {
      const clear = allowed(advance(centre, fromAngle(outward + turn * Math.PI), ballRadius));
      if (isClear(clear)) return clear;
    }
    return place;
  }

  /** Bends the way round the first thing in it. */
  #steer(robot: Robot, way: Vec, reach: number, ballRadius: number): Vec {
    const { ball, robots, field } = this.physics;
    let radius = ballRadius - BALL_CLEARANCE / 4;
    let first: Vec = ball;
    let nearest = blockedAt(robot, way, reach, ball, radius);
    for (const other of robots) {
      const along = blockedAt(robot, way, Math.min(reach, LOOK_AHEAD), other, ROBOT_CLEARANCE);
      if (along < nearest) [first, nearest, radius] = [other, along, ROBOT_CLEARANCE];
    }
    if (nearest === Infinity) return way;
    const left = way.x * (first.y - robot.y) < way.y * (first.x - robot.x);
    const beside = advance(first, { x: -way.y, y: way.x }, left ? radius : -radius);
    const walled =
      depthInsideLines(field, beside) < Math.min(depthInsideLines(field, first), -BEYOND_LINES);
    return passBy(robot, first, radius, left !== walled);
  }
}
