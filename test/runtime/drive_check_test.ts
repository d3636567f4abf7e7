import assert from "node:assert/strict";
import { rotate, vec } from "../../src/core/vec.ts";
import { DriveCheck, type TestMove } from "../../src/runtime/manual/drive_check.ts";
import { World } from "../../src/world/world.ts";

const HEADING = 2;

/** Holds a key while blue 3 moves as `[forward, left, turn]` and yellow 3 stands. */
function verdictOn(move: TestMove, [forward, left, turnRate]: number[], seconds = 1.5) {
  const check = new DriveCheck(move, 3, null, 0);
  const still = { id: 3, position: vec(0, 0), velocity: vec(0, 0), heading: 0, turnRate: 0 };
  const velocity = rotate(vec(forward, left), HEADING);
  for (let time = 0; time < seconds; time += 0.1) {
    const blue = [{ ...still, heading: HEADING, velocity, turnRate, lastSeen: time }];
    const robots = { yellow: [{ ...still, lastSeen: time }], blue };
    check.watch({ ...new World().snapshot(time), robots });
  }
  return check.verdict();
}

Deno.test("the drive check names a wrong sign, scale or axis, and passes a good robot", () => {
  const cases: [TestMove, number[], RegExp][] = [
    [{ axis: "forward", speed: 0.3 }, [0.29, 0.01, 0.05], /forward: right, 0.97 times/],
    [{ axis: "forward", speed: -0.3 }, [-0.3, 0, 0], /forward: right/],
    [{ axis: "left", speed: 0.3 }, [0, -0.3, 0], /left: wrong sign; .* left\.$/],
    [{ axis: "turn", speed: 1 }, [0, 0, 0.5], /turn: wrong scale, 0.50 times/],
    [{ axis: "turn", speed: 1 }, [0, 0, -2], /wrong sign.*wrong scale/],
    [{ axis: "forward", speed: 0.3 }, [0, 0.3, 0], /wrong axis, it moved on "left"/],
    [{ axis: "forward", speed: 0.3 }, [0, 0, 0], /did not move/],
  ];
  for (const [move, motion, text] of cases) {
    const verdict = verdictOn(move, motion)!;
    assert.match(verdict.text, text);
    assert.equal(verdict.good, text.source.includes(": right"));
  }
});

Deno.test("a tap of the key is too short to judge", () => {
  assert.equal(verdictOn({ axis: "left", speed: 0.3 }, [0, 0, 0], 0.5), null);
});
