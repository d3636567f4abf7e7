/** The format of First Order's Utama-Core. */
import { Refusal } from "../src/core/refusal.ts";
import { clamp } from "../src/core/vec.ts";
import {
  DEFAULT_ROBOT_LIMITS,
  type RobotCommand,
  type RobotFeedback,
  SENSOR_TRUST,
} from "../src/game/robot.ts";
import type {
  Codec,
  CodecOptions,
  EncodeContext,
  HeardCommand,
  Reply,
  RobotSide,
} from "./codec_types.ts";
import { isStop } from "./values.ts";

// Format
const FRAME_LENGTH = 12;
const START = 0xaa;
const END = 0x55;
const LAST_ID = 5;
const LARGEST_HALF_FLOAT = 65504;
const DRIBBLER_ON = 0xcfff;
const FLAT_KICK = 0xf0;
const CHIP_KICK = 0x0f;

// Measured: what First Order's own program allows its robots
const LIMITS = { speed: 1, turnRate: 4 };
const KICK_HOLD_FRAMES = 10;
/** Seconds from the end of one kick to the earliest start of the next. */
const KICK_REST = 10;

// Tuning
/** Seconds for which a kick is held at the lowest rate, which the team must also wait out. */
const LONGEST_HOLD = 0.5;

// Format
const FEEDBACK_HEADER_LENGTH = 3;

// Limits
const LONGEST_PAYLOAD = 32;

/** The robot fires on a rising edge, whether or not it has the ball, and must then rest. */
class Kicker {
  report: RobotFeedback | null = null;
  #heldByte = 0;
  #framesLeft = 0;
  #readyAt = -Infinity;

  byteFor(command: RobotCommand, { now, kicksAllowed }: EncodeContext): number {
    if (!kicksAllowed || isStop(command)) {
      this.#framesLeft = 0;
    } else if (command.kickSpeed > 0 && now >= this.#readyAt && !this.#knownEmpty(now)) {
      this.#heldByte = command.chip ? CHIP_KICK : FLAT_KICK;
      this.#framesLeft = KICK_HOLD_FRAMES;
    }
    if (this.#framesLeft === 0) return 0;
    this.#framesLeft--;
    this.#readyAt = now + KICK_REST;
    return this.#heldByte;
  }

  #knownEmpty(now: number): boolean {
    return this.report?.hasBall === false && now - this.report.received < SENSOR_TRUST;
  }
}

function commandFrame(command: RobotCommand, kickByte: number): Uint8Array {
  const frame = new Uint8Array(FRAME_LENGTH);
  const view = new DataView(frame.buffer);
  frame.set([START, command.id]);
  [command.forward, command.left, command.turn].forEach((value, index) => {
    const finite = clamp(value, -LARGEST_HALF_FLOAT, LARGEST_HALF_FLOAT) || 0;
    view.setFloat16(2 + 2 * index, finite, true);
  });
  view.setUint16(8, command.dribbler > 0 ? DRIBBLER_ON : 0);
  frame.set([kickByte, END], 10);
  return frame;
}

/** Removes the whole reports, and any noise before them, from the front of `unread`. */
function takeReports(unread: number[], now: number): RobotFeedback[] {
  const reports: RobotFeedback[] = [];
  while (unread.length >= FEEDBACK_HEADER_LENGTH) {
    const [start, id, length] = unread as [number, number, number];
    const plausible = start === START && id <= LAST_ID && length >= 1 && length <= LONGEST_PAYLOAD;
    const end = FEEDBACK_HEADER_LENGTH + length;
    if (plausible && end >= unread.length) break;
    if (plausible && unread[end] === END) {
      const hasBall = (unread[FEEDBACK_HEADER_LENGTH]! & 1) !== 0;
      reports.push({ id, received: now, battery: null, hasBall, kickerCharge: null });
      unread.splice(0, end);
    }
    unread.shift();
  }
  return reports;
}

function commandIn(frame: Uint8Array): HeardCommand {
  const view = new DataView(frame.buffer);
  const chip = frame[10] === CHIP_KICK;
  const strength = DEFAULT_ROBOT_LIMITS[chip ? "chipSpeed" : "kickSpeed"];
  return {
    id: frame[1]!,
    forward: view.getFloat16(2, true),
    left: view.getFloat16(4, true),
    turn: view.getFloat16(6, true),
    kickSpeed: frame[10] === 0 ? 0 : strength,
    chip,
    dribbler: view.getUint16(8) === DRIBBLER_ON ? 1 : 0,
  };
}

export function utamaRobots(): RobotSide {
  const unread: number[] = [];
  return {
    hear(bytes) {
      const heard: HeardCommand[] = [];
      for (const byte of bytes) {
        if (unread.push(byte) < FRAME_LENGTH) continue;
        if (unread[0] !== START || unread[1]! > LAST_ID || byte !== END) unread.shift();
        else heard.push(commandIn(Uint8Array.from(unread.splice(0))));
      }
      return heard;
    },
    report: ({ id, hasBall }) => Uint8Array.of(START, id, 1, hasBall ? 1 : 0, END),
  };
}

export function utamaCodec(options: CodecOptions): Codec {
  if (options.channel !== null) {
    throw new Refusal("The utama format cannot set a channel; leave the channel setting out.");
  }
  const kickers = Array.from({ length: LAST_ID + 1 }, () => new Kicker());
  const unread: number[] = [];

  return {
    name: "utama",
    line: { baud: 115200, parity: "even", stopBits: 2 },
    ids: { first: 0, last: LAST_ID },
    defaultRate: 60,
    frameGap: 0,
    canChip: true,
    limits: LIMITS,
    instantKicker: { recharge: LONGEST_HOLD + KICK_REST },

    encode: (commands, context) =>
      commands.map((command) =>
        commandFrame(command, kickers[command.id]!.byteFor(command, context))
      ),

    decode(bytes, now) {
      for (const byte of bytes) unread.push(byte);
      return takeReports(unread, now).map((feedback): Reply => {
        kickers[feedback.id]!.report = feedback;
        return { kind: "feedback", feedback };
      });
    },
  };
}
