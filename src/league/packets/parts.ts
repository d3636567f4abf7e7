/** The small messages and the sanity limits that several streams share. */
import type { Vec } from "../../core/vec.ts";
import type { Colour } from "../../game/colour.ts";
import { ROBOT_ID, TEAM_NUMBERS, VECTOR } from "./schema.ts";
import { MILLIMETRES_PER_METRE } from "./units.ts";
import { END, requiredField, type WireReader, type WireWriter } from "./wire.ts";

/** Metres from the centre spot, along either axis. Division A's walls stand within 7. */
export const MAX_COORDINATE = 30;
/** Radians. A sender need not wrap its angles. */
const MAX_ANGLE = 1e4;
/** Seconds. Clocks have any origin, but past this a double cannot tell two frames apart. */
const MAX_TIME = 1e12;

/** False for NaN, like the other checks here. */
export function isNearField(x: number, y: number): boolean {
  return Math.abs(x) <= MAX_COORDINATE && Math.abs(y) <= MAX_COORDINATE;
}

export function isAngle(angle: number): boolean {
  return Math.abs(angle) <= MAX_ANGLE;
}

export function requiredTime(time: number | undefined, name: string): number {
  const seconds = requiredField(time, name);
  if (Math.abs(seconds) <= MAX_TIME) return seconds;
  throw new RangeError(`The packet's ${name} is ${seconds}.`);
}

export interface Vector extends Vec {
  readonly z: number;
}

/** In the packet's own unit. A vector in the plane has a z of 0. */
export function readVector(reader: WireReader): Vector {
  let x, y, z = 0;
  for (let key, end = reader.enter(); (key = reader.nextKey(end)) !== END;) {
    if (key === VECTOR.x) x = reader.readFloat();
    else if (key === VECTOR.y) y = reader.readFloat();
    else if (key === VECTOR.z) z = reader.readFloat();
    else reader.skip(key);
  }
  return { x: requiredField(x, "x"), y: requiredField(y, "y"), z };
}

/** A point sent in millimetres, in metres. */
export function readPoint(reader: WireReader): Vec {
  const { x, y } = readVector(reader);
  return { x: x / MILLIMETRES_PER_METRE, y: y / MILLIMETRES_PER_METRE };
}

export function writeVec(writer: WireWriter, { x, y }: Vec): void {
  writer.float(VECTOR.x, x);
  writer.float(VECTOR.y, y);
}

export interface RobotId {
  readonly colour: Colour;
  readonly id: number;
}

export function writeRobotId(writer: WireWriter, { colour, id }: RobotId): void {
  writer.varint(ROBOT_ID.id, id);
  writer.varint(ROBOT_ID.team, TEAM_NUMBERS[colour]);
}
