import assert from "node:assert/strict";
import { mean } from "../../src/core/statistics.ts";
import { agreement, learnFrom, scoreKicks, seenTwice } from "../support/play_scores.ts";
import { scriptedEpisodes } from "../support/scripted.ts";

// One small sample varies more than the benchmark's many, so the bounds are under its targets.
Deno.test("the scripted opponent's plays are found in its packets and known in new ones", () => {
  const run = (seed, kicks) => scriptedEpisodes({ seed, playbookSeed: 51, kicks, division: "B" });
  const learned = run(1, 40).kicks;
  const { kicks, undetected } = run(2, 25);
  assert.deepEqual(undetected, []);
  const fresh = kicks.filter(({ play }) => play !== null);
  const rate = (seen, key) =>
    mean(scoreKicks(learnFrom(seen), seen, fresh).map((score) => +score[key]));
  const figures = {
    agreement: agreement(learnFrom(learned), learned),
    play: rate(learned, "playRight"),
    receiver: rate(learned, "receiverRight"),
    seenTwice: rate(seenTwice(learned), "receiverRight"),
  };
  const least = { agreement: 0.9, play: 0.85, receiver: 0.85, seenTwice: 0.8 };
  for (const [name, value] of Object.entries(figures)) {
    assert.ok(value >= least[name], `${name} is ${value}`);
  }
});
