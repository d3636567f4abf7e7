import assert from "node:assert/strict";
import { vec } from "../../src/core/vec.ts";
import { defaultProfile } from "../../src/game/robot.ts";
import { Rig } from "../team/rig.ts";

Deno.test("a late robot whose delay is in the settings does not overshoot its first move", () => {
  const overshoot = (stated: object) => {
    const rig = new Rig({
      robots: [vec(-4.2, 0), vec(-1, 1)],
      policy: { decide: () => [{ id: 1, target: vec(-0.4, 1) }] },
      radioDelay: 0.2,
      profiles: [{ ...defaultProfile(1), ...stated }],
    });
    rig.referee.issue("forceStart");
    let furthest = -Infinity;
    rig.run(1.8, () => void (furthest = Math.max(furthest, rig.ours[1].x)));
    return furthest + 0.4;
  };
  const [told, untold] = [overshoot({ lag: 0.235 }), overshoot({})];
  assert.ok(Math.abs(told) < 0.02 && untold > told + 0.04, `${told} ${untold}`);
});
