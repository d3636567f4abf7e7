import assert from "node:assert/strict";
import { evaluateActions, runTrials } from "../../src/evaluation/actions/action_evaluation.ts";
import {
  commonestMacroF1,
  KickSoonTally,
  macroF1,
} from "../../src/evaluation/actions/action_tally.ts";
import { formatActionEvaluation } from "../../src/evaluation/actions/action_text.ts";
import { clipFolds } from "../../src/evaluation/held_out.ts";
import { DEFAULT_ACTION_OPTIONS, paperOptions } from "../../src/relations/action_options.ts";
import { ActionTrainer } from "../../src/relations/action_trainer.ts";
import { learnActions } from "../../src/relations/learn_actions.ts";
import { worldFrames } from "../../src/world/logs/frames.ts";
import { addLog, FIELD, play, trained } from "../relations/play.ts";
import { assertNear } from "../support/assert.ts";
import { dataPath, dataTest } from "../support/data.ts";

Deno.test("no-op cases count only as false positives of the other actions", () => {
  const confusion = (noops: number[]) => [[10, 0, 0, 0], [0, 10, 0, 0], [0, 0, 10, 0], noops];
  assert.equal(macroF1(confusion([0, 0, 0, 500])), 1);
  assertNear(macroF1(confusion([0, 0, 20, 0])), (1 + 1 + 0.5) / 3, 1e-12);
});

Deno.test("kick probabilities are scored by band, beside a constant", () => {
  const tally = new KickSoonTally();
  tally.add(0, 0, 6);
  tally.add(0.5, 0, 1);
  tally.add(0.5, 1, 1);
  assert.deepEqual(tally.score(), {
    brier: 0.5 / 8,
    constantBrier: 7 / 64,
    calibration: [
      { from: 0, cases: 6, predicted: 0, observed: 0 },
      { from: 0.5, cases: 2, predicted: 0.5, observed: 0.5 },
    ],
  });
});

Deno.test("blocks of time share no moment with their training, the lead-ins included", () => {
  const trainer = new ActionTrainer();
  for (let index = 0; index < 8; index++) {
    for (const scene of play({ seed: index, start: 3 * index })) trainer.add(scene, FIELD, null);
  }
  const { split, folds } = clipFolds(trainer.clips);
  assert.equal(split, "time");
  assert.deepEqual(folds.flatMap(({ test }) => test), trainer.clips);
  for (const { training, test } of folds) {
    const seen = new Set(training.flatMap(({ moments }) => moments));
    assert.ok(seen.size > 0);
    assert.ok(test.every(({ moments }) => moments.every((moment) => !seen.has(moment))));
  }
});

Deno.test("a log that is given twice stays on one side of a split by game", () => {
  const trainer = addLog(addLog(addLog(new ActionTrainer(), 2), 2, { seed: 50 }), 2);
  const { split, folds } = clipFolds(trainer.clips);
  assert.equal(split, "games");
  assert.deepEqual(folds.map(({ test }) => test.length), [4, 2]);
});

Deno.test("a model is scored only on logs that it was not learned from", () => {
  const model = trained({}, 8);
  const own = addLog(new ActionTrainer(), 8);
  assert.equal(evaluateActions(own, model)!.split, "time");
  const evaluation = evaluateActions(addLog(own, 4, { seed: 50 }), model)!;
  assert.equal(evaluation.split, "model");
  assert.equal(evaluation.cases, 4 * 3 * 55);
  assert.ok(evaluation.macroF1 > evaluation.baselines["repeat the last action"]!);
  assert.match(formatActionEvaluation(evaluation), /HMM without selection +0\.\d{3}/);
});

Deno.test("too little play to leave any out gives no evaluation", () => {
  assert.equal(evaluateActions(new ActionTrainer()), null);
  assert.equal(evaluateActions(addLog(new ActionTrainer(), 1)), null);
});

async function gather(...paths: string[]) {
  const trainer = new ActionTrainer();
  for (const path of paths) {
    for await (const frames of worldFrames(dataPath(path))) {
      for (const { world, actions } of frames) {
        trainer.addWorld(world, "yellow", actions?.yellow ?? null);
      }
    }
    trainer.endLog();
  }
  return trainer;
}

dataTest("one 2D game teaches enough for a macro-F1 of 0.80 on another", async () => {
  const trainer = await gather("sim2d/helios-1.rcg.gz", "sim2d/helios-2.rcg.gz");
  const { training, test } = clipFolds(trainer.clips).folds[0]!;
  const trees = runTrials([{ model: learnActions(training, DEFAULT_ACTION_OPTIONS)!, test }]);
  const hmm = runTrials([{ model: learnActions(training, paperOptions("sim2d"))!, test }]);
  assertNear(commonestMacroF1(trees.confusion), 0.26, 0.01);
  assertNear(macroF1(trees.repeating), 0.61, 0.01);
  assert.ok(macroF1(hmm.confusion) > macroF1(trees.repeating));
  assert.ok(macroF1(trees.confusion) > 0.8);
});

dataTest("kick probabilities from one real match beat a constant in another", async () => {
  const trainer = await gather(
    "real-matches/tigers-robocin.log.gz",
    "real-matches/zjunlict-robocin.log.gz",
  );
  const { training, test } = clipFolds(trainer.clips).folds[0]!;
  const { kickSoon } = runTrials([{
    model: learnActions(training, DEFAULT_ACTION_OPTIONS)!,
    test,
  }]);
  assert.ok(kickSoon!.brier < 0.8 * kickSoon!.constantBrier);
});
