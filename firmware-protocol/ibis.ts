/** The format of ibis's `crane`, as of October 2024: one datagram to each robot's own host. */
import { isIPv4 } from "node:net";
import { Refusal } from "../src/core/refusal.ts";
import { clamp, length, rotate, vec, wrapAngle } from "../src/core/vec.ts";
import { ROBOT_ID_COUNT } from "../src/game/robot.ts";
import { type Address, isLoopback } from "../src/league/address.ts";
import type { Codec, CodecCommand, CodecOptions, RobotSide } from "./codec_types.ts";
import { isStop, unsignedUnits } from "./values.ts";

// Format
const FRAME_LENGTH = 64;
/** Where each field starts. Fields of two bytes are big-endian. */
const AT = {
  counter: 1,
  x: 2,
  y: 4,
  heading: 6,
  targetHeading: 8,
  kick: 10,
  dribbler: 11,
  acceleration: 12,
  speedLimit: 14,
  turnLimit: 16,
  poseAge: 20,
  flags: 22,
  mode: 23,
  vx: 24,
  vy: 26,
} as const;
const FLAGS = { seen: 0x01, chip: 0x02, stop: 0x08, usualPriorities: 0x30 } as const;
const VELOCITY_MODE = 2;
const LAST_COUNT = 200;
const FULL_POWER = 20;
/** A real number goes from minus its range, as 0, to plus its range, as twice this. */
const MIDDLE = 32767;
const RANGE = 32.767;
const OLDEST_MILLISECONDS = 0xffff;

// Measured: what the robots' firmware takes when it is given no usable value, in m/s²
const ACCELERATION = 5;

// Tuning
/** Power per m/s for a robot with no calibration: full power is 8 m/s in the team's simulator. */
const KICK_SCALE = FULL_POWER / 8;
/** Keeps to the rule on ball speed even if full power gives twice that. */
const SAFE_POWER = 8;
/**
 * The robot takes a heading and the fastest turn towards it. The heading sent is where the turn
 * leads in this many seconds, and well short of half a circle, so that it turns the right way.
 */
const TURN_LEAD = { seconds: 0.1, most: 2 };

/** Robot 0 is at the port. On loopback the robots count up by port, as the team's simulator has it. */
function addressOf(id: number, port: Address): string {
  if (isLoopback(port)) return `${port.host}:${port.port + id}`;
  if (!isIPv4(port.host)) throw new Error("it counts up from robot 0's IPv4 address");
  return `${port.host.replace(/\d+$/, (last) => `${Number(last) + id}`)}:${port.port}`;
}

function commandFrame(command: CodecCommand, count: number): Uint8Array {
  const { pose, fieldVelocity, turn } = command;
  const { x = 0, y = 0, heading = 0, age = 0 } = pose ?? {};
  const frame = new Uint8Array(FRAME_LENGTH);
  const view = new DataView(frame.buffer);
  const put = (at: number, value: number, range = RANGE): void =>
    view.setUint16(at, MIDDLE * (clamp(value / range, -1, 1) || 0) + MIDDLE);
  const lead = clamp(turn * (age + TURN_LEAD.seconds), -TURN_LEAD.most, TURN_LEAD.most);
  frame[AT.counter] = count;
  put(AT.x, x);
  put(AT.y, y);
  put(AT.heading, wrapAngle(heading), Math.PI);
  put(AT.targetHeading, wrapAngle(heading + lead), Math.PI);
  frame[AT.kick] = unsignedUnits(command.kickSpeed, KICK_SCALE, FULL_POWER);
  frame[AT.dribbler] = unsignedUnits(command.dribbler, FULL_POWER, FULL_POWER);
  put(AT.acceleration, ACCELERATION);
  put(AT.speedLimit, length(fieldVelocity));
  put(AT.turnLimit, Math.abs(turn));
  view.setUint16(AT.poseAge, unsignedUnits(pose ? age : Infinity, 1000, OLDEST_MILLISECONDS));
  frame[AT.flags] = FLAGS.usualPriorities | (pose ? FLAGS.seen : 0) |
    (command.chip ? FLAGS.chip : 0) | (isStop(command) ? FLAGS.stop : 0);
  frame[AT.mode] = VELOCITY_MODE;
  put(AT.vx, fieldVelocity.x);
  put(AT.vy, fieldVelocity.y);
  return frame;
}

/** Like the firmware, it stands unless vision sees it. */
export function ibisRobots(): RobotSide {
  return {
    hear(frame, { robot: id, poseOf }) {
      if (id === null || frame.length !== FRAME_LENGTH) return [];
      const flags = frame[AT.flags]!;
      if (flags & FLAGS.stop || !(flags & FLAGS.seen)) return [{ id }];
      const view = new DataView(frame.buffer, frame.byteOffset);
      const get = (at: number, range = RANGE): number => (view.getUint16(at) / MIDDLE - 1) * range;
      const heading = get(AT.heading, Math.PI);
      const own = rotate(vec(get(AT.vx), get(AT.vy)), -poseOf(id).heading);
      return [{
        id,
        forward: own.x,
        left: own.y,
        turn: Math.sign(wrapAngle(get(AT.targetHeading, Math.PI) - heading)) * get(AT.turnLimit),
        kickSpeed: frame[AT.kick]! / KICK_SCALE,
        chip: (flags & FLAGS.chip) !== 0,
        dribbler: frame[AT.dribbler]! / FULL_POWER,
        pose: { x: get(AT.x), y: get(AT.y), heading },
      }];
    },
  };
}

export function ibisCodec(options: CodecOptions): Codec {
  if (options.channel !== null) {
    throw new Refusal("The ibis format cannot set a channel; leave the channel setting out.");
  }
  // A robot whose count stands still takes the laptop to be gone.
  let count = 0;

  return {
    name: "ibis",
    ids: { first: 0, last: ROBOT_ID_COUNT - 1 },
    defaultRate: 60,
    frameGap: 0,
    canChip: true,
    kickScale: KICK_SCALE,
    safeKickPower: SAFE_POWER,
    addressOf,

    encode(commands) {
      count = count === LAST_COUNT ? 0 : count + 1;
      return commands.map((one) => ({ robot: one.id, bytes: commandFrame(one, count) }));
    },
  };
}
