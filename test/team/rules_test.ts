/** What the rules leave of a policy's kicks and dribbling. */
import assert from "node:assert/strict";
import { vec } from "../../src/core/vec.ts";
import { RULES } from "../../src/game/rulebook.ts";
import type { Policy } from "../../src/team/policy.ts";
import { Rig } from "./rig.ts";

/** Every robot asks for its dribbler and its hardest kick, on the way to the ball. */
const EAGER: Policy = {
  decide: ({ robots, ball }) =>
    robots.map(({ id }) => ({
      id,
      target: ball?.position ?? vec(0, 0),
      heading: 0,
      kick: { speed: 20 },
      dribble: true,
    })),
};

Deno.test("a kick on the run leaves room for the robot's own speed", () => {
  const rig = new Rig({ robots: [vec(-4, 2), vec(-3, 0)], ball: vec(2, 0), policy: EAGER });
  rig.referee.issue("forceStart");
  let fastest = 0;
  rig.run(1.2, () => {
    const { forward = 0, kickSpeed = 0 } = rig.decision.commands.find(({ id }) => id === 1) ?? {};
    if (kickSpeed > 0) fastest = Math.max(fastest, forward);
    assert.ok(forward + kickSpeed < RULES.ballSpeed, `${kickSpeed} m/s at ${forward} m/s`);
  });
  assert.ok(fastest > 1, "the kicker was armed at speed");
});

Deno.test("the taker of our free kick may kick, but not dribble", () => {
  const rig = new Rig({ robots: [vec(-1.5, 0)], policy: EAGER });
  rig.referee.issue("freeKick", "blue");
  assert.ok(rig.run(1, () => rig.decision.commands.some(({ kickSpeed }) => kickSpeed > 0)));
  assert.ok(rig.decision.commands.every(({ dribbler }) => dribbler === 0));
});

Deno.test("at their penalty only our keeper may play the ball, and only once it is in play", () => {
  const rig = new Rig({ robots: 3, ball: vec(1.5, 0), policy: EAGER });
  const armed = () =>
    rig.decision.commands.filter((one) => one.kickSpeed + one.dribbler > 0).map(({ id }) => id);
  rig.referee.issue("preparePenalty", "yellow");
  rig.run(0.2);
  rig.referee.issue("normalStart");
  rig.run(0.5, () => assert.deepEqual(armed(), []));
  rig.edit = (world) => ({ ...world, game: { ...world.game, ballInPlay: true } });
  rig.run(0.1);
  assert.deepEqual(armed(), [0]);
});
