/** The calculi for callers outside the action model: plain points in, a relation's name out. */
import { Refusal } from "../../core/refusal.ts";
import type { Rectangle } from "../../core/rectangle.ts";
import { type Motion, type Vec, ZERO } from "../../core/vec.ts";
import { DEFAULT_ACTION_OPTIONS } from "../action_options.ts";
import * as calculi from "./calculi.ts";

export interface Disc extends Vec {
  readonly radius: number;
}

export interface MovingPoint {
  readonly position: Vec;
  readonly velocity: Vec;
}

/** Discrete, partly overlapping, proper part (the first lies inside), its inverse, and equal. */
export type Rcc5Relation = "dr" | "po" | "pp" | "ppi" | "eq";

/** What one point does with respect to another. */
export interface QtcRelation {
  readonly approach: "towards" | "steady" | "away";
  /** Of its line to the other. */
  readonly side: "left" | "straight" | "right";
  readonly pace: "faster" | "level" | "slower";
}

function isSound(shape: Disc | Rectangle): boolean {
  return "radius" in shape
    ? Number.isFinite(shape.x + shape.y) && shape.radius >= 0
    : shape.left <= shape.right && shape.bottom <= shape.top;
}

/** Each edge stands at its rank, since a centre and a half width would round shared edges apart. */
function boxOf(shape: Disc | Rectangle, other: Disc | Rectangle): calculi.Box {
  if ("radius" in shape) {
    return { x: shape.x, y: shape.y, halfX: shape.radius, halfY: shape.radius };
  }
  const edges = [shape, other as Rectangle].flatMap((
    one,
  ) => [one.left, one.right, one.bottom, one.top]);
  const rank = (edge: number): number => edges.filter((lower) => lower < edge).length;
  const left = rank(shape.left), bottom = rank(shape.bottom);
  const halfX = (rank(shape.right) - left) / 2, halfY = (rank(shape.top) - bottom) / 2;
  return { x: left + halfX, y: bottom + halfY, halfX, halfY };
}

/** The region connection calculus, of two discs or two rectangles. To touch is to be discrete. */
export function rcc5(first: Disc, second: Disc): Rcc5Relation;
export function rcc5(first: Rectangle, second: Rectangle): Rcc5Relation;
export function rcc5(first: Disc | Rectangle, second: Disc | Rectangle): Rcc5Relation {
  if (!isSound(first) || !isSound(second) || "radius" in first !== "radius" in second) {
    throw new Refusal(
      "RCC5 relates two discs {x, y, radius} or two rectangles {left, right, bottom, top}; " +
        "give two of one kind, with no negative size.",
    );
  }
  const relate = "radius" in first ? calculi.rcc5OfDiscs : calculi.rcc5OfBoxes;
  return calculi.RCC5_NAMES[relate(boxOf(first, second), boxOf(second, first)) - 1] as Rcc5Relation;
}

function motionOf(position: Vec, velocity: Vec): Motion {
  const motion = { x: position?.x, y: position?.y, vx: velocity?.x, vy: velocity?.y };
  if (Object.values(motion).every(Number.isFinite)) return motion;
  throw new Refusal("A position or velocity is not a point; give each as {x, y}, in numbers.");
}

/**
 * The qualitative trajectory calculus, for `first`. With the two swapped it gives the other half of
 * QTC-C. A speed up to `still` counts as none.
 */
export function qtc(first: MovingPoint, second: MovingPoint, still = 0): QtcRelation {
  const k = motionOf(first.position, first.velocity);
  const l = motionOf(second.position, second.velocity);
  return {
    approach: calculi.APPROACH_NAMES[calculi.qtcApproach(k, l, { still }) - 1],
    side: calculi.SIDE_NAMES[calculi.qtcSide(k, l, { still }) - 1],
    pace: calculi.PACE_NAMES[calculi.qtcPace(k, l, { still }) - 1],
  } as QtcRelation;
}

/**
 * The Star calculus: the sector in which `viewer` sees `target`. Sector 0 is centred on the
 * heading, and the others follow clockwise. Null where the two coincide, or the heading is NaN.
 */
export function starSector(
  viewer: { readonly position: Vec; readonly heading: number },
  target: Vec,
  sectors: number = DEFAULT_ACTION_OPTIONS.sectors,
): number | null {
  if (!Number.isInteger(sectors) || sectors < 2 || typeof viewer.heading !== "number") {
    throw new Refusal("Star needs a heading in radians and 2 or more whole sectors; give both.");
  }
  const k = { ...motionOf(viewer.position, ZERO), heading: viewer.heading };
  const sector = calculi.star(k, motionOf(target, ZERO), sectors);
  return sector === calculi.NONE ? null : sector - 1;
}
