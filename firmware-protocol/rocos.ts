/** The format of the Rocos client and the ZJUNlict transmitter. */
import { isRobotId, ROBOT_ID_COUNT, type RobotCommand } from "../src/game/robot.ts";
import type { Codec, CodecOptions, HeardCommand, Reply, RobotSide } from "./codec_types.ts";
import { checkedChannel, signedUnits, unsignedUnits } from "./values.ts";

// Format
const FRAME_LENGTH = 25;
const START = 0xff;
const SETUP = 0xb0;
const FEEDBACK = 0x02;
const LAST_CHANNEL = 15;

// Tuning
const DEFAULT_CHANNEL = 8;
/** Seconds. Short enough for a silent transmitter to be back within a second of a replug. */
const ANSWER_WAIT = 0.5;

// Format
const SLOTS = 3;
const FIRST_SLOT = 3;
const SLOT_LENGTH = 6;
const CHANNEL_BYTE = 21;
const SPEED_UNITS = 100;
const TURN_UNITS = 40;
const MOST_MAGNITUDE = 511;
const SIGN_BIT = 0x200;
const DRIBBLER_LEVELS = 3;
const CHIP_FLAG = 0x40;
const MOST_POWER = 127;

// Tuning
/** Power per m/s for a robot with no calibration: a guess that full power gives 8 m/s. */
const KICK_SCALE = MOST_POWER / 8;
/** Keeps to the rule on ball speed even if full power gives twice that guess. */
const SAFE_POWER = 50;

// Format
const BALL_FLAG = 0x40;
/** Not zero for an older robot, whose id counts from 1. */
const OLD_ROBOT_BYTE = 23;

function crc8Maxim(bytes: Uint8Array): number {
  let crc = 0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? crc >> 1 ^ 0x8c : crc >> 1;
  }
  return crc;
}

function setupFrame(...payload: number[]): Uint8Array {
  const frame = new Uint8Array(FRAME_LENGTH);
  frame.set([START, SETUP, ...payload]);
  frame[FRAME_LENGTH - 1] = crc8Maxim(frame.subarray(0, -1));
  return frame;
}

function signAndMagnitude(value: number, unitsPerOne: number): number {
  const units = signedUnits(value, unitsPerOne, MOST_MAGNITUDE);
  return units < 0 ? SIGN_BIT | -units : units;
}

function maskOf(group: readonly RobotCommand[]): number {
  return group.reduce((mask, command) => mask | 1 << command.id, 0);
}

function commandFrame(group: readonly RobotCommand[], channel: number): Uint8Array {
  const frame = new Uint8Array(FRAME_LENGTH);
  const view = new DataView(frame.buffer);
  frame[0] = START;
  view.setUint16(1, maskOf(group));
  group.toSorted((a, b) => a.id - b.id).forEach((command, slot) => {
    const at = FIRST_SLOT + slot * SLOT_LENGTH;
    const dribbler = unsignedUnits(command.dribbler, DRIBBLER_LEVELS, DRIBBLER_LEVELS);
    const forward = signAndMagnitude(command.forward, SPEED_UNITS);
    const rightward = signAndMagnitude(-command.left, SPEED_UNITS);
    const clockwise = signAndMagnitude(-command.turn, TURN_UNITS);
    frame[at] = (command.chip ? CHIP_FLAG : 0) | dribbler << 4 | 1;
    view.setUint32(at + 1, forward << 20 | rightward << 10 | clockwise);
    frame[at + 5] = unsignedUnits(command.kickSpeed, KICK_SCALE, MOST_POWER);
  });
  frame[CHANNEL_BYTE] = channel << 4 | 7;
  return frame;
}

/** Keeps robots 12, 13 and 15 apart: their frame would start like a set-up frame. */
function groupsOf(commands: readonly RobotCommand[]): RobotCommand[][] {
  const groups: RobotCommand[][] = [];
  for (let at = 0; at < commands.length; at += SLOTS) groups.push(commands.slice(at, at + SLOTS));
  const clash = groups.find((group) => maskOf(group) >> 8 === SETUP);
  if (!clash) return groups;
  const moved = clash.pop()!;
  const other = groups.find((group) => group !== clash);
  if (!other) return [clash, [moved]];
  clash.push(other.pop()!);
  other.push(moved);
  return groups;
}

function replyOf(frame: readonly number[], now: number): Reply {
  const id = frame[2]! - (frame[OLD_ROBOT_BYTE] === 0 ? 0 : 1);
  if (frame[1] === SETUP || !isRobotId(id)) return { kind: "answer" };
  const hasBall = (frame[3]! & BALL_FLAG) !== 0;
  return {
    kind: "feedback",
    feedback: { id, received: now, battery: null, hasBall, kickerCharge: null },
  };
}

function commandsIn(frame: Uint8Array): HeardCommand[] {
  const view = new DataView(frame.buffer);
  const ids = [...Array(ROBOT_ID_COUNT).keys()].filter((id) => view.getUint16(1) >> id & 1);
  return ids.slice(0, SLOTS).map((id, slot) => {
    const at = FIRST_SLOT + slot * SLOT_LENGTH;
    const units = (shift: number): number => {
      const field = view.getUint32(at + 1) >> shift;
      return (field & SIGN_BIT ? -1 : 1) * (field & MOST_MAGNITUDE);
    };
    return {
      id,
      forward: units(20) / SPEED_UNITS,
      left: -units(10) / SPEED_UNITS,
      turn: -units(0) / TURN_UNITS,
      kickSpeed: frame[at + 5]! / KICK_SCALE,
      chip: (frame[at]! & CHIP_FLAG) !== 0,
      dribbler: (frame[at]! >> 4 & DRIBBLER_LEVELS) / DRIBBLER_LEVELS,
    };
  });
}

export function rocosRobots(): RobotSide {
  const unread: number[] = [];
  return {
    hear(bytes, { answer }) {
      const heard: HeardCommand[] = [];
      for (const byte of bytes) {
        if (unread.length > 0 || byte === START) unread.push(byte);
        if (unread.length < FRAME_LENGTH) continue;
        const frame = Uint8Array.from(unread.splice(0));
        if (frame[1] === SETUP) answer(setupFrame());
        else heard.push(...commandsIn(frame));
      }
      return heard;
    },
    report({ id, hasBall }) {
      const frame = new Uint8Array(FRAME_LENGTH);
      frame.set([START, FEEDBACK, id, hasBall ? BALL_FLAG : 0]);
      return frame;
    },
  };
}

export function rocosCodec(options: CodecOptions): Codec {
  const channel = checkedChannel("rocos", options.channel ?? DEFAULT_CHANNEL, LAST_CHANNEL);
  let partial: number[] = [];

  return {
    name: "rocos",
    line: { baud: 115200, parity: "none", stopBits: 1 },
    ids: { first: 0, last: ROBOT_ID_COUNT - 1 },
    // Eleven robots need four frames, which take 24.7 ms with their gaps. The rest of the
    // period lets a late frame be made up for.
    defaultRate: 36,
    frameGap: 0.004,
    canChip: true,
    kickScale: KICK_SCALE,
    safeKickPower: SAFE_POWER,

    setUp() {
      partial = [];
      return [
        { frame: setupFrame(0x01, 0x02, 0x03), wait: ANSWER_WAIT },
        { frame: setupFrame(0x04, 0x05, 0x06, 0x10 + channel), wait: 0 },
      ];
    },

    encode: (commands) => groupsOf(commands).map((group) => commandFrame(group, channel)),

    decode(bytes, now) {
      const replies: Reply[] = [];
      for (const byte of bytes) {
        if (partial.length === 1 && byte !== SETUP && byte !== FEEDBACK) partial = [];
        if (partial.length > 0 || byte === START) partial.push(byte);
        if (partial.length === FRAME_LENGTH) replies.push(replyOf(partial.splice(0), now));
      }
      return replies;
    },
  };
}
