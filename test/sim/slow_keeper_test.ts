import assert from "node:assert/strict";
import { EmulatedTeam } from "../../src/sim/opponents/emulated_team.ts";
import { WithSlowKeeper } from "../../src/sim/opponents/slow_keeper.ts";
import { STEP } from "../../src/sim/physics/bodies.ts";
import { robotAt, stage } from "./stage.ts";

Deno.test("a built-in keeper goes for a shot, but only after 40 to 80 ms", () => {
  for (const stepsBefore of [200, 201, 202, 203]) {
    const keeper = robotAt("blue", 0, 4.2, 0);
    const { physics, controller, ball } = stage(keeper);
    const policy = new WithSlowKeeper({ decide: () => [] });
    const team = new EmulatedTeam(physics, controller, "blue", { policy, period: 0.04 });
    const step = () => {
      team.step();
      physics.step();
    };
    controller.issue("forceStart");
    for (let steps = 0; steps < stepsBefore; steps++) step();
    ball.strike(6, 0.55);
    let steps = 0;
    while (keeper.vy < 0.02 && steps++ < 50) step();
    assert.ok(steps > 4 && steps <= 8, `it set off after ${steps * STEP} s`);
  }
});
