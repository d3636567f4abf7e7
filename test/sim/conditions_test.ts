import assert from "node:assert/strict";
import { stopCommand } from "../../src/game/robot.ts";
import { decodeVision } from "../../src/league/packets/vision.ts";
import { Arena, DEFAULT_EMULATOR_OPTIONS } from "../../src/sim/arena.ts";
import { drawConditions } from "../../src/sim/conditions.ts";
import { HOLD_DISTANCE } from "../../src/sim/physics/ball_contact.ts";
import { NOMINAL_TRAITS, Robot, type RobotTraits } from "../../src/sim/physics/bodies.ts";
import { assertNear } from "../support/assert.ts";
import { stage } from "./stage.ts";

function robotWith(traits: Partial<RobotTraits>) {
  return new Robot("blue", 1, DEFAULT_EMULATOR_OPTIONS.limits, { ...NOMINAL_TRAITS, ...traits });
}

Deno.test("seeds draw all kinds of carpet and robot, and the same seed draws the same", () => {
  const drawn = Array.from({ length: 60 }, (_, seed) => drawConditions(seed));
  const rolls = drawn.map(({ ball }) => ball.rollDeceleration);
  assertNear(Math.min(...rolls), 0.28, 0.02);
  assertNear(Math.max(...rolls), 0.68, 0.02);
  const kinds = drawn.map(({ lag }) => lag.response > 0 ? "real" : lag.delay > 0.1);
  assert.equal(new Set(kinds).size, 3);
  assert.deepEqual(drawConditions(7), drawn[7]);
});

Deno.test("drawn conditions hold for the ball and both teams, and no packet tells them", () => {
  const conditions = drawConditions(5);
  const arena = new Arena({ ...DEFAULT_EMULATOR_OPTIONS, conditions });
  assert.equal(arena.physics.ball.model, conditions.ball);
  for (const { traits } of arena.physics.robots) assert.equal(traits.lag, conditions.lag);
  const models = Array.from({ length: 10 }, () => arena.step()).flat()
    .filter(({ stream }) => stream === "vision")
    .flatMap(({ bytes }) => decodeVision(bytes).geometry ?? []).map(({ ballModel }) => ballModel);
  assert.deepEqual(models, [null]);
});

Deno.test("a lagging robot waits out its delay, and then approaches its command", () => {
  const robot = robotWith({ lag: { delay: 0.2, response: 0.1 } });
  const speeds = Array.from({ length: 30 }, () => {
    robot.obey({ ...stopCommand(1), forward: 0.2 });
    robot.move();
    return robot.speed;
  });
  assert.equal(speeds[19], 0);
  assertNear(speeds[29]!, 0.2 * (1 - Math.exp(-1)), 1e-6);
});

Deno.test("a kicker has its own gain and offset, flat and chipped", () => {
  const speeds = [false, true].map((chip) => {
    const robot = robotWith({
      kickError: { speed: 0, angle: 0 },
      flatKick: { gain: 0.8, offset: 0.5 },
      chipKick: { gain: 1.2, offset: -0.3 },
    });
    robot.place({ x: -HOLD_DISTANCE, y: 0 }, 0);
    robot.obey({ ...stopCommand(1), kickSpeed: 3, chip, charge: true });
    const { ball, run } = stage(robot);
    run(0.01);
    return Math.hypot(ball.speed, ball.climb);
  });
  assertNear(speeds[0]!, 2.9, 1e-6);
  assertNear(speeds[1]!, 3.3, 1e-6);
});
