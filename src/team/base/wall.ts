/** The robots that line our defence area. They leave the keeper its own part of the goal. */
import { mean } from "../../core/statistics.ts";
import { advance, clamp, distance, towards, type Vec, vec } from "../../core/vec.ts";
import { BallPath } from "../../game/ball_path.ts";
import type { Field } from "../../game/field.ts";
import { distanceToArea, flankOf, middleOfGoal, ourGoal } from "../../game/pitch.ts";
import { DEFAULT_ROBOT_LIMITS, ROBOT_RADIUS } from "../../game/robot.ts";
import { blockingReach, DODGING_RANGE, goalAngle, goalEntry, THEIR_SHOT_SPEED } from "../danger.ts";
import { favoured } from "../hysteresis.ts";
import type { Situation } from "../policy.ts";
import { carrierOf, driftOf, threatSoon } from "./duel.ts";
import type { FieldPosition } from "./positions.ts";

// Tuning
/** From the defence area to the robots' centres, and the least room between those. */
const STANDOFF = 0.2;
const SPACING = 2 * ROBOT_RADIUS + 0.04;
/** With the ball nearer the wall than this, the wall opens for the robot that goes for it. */
const TACKLER_ROOM = 0.5;
/** What each robot of a wall of one, two or three hides, as shares of the goal's width from its middle. */
const PARTS = [[0], [-0.3, 0.3], [-0.36, 0.12, 0.36]];
/** The keeper and the wall should together hide this many times the goal. */
const OVERLAP = 1.3;
/** Of a robot's worth of need: how much less it takes to keep one in the wall than to add it. */
const NEED_MARGIN = 0.3;
/** A ball that comes at our goal faster than this is a shot, and the wall closes on its line. */
const SHOT_FROM = 3.5;

// Format
const NAMES = PARTS.map((_, index) => `wall ${index}`);

/** The wall's places lie on the area's edge, and are counted in metres along it from its middle. */
function edgeOf(field: Field): { depth: number; halfWidth: number } {
  return { depth: field.defenceDepth + STANDOFF, halfWidth: field.defenceWidth / 2 + STANDOFF };
}

/** Where the line from a point on the goal line to `threat` crosses the edge. */
function crossing(field: Field, aim: Vec, threat: Vec): number {
  const { depth, halfWidth } = edgeOf(field);
  const out = towards(aim, vec(Math.max(threat.x, aim.x + ROBOT_RADIUS), threat.y));
  const atFront = advance(aim, out, depth / out.x);
  if (Math.abs(atFront.y) <= halfWidth) return atFront.y;
  const flank = flankOf(atFront);
  return flank * (halfWidth + depth - out.x * (flank * halfWidth - aim.y) / out.y);
}

function onEdge(field: Field, along: number): Vec {
  const { depth, halfWidth } = edgeOf(field);
  const behindCorner = Math.max(0, Math.abs(along) - halfWidth);
  return vec(ourGoal(field).x + depth - behindCorner, along - Math.sign(along) * behindCorner);
}

/** How many robots it takes to shut the goal to a shot from `threat`. Never none. */
export function wallNeeded(field: Field, threat: Vec, isHeld: (name: string) => boolean): number {
  const aim = middleOfGoal(field, threat);
  const angleHiddenFrom = (place: Vec): number => {
    const range = Math.max(distance(threat, place), DODGING_RANGE);
    return 2 * blockingReach(DEFAULT_ROBOT_LIMITS, range / THEIR_SHOT_SPEED / 2) / range;
  };
  const left = OVERLAP * goalAngle(field, threat) - angleHiddenFrom(aim);
  const need = left / angleHiddenFrom(onEdge(field, crossing(field, aim, threat)));
  return 1 +
    NAMES.filter((name, index) => index > 0 && favoured(index, isHeld(name), NEED_MARGIN) < need)
      .length;
}

/** Where each of `count` robots would be in the way of the shot that is coming, or may come. */
function crossings(
  { field, ball, ballModel, time }: Situation,
  threat: Vec,
  count: number,
): number[] {
  const path = ball && new BallPath(ball, ballModel, time);
  const entry = path && path.speed > SHOT_FROM ? goalEntry(field, path) : null;
  const middle = middleOfGoal(field, threat);
  return PARTS[count - 1]!.map((part) =>
    entry
      ? crossing(field, entry, ball!.position)
      : crossing(field, vec(middle.x, middle.y + part * field.goalWidth), threat)
  );
}

function placesOf(situation: Situation, threat: Vec, count: number): Vec[] {
  const { field } = situation;
  const wanted = crossings(situation, threat, count).sort((a, b) => a - b);
  const opening = clamp(1 - (distanceToArea(field, -1, threat) - STANDOFF) / TACKLER_ROOM, 0, 1);
  const spaced: number[] = [];
  for (const along of wanted) {
    spaced.push(Math.max(along, (spaced.at(-1) ?? -Infinity) + SPACING * (1 + opening)));
  }
  const pushed = mean(spaced) - mean(wanted);
  return spaced.map((along) => onEdge(field, along - pushed));
}

/** `count` places, from one to three, across the shot from `threat`. */
export function wallPositions(situation: Situation, threat: Vec, count: number): FieldPosition[] {
  const carrier = carrierOf(situation);
  const soon = carrier && placesOf(situation, threatSoon(carrier, threat), count);
  return placesOf(situation, threat, count).map((target, index) => {
    const velocity = driftOf(target, soon?.[index]);
    return { name: NAMES[index]!, role: "wall", target, velocity, blocks: true };
  });
}
