import assert from "node:assert/strict";
import { distance, distanceToSegment, vec } from "../../src/core/vec.ts";
import { distanceToArea } from "../../src/game/pitch.ts";
import { ROBOT_RADIUS } from "../../src/game/robot.ts";
import { BasePolicy } from "../../src/team/base/base_policy.ts";
import type { Order } from "../../src/team/policy.ts";
import { Rig } from "./rig.ts";

const SPOT = vec(-1, 1);

function defending(options = {}) {
  const opponents = [vec(4.3, 0), vec(-0.8, 1.1), vec(-2, -2), vec(1, -1)];
  const rig = new Rig({ robots: 4, ball: SPOT, opponents, ...options });
  rig.referee.issue("stop");
  rig.run(4);
  return rig;
}

function blocker({ ours, pitch }: Rig) {
  return ours.find((robot) =>
    pitch.robots.includes(robot) && distance(robot, SPOT) < 1 &&
    distanceToSegment(robot, SPOT, vec(-4.5, 0)) < 0.1
  );
}

Deno.test("a robot that vision loses is stopped, and another takes its post", () => {
  const rig = defending();
  const lost = blocker(rig)!;
  rig.pitch.setRobots(rig.pitch.robots.filter((robot) => robot !== lost));
  rig.run(0.45);
  rig.run(4, () => {
    const command = rig.decision.commands.find(({ id }) => id === lost.id);
    assert.ok(!command || (command.forward === 0 && command.left === 0 && !command.charge));
  });
  assert.ok(blocker(rig));
});

Deno.test("a new keeper goes into the area, and the old one comes out", () => {
  const rig = defending();
  rig.edit = (world) => {
    const { teams } = world.game;
    return {
      ...world,
      game: { ...world.game, teams: { ...teams, blue: { ...teams.blue, keeper: 2 } } },
    };
  };
  rig.run(6);
  const inside = rig.ours.filter((robot) =>
    distanceToArea(rig.pitch.field, -1, robot) < ROBOT_RADIUS
  );
  assert.deepEqual(inside.map(({ id }) => id), [2]);
});

Deno.test("after a card one robot, not the keeper, waits off the field at the halfway line", () => {
  const rig = defending();
  rig.referee.sheets.blue.yellowCards.push(120);
  rig.run(5);
  const off = rig.ours.filter(({ x, y }) => Math.abs(x) < 1 && Math.abs(y) > 3);
  assert.equal(off.length, 1);
  assert.notEqual(off[0]!.id, 0);
  assert.ok(blocker(rig));
});

Deno.test("roles do not flicker between two robots that are equally placed", () => {
  const base = new BasePolicy();
  const history: (readonly Order[])[] = [];
  const rig = new Rig({
    robots: [vec(-4.2, 0), vec(-2, 1), vec(-2, -1)],
    opponents: [vec(4.3, 0), vec(0.3, 0)],
    policy: { decide: (situation) => history[history.push(base.decide(situation)) - 1]! },
  });
  rig.referee.issue("stop");
  rig.run(3);
  const blockers = history.map((orders) =>
    orders.find(({ target }) => distance(target, vec(0, 0)) < 1)!.id
  );
  assert.equal(new Set(blockers).size, 1);
});

Deno.test("with no ball in sight the team keeps its shape and stays legal", () => {
  const rig = defending();
  rig.edit = (world) => ({ ...world, ball: null });
  rig.referee.issue("forceStart");
  rig.run(2);
  assert.equal(rig.decision.fault, null);
  assert.ok(rig.ours.every(({ x }) => x < 1));
});
