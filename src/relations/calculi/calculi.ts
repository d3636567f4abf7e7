/**
 * The three calculi. Each function returns the position of a relation in its list of names,
 * counted from 1, so that 0 is left for "none holds". Stored models rely on these orders.
 */

import type { Motion } from "../../core/vec.ts";

// Format
/** No relation holds: one of the two is absent or unseen, or a direction is undefined. */
export const NONE = 0;

/** Discrete, partly overlapping, proper part (the first lies inside), its inverse, and equal. */
export const RCC5_NAMES: readonly string[] = ["dr", "po", "pp", "ppi", "eq"];
const DISCRETE = 1;
const OVERLAPPING = 2;
const INSIDE = 3;
const AROUND = 4;
const EQUAL = 5;

/** QTC's values go by their meaning, since the literature disagrees about the signs. */
export const APPROACH_NAMES: readonly string[] = ["towards", "steady", "away"];
export const SIDE_NAMES: readonly string[] = ["left", "straight", "right"];
export const PACE_NAMES: readonly string[] = ["faster", "level", "slower"];

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly halfX: number;
  readonly halfY: number;
}

function containment(inside: boolean, around: boolean): number {
  if (inside) return around ? EQUAL : INSIDE;
  return around ? AROUND : OVERLAPPING;
}

/** Boxes that only touch are discrete. */
export function rcc5OfBoxes(k: Box, l: Box): number {
  const left = k.x - k.halfX, right = k.x + k.halfX;
  const otherLeft = l.x - l.halfX, otherRight = l.x + l.halfX;
  if (right <= otherLeft || otherRight <= left) return DISCRETE;
  const bottom = k.y - k.halfY, top = k.y + k.halfY;
  const otherBottom = l.y - l.halfY, otherTop = l.y + l.halfY;
  if (top <= otherBottom || otherTop <= bottom) return DISCRETE;
  return containment(
    left >= otherLeft && right <= otherRight && bottom >= otherBottom && top <= otherTop,
    left <= otherLeft && right >= otherRight && bottom <= otherBottom && top >= otherTop,
  );
}

/** The same for the discs that fill two square boxes. */
export function rcc5OfDiscs(k: Box, l: Box): number {
  const dx = l.x - k.x, dy = l.y - k.y;
  const gapSquared = dx * dx + dy * dy;
  const reach = k.halfX + l.halfX;
  if (gapSquared >= reach * reach) return DISCRETE;
  const slack = l.halfX - k.halfX;
  const nested = gapSquared <= slack * slack;
  return containment(nested && slack >= 0, nested && slack <= 0);
}

/** A speed below `still`, in m/s, counts as no motion. */
export interface Tolerance {
  readonly still: number;
}

/** 1 above the margin, 3 below its negative, else 2. It has no branch, since none is predictable. */
function signBeyond(value: number, margin: number): number {
  return 2 - Number(value > margin) + Number(value < -margin);
}

/** Whether k moves towards l or away from it. */
export function qtcApproach(k: Motion, l: Motion, { still }: Tolerance): number {
  const dx = l.x - k.x, dy = l.y - k.y;
  const along = k.vx * dx + k.vy * dy;
  return signBeyond(along * Math.abs(along), still * still * (dx * dx + dy * dy));
}

/** Whether k moves to the left or the right of its line to l. */
export function qtcSide(k: Motion, l: Motion, { still }: Tolerance): number {
  const dx = l.x - k.x, dy = l.y - k.y;
  const across = dx * k.vy - dy * k.vx;
  return signBeyond(across * Math.abs(across), still * still * (dx * dx + dy * dy));
}

/** Whether k is faster or slower than l. */
export function qtcPace(k: Motion, l: Motion, { still }: Tolerance): number {
  const lead = Math.sqrt(k.vx * k.vx + k.vy * k.vy) - Math.sqrt(l.vx * l.vx + l.vy * l.vy);
  return signBeyond(lead, still);
}

/** Star's sectors, numbered clockwise: s0 is centred on the heading and s1 is to its right. */
export function starNames(sectors: number): string[] {
  return Array.from({ length: sectors }, (_, sector) => `s${sector}`);
}

type Viewer = Motion & { readonly heading: number };

/**
 * The even sector in which k sees l. A boundary belongs to the sector on its right. None holds for
 * a heading of NaN or for coincident points.
 */
export function star(k: Viewer, l: Motion, sectors: number): number {
  const dx = l.x - k.x, dy = l.y - k.y;
  if (Number.isNaN(k.heading) || (dx === 0 && dy === 0)) return NONE;
  const clockwise = (k.heading - Math.atan2(dy, dx)) / (2 * Math.PI) + 0.5 / sectors;
  return 1 + Math.min(sectors - 1, ((clockwise - Math.floor(clockwise)) * sectors) | 0);
}

// Format
/** The edges of Star's uneven sectors, in degrees to either side of the heading. */
export const AIM_EDGES: readonly number[] = [0.5, 2, 5, 10, 15, 20, 30, 45, 90, 135, 180];
export const AIM_NAMES: readonly string[] = AIM_EDGES.map((edge) => `within${edge}`);

/** Star with sectors that narrow towards the heading, and that take both sides alike. */
export function aim(k: Viewer, l: Motion): number {
  const dx = l.x - k.x, dy = l.y - k.y;
  if (Number.isNaN(k.heading) || (dx === 0 && dy === 0)) return NONE;
  const turns = (k.heading - Math.atan2(dy, dx)) / (2 * Math.PI);
  const degrees = 360 * Math.abs(turns - Math.round(turns));
  let sector = 0;
  while (degrees > AIM_EDGES[sector]!) sector++;
  return 1 + sector;
}
