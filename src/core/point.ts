/** Places and numbers as JSON output gives them. */
import type { Vec } from "./vec.ts";

export type Point = [x: number, y: number];

/** Millimetres and milliseconds are finer than anything that vision measures. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000;
}

export function pointOf({ x, y }: Vec): Point {
  return [rounded(x), rounded(y)];
}
