import assert from "node:assert/strict";
import { distance, vec } from "../../src/core/vec.ts";
import { stopCommand } from "../../src/game/robot.ts";
import type { Order, Situation } from "../../src/team/policy.ts";
import { Rig, type RigOptions } from "./rig.ts";

const LATE = [{ kind: "late", delay: 0.25 }] as const;

/** Robot 1 obeys late and has been measured. It stands at (-3, 1.5), and then gets `order`. */
function measured(order: (situation: Situation) => Omit<Order, "id">, options: RigOptions) {
  let next = ({ time }: Situation): Omit<Order, "id"> => {
    const age = time - 1000;
    return { target: vec(age < 5 && age % 2 > 1 ? -2 : -3, 1.5), heading: 0 };
  };
  const rig = new Rig({
    robots: [vec(-4.3, 0), vec(-3, 1.5)],
    policy: { decide: (situation) => [{ id: 1, ...next(situation) }] },
    robotFaults: LATE,
    ...options,
  });
  rig.referee.issue("forceStart");
  rig.run(6);
  assert.ok(rig.decision.loopDelay! > 0.25);
  next = order;
  return rig;
}

Deno.test("a late robot does not crash into an opponent that crosses its way and brakes there", () => {
  for (const start of [0.45, 0.6]) {
    const rig = measured(() => ({ target: vec(3, 1.5) }), { opponents: [vec(0, 0)] });
    const drive = (left: number) => rig.theirs[0]!.obey({ ...stopCommand(0), left });
    rig.run(start);
    drive(3);
    rig.run(0.7);
    drive(0);
    rig.run(1.5);
    assert.deepEqual(rig.fouls, []);
  }
});

Deno.test("a policy is not shown a ball that has rolled through a late robot's dribbler", () => {
  const shown: number[] = [];
  const rig = measured(({ ball }) => {
    shown.push(ball!.position.x);
    return { target: vec(-3, 1.5), heading: 0, dribble: true };
  }, { ball: vec(-0.5, 1.5) });
  rig.pitch.ball.strike(-3.5, 0);
  rig.run(2);
  assert.ok(distance(rig.pitch.ball, rig.ours[1]!) < 0.11);
  assert.ok(Math.min(...shown) > -3, `it was shown at ${Math.min(...shown)}`);
});

Deno.test("a late robot stops short of their defence area before it has been measured", () => {
  const rig = new Rig({
    robots: [vec(-4.3, 0), vec(1.8, 0)],
    policy: { decide: () => [{ id: 1, target: vec(4, 0), heading: 0 }] },
    robotFaults: LATE,
  });
  rig.referee.issue("forceStart");
  let furthest = 0;
  rig.run(2.5, () => void (furthest = Math.max(furthest, rig.ours[1]!.x)));
  assert.ok(furthest > 3.2 && furthest < 3.41, `it got to ${furthest}`);
});
