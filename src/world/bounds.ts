import type { Field } from "../core/field.ts";
import type { Vec } from "../core/vec.ts";

/** Whether a point is on the field, or at most `margin` metres outside its lines. */
export function isWithinLines({ x, y }: Vec, field: Field, margin: number): boolean {
  return Math.abs(x) <= field.length / 2 + margin && Math.abs(y) <= field.width / 2 + margin;
}

/** Metres past the stated walls, which an operator may have left at a narrow default. */
const WALL_DOUBT = 0.4;

export function isWithinWalls({ x, y }: Vec, field: Field): boolean {
  return Math.abs(x) <= field.length / 2 + field.goalLineMargin + WALL_DOUBT &&
    Math.abs(y) <= field.width / 2 + field.touchLineMargin + WALL_DOUBT;
}
