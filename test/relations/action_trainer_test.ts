import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { sum } from "../../src/core/statistics.ts";
import { RCG_FIELD } from "../../src/league/sim2d/rcg_frame.ts";
import type { ActionModel } from "../../src/relations/action_model.ts";
import { ActionPredictor } from "../../src/relations/action_predictor.ts";
import { ActionTrainer } from "../../src/relations/action_trainer.ts";
import { thinClips } from "../../src/relations/samples/clips.ts";
import { assertNear } from "../support/assert.ts";
import { addLog, FIELD, play, trained } from "./play.ts";

/** The kicker's chance just before it reaches the ball. */
function kickChance(model: ActionModel, side: 1 | -1) {
  const predictor = new ActionPredictor(model);
  const scenes = play({ seed: 999, side }).slice(0, 39);
  return scenes.map((scene) => predictor.predict(scene, FIELD)).at(-1)![1]!.kickSoon;
}

Deno.test("the same play gives the same model", () => {
  assert.deepEqual(trained({}, 4), trained({}, 4));
});

Deno.test("with nothing to learn from there is no model, or the earlier one", () => {
  const trainer = new ActionTrainer();
  assert.equal(trainer.train(), null);
  trainer.add(play()[0]!, FIELD, null);
  assert.equal(trainer.train(), null);
  const previous = trained({}, 1);
  assert.equal(new ActionTrainer().train({ previous }), previous);
});

Deno.test("adding a log keeps what the earlier model learned, and its options", () => {
  const previous = trained({ sectors: 8 });
  const trainer = addLog(new ActionTrainer(), 20, { seed: 50, side: -1, kicks: false });
  const model = trainer.train({ previous })!;
  assert.ok(kickChance(model, 1) > 0.7);
  assert.ok(kickChance(model, -1) < 0.3);
  assert.equal(model.options.sectors, 8);
  assert.equal(model.logs.length, 2);
});

Deno.test("a log that is added again is learned once", () => {
  const previous = trained({}, 4);
  assert.deepEqual(addLog(new ActionTrainer(), 4).train({ previous }), previous);
});

Deno.test("excluded spans teach nothing, and are not carried in the model", () => {
  const trainer = addLog(new ActionTrainer(), 10);
  const exclude = Array.from(
    { length: 10 },
    (_, index) => [10 * index + 2, 10 * index + 2.1] as const,
  );
  const model = trainer.train({ exclude })!;
  assert.ok(kickChance(model, 1) < 0.05);
  const later = addLog(new ActionTrainer(), 1, { seed: 50, kicks: false });
  assert.ok(kickChance(later.train({ previous: model })!, 1) < 0.05);
});

Deno.test("hours of play take bounded room, and still weigh what they should", () => {
  const plays = 4000;
  const { clips } = addLog(new ActionTrainer(), plays);
  assert.ok(clips.length <= 1500);
  assertNear(sum(clips.map(({ weight }) => weight)), plays, 0.1 * plays);
});

Deno.test("thinning favours clips with a kick, and weighs them down to match", () => {
  const trainer = addLog(addLog(new ActionTrainer(), 50), 450, { seed: 50, kicks: false });
  const kicks = thinClips(trainer.clips, 100, new Random(1)).filter(({ log }) =>
    log === trainer.clips[0]!.log
  );
  assert.ok(kicks.length > 25);
  assertNear(sum(kicks.map(({ weight }) => weight)), 50, 15);
});

Deno.test("every option's extremes give a model that works", () => {
  for (const kind of ["trees", "hmm"] as const) {
    for (
      const options of [{ sectors: 2, fieldOfView: 1, window: 0, features: 1 }, {
        sectors: 48,
        window: 10,
        features: 0,
      }]
    ) {
      const chance = kickChance(trained({ kind, ...options }, 2), 1);
      assert.ok(chance >= 0 && chance <= 1);
    }
  }
});

Deno.test("options out of range are refused with the range", () => {
  assert.throws(
    () => new ActionTrainer({ sectors: 1 }),
    /sectors must be a whole number from 2 to 48/,
  );
  assert.throws(() => new ActionTrainer({ window: NaN }), Refusal);
});

Deno.test("two leagues are refused in one model", () => {
  const trainer = addLog(new ActionTrainer(), 1);
  assert.throws(() => trainer.add(play()[0]!, RCG_FIELD, null), Refusal);
  assert.throws(
    () => trainer.train({ previous: { ...trainer.train()!, league: "sim2d" } }),
    Refusal,
  );
});
