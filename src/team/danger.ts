/** How much our goal is in danger from a place, and what stands in the way. */
import {
  advance,
  angleBetween,
  bearing,
  clamp,
  distance,
  distanceToSegment,
  type Vec,
  vec,
} from "../core/vec.ts";
import type { BallPath } from "../game/ball_path.ts";
import type { Field } from "../game/field.ts";
import { goalPost, middleOfGoal, ourGoal } from "../game/pitch.ts";
import { CONTACT_DISTANCE, type DriveLimits } from "../game/robot.ts";
import { SLOW_BALL } from "./intercept.ts";

// Tuning
/** On average, over a shot's whole way. */
export const THEIR_SHOT_SPEED = 5.5;
/** A ball is struck first time up to this angle between where it comes from and where it goes. */
const FIRST_TIME_TURN = { sure: 1.1, never: 1.7 };
/** Seconds from a kick until a robot of ours responds. */
export const RESPONSE_TIME = 0.15;
/** A robot nearer the shooter than this is not counted on, because one touch gets past it. */
export const DODGING_RANGE = 0.7;
/** From a place that sees this many radians of the goal, the danger is one half. */
const EVEN_ANGLE = 0.35;
/** What is left of the danger where the receiver has to stop the ball and turn. */
const AFTER_TURNING = 0.5;
/** The lines on which a shot is tried, as shares of the goal's width from its centre. */
const SHOT_LINES = [-0.43, -0.29, -0.14, 0, 0.14, 0.29, 0.43];
/** Metres over which a robot's shadow fades, so that what follows from it moves smoothly. */
const SHADOW_EDGE = 0.08;
/** A shot this far wide of a post is still saved, because its course is only an estimate. */
const WIDE = 0.2;

/** Radians between our posts. */
export function goalAngle(field: Field, from: Vec): number {
  const left = goalPost(field, -1, 1), right = goalPost(field, -1, -1);
  return angleBetween(bearing(from, left), bearing(from, right));
}

/** Roughly the chance that an opponent scores with a free shot from here. */
export function dangerAt(field: Field, place: Vec): number {
  const squared = goalAngle(field, place) ** 2;
  return squared / (squared + EVEN_ANGLE ** 2);
}

/** The same, for an opponent that is passed the ball. */
export function dangerOfPass(field: Field, from: Vec, to: Vec): number {
  const turn = angleBetween(bearing(to, from), bearing(to, ourGoal(field)));
  const { sure, never } = FIRST_TIME_TURN;
  const firstTime = clamp((never - turn) / (never - sure), 0, 1);
  return dangerAt(field, to) * (AFTER_TURNING + (1 - AFTER_TURNING) * firstTime);
}

/** How far to the side a standing robot stops a ball that gets to it `flight` s after the kick. */
export function blockingReach({ acceleration }: DriveLimits, flight: number): number {
  return CONTACT_DISTANCE + acceleration * Math.max(0, flight - RESPONSE_TIME) ** 2 / 2;
}

export interface OpenGoal {
  /** Of the goal's width. */
  readonly share: number;
  /** The point on the goal line in the middle of what is open. */
  readonly middle: Vec;
}

/** What robots at these places leave of our goal to a shot. */
export function openGoal(field: Field, from: Vec, blockers: readonly Vec[]): OpenGoal {
  const whole = middleOfGoal(field, from);
  const range = distance(from, whole);
  const between = blockers.filter((place) => distance(place, whole) < range);
  let open = 0, moment = 0;
  for (const line of SHOT_LINES) {
    const end = vec(whole.x, line * field.goalWidth);
    let free = 1;
    for (const place of between) {
      const miss = distanceToSegment(place, from, end) - CONTACT_DISTANCE;
      free *= clamp(1 / 2 + miss / SHADOW_EDGE, 0, 1);
    }
    open += free;
    moment += free * end.y;
  }
  const share = open / SHOT_LINES.length;
  // With one line's worth in the middle, a goal that is all but shut pulls nobody to a post.
  return { share, middle: vec(whole.x, whole.y + moment / (open + 1)) };
}

/** Where a moving ball would enter our goal, or nearly; null if it would not. */
export function goalEntry(field: Field, path: BallPath): Vec | null {
  const { position } = path.ball;
  if (path.speed < SLOW_BALL || path.direction.x >= 0) return null;
  const run = (ourGoal(field).x - position.x) / path.direction.x;
  const entry = advance(position, path.direction, run);
  const arrives = run > 0 && path.distanceAfter(Infinity) > run - field.defenceDepth / 2;
  return arrives && Math.abs(entry.y) < field.goalWidth / 2 + WIDE ? entry : null;
}
