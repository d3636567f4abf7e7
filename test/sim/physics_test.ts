import assert from "node:assert/strict";
import { distance } from "../../src/core/vec.ts";
import {
  ballDistanceAfter,
  chipSpeedFor,
  DEFAULT_BALL_MODEL,
  kickedRun,
} from "../../src/game/ball_model.ts";
import { DEFAULT_ROBOT_LIMITS, ROBOT_RADIUS, stopCommand } from "../../src/game/robot.ts";
import { readLog } from "../../src/league/logs/log_reader.ts";
import { decodeVision } from "../../src/league/packets/vision.ts";
import { HOLD_DISTANCE } from "../../src/sim/physics/ball_contact.ts";
import { Robot, STEP } from "../../src/sim/physics/bodies.ts";
import { assertNear } from "../support/assert.ts";
import { dataPath, dataTest } from "../support/data.ts";
import { robotAt, stage } from "./stage.ts";

Deno.test("a robot obeys in its own frame, within its acceleration and top speed", () => {
  const robot = robotAt("blue", 1, 2, -2.5, Math.PI / 2);
  const { run } = stage(robot);
  robot.obey({ ...stopCommand(1), forward: 9 });
  run(0.5);
  assertNear(robot.vy, 1.5, 1e-9);
  run(1);
  assertNear(robot.vy, 3, 1e-9);
  assertNear(robot.x, 2, 1e-9);
});

Deno.test("a struck ball slides and then rolls as the ball model says", () => {
  const { ball, run } = stage();
  ball.place({ x: -4, y: 0 });
  ball.strike(3, 0);
  run(2);
  const expected = ballDistanceAfter(DEFAULT_BALL_MODEL, kickedRun(DEFAULT_BALL_MODEL, 3), 2);
  assertNear(ball.x + 4, expected, 0.02);
});

function kickAtWall(chip: boolean) {
  const kicker = robotAt("blue", 1, -HOLD_DISTANCE, 0);
  const wall = robotAt("yellow", 1, 0.7, 0.05);
  const scene = stage(kicker, wall);
  Object.assign(kicker.drive, { kickSpeed: chipSpeedFor(2), chip });
  scene.run(0.1);
  scene.run(0.7, () => chip && scene.ball.speed < 2.5);
  return { ...scene, kicker, wall };
}

Deno.test("a chip clears a robot and lands where its speed says", () => {
  const { ball, physics, kicker } = kickAtWall(true);
  assert.equal(physics.lastTouch!.robot, kicker);
  assertNear(ball.x, 2, 0.2);
});

Deno.test("a flat kick glances off a robot's shell, away from its centre", () => {
  const { ball, physics, wall } = kickAtWall(false);
  assert.equal(physics.lastTouch!.robot, wall);
  assert.ok(ball.vy < -0.5);
});

Deno.test("a kicker that may not charge does not fire", () => {
  const kicker = robotAt("blue", 1, -HOLD_DISTANCE, 0);
  const { ball, run } = stage(kicker);
  Object.assign(kicker.drive, { kickSpeed: 4, charge: false });
  run(1);
  assert.ok(kicker.hasBall);
  assert.equal(ball.speed, 0);
});

Deno.test("a dribbler catches a pass and draws it backwards, but loses it in a spin", () => {
  const robot = robotAt("blue", 1, -1, 0);
  const { ball, run } = stage(robot);
  robot.drive.dribbler = 1;
  ball.strike(-3.5, 0);
  run(1);
  robot.drive.vx = -1;
  run(1);
  assertNear(distance(robot, ball), HOLD_DISTANCE, 0.01);
  robot.drive.turn = 10;
  run(1);
  assert.ok(distance(robot, ball) > 0.2);
});

Deno.test("robots push each other and never overlap", () => {
  const [mover, still] = [robotAt("blue", 1, 1, 1), robotAt("yellow", 1, 2, 1)];
  const { run } = stage(mover, still);
  mover.drive.vx = 2;
  run(1.5);
  assert.ok(still.x > 2.05);
  assert.ok(distance(mover, still) >= 2 * ROBOT_RADIUS - 1e-9);
});

Deno.test("the fastest ball stays in the goal, and a robot cannot drive behind it", () => {
  const robot = robotAt("blue", 1, 4.68, 2);
  const { ball, run } = stage(robot);
  robot.drive.vy = -3;
  ball.place({ x: 4.55, y: 0 });
  ball.strike(0, 6.5);
  run(2, () => Math.abs(ball.y) > 0.5);
  assert.ok(Math.abs(ball.y) < 0.5);
  assert.ok(robot.y > 0.5);
});

dataTest("given grSim's commands, a robot follows grSim's speed in the forward steps", async () => {
  const rows = (await Deno.readTextFile(dataPath("league-tools/grsim.commands.csv")))
    .trim().split("\n").slice(1).map((line) => line.split(","))
    .map(([sent, , label, forward]) => ({ sent: +sent! / 1e9, label: label!, forward: +forward! }))
    .filter(({ label }) => /^(fwd|stop)\d/.test(label));
  const sightings = new Map<number, { received: number; captured: number; x: number; y: number }>();
  for await (const batch of readLog(dataPath("league-tools/grsim.log.gz"))) {
    for (const { bytes, received } of batch) {
      const frame = decodeVision(bytes).detection;
      const seen = frame?.blue.find(({ id }) => id === 0);
      if (seen) sightings.set(frame!.captured, { ...seen, received, captured: frame!.captured });
    }
  }
  const track = [...sightings.values()];
  // The limit and the delay until a command shows are the ones measured in this recording.
  const robot = new Robot("blue", 0, { ...DEFAULT_ROBOT_LIMITS, speed: 5, acceleration: 4.2 });
  const delay = 0.033;
  let time = rows[0]!.sent;
  let compared = 0;
  for (let index = 1; index < track.length - 1; index++) {
    const [before, now, after] = [track[index - 1]!, track[index]!, track[index + 1]!];
    if (now.received < rows[0]!.sent || now.received > rows.at(-2)!.sent) continue;
    for (; time + STEP / 2 < now.received; time += STEP) {
      const forward = rows.findLast(({ sent }) => sent + delay <= time + STEP / 2)?.forward ?? 0;
      robot.obey({ ...stopCommand(0), forward });
      robot.move();
    }
    const recorded = distance(before, after) / (after.captured - before.captured);
    assertNear(robot.speed, recorded, 0.2, `the speed ${time - rows[0]!.sent} s in`);
    compared++;
  }
  assert.ok(compared > 350);
});
