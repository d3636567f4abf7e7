/** The way round a goal's side walls, which a search for short detours does not find. */
import { clamp, lerp, type Vec, vec } from "../../core/vec.ts";
import type { Field } from "../../game/field.ts";
import { ROBOT_RADIUS } from "../../game/robot.ts";

// Tuning
/** A robot's centre this near a wall would catch on it. */
const CATCHING = ROBOT_RADIUS + 0.02;
/** It rounds a post this far out from the goal line, and this far to the side. */
const ROUNDING = { out: 0.4, aside: ROBOT_RADIUS + 0.06 };
const NEAR_GOAL = 0.6;

export function isNearGoal(field: Field, { x, y }: Vec): boolean {
  return Math.abs(x) > field.length / 2 - NEAR_GOAL &&
    Math.abs(y) < field.goalWidth / 2 + NEAR_GOAL;
}

/** Where to go first if a goal's side wall stands between two places; null if none does. */
export function wayRoundGoal(field: Field, from: Vec, to: Vec): Vec | null {
  const side = Math.sign(from.x);
  const line = field.length / 2;
  const post = field.goalWidth / 2;
  if (Math.abs(from.x) < line - CATCHING) return null;
  const blocked = [-post, post].some((y) =>
    (from.y - y) * (to.y - y) < 0 &&
    lerp(from, to, (y - from.y) / (to.y - from.y)).x * side > line - CATCHING
  );
  if (!blocked) return null;
  const y = Math.abs(from.y) < post
    ? clamp(from.y, ROUNDING.aside - post, post - ROUNDING.aside)
    : Math.sign(from.y) * Math.max(Math.abs(from.y), post + ROUNDING.aside);
  return vec(side * (line - ROUNDING.out), y);
}
