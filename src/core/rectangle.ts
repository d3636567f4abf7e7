/** Rectangles whose sides run along the axes. */
import type { Vec } from "./vec.ts";

export interface Rectangle {
  readonly left: number;
  readonly right: number;
  readonly bottom: number;
  readonly top: number;
}

/** Holds no point, and adds nothing to another area. */
export const EMPTY_RECTANGLE: Rectangle = {
  left: Infinity,
  right: -Infinity,
  bottom: Infinity,
  top: -Infinity,
};

/** A `margin` grows the area. */
export function inRectangle(
  { left, right, bottom, top }: Rectangle,
  { x, y }: Vec,
  margin: number,
): boolean {
  return x >= left - margin && x <= right + margin && y >= bottom - margin && y <= top + margin;
}

export function rectangleAround(a: Rectangle, b: Rectangle): Rectangle {
  return {
    left: Math.min(a.left, b.left),
    right: Math.max(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
    top: Math.max(a.top, b.top),
  };
}

/** What the two share, which may be empty. */
export function rectangleWithin(a: Rectangle, b: Rectangle): Rectangle {
  return {
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
    top: Math.min(a.top, b.top),
  };
}

/** Everything within `reach` that lies beyond each side. The four overlap at the corners. */
export function rectanglesBeyond(area: Rectangle, reach: number): Rectangle[] {
  const all = { left: -reach, right: reach, bottom: -reach, top: reach };
  return [
    { ...all, right: area.left },
    { ...all, left: area.right },
    { ...all, top: area.bottom },
    { ...all, bottom: area.top },
  ];
}

/** Negative for an empty area. */
export function shorterSide({ left, right, bottom, top }: Rectangle): number {
  return Math.min(right - left, top - bottom);
}

/** What is left of `area` outside `cut`, in up to four pieces. */
export function rectangleWithout(area: Rectangle, cut: Rectangle): Rectangle[] {
  const shared = rectangleWithin(area, cut);
  if (shorterSide(shared) <= 0) return [area];
  return [
    { ...area, right: shared.left },
    { ...area, left: shared.right },
    { ...shared, bottom: area.bottom, top: shared.bottom },
    { ...shared, bottom: shared.top, top: area.top },
  ].filter((piece) => shorterSide(piece) > 0);
}
