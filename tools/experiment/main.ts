/**
 * `deno run --allow-read tools/experiment/main.ts [SEED]` repeats Young and Hawes's experiment,
 * and prints macro-F1 and accuracy on the last quarter of each task's runs.
 */
import { Random } from "../../src/core/random.ts";
import { sum } from "../../src/core/statistics.ts";
import { runTrials } from "../../src/evaluation/actions/action_evaluation.ts";
import {
  type Confusion,
  emptyConfusion,
  macroF1,
} from "../../src/evaluation/actions/action_tally.ts";
import { RCG_FIELD } from "../../src/league/sim2d/rcg_frame.ts";
import { type ActionOptions, paperOptions } from "../../src/relations/action_options.ts";
import { ActionTrainer } from "../../src/relations/action_trainer.ts";
import { ACTIONS } from "../../src/relations/actions.ts";
import { type Describe, egocentric, metric, qualitative } from "./features.ts";
import { type Example, trainSvm } from "./svm.ts";
import { type Step, TASKS } from "./tasks.ts";

type Runs = readonly (readonly Step[])[];
type Learner = (training: Runs, test: Runs, random: Random) => Confusion;

const TRAINING_SHARE = 0.75;
/** A kernel machine's time grows with the square of its rows. */
const SVM_ROWS_PER_ACTION = 500;
const SVM_COST = 10;

function gathered(runs: Runs, options: Partial<ActionOptions>): ActionTrainer {
  const trainer = new ActionTrainer(options);
  for (const steps of runs) {
    for (const { scene, action } of steps) {
      trainer.add(scene, RCG_FIELD, new Map([[scene.attackers[0]!.id, action]]));
    }
    trainer.endSequence();
  }
  return trainer;
}

function ownModel(options: Partial<ActionOptions>): Learner {
  return (training, test) => {
    const model = gathered(training, options).train()!;
    return runTrials([{ model, test: gathered(test, options).clips }]).confusion;
  };
}

/** Each step with the steps of the paper's window before it; a run's first step pads the window. */
function examplesOf(runs: Runs, describe: Describe): Example[] {
  const lags = [...Array(paperOptions("sim2d").window + 1).keys()];
  return runs.flatMap((steps) => {
    const frames = steps.map(({ scene }) => describe(scene));
    return steps.map(({ action }, index) => ({
      // Built on demand: all the windows at once would take hundreds of megabytes.
      get features(): number[] {
        return lags.flatMap((lag) => frames[Math.max(0, index - lag)]!);
      },
      action: ACTIONS.indexOf(action),
    }));
  });
}

function svm(describe: Describe): Learner {
  return (training, test, random) => {
    const byAction = Map.groupBy(random.shuffled(examplesOf(training, describe)), (e) => e.action);
    const drawn = [...byAction.values()].flatMap((all) => all.slice(0, SVM_ROWS_PER_ACTION));
    const predict = trainSvm(drawn.map((example) => ({ ...example })), SVM_COST, random);
    const confusion = emptyConfusion();
    for (const { features, action } of examplesOf(test, describe)) {
      confusion[action]![predict(features)]!++;
    }
    return confusion;
  };
}

const LEARNERS: Readonly<Record<string, Learner>> = {
  "HMM with selection": ownModel({ kind: "hmm" }),
  "HMM without selection": ownModel({ kind: "hmm", features: 0 }),
  "SVM, qualitative": svm(qualitative()),
  "SVM, metric": svm(metric),
  "SVM, metric as seen from A": svm(egocentric),
  "boosted trees (the default)": ownModel({}),
};

const seed = Number(Deno.args[0] ?? 1);
for (const { name, runs, play } of TASKS) {
  const random = new Random(seed);
  const all = Array.from({ length: runs }, () => play(random));
  const cut = Math.round(runs * TRAINING_SHARE);
  const test = all.slice(cut);
  const counts = ACTIONS.map((a) =>
    `${test.flat().filter(({ action }) => action === a).length} ${a}`
  );
  console.log(`\n${name}: ${cut} runs learned, ${test.length} scored (${counts.join(", ")})`);
  for (const [learner, score] of Object.entries(LEARNERS)) {
    const confusion = score(all.slice(0, cut), test, new Random(seed));
    const accuracy = sum(confusion.map((row, action) => row[action]!)) / sum(confusion.flat());
    const figures = `macro-F1 ${macroF1(confusion).toFixed(3)}  accuracy ${accuracy.toFixed(3)}`;
    console.log(`  ${learner.padEnd(30)}${figures}`);
  }
}
