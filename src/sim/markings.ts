/** The field's lines and areas, as the emulated referee and teams see them. */
import type { Field } from "../core/field.ts";
import { clamp, norm, type Vec } from "../core/vec.ts";

/** The sign of x at a goal. */
export type Side = 1 | -1;

export function otherSide(side: Side): Side {
  return side === 1 ? -1 : 1;
}

export function goalCentre(field: Field, side: Side): Vec {
  return { x: side * field.length / 2, y: 0 };
}

/** Negative inside the area, which is taken to run on behind the goal line. */
export function distanceToArea(field: Field, side: Side, point: Vec): number {
  const front = field.length / 2 - field.defenceDepth - side * point.x;
  const flank = Math.abs(point.y) - field.defenceWidth / 2;
  return front > 0 && flank > 0 ? norm(front, flank) : Math.max(front, flank);
}

/** To the nearer defence area. */
export function distanceToAreas(field: Field, point: Vec): number {
  return distanceToArea(field, point.x < 0 ? -1 : 1, point);
}

/** How far inside the touch lines and goal lines a point is; negative outside. */
export function depthInField(field: Field, point: Vec): number {
  return Math.min(field.length / 2 - Math.abs(point.x), field.width / 2 - Math.abs(point.y));
}

export function insideField(field: Field, point: Vec, margin: number): Vec {
  const x = field.length / 2 - margin;
  const y = field.width / 2 - margin;
  return { x: clamp(point.x, -x, x), y: clamp(point.y, -y, y) };
}

/** The nearest point outside the defence areas, each grown by `margin`. */
export function outsideAreas(field: Field, point: Vec, margin: number): Vec {
  const front = field.length / 2 - field.defenceDepth - margin;
  const flank = field.defenceWidth / 2 + margin;
  const pastFront = Math.abs(point.x) - front;
  const pastFlank = flank - Math.abs(point.y);
  if (pastFront <= 0 || pastFlank <= 0) return point;
  return pastFront < pastFlank
    ? { x: Math.sign(point.x) * front, y: point.y }
    : { x: point.x, y: point.y < 0 ? -flank : flank };
}

const SPOT_FROM_LINES = 0.2;
const SPOT_FROM_AREAS = 1;

/** The nearest place from which a free kick may be taken. */
export function freeKickSpot(field: Field, point: Vec): Vec {
  return outsideAreas(field, insideField(field, point, SPOT_FROM_LINES), SPOT_FROM_AREAS);
}
