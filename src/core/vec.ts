/** A point or a vector in the plane, in metres or metres per second. */
export interface Vec {
  readonly x: number;
  readonly y: number;
}

/** A place and a velocity, flat so that inner loops make no objects. */
export interface Motion extends Vec {
  readonly vx: number;
  readonly vy: number;
}

// Format
export const ZERO: Vec = { x: 0, y: 0 };

export function vec(x: number, y: number): Vec {
  return { x, y };
}

export function add(a: Vec, b: Vec): Vec {
  return { x: a.x + b.x, y: a.y + b.y };
}

export function subtract(a: Vec, b: Vec): Vec {
  return { x: a.x - b.x, y: a.y - b.y };
}

export function scale(a: Vec, factor: number): Vec {
  return { x: a.x * factor, y: a.y * factor };
}

/** `from + direction * amount`. */
export function advance(from: Vec, direction: Vec, amount: number): Vec {
  return { x: from.x + direction.x * amount, y: from.y + direction.y * amount };
}

export function dot(a: Vec, b: Vec): number {
  return a.x * b.x + a.y * b.y;
}

/** Positive when `b` points to the left of `a`. */
export function cross(a: Vec, b: Vec): number {
  return a.x * b.y - a.y * b.x;
}

/** Not `Math.hypot`, which is many times slower in V8. */
export function norm(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

export function length(a: Vec): number {
  return norm(a.x, a.y);
}

export function distance(a: Vec, b: Vec): number {
  return norm(a.x - b.x, a.y - b.y);
}

/** The unit vector from one point to another; +x where they coincide. */
export function towards(from: Vec, to: Vec): Vec {
  const gap = distance(from, to);
  // V8 can do without one literal where this is inlined, but not without a choice of two.
  return { x: gap === 0 ? 1 : (to.x - from.x) / gap, y: gap === 0 ? 0 : (to.y - from.y) / gap };
}

export function limitLength(a: Vec, limit: number): Vec {
  const size = length(a);
  return size > limit ? scale(a, limit / size) : a;
}

export function rotate(a: Vec, angle: number): Vec {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return { x: a.x * cos - a.y * sin, y: a.x * sin + a.y * cos };
}

export function fromAngle(angle: number): Vec {
  return { x: Math.cos(angle), y: Math.sin(angle) };
}

export function bearing(from: Vec, to: Vec): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

/** The same angle within [-π, π]. */
export function wrapAngle(angle: number): number {
  // Most are within it already, and rounding is slow. Adding 0 turns -0 into 0, as rounding does.
  if (Math.abs(angle) < Math.PI) return angle + 0;
  return angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
}

/** From 0 to π. */
export function angleBetween(a: number, b: number): number {
  return Math.abs(wrapAngle(a - b));
}

export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}

export function lerp(a: Vec, b: Vec, share: number): Vec {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

/** From 0 at `from` to 1 at `to`: where the segment comes nearest to `point`. */
function shareAlong(point: Vec, from: Vec, to: Vec): number {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const squared = dx * dx + dy * dy;
  if (squared === 0) return 0;
  return clamp(((point.x - from.x) * dx + (point.y - from.y) * dy) / squared, 0, 1);
}

export function nearestOnSegment(point: Vec, from: Vec, to: Vec): Vec {
  return lerp(from, to, shareAlong(point, from, to));
}

export function distanceToSegment(point: Vec, from: Vec, to: Vec): number {
  return distance(point, nearestOnSegment(point, from, to));
}
