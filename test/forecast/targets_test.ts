import assert from "node:assert/strict";
import { mean } from "../../src/core/statistics.ts";
import type { HeldOutKick } from "../../src/evaluation/held_out.ts";
import { scoreReceivers } from "../../src/evaluation/forecasts/receiver_scores.ts";
import { dataTest } from "../support/data.ts";
import { labelledPasses, namedCount } from "../support/labelled_passes.ts";
import { agreement, learnFrom, scoreKicks, seenTwice } from "../support/play_scores.ts";
import { scriptedEpisodes } from "../support/scripted.ts";
import { heldOut, learnedAsPlayed, modelOf } from "../support/scripted_forecasts.ts";

function namedEarly(kicks: readonly HeldOutKick[]) {
  return namedCount(scoreReceivers(kicks).find(({ lead }) => lead === 1.5)!);
}

/** The same kicks are also forecast with no model, to show that the field does not give them away. */
function assertNamed(kicks: readonly HeldOutKick[], least: number) {
  const named = namedEarly(kicks);
  assert.ok(kicks.length >= 10 && named >= least * kicks.length, `${named} of ${kicks.length}`);
  const unaided = namedEarly(kicks.map((kick) => ({ ...kick, model: null })));
  assert.ok(unaided < least * kicks.length, `${unaided} of ${kicks.length} with no model`);
}

function play(seed: number, kicks: number) {
  const found = scriptedEpisodes({ seed, playbookSeed: 51, kicks, division: "B" });
  assert.deepEqual(found.undetected, [], "a kick that is not detected would go unscored");
  return found.kicks;
}

// The first seed that shows every play three times, so that no figure hangs on one pass being cut.
const learned = play(8, 40);
const later = play(2, 25);

// One small sample varies more than the benchmark's many, so the bounds are under its targets.
Deno.test("the scripted opponent's plays are found in its packets and known in new ones", () => {
  const fresh = later.filter(({ play }) => play !== null);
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

Deno.test("the scripted opponent's receiver is named 1.5 s before the kick", async (test) => {
  await test.step("in 90% of kicks that repeat a play of the model", () => {
    const model = modelOf(learned);
    const known = new Set(learned.map(({ play }) => play));
    const repeats = later.filter(({ play }) => play !== null && known.has(play));
    assertNamed(repeats.map((kick) => heldOut(kick, model)), 0.9);
  });
  await test.step("in 80% of plays seen twice, starting with no model", () => {
    assertNamed(learnedAsPlayed(learned), 0.8);
  });
});

dataTest(
  "left-out real passes are named earlier than the kicker's heading names them",
  async () => {
    const teams = await labelledPasses();
    assert.deepEqual(teams.map(({ labelled }) => labelled), [7, 13, 2]);
    const ticks = new Map(teams.flatMap((team) => [...team.ticks]));
    const scores = scoreReceivers(teams.flatMap(({ kicks }) => kicks), ticks);
    const [early, late] = [0.5, 0.25].map((lead) => scores.find((score) => score.lead === lead)!);
    const [byHeading, byHeadingLate] = [early!, late!].map((score) =>
      namedCount(score, score.baselines["kicker's heading"]!)
    );
    assert.ok(namedCount(early!) > byHeading!, `the heading names ${byHeading} at 0.5 s`);
    assert.ok(byHeadingLate! > byHeading!, "the heading does tell, but later");
    assert.ok(namedCount(early!) >= 15, `${namedCount(early!)} at 0.5 s`);
    assert.ok(namedCount(late!) >= 21, `${namedCount(late!)} at 0.25 s`);
    assert.ok(late!.receptionError! < 1, `${late!.receptionError} m`);
  },
);
