import assert from "node:assert/strict";
import type { Vec } from "../../src/core/vec.ts";
import { EmulatedTeam } from "../../src/sim/opponents/emulated_team.ts";
import { OPPONENTS } from "../../src/sim/opponents/opponents.ts";
import { STEP } from "../../src/sim/physics/bodies.ts";
import { robotAt, stage } from "./stage.ts";

/** Yellow's first kicks, from the ball on the left flank, against robots that stand still. */
function attack(command: "forceStart" | "freeKick", x: number, ...standing: Vec[]) {
  const yellow = [robotAt("yellow", 1, x + 0.05, 2.7, -1.6), robotAt("yellow", 2, 1.5, -1.5)];
  const blue = [{ x: 4.3, y: 0.35 }, { x: x + 0.4, y: 1.9 }, ...standing]
    .map(({ x, y }, id) => robotAt("blue", id, x, y));
  const { physics, ball, controller, run } = stage(...yellow, ...blue);
  const options = { policy: OPPONENTS.passing.outfield(), trusted: true, period: 0.04 };
  const team = new EmulatedTeam(physics, controller, "yellow", options);
  ball.place({ x, y: 2.3 });
  controller.issue(command, "yellow");
  const kicks = [];
  let touchesSinceKick = 0;
  // No referee puts a free kick's ball in play here.
  const wanted = command === "freeKick" ? 1 : 2;
  while (kicks.length < wanted && physics.time < 8) {
    team.step();
    run(STEP);
    for (const { kick, robot, place } of physics.touches) {
      if (!kick) touchesSinceKick += Number(robot.id !== kicks.at(-1)?.robot);
      else {
        const atGoal = Math.abs(ball.y + ball.vy / ball.vx * (4.5 - ball.x)) < 0.5 && ball.vx > 0;
        const firstTime = touchesSinceKick === 0;
        kicks.push({ robot: robot.id, place, chip: ball.climb > 0, atGoal, firstTime });
        touchesSinceKick = 0;
      }
    }
  }
  assert.equal(team.fault, null);
  return kicks;
}

Deno.test("the passing opponent plays across the field to a runner, which shoots first time", () => {
  const attacks = [3.3, 3.6, 3.9].map((x) => attack("forceStart", x));
  assert.ok(attacks.every(([pass, next]) => pass!.robot === 1 && next!.robot === 2));
  const crosses = attacks.filter(([, shot]) =>
    shot!.atGoal && shot!.firstTime && shot!.place.y < 0
  );
  assert.ok(crosses.length >= 2, `${crosses.length} of ${attacks.length}`);
});

Deno.test("it chips over markers, and at every free kick", () => {
  const markers = [2.3, 2.6, 2.9, 3.2].map((x) => ({ x, y: 1.4 }));
  const [pass, next] = attack("forceStart", 3, ...markers);
  assert.deepEqual([pass!.robot, pass!.chip, next!.robot], [1, true, 2]);
  assert.ok(attack("freeKick", 3)[0]!.chip);
});
