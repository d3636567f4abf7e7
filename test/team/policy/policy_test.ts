import assert from "node:assert/strict";
import { join } from "node:path";
import { Refusal } from "../../../src/core/refusal.ts";
import { distance, vec } from "../../../src/core/vec.ts";
import { distanceToArea } from "../../../src/game/pitch.ts";
import { loadPolicy } from "../../../src/team/load_policy.ts";
import type { Order, Policy } from "../../../src/team/policy.ts";
import { scratchFolder } from "../../support/cli.ts";
import { until } from "../../support/until.ts";
import { Rig } from "../rig.ts";

const target = vec(2, 2);
const FAULTS: Record<string, [() => unknown, RegExp]> = {
  "throws": [() => {
    throw new Error("no plan\x1b[2J");
  }, /no plan\\u001b/],
  "returns nothing": [() => undefined, /array of orders/],
  "is async": [() => Promise.reject(new Error("late")), /promise/],
  "returns null for an order": [() => [null], /id is not/],
  "returns a NaN target": [() => [{ id: 1, target: vec(NaN, 0) }], /robot 1's target/],
  "works in millimetres": [() => [{ id: 1, target: vec(2000, 0) }], /in metres/],
  "returns a NaN heading": [() => [{ id: 1, target, heading: NaN }], /heading/],
  "returns an infinite kick": [() => [{ id: 1, target, kick: { speed: Infinity } }], /kick/],
  "returns a negative speed": [() => [{ id: 1, target, speed: -1 }], /speed/],
  "orders one robot twice": [() => [{ id: 1, target }, { id: 1, target }], /twice/],
};

for (const [fault, [answer, report]] of Object.entries(FAULTS)) {
  Deno.test(`a policy that ${fault} stops every robot and is reported`, () => {
    let broken = false;
    const decide = () => (broken ? answer() : [{ id: 1, target }]) as Order[];
    const rig = new Rig({ robots: 2, policy: { decide } });
    rig.referee.issue("forceStart");
    rig.run(0.3);
    assert.ok(rig.ours[1]!.speed > 0.3);
    broken = true;
    rig.run(0.4);
    assert.match(rig.decision.fault!, report);
    assert.ok(rig.ours.every(({ speed }) => speed === 0));
  });
}

Deno.test("a policy that recovers is used again after a pause", () => {
  let calls = 0;
  const decide = () => calls++ === 0 ? assert.fail() : [{ id: 1, target }];
  const rig = new Rig({ robots: 2, policy: { decide } });
  rig.referee.issue("forceStart");
  rig.run(0.9);
  assert.equal(calls, 1);
  rig.run(0.5);
  assert.equal(rig.decision.fault, null);
  assert.ok(rig.ours[1]!.speed > 0.3);
});

const RECKLESS: Policy = {
  decide: ({ robots, ball }) =>
    robots.map(({ id }) => ({
      id,
      target: ball?.position ?? target,
      kick: { speed: 20 },
      dribble: true,
    })),
};

for (const command of ["stop", "freeKick", "placement", "prepareKickoff"] as const) {
  Deno.test(`a policy that charges at the ball is kept legal in ${command}`, () => {
    const rig = new Rig({ robots: 4, policy: RECKLESS });
    rig.referee.spot = vec(-2, 2);
    rig.referee.issue(command, command === "stop" ? null : "yellow");
    rig.run(4, () => assert.ok(rig.decision.commands.every((c) => c.kickSpeed + c.dribbler === 0)));
    assert.deepEqual(rig.fouls, []);
    assert.equal(rig.pitch.lastTouch, null);
  });
}

Deno.test("a policy cannot send a robot into a defence area, nor kick too hard", () => {
  const rig = new Rig({ robots: 3, ball: vec(4, 0), policy: RECKLESS });
  rig.referee.issue("forceStart");
  rig.run(5, () => {
    assert.ok(rig.ours.every((robot) => distanceToArea(rig.pitch.field, 1, robot) > 0.07));
    assert.ok(rig.decision.commands.every(({ kickSpeed }) => kickSpeed < 6.5));
  });
  assert.ok(rig.ours.some(({ x }) => x > 3));
});

Deno.test("a robot that dribbles on is made to let go within a metre", () => {
  const decide = () => [{ id: 1, target: vec(3, 0), heading: 0, speed: 1, dribble: true }];
  const rig = new Rig({ robots: [vec(-4, 0), vec(-0.3, 0)], policy: { decide } });
  rig.referee.issue("forceStart");
  rig.run(4);
  assert.ok(distance(rig.pitch.ball, vec(0, 0)) > 0.5);
  assert.deepEqual(rig.fouls, []);
});

Deno.test("the example policy loads from its file and scores", async () => {
  const policy = await loadPolicy(
    join(import.meta.dirname!, "../../../examples/shoot_on_sight.ts"),
  );
  const rig = new Rig({ robots: 3, ball: vec(1, 1), policy });
  const { ball } = rig.pitch;
  rig.referee.issue("forceStart");
  assert.ok(rig.run(8, () => ball.x > 4.5));
  assert.ok(Math.abs(ball.y) < 0.5);
  assert.equal(rig.decision.fault, null);
});

Deno.test("a file that is missing, broken or no policy is refused by name", async () => {
  const folder = await Deno.makeTempDir();
  try {
    await Deno.writeTextFile(join(folder, "broken.js"), "export default {");
    await Deno.writeTextFile(join(folder, "other.js"), "export const decide = 1;");
    for (const name of ["missing.ts", "broken.js", "other.js"]) {
      await assert.rejects(
        loadPolicy(join(folder, name)),
        (error) =>
          error instanceof Refusal && error.message.includes(name) && !error.message.includes("\n"),
      );
    }
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
});

Deno.test("a file that waits for ever while it loads is refused", async () => {
  using scratch = scratchFolder();
  Deno.writeTextFileSync(
    scratch.file("waits.js"),
    "await new Promise((go) => globalThis.go = go);",
  );
  const later = setTimeout;
  globalThis.setTimeout = (call, milliseconds) => later(call, milliseconds / 1000);
  const loading = loadPolicy(scratch.file("waits.js"));
  globalThis.setTimeout = later;
  await assert.rejects(loading, /waits\.js did not load \(it still waited after 30 s/);
  await until(() => globalThis.go);
  globalThis.go();
});

Deno.test("a policy that changes its input is still held to the rules", () => {
  const decide: Policy["decide"] = (situation) => {
    Object.assign(situation, { phase: "play" });
    return RECKLESS.decide(situation);
  };
  const rig = new Rig({ robots: 3, policy: { decide } });
  rig.referee.issue("freeKick", "yellow");
  rig.run(3);
  assert.deepEqual(rig.fouls, []);
});
