import { Refusal } from "../src/core/refusal.ts";
import { clamp, ZERO } from "../src/core/vec.ts";
import type { RobotCommand } from "../src/game/robot.ts";
import type { CodecCommand } from "./codec_types.ts";

// Format
/** Keeps 0.29 m/s from becoming 28 cm/s through rounding in binary. */
const ROUNDING_SLACK = 1e-9;

/** A signed count of units, cut towards zero so that it stays within the gate's limits. */
export function signedUnits(value: number, unitsPerOne: number, most: number): number {
  const size = Math.min(Math.floor(Math.abs(value) * unitsPerOne + ROUNDING_SLACK), most);
  return Math.sign(value) * size || 0;
}

/** The nearest count of units from 0 to `most`. */
export function unsignedUnits(value: number, unitsPerOne: number, most: number): number {
  return clamp(Math.round(value * unitsPerOne), 0, most) || 0;
}

export function isStop(command: RobotCommand): boolean {
  return command.forward === 0 && command.left === 0 && command.turn === 0 &&
    command.kickSpeed === 0 && command.dribbler === 0 && !command.charge;
}

/** The command for a robot that vision does not see. */
export function unguided(command: RobotCommand): CodecCommand {
  return { ...command, pose: null, fieldVelocity: ZERO, target: null };
}

export function checkedChannel(codec: string, channel: number, last: number): number {
  if (Number.isInteger(channel) && channel >= 0 && channel <= last) return channel;
  throw new Refusal(`The ${codec} codec has no channel ${channel}; choose one from 0 to ${last}.`);
}
