/** Calls the robot side of a codec, which may be a team's own and is not bound by our types. */
import type {
  HeardCommand,
  RobotSide,
  RobotSideContext,
} from "../../firmware-protocol/codec_types.ts";
import { isRobotId, type RobotCommand } from "../../src/game/robot.ts";

function isSound(heard: HeardCommand | undefined): boolean {
  if (!heard || !isRobotId(heard.id)) return false;
  const { forward, left, turn, kickSpeed, dribbler } = commandOf(heard);
  return [forward, left, turn, kickSpeed, dribbler].every(Number.isFinite);
}

/** Throws unless the result is commands. */
export function heardFrom(
  side: RobotSide,
  bytes: Uint8Array,
  context: RobotSideContext,
): readonly HeardCommand[] {
  const heard = side.hear(bytes, context);
  if (Array.isArray(heard) && heard.every(isSound)) return heard;
  throw new Error("hear must return a list of commands, each with a robot's id and finite numbers");
}

/** A format that cannot turn the charging off leaves it on. */
export function commandOf(heard: HeardCommand): RobotCommand {
  const { id, forward = 0, left = 0, turn = 0, kickSpeed = 0, dribbler = 0, charge = true } = heard;
  return { id, forward, left, turn, kickSpeed, chip: Boolean(heard.chip), dribbler, charge };
}
