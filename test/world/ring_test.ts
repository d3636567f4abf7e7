import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Ring } from "../../src/world/ring.ts";

Deno.test("a ring finds the newest kept row written by any time, also once it has wrapped", () => {
  const KEPT = 11;
  const steps = fc.array(fc.integer({ min: 1, max: 4 }), { maxLength: 40, size: "max" });
  const finds = fc.property(steps, (steps) => {
    const ring = new Ring(2, KEPT - 1, 1);
    const times: number[] = [];
    for (const step of steps) times.push((times.at(-1) ?? 0) + step);
    for (const time of times) ring.write(time);
    for (let time = 0; time <= (times.at(-1) ?? 0) + 1; time += 0.5) {
      const expected = times.slice(-KEPT).findLast((written) => written <= time);
      assert.equal(ring.values[ring.find(time)], expected);
    }
  });
  fc.assert(finds, { seed: 1 });
});
