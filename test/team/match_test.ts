import assert from "node:assert/strict";
import { length } from "../../src/core/vec.ts";
import { spar } from "../../src/evaluation/spar/spar.ts";
import type { Division } from "../../src/game/field.ts";
import { RULES } from "../../src/game/rulebook.ts";
import { BasePolicy } from "../../src/team/base/base_policy.ts";
import type { Policy } from "../../src/team/policy.ts";

/** A team that stands still breaks no rule either, so this also checks that ours took part. */
async function playWithinRules(division: Division, halfLength: number, seed: number) {
  const base = new BasePolicy();
  const seen = new Set<string>();
  const policy: Policy = {
    decide(situation) {
      const { phase, robots, barred } = situation;
      seen.add(phase);
      if (robots.some(({ velocity }) => length(velocity) > RULES.stopSpeed)) seen.add("a sprint");
      if (barred !== null) seen.add("our restart taken");
      return base.decide(situation);
    },
  };
  const match = { division, halfLength, seed, policy };
  const { fault, foulLog, fouls, placements } = await spar({
    ...match,
    opponent: "chaser",
    forecasts: false,
    nominal: true,
  });
  const expected = ["stop", "kickoff", "play", "a sprint", "our restart taken"];
  assert.deepEqual(expected.filter((event) => !seen.has(event)), []);
  assert.equal(fault, null);
  assert.deepEqual(foulLog.filter(({ kind }) => kind !== "crash"), []);
  assert.ok(fouls.crash <= 1);
  assert.equal(placements.successes, placements.attempts);
  return placements.attempts;
}

Deno.test("a short Division A match is played within the rules", async () => {
  await playWithinRules("A", 15, 1);
});

Deno.test("short Division B matches are played within the rules, our ball placement included", async () => {
  // Which match gives us a placement changes with any change to either team. Start at one that
  // does, because each miss takes seconds.
  for (let seed = 6; await playWithinRules("B", 30, seed) === 0; seed++) {
    assert.ok(seed < 13, "no match had a placement to judge");
  }
});
