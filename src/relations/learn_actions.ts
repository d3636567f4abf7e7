/** From clips to a model: sample the cases, select relations, and fit. */
import { Random } from "../core/random.ts";
import type { League } from "../game/field.ts";
import type { ActionModel } from "./action_model.ts";
import type { ActionOptions } from "./action_options.ts";
import { type HmmInput, learnHmm } from "./learners/action_hmm.ts";
import { learnTrees } from "./learners/action_trees.ts";
import { casesOf, type Clip, type LabelledCase, slotOf } from "./samples/clips.ts";
import { vocabulary } from "./selection/inputs.ts";
import {
  candidateInputs,
  type SelectedRelation,
  selectRelations,
} from "./selection/select_relations.ts";
import * as M from "./samples/moment.ts";

// Tuning
const SEED = 1;
/** With selection off, it still ranks this many relations for the reader. */
const DESCRIBED_RELATIONS = 12;

// Limits
/** Bounds the time and memory of training. SSL moments lie close together, so fewer will do. */
const MAX_CASES: Readonly<Record<League, number>> = { ssl: 50_000, sim2d: 300_000 };

/** Null where no player's action is known. The model's `sample` is left empty. */
export function learnActions(clips: readonly Clip[], options: ActionOptions): ActionModel | null {
  const league = clips[0]?.field.league;
  if (league === undefined) return null;
  const random = new Random(SEED);
  const { cases, total } = sampleCases(clips, MAX_CASES[league], random);
  if (cases.length === 0) return null;
  const selected = selectRelations(cases, league, options, options.features || DESCRIBED_RELATIONS);
  const inputs = options.features > 0 ? inputsOf(selected) : allInputs(league, options);
  const relations = inputs.map(({ relation, lag }) => ({ relation, lag }));
  const classifier = options.kind === "hmm"
    ? learnHmm(cases, inputs, league, options)
    : learnTrees(cases, relations, league, options, random);
  const logs = [...new Set(clips.map(({ log }) => log))];
  return { league, options, cases: Math.round(total), logs, selected, classifier, sample: [] };
}

function inputsOf(selected: readonly SelectedRelation[]): HmmInput[] {
  const byInput = Map.groupBy(selected, ({ relation, lag }) => `${lag} ${relation}`);
  return [...byInput.values()].map((bits) => {
    const { relation, lag } = bits[0]!;
    return { relation, lag, values: [...new Set(bits.map(({ value }) => value))] };
  });
}

function allInputs(league: League, options: ActionOptions): HmmInput[] {
  const names = vocabulary(league, options.sectors);
  return candidateInputs(league, options)
    .map((input) => ({ ...input, values: names.get(input.relation)! }));
}

/** Whether a case bears on kicks: the player is about to kick, or is its team's nearest to the ball. */
function isOnTheBall(item: LabelledCase): boolean {
  const { values } = item.clip.moments[item.index]!;
  return slotOf(item, M.KICKS_SOON) === 1 ||
    item.at === M.nearestPlayer(values, M.BALL, M.HEADER_LENGTH, M.attackersEnd(values));
}

/**
 * About `limit` cases, of which those on the ball may take up half. Weights make up for the
 * uneven draw, and average 1, since a case that stands for many is still one piece of evidence.
 */
function sampleCases(
  clips: readonly Clip[],
  limit: number,
  random: Random,
): { cases: LabelledCase[]; total: number } {
  let near = 0, far = 0, total = 0;
  for (const item of casesOf(clips)) {
    if (isOnTheBall(item)) near++;
    else far++;
    total += item.weight;
  }
  const nearChance = Math.min(1, Math.max(limit / 2, limit - far) / near);
  const farChance = Math.min(1, (limit - near * nearChance) / far);
  const scale = (near + far) * nearChance / total;
  const cases: LabelledCase[] = [];
  for (const item of casesOf(clips)) {
    const chance = isOnTheBall(item) ? nearChance : farChance;
    if (random.chance(chance)) cases.push({ ...item, weight: item.weight * scale / chance });
  }
  return { cases, total };
}
