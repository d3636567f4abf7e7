import assert from "node:assert/strict";
import * as fc from "fast-check";
import { closingTime, holdOf, limitCommand } from "../../hardware/gate.ts";
import { norm } from "../../src/core/vec.ts";
import { DEFAULT_ROBOT_LIMITS as limits, stopCommand } from "../../src/game/robot.ts";
import { SEEDED, wildCommand } from "../firmware-protocol/samples.ts";
import { assertNear } from "../support/assert.ts";
import { driving, planAt } from "./plans.ts";

Deno.test("the gate opens only for a fresh plan with fresh inputs and a permit", () => {
  const cases = [
    [{}, null],
    [{ permit: "slow" }, null],
    [{ permit: "halt" }, "halt"],
    [{ permit: "go" as "play" }, "halt"],
    [{ colour: null }, "noColour"],
    [{ visionReceived: null }, "noVision"],
    [{ visionReceived: 99.79 }, "visionSilent"],
    [{ visionReceived: Infinity }, "visionSilent"],
    [{ refereeReceived: null }, "noReferee"],
    [{ refereeReceived: 99.1 }, "refereeSilent"],
    [{ refereeReceived: NaN }, "refereeSilent"],
    [{ decided: 99.92 }, "plannerStalled"],
    [{ decided: 3700 }, "plannerStalled"],
  ] as const;
  for (const [changes, hold] of cases) {
    assert.equal(holdOf(planAt(100, changes), "match", 100), hold);
  }
  assert.equal(holdOf(null, "match", 100), "noPlan");
});

Deno.test("whatever is asked, commands stay within the robot's limits and the rules", async () => {
  const strong = { ...limits, kickSpeed: 9 };
  const permits = fc.constantFrom("play", "slow");
  await fc.assert(
    fc.property(wildCommand(), permits, (wish, permit) => {
      const got = limitCommand({ ...wish, lastSeen: 0 }, strong, permit, "match", 0);
      assert.ok(norm(got.forward, got.left) < (permit === "play" ? limits.speed + 1e-9 : 1.5));
      assert.ok(Math.abs(got.turn) <= limits.turnRate);
      assert.ok(got.kickSpeed >= 0 && got.kickSpeed < 6.5);
      assert.ok(!got.chip || got.kickSpeed <= limits.chipSpeed);
      assert.ok(got.dribbler >= 0 && got.dribbler <= 1);
      if (permit === "slow") assert.ok(got.kickSpeed === 0 && got.dribbler === 0);
    }),
    { ...SEEDED, numRuns: 2000 },
  );
});

Deno.test("a command that is too fast keeps its direction", () => {
  const got = limitCommand(driving(1, 0, { forward: 8, left: -6 }), limits, "play", "match", 0);
  assertNear(got.forward, 2.4, 1e-9);
  assertNear(got.left, -1.8, 1e-9);
});

Deno.test("a robot that vision has lost, or with a value that is no number, is stopped", () => {
  for (const changes of [{ lastSeen: -0.31 }, { lastSeen: NaN }, { turn: NaN }, { left: 1 / 0 }]) {
    assert.deepEqual(
      limitCommand(driving(1, 0, changes), limits, "play", "match", 0),
      stopCommand(1),
    );
  }
  assert.equal(limitCommand(driving(1, -0.1), limits, "play", "match", 0).forward, 2);
});

Deno.test("manual driving needs no referee or camera, and is slow and unarmed", () => {
  const alone = planAt(0, { visionReceived: null, refereeReceived: null, colour: null });
  assert.equal(holdOf(alone, "manual", 0), null);
  assert.equal(holdOf(alone, "manual", 0.1), "plannerStalled");
  assert.equal(holdOf({ ...alone, permit: "halt" }, "manual", 0), "halt");
  const wish = driving(1, NaN, { kickSpeed: 3, dribbler: 1, turn: 9 });
  assert.deepEqual(limitCommand(wish, limits, "play", "manual", 0), {
    ...stopCommand(1),
    forward: 0.5,
    turn: 2,
  });
});

Deno.test("an open gate closes when the first of plan, vision and referee goes stale", () => {
  for (const changes of [{}, { visionReceived: 99.81 }, { refereeReceived: 99.22 }]) {
    const plan = planAt(100, changes);
    const closes = closingTime(plan, "match");
    assert.equal(holdOf(plan, "match", closes - 1e-6), null);
    assert.notEqual(holdOf(plan, "match", closes), null);
  }
});

Deno.test("a chip that is not allowed does not select the chipper", () => {
  const wish = driving(1, 0, { kickSpeed: 3, chip: true });
  assert.equal(limitCommand(wish, limits, "play", "match", 0).chip, true);
  assert.equal(limitCommand(wish, limits, "slow", "match", 0).chip, false);
});
