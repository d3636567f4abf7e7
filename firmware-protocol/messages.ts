/** The messages of the Forestall protocol, as README.md in this folder specifies them. */
import {
  ROBOT_ID_COUNT,
  type RobotCommand,
  type RobotFeedback,
  stopCommand,
} from "../src/game/robot.ts";
import { encodeFrame, FrameReader } from "./framing.ts";
import { isStop, signedUnits, unsignedUnits } from "./values.ts";

// Format
export const PROTOCOL_VERSION = 1;
/** Seconds without a command after which a robot stops by itself. */
export const ROBOT_TIMEOUT = 0.25;

export interface CommandsMessage {
  readonly type: "commands";
  readonly sequence: number;
  readonly channel: number;
  /** The sender's clock in milliseconds, modulo 65536. */
  readonly stamp: number;
  /** Milliseconds between frames. */
  readonly period: number;
  /** At most one for each id. */
  readonly commands: readonly RobotCommand[];
}

export type Message =
  | { readonly type: "hello" | "welcome"; readonly channel: number }
  | CommandsMessage
  | { readonly type: "receipt"; readonly sequence: number }
  | { readonly type: "feedback"; readonly robot: Omit<RobotFeedback, "received"> };

/** A sound frame that this version cannot read. */
export interface ForeignMessage {
  readonly type: "foreign";
  readonly version: number;
}

// Format
const TYPE_CODES = { hello: 1, welcome: 2, commands: 3, receipt: 4, feedback: 5 } as const;
const COMMANDS_HEADER_LENGTH = 8;
const ENTRY_LENGTH = 7;
const FEEDBACK_LENGTH = 6;

const SPEED_UNITS = 500;
const MOST_SPEED = 4095;
const TURN_UNITS = 100;
const MOST_TURN = 2047;
const KICK_UNITS = 25;
const DRIBBLER_UNITS = 15;
const CHIP_FLAG = 2;
const CHARGE_FLAG = 1;

const BATTERY_UNITS = 100;
const UNKNOWN_BATTERY = 0xffff;
const CHARGE_UNITS = 100;
const UNKNOWN_CHARGE = 0xff;
const SENSOR_FLAG = 2;
const BALL_FLAG = 1;

function entryBytes(command: RobotCommand): number[] {
  const forward = signedUnits(command.forward, SPEED_UNITS, MOST_SPEED) & 0x1fff;
  const left = signedUnits(command.left, SPEED_UNITS, MOST_SPEED) & 0x1fff;
  const turn = signedUnits(command.turn, TURN_UNITS, MOST_TURN) & 0xfff;
  return [
    command.id << 4 | unsignedUnits(command.dribbler, DRIBBLER_UNITS, DRIBBLER_UNITS),
    unsignedUnits(command.kickSpeed, KICK_UNITS, 0xff),
    forward >> 5,
    forward << 3 | left >> 10,
    left >> 2,
    left << 6 | turn >> 6,
    turn << 2 | (command.chip ? CHIP_FLAG : 0) | (command.charge ? CHARGE_FLAG : 0),
  ];
}

function readEntry(body: Uint8Array, at: number): RobotCommand {
  const word = body[at + 2]! << 24 | body[at + 3]! << 16 | body[at + 4]! << 8 | body[at + 5]!;
  const last = body[at + 6]!;
  return {
    id: body[at]! >> 4,
    forward: (word >> 19) / SPEED_UNITS,
    left: (word << 13 >> 19) / SPEED_UNITS,
    turn: (word << 26 >> 20 | last >> 2) / TURN_UNITS,
    kickSpeed: body[at + 1]! / KICK_UNITS,
    chip: (last & CHIP_FLAG) !== 0,
    dribbler: (body[at]! & 0xf) / DRIBBLER_UNITS,
    charge: (last & CHARGE_FLAG) !== 0,
  };
}

/** The numbers may exceed a byte: only their low eight bits are sent. */
function payloadOf(message: Message): number[] {
  switch (message.type) {
    case "hello":
    case "welcome":
      return [message.channel];
    case "receipt":
      return [message.sequence];
    case "commands": {
      const { sequence, channel, stamp, period } = message;
      const entries: number[] = [];
      let stops = 0;
      for (const command of message.commands) {
        if (isStop(command)) stops |= 1 << command.id;
        else entries.push(...entryBytes(command));
      }
      return [sequence, channel, stamp >> 8, stamp, period, stops >> 8, stops, ...entries];
    }
    case "feedback": {
      const { id, battery, hasBall, kickerCharge } = message.robot;
      const volts = battery === null
        ? UNKNOWN_BATTERY
        : unsignedUnits(battery, BATTERY_UNITS, UNKNOWN_BATTERY - 1);
      const charge = kickerCharge === null
        ? UNKNOWN_CHARGE
        : unsignedUnits(kickerCharge, CHARGE_UNITS, CHARGE_UNITS);
      const flags = (hasBall === null ? 0 : SENSOR_FLAG) | (hasBall ? BALL_FLAG : 0);
      return [id, flags, volts >> 8, volts, charge];
    }
  }
}

export function encodeMessage(message: Message): Uint8Array {
  const header = PROTOCOL_VERSION << 4 | TYPE_CODES[message.type];
  return encodeFrame(new Uint8Array([header, ...payloadOf(message)]));
}

function readCommands(body: Uint8Array): CommandsMessage | null {
  const entriesLength = body.length - COMMANDS_HEADER_LENGTH;
  if (entriesLength < 0 || entriesLength % ENTRY_LENGTH !== 0) return null;
  const stops = body[6]! << 8 | body[7]!;
  const commands: RobotCommand[] = [];
  let named = stops;
  for (let at = COMMANDS_HEADER_LENGTH; at < body.length; at += ENTRY_LENGTH) {
    const command = readEntry(body, at);
    if (named & 1 << command.id) return null;
    named |= 1 << command.id;
    commands.push(command);
  }
  for (let id = 0; id < ROBOT_ID_COUNT; id++) {
    if (stops & 1 << id) commands.push(stopCommand(id));
  }
  return {
    type: "commands",
    sequence: body[1]!,
    channel: body[2]!,
    stamp: body[3]! << 8 | body[4]!,
    period: body[5]!,
    commands,
  };
}

function readFeedback(body: Uint8Array): Message | null {
  if (body.length !== FEEDBACK_LENGTH || body[1]! >= ROBOT_ID_COUNT) return null;
  const volts = body[3]! << 8 | body[4]!;
  return {
    type: "feedback",
    robot: {
      id: body[1]!,
      battery: volts === UNKNOWN_BATTERY ? null : volts / BATTERY_UNITS,
      hasBall: body[2]! & SENSOR_FLAG ? (body[2]! & BALL_FLAG) !== 0 : null,
      kickerCharge: body[5]! > CHARGE_UNITS ? null : body[5]! / CHARGE_UNITS,
    },
  };
}

function readMessage(body: Uint8Array): Message | ForeignMessage | null {
  const version = body[0]! >> 4;
  if (version !== PROTOCOL_VERSION) return { type: "foreign", version };
  const value = body.length === 2 ? body[1]! : null;
  switch (body[0]! & 0xf) {
    case TYPE_CODES.hello:
      return value === null ? null : { type: "hello", channel: value };
    case TYPE_CODES.welcome:
      return value === null ? null : { type: "welcome", channel: value };
    case TYPE_CODES.receipt:
      return value === null ? null : { type: "receipt", sequence: value };
    case TYPE_CODES.commands:
      return readCommands(body);
    case TYPE_CODES.feedback:
      return readFeedback(body);
    default:
      return null;
  }
}

/** Decodes either direction of the line, and drops whatever is damaged. */
export class MessageReader {
  readonly #frames = new FrameReader();

  push(bytes: Uint8Array): (Message | ForeignMessage)[] {
    return this.#frames.push(bytes).map(readMessage).filter((message) => message !== null);
  }
}

/** A time in seconds as it appears in a frame. */
export function stampOf(time: number): number {
  return Math.round(time * 1000) & 0xffff;
}
