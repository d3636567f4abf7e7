import assert from "node:assert/strict";
import * as fc from "fast-check";
import { distance, norm, type Vec, vec } from "../../src/core/vec.ts";
import { DEFAULT_ROBOT_LIMITS, defaultProfile } from "../../src/game/robot.ts";
import { Trajectory } from "../../src/team/motion/trajectory.ts";
import { Team } from "../../src/team/team.ts";
import { worldFrames } from "../../src/world/logs/frames.ts";
import { assertNear } from "../support/assert.ts";
import { dataPath, dataTest } from "../support/data.ts";
import { Rig } from "./rig.ts";

Deno.test("a trajectory ends at rest on its target, within the acceleration limit", async () => {
  const between = (limit: number) =>
    fc.integer({ min: -1000, max: 1000 }).map((n) => n * limit / 1000);
  const trajectory = new Trajectory();
  await fc.assert(
    fc.property(between(5), between(5), between(2), between(2), (x, y, vx, vy) => {
      trajectory.plan({ x: 0, y: 0, vx, vy }, x, y, DEFAULT_ROBOT_LIMITS);
      let last = { x: 0, y: 0, vx, vy };
      for (let time = 0.01; time < trajectory.duration + 0.01; time += 0.01) {
        trajectory.sample(time);
        assert.ok(norm(trajectory.vx - last.vx, trajectory.vy - last.vy) < 0.0301);
        assertNear(trajectory.x - last.x, (trajectory.vx + last.vx) * 0.005, 1e-4);
        assertNear(trajectory.y - last.y, (trajectory.vy + last.vy) * 0.005, 1e-4);
        last = { x: trajectory.x, y: trajectory.y, vx: trajectory.vx, vy: trajectory.vy };
      }
      assertNear(distance(last, vec(x, y)) + norm(last.vx, last.vy), 0, 1e-9);
    }),
    { seed: 1, numRuns: 200 },
  );
});

function errand(from: Vec, goal: { target: Vec }, options = {}) {
  const decide = () => [{ id: 1, target: goal.target, heading: 0 }];
  const rig = new Rig({
    robots: [vec(-4.3, 0), from],
    ball: vec(0, -2.9),
    policy: { decide },
    ...options,
  });
  rig.referee.issue("forceStart");
  const robot = rig.ours[1]!;
  return { rig, robot, arrived: () => distance(robot, goal.target) < 0.05 && robot.speed < 0.3 };
}

Deno.test("a 3 m run takes little more than the 2 s that the limits allow", () => {
  const { rig, arrived } = errand(vec(-2, 1), { target: vec(1, 1) });
  assert.ok(rig.run(2.15, arrived));
});

Deno.test("a robot goes round a wall of robots without touching one", () => {
  const opponents = [-0.4, -0.2, 0, 0.2, 0.4].map((y) => vec(0, y));
  const { rig, arrived } = errand(vec(-2, 0), { target: vec(2, 0) }, { opponents });
  assert.ok(rig.run(3.3, () => {
    assert.deepEqual(rig.pitch.collisions, []);
    return arrived();
  }));
});

Deno.test("a robot goes round a defence area", () => {
  const { rig, robot, arrived } = errand(vec(4.2, -1.5), { target: vec(4.2, 1.5) });
  assert.ok(rig.run(4.5, () => {
    assert.ok(robot.x < 3.45 || Math.abs(robot.y) > 1.05);
    return arrived();
  }));
});

Deno.test("an unknown radio delay is measured, and then makes a robot overshoot no more", () => {
  const delays = [0.003, 0.083].map((radioDelay) => {
    const goal = { target: vec(-1, 1) };
    const { rig, robot } = errand(vec(-3, 1), goal, { radioDelay });
    assert.equal(rig.decision.loopDelay, null);
    let furthest = 0;
    for (let leg = 0; leg < 7; leg++) {
      goal.target = vec(leg % 2 === 0 ? -1 : -3, 1);
      furthest = -Infinity;
      rig.run(2.2, () => void (furthest = Math.max(furthest, robot.x)));
    }
    assertNear(furthest, -1, 0.04, "the furthest point");
    return rig.decision.loopDelay!;
  });
  assertNear(delays[1]! - delays[0]!, 0.08, 0.012, "the added delay");
});

dataTest("commands stay within limits for recorded robots, which do not obey them", async () => {
  const robots = Array.from({ length: 16 }, (_, id) => defaultProfile(id));
  const team = new Team({ robots, period: 0.01 });
  let [ticks, moving] = [0, 0];
  for await (const frames of worldFrames(dataPath("real-matches/tigers-robocin.log.gz"))) {
    for (const { world } of frames) {
      const input = {
        world,
        forecast: null,
        effectTime: world.time + 0.02,
        feedback: [],
        halted: false,
        obeyed: false,
      };
      const { commands, fault, loopDelay } = team.step({ ...input, colour: "yellow" });
      assert.equal(fault, null);
      assert.equal(loopDelay, null);
      for (const { forward, left, turn } of commands) {
        assert.ok(norm(forward, left) <= 3.001 && Math.abs(turn) <= 10);
        if (norm(forward, left) > 0.2) moving++;
      }
      ticks++;
    }
    if (ticks > 6000) break;
  }
  assert.ok(moving > ticks);
});

Deno.test("teammates that are sent too close together do not shove each other", () => {
  const decide = () => [{ id: 1, target: vec(-1, 1) }, { id: 2, target: vec(-1, 1.1) }];
  const rig = new Rig({ robots: [vec(-4.2, 0), vec(-1, 0), vec(-1, 2)], policy: { decide } });
  rig.referee.issue("forceStart");
  rig.run(3);
  assert.ok(distance(rig.ours[1]!, rig.ours[2]!) > 0.182);
});
