/** Frames, and the hosts to which they go. */
import { messageOf, Refusal } from "../src/core/refusal.ts";
import { isRobotId } from "../src/game/robot.ts";
import { type Address, parseAddress } from "../src/league/address.ts";
import type { Codec, RadioFrame } from "./codec_types.ts";

export function bytesOf(frame: RadioFrame): Uint8Array {
  return frame instanceof Uint8Array ? frame : frame.bytes;
}

/** Null for a frame that is not for one robot's own host. */
export function addresseeOf(frame: RadioFrame): number | null {
  return frame instanceof Uint8Array ? null : frame.robot;
}

export function frameFor(robot: number | null, bytes: Uint8Array): RadioFrame {
  return robot === null ? bytes : { robot, bytes };
}

export function isFrame(value: unknown): value is RadioFrame {
  if (value instanceof Uint8Array) return true;
  const { robot, bytes } = Object(value);
  return isRobotId(robot) && bytes instanceof Uint8Array;
}

/** Each robot's own host, by id; empty for a codec that talks only to `port`. */
export function robotAddresses(
  codec: Codec,
  ids: readonly number[],
  { host, port }: Address,
): Map<number, Address> {
  if (!codec.addressOf) return new Map();
  return new Map(ids.map((id) => {
    try {
      return [id, parseAddress(String(codec.addressOf!(id, { host, port })), { host, port })];
    } catch (error) {
      const cause = messageOf(error).split(";")[0];
      throw new Refusal(
        `The ${codec.name} codec gives no address for robot ${id} (${cause}); ` +
          "check --port and the codec's addressOf.",
      );
    }
  }));
}
