/** Scores action models on play that they were not trained on. */
import { Random } from "../../core/random.ts";
import { sum } from "../../core/statistics.ts";
import type { League } from "../../game/field.ts";
import { type ActionModel, classifierOf } from "../../relations/action_model.ts";
import {
  type ActionOptions,
  paperOptions,
  resolveActionOptions,
} from "../../relations/action_options.ts";
import type { ActionTrainer } from "../../relations/action_trainer.ts";
import { learnActions } from "../../relations/learn_actions.ts";
import { likeliest } from "../../relations/learners/classifier.ts";
import { type DescribedRelation, describeRelations } from "../../relations/relation_words.ts";
import { casesOf, type Clip, slotOf, thinClips } from "../../relations/samples/clips.ts";
import {
  KICKS_SOON,
  LAST_ACTION,
  NEXT_ACTION,
  UNLABELLED,
} from "../../relations/samples/moment.ts";
import { clipFolds, type Fold } from "../held_out.ts";
import {
  commonestMacroF1,
  type Confusion,
  emptyConfusion,
  type KickSoonScore,
  KickSoonTally,
  macroF1,
} from "./action_tally.ts";

export interface ActionEvaluation {
  readonly macroF1: number;
  /** The same measure by name. The paper's HMM is always cross-validated on the scored play. */
  readonly baselines: Readonly<Record<string, number>>;
  /** One for each player at each moment. */
  readonly cases: number;
  /** What was left out: logs that the given model has not seen, whole games, or blocks of time. */
  readonly split: "model" | "games" | "time";
  readonly confusion: Confusion;
  readonly kickSoon: KickSoonScore | null;
  /** The given model's, or else the first fold's. */
  readonly relations: readonly DescribedRelation[];
}

/** A model, and play that it has not seen. */
export interface ActionTrial {
  readonly model: ActionModel;
  readonly test: readonly Clip[];
}

// Tuning
const RELATIONS_PER_TOPIC = 4;
/** The HMMs are slow to ask, so in each fold they are scored on a weighted sample of the clips. */
const HMM_CLIPS: Readonly<Record<League, number>> = { ssl: 40, sim2d: Infinity };
const SEED = 1;

function crossValidate(folds: readonly Fold[], options: ActionOptions): ActionTrial[] {
  return folds.flatMap(({ training, test }) => {
    const model = learnActions(training, options);
    return model === null ? [] : [{ model, test }];
  });
}

export function runTrials(
  trials: readonly ActionTrial[],
): { confusion: Confusion; repeating: Confusion; kickSoon: KickSoonScore | null } {
  const confusion = emptyConfusion(), repeating = emptyConfusion();
  const kicks = new KickSoonTally();
  for (const { model, test } of trials) {
    const classifier = classifierOf(model);
    for (const clip of test) {
      const cases = [...casesOf([clip])];
      classifier.classify(cases).forEach((chances, index) => {
        const item = cases[index]!;
        const action = slotOf(item, NEXT_ACTION), kicked = slotOf(item, KICKS_SOON);
        confusion[action]![likeliest(chances)]! += item.weight;
        repeating[action]![slotOf(item, LAST_ACTION)]! += item.weight;
        if (kicked !== UNLABELLED) kicks.add(chances.kickSoon, kicked, item.weight);
      });
    }
  }
  return { confusion, repeating, kickSoon: kicks.score() };
}

/**
 * Scores `model` on those of the trainer's logs that it was not learned from. With no model, or no
 * such log, it cross-validates instead. Null where there is too little play to leave any out.
 */
export function evaluateActions(
  trainer: ActionTrainer,
  model: ActionModel | null = null,
): ActionEvaluation | null {
  const league = trainer.clips[0]?.field.league;
  if (league === undefined) return null;
  const unseen = model?.league === league
    ? trainer.clips.filter(({ log }) => !model.logs.includes(log))
    : [];
  const scoresModel = model !== null && unseen.length > 0;
  const { split, folds } = clipFolds(scoresModel ? unseen : trainer.clips);
  const options = resolveActionOptions(trainer.options, league, model?.options);
  const trials = scoresModel ? [{ model, test: unseen }] : crossValidate(folds, options);
  const { confusion, repeating, kickSoon } = runTrials(trials);
  const cases = Math.round(sum(confusion.flat()));
  if (cases === 0) return null;

  const baselines: Record<string, number> = {
    "commonest action": commonestMacroF1(confusion),
    "repeat the last action": macroF1(repeating),
  };
  const paper = paperOptions(league);
  const hmms = { "HMM with selection": paper, "HMM without selection": { ...paper, features: 0 } };
  const sampled = folds.map(({ training, test }) => (
    { training, test: thinClips(test, HMM_CLIPS[league], new Random(SEED)) }
  ));
  for (const [name, hmm] of Object.entries(hmms)) {
    const hmmTrials = crossValidate(sampled, hmm);
    if (hmmTrials.length > 0) baselines[name] = macroF1(runTrials(hmmTrials).confusion);
  }
  return {
    macroF1: macroF1(confusion),
    baselines,
    cases,
    split: scoresModel ? "model" : split,
    confusion: confusion.map((row) => row.map(Math.round)),
    kickSoon,
    relations: [...Map.groupBy(describeRelations(trials[0]!.model), ({ about }) => about).values()]
      .flatMap((relations) => relations.slice(0, RELATIONS_PER_TOPIC)),
  };
}
