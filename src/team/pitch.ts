/** Landmarks and measures of the field, in our attack frame. */
import type { Field } from "../core/field.ts";
import { clamp, type Vec, vec } from "../core/vec.ts";

/** From a robot's centre to that of a ball on its kicker. */
export const KICKER_REACH = 0.095;

export function ourGoal(field: Field): Vec {
  return vec(-field.length / 2, 0);
}

export function theirGoal(field: Field): Vec {
  return vec(field.length / 2, 0);
}

/** Whether a point is within `margin` of the defence area on one side: -1 ours, 1 theirs. */
export function inDefenceArea(field: Field, side: 1 | -1, point: Vec, margin: number): boolean {
  return point.x * side > field.length / 2 - field.defenceDepth - margin &&
    Math.abs(point.y) < field.defenceWidth / 2 + margin;
}

/** Whether only a keeper could play a ball at this point. */
export function inEitherArea(field: Field, point: Vec, margin: number): boolean {
  return inDefenceArea(field, point.x < 0 ? -1 : 1, point, margin);
}

/** The nearest point that is at least `margin` inside the lines. */
export function withinLines(field: Field, point: Vec, margin: number): Vec {
  if (isWithinLines(field, point, margin)) return point;
  const x = field.length / 2 - margin;
  const y = field.width / 2 - margin;
  return vec(clamp(point.x, -x, x), clamp(point.y, -y, y));
}

export function isWithinLines(field: Field, point: Vec, margin: number): boolean {
  return Math.abs(point.x) <= field.length / 2 - margin &&
    Math.abs(point.y) <= field.width / 2 - margin;
}
