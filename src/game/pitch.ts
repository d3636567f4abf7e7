/**
 * The pitch's geometry. It is symmetric, so these hold in vision's frame and in an attack frame.
 * An `inset` is measured inwards from the lines, and is negative outside them. A `margin` grows
 * the area or the wall that it belongs to.
 */
import { inRectangle, type Rectangle } from "../core/rectangle.ts";
import { advance, clamp, distance, norm, type Vec, vec } from "../core/vec.ts";
import { divisionOf, type Field } from "./field.ts";
import { RULES } from "./rulebook.ts";

/** The sign of x at a goal. In an attack frame, -1 is the team's own end. */
export type Side = 1 | -1;

// Format
export const SIDES: readonly Side[] = [-1, 1];

export function otherSide(side: Side): Side {
  return side === 1 ? -1 : 1;
}

function sideOf(point: Vec): Side {
  return point.x < 0 ? -1 : 1;
}

/** The sign of y. As a factor on y, it mirrors a scene so that this point is on the left. */
export function flankOf(point: Vec): 1 | -1 {
  return point.y < 0 ? -1 : 1;
}

export function goalCentre(field: Field, side: Side): Vec {
  return vec(side * field.length / 2, 0);
}

/** `flank` is the sign of y at the post. */
export function goalPost(field: Field, side: Side, flank: number): Vec {
  return vec(side * field.length / 2, flank * field.goalWidth / 2);
}

/** In an attack frame, the goal that the team defends. */
export function ourGoal(field: Field): Vec {
  return goalCentre(field, -1);
}

/** In an attack frame, the goal under attack. */
export function theirGoal(field: Field): Vec {
  return goalCentre(field, 1);
}

/** Where a line from `from` meets the goal line under attack; null if it leads away from it. */
export function goalLineCrossing(field: Field, from: Vec, direction: Vec): Vec | null {
  if (direction.x <= 0) return null;
  return advance(from, direction, (field.length / 2 - from.x) / direction.x);
}

/** With a `sign` of -1, the same place on the other wing. */
export function mirrorY(point: Vec, sign: number): Vec {
  return vec(point.x, point.y * sign);
}

/** Where a penalty against the goal on `side` is taken. */
export function penaltyMark(field: Field, side: Side): Vec {
  const fromGoal = field.penaltyDistance ?? field.length * RULES.penalty.markShare;
  return vec(side * (field.length / 2 - fromGoal), 0);
}

/** The strip along the wall behind a goal where its team's reserves wait; null if there is none. */
export function substitutionArea(field: Field, side: Side): Rectangle | null {
  const byRule = divisionOf(field) === "A" ? field.goalLineMargin - RULES.substitutionDepth : 0;
  const width = field.substitutionWidth ?? byRule;
  if (width <= 0) return null;
  const wall = field.length / 2 + field.goalLineMargin;
  const top = field.width / 2 + field.touchLineMargin;
  const left = side === 1 ? wall - width : -wall;
  return { left, right: left + width, bottom: -top, top };
}

export function inSubstitutionArea(field: Field, side: Side, point: Vec): boolean {
  const area = substitutionArea(field, side);
  return area !== null && inRectangle(area, point, 0);
}

/** How far inside the touch lines and goal lines a point is; negative outside. */
export function depthInsideLines(field: Field, point: Vec): number {
  return Math.min(field.length / 2 - Math.abs(point.x), field.width / 2 - Math.abs(point.y));
}

export function isWithinLines(field: Field, point: Vec, inset: number): boolean {
  return Math.abs(point.x) <= field.length / 2 - inset &&
    Math.abs(point.y) <= field.width / 2 - inset;
}

/** The nearest point that is at least `inset` inside the lines: `point` itself, if it is. */
export function withinLines(field: Field, point: Vec, inset: number): Vec {
  if (isWithinLines(field, point, inset)) return point;
  const x = field.length / 2 - inset;
  const y = field.width / 2 - inset;
  return vec(clamp(point.x, -x, x), clamp(point.y, -y, y));
}

export function isWithinWalls(field: Field, point: Vec, margin: number): boolean {
  return Math.abs(point.x) <= field.length / 2 + field.goalLineMargin + margin &&
    Math.abs(point.y) <= field.width / 2 + field.touchLineMargin + margin;
}

/** From the halfway line to the front of either defence area. */
export function areaFront(field: Field): number {
  return field.length / 2 - field.defenceDepth;
}

/** An area is taken to run on behind its goal line, and keeps square corners as it grows. */
export function inDefenceArea(field: Field, side: Side, point: Vec, margin: number): boolean {
  return point.x * side > areaFront(field) - margin &&
    Math.abs(point.y) < field.defenceWidth / 2 + margin;
}

/** Whether only a keeper could play a ball at this point. */
export function inEitherArea(field: Field, point: Vec, margin: number): boolean {
  return inDefenceArea(field, sideOf(point), point, margin);
}

/** Negative inside the area. */
export function distanceToArea(field: Field, side: Side, point: Vec): number {
  const front = areaFront(field) - side * point.x;
  const flank = Math.abs(point.y) - field.defenceWidth / 2;
  return front > 0 && flank > 0 ? norm(front, flank) : Math.max(front, flank);
}

/** To the nearer defence area. */
export function distanceToAreas(field: Field, point: Vec): number {
  return distanceToArea(field, sideOf(point), point);
}

/** The nearest point outside both defence areas. */
export function outsideAreas(field: Field, point: Vec, margin: number): Vec {
  const front = areaFront(field) - margin;
  const flank = field.defenceWidth / 2 + margin;
  const pastFront = Math.abs(point.x) - front;
  const pastFlank = flank - Math.abs(point.y);
  if (pastFront <= 0 || pastFlank <= 0) return point;
  return pastFront < pastFlank
    ? vec(Math.sign(point.x) * front, point.y)
    : vec(point.x, point.y < 0 ? -flank : flank);
}

/** The nearest place from which a free kick may be taken. */
export function freeKickSpot(field: Field, point: Vec): Vec {
  return outsideAreas(field, withinLines(field, point, RULES.spot.fromLines), RULES.spot.fromAreas);
}

/** The point on our goal line that splits the goal's angle, seen from `from`, in two. */
export function middleOfGoal(field: Field, from: Vec): Vec {
  const left = goalPost(field, -1, 1);
  const toLeft = distance(from, left);
  const toRight = distance(from, goalPost(field, -1, -1));
  return vec(left.x, left.y * (toRight - toLeft) / (toRight + toLeft));
}
