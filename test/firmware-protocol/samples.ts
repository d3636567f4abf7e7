import * as fc from "fast-check";
import type { Message } from "../../firmware-protocol/messages.ts";
import { type RobotCommand, stopCommand } from "../../src/game/robot.ts";

export const SEEDED = { seed: 7, numRuns: 200 };
export const CONTEXT = { now: 0, period: 0.01, kicksAllowed: true };

export const hex = (bytes: Uint8Array) =>
  [...bytes].map((byte) => byte.toString(16).toUpperCase().padStart(2, "0")).join(" ");
export const fromHex = (text: string) =>
  Uint8Array.from(text.trim().split(/\s+/), (byte) => parseInt(byte, 16));

export function command(
  id: number,
  forward = 0,
  left = 0,
  turn = 0,
  rest: Partial<RobotCommand> = {},
): RobotCommand {
  return { ...stopCommand(id), forward, left, turn, ...rest };
}

/** Mostly values that robots use; sometimes any double at all. */
export const wildNumber = (usual: number) =>
  fc.oneof(
    { weight: 8, arbitrary: fc.integer({ min: -1e6, max: 1e6 }).map((n) => n * usual / 1e6) },
    { weight: 1, arbitrary: fc.double() },
    { weight: 1, arbitrary: fc.constantFrom(NaN, Infinity, -Infinity, 0, 1e9) },
  );

export const wildCommand = (lastId = 15) =>
  fc.record({
    id: fc.integer({ min: 0, max: lastId }),
    forward: wildNumber(10),
    left: wildNumber(10),
    turn: wildNumber(25),
    kickSpeed: wildNumber(12),
    chip: fc.boolean(),
    dribbler: wildNumber(1.2),
    charge: fc.boolean(),
  });

export const wildCommands = (lastId = 15) =>
  fc.uniqueArray(
    fc.oneof(wildCommand(lastId), fc.integer({ min: 0, max: lastId }).map(stopCommand)),
    { selector: (command) => command.id, maxLength: lastId + 1, size: "max" },
  );

const byte = fc.integer({ min: 0, max: 255 });

export const anyMessage: fc.Arbitrary<Message> = fc.oneof(
  fc.record({ type: fc.constantFrom("hello", "welcome"), channel: byte }),
  fc.record({ type: fc.constant("receipt"), sequence: byte }),
  fc.record({
    type: fc.constant("feedback"),
    robot: fc.record({
      id: fc.integer({ min: 0, max: 15 }),
      battery: fc.option(wildNumber(30)),
      hasBall: fc.option(fc.boolean()),
      kickerCharge: fc.option(wildNumber(1.2)),
    }),
  }),
  {
    weight: 4,
    arbitrary: fc.record({
      type: fc.constant("commands"),
      sequence: byte,
      channel: byte,
      stamp: fc.integer({ min: 0, max: 65535 }),
      period: byte,
      commands: wildCommands(),
    }),
  },
);
