import assert from "node:assert/strict";
import { stopCommand } from "../../src/game/robot.ts";
import {
  decodeRobotControlResponse,
  encodeRobotControl,
  encodeSimulatorCommand,
} from "../../src/league/packets/simulator.ts";
import { concat, hex } from "./support.ts";
import { ROBOT_CONTROL_BYTES, SIMULATOR_COMMAND_BYTES } from "./vectors.ts";

const command = { id: 0, forward: 1, left: 0, turn: -0.5, kickSpeed: 3, chip: false };

Deno.test("a robot command matches the reference bytes", () => {
  assert.deepEqual(encodeRobotControl([command]), ROBOT_CONTROL_BYTES);
});

Deno.test("a chip is sent in degrees, and the dribbler in rpm", () => {
  assert.deepEqual(
    encodeRobotControl([{ ...command, chip: true, dribbler: 0.5 }]),
    concat(hex("0a 24"), ROBOT_CONTROL_BYTES.subarray(2), hex("25 00003442  2d 00409c45")),
  );
});

Deno.test("a stop states a dribbler speed of zero, which grSim needs to turn it off", () => {
  assert.deepEqual(
    encodeRobotControl([stopCommand(2)]),
    hex("0a 1a  08 02  12 11 12 0f 0d 00000000 15 00000000 1d 00000000  2d 00000000"),
  );
});

Deno.test("a teleport matches the reference bytes", () => {
  const bytes = encodeSimulatorCommand({
    ball: { position: { x: 1, y: -2 }, velocity: { x: 0, y: 0 } },
    robots: [{ colour: "blue", id: 3, position: { x: 0.5, y: 0 }, heading: 0, present: true }],
  });
  assert.deepEqual(bytes, SIMULATOR_COMMAND_BYTES);
});

Deno.test("a simulator's answer gives its errors and ball contacts, and may be empty", () => {
  const bytes = hex("0a 06 0a 01 45 12 01 6d  12 06 08 03 10 01 1a 00  12 02 08 00");
  assert.deepEqual(decodeRobotControlResponse(bytes), {
    errors: [{ code: "E", message: "m" }],
    feedback: [{ id: 3, hasBall: true }, { id: 0, hasBall: null }],
  });
  assert.deepEqual(decodeRobotControlResponse(hex("")), { errors: [], feedback: [] });
});
