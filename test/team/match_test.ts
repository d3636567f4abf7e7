import assert from "node:assert/strict";
import { spar } from "../../src/evaluation/spar/spar.ts";

for (const [division, halfLength] of [["B", 30], ["A", 15]] as const) {
  Deno.test(`a short Division ${division} match is played within the rules`, async () => {
    const result = await spar({
      division,
      halfLength,
      opponent: "chaser",
      forecasts: false,
      threads: 1,
    });
    assert.equal(result.fault, null);
    assert.deepEqual(result.foulLog.filter(({ kind }) => kind !== "crash"), []);
    assert.ok(result.fouls.crash <= 1);
    assert.equal(result.placements.successes, result.placements.attempts);
  });
}
