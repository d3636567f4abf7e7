/** The conversions and the sanity limits that several streams share. */
import { clamp } from "../../core/vec.ts";
import type { Colour } from "../../game/colour.ts";
import { MILLIMETRES_PER_METRE } from "./units.ts";

// Format
export const TEAM_NUMBERS: Readonly<Record<Colour, number>> = { yellow: 1, blue: 2 };

// Limits
/** Metres from the centre spot, along either axis. Division A's walls stand within 7. */
export const MAX_COORDINATE = 30;
/** Radians. A sender need not wrap its angles. */
const MAX_ANGLE = 1e4;
/** Seconds. Clocks have any origin, but past this a double cannot tell two frames apart. */
const MAX_TIME = 1e12;

/** A missing length becomes NaN, which fails every check here. */
export function toMetres(millimetres: number | null): number {
  return (millimetres ?? NaN) / MILLIMETRES_PER_METRE;
}

export function toMillimetres(metres: number): number {
  return metres * MILLIMETRES_PER_METRE;
}

export function isNearField(x: number, y: number): boolean {
  return Math.abs(x) <= MAX_COORDINATE && Math.abs(y) <= MAX_COORDINATE;
}

export function isAngle(angle: number): boolean {
  return Math.abs(angle) <= MAX_ANGLE;
}

export function checkedTime(seconds: number, name: string): number {
  if (Math.abs(seconds) <= MAX_TIME) return seconds;
  throw new RangeError(`The packet's ${name} is ${seconds}.`);
}

/** A confidence or a visibility, from 0 to 1; null where it is missing or not finite. */
export function toShare(value: number | null): number | null {
  return value !== null && Number.isFinite(value) ? clamp(value, 0, 1) : null;
}
