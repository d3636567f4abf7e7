/** The stored action model. It is plain data, and names every relation that it uses. */
import { z } from "zod";
import { listOf } from "../core/schemas.ts";
import type { League } from "../game/field.ts";
import {
  type ActionOptions,
  actionOptionsSchema,
  MAX_FEATURES,
  MAX_SECTORS,
  MAX_WINDOW,
} from "./action_options.ts";
import { ACTIONS } from "./actions.ts";
import { type ActionHmm, HmmClassifier } from "./learners/action_hmm.ts";
import { type ActionTrees, TreeClassifier } from "./learners/action_trees.ts";
import type { Classifier } from "./learners/classifier.ts";
import { type StoredClip, storedClipSchema } from "./samples/stored_clips.ts";
import { OWN_ACTION, vocabulary } from "./selection/inputs.ts";
import { ANSWERS, type SelectedRelation, TOPICS } from "./selection/select_relations.ts";

export interface ActionModel {
  readonly league: League;
  readonly options: ActionOptions;
  /** How many cases it stands on: one for each player at each moment. */
  readonly cases: number;
  /** The logs that it was learned from; see `Clip.log`. */
  readonly logs: readonly number[];
  /** The most informative first. */
  readonly selected: readonly SelectedRelation[];
  readonly classifier: ActionTrees | ActionHmm;
  /** What later training takes over. Prediction does not need it, so it may be emptied. */
  readonly sample: readonly StoredClip[];
}

export function classifierOf({ classifier, league, options }: ActionModel): Classifier {
  return classifier.kind === "trees"
    ? new TreeClassifier(classifier, league, options)
    : new HmmClassifier(classifier, league, options);
}

// Limits: these lie above what training gives, and bound the time that a prediction can take.
const MAX_INPUTS = 4096;
const MAX_TREES = 500;
const MAX_LEAVES = 256;
const MAX_SYMBOLS = 500_000;
const MAX_STORED_CLIPS = 1000;
const MAX_LOGS = 100_000;
const MAX_LOG_ODDS = 100;
const MAX_COUNT = 1e18;
const MAX_NAME_LENGTH = 100;

const name = z.string().max(MAX_NAME_LENGTH);
const count = z.number().min(0).max(MAX_COUNT);
const logOdds = z.number().min(-MAX_LOG_ODDS).max(MAX_LOG_ODDS);
const input = z.object({ relation: name, lag: z.int().min(0).max(MAX_WINDOW) });

const treeSchema = z.object({
  inputs: listOf(z.int().min(0), MAX_LEAVES),
  masks: listOf(z.int().min(0), MAX_LEAVES),
  leaves: listOf(logOdds, MAX_LEAVES),
}).refine(
  ({ inputs, masks, leaves }) =>
    masks.length === inputs.length && leaves.length === inputs.length + 1,
  "a tree's lists differ in length",
);
const forest = z.object({ bias: logOdds, trees: listOf(treeSchema, MAX_TREES) });

const treesSchema = z.object({
  kind: z.literal("trees"),
  inputs: listOf(input, MAX_INPUTS),
  forests: z.object({ kick: forest, noop: forest, turn: forest, kickSoon: forest }),
}).refine(
  ({ inputs, forests }) =>
    inputs.length > 0 &&
    Object.values(forests).every(({ trees }) =>
      trees.every((tree) => tree.inputs.every((index) => index < inputs.length))
    ),
  "a tree asks for an input that is not there",
);

const hmmSchema = z.object({
  kind: z.literal("hmm"),
  inputs: listOf(
    input.extend({ lag: z.literal(0), values: listOf(name, MAX_SECTORS) }),
    MAX_INPUTS,
  ),
  transitions: listOf(listOf(count, ACTIONS.length), ACTIONS.length),
  symbols: listOf(z.int32(), MAX_SYMBOLS),
  emissions: listOf(count, MAX_SYMBOLS * ACTIONS.length),
}).refine(
  ({ transitions, symbols, emissions }) =>
    transitions.flat().length === ACTIONS.length ** 2 &&
    emissions.length === symbols.length * ACTIONS.length,
  "the HMM's tables do not fit together",
);

function namesAreKnown({ league, options, selected, classifier }: ActionModel): boolean {
  const known = vocabulary(league, options.sectors);
  return classifier.inputs.every(({ relation }) => known.has(relation)) &&
    selected.every(({ relation, value }) =>
      relation !== OWN_ACTION && known.get(relation)?.includes(value)
    );
}

function partsAgree({ league, options, classifier, sample }: ActionModel): boolean {
  return classifier.kind === options.kind && sample.every(({ field }) => field.league === league);
}

/** The checks of the whole may only meet a model whose parts are sound. */
function when({ issues }: { issues: readonly unknown[] }): boolean {
  return issues.length === 0;
}

export const actionModelSchema: z.ZodType<ActionModel> = z.object({
  league: z.enum(["ssl", "sim2d"]),
  options: actionOptionsSchema,
  cases: count,
  logs: listOf(z.int32(), MAX_LOGS),
  selected: listOf(
    input.extend({
      value: name,
      about: z.enum(TOPICS),
      favours: z.enum(ANSWERS),
      information: count,
    }),
    MAX_FEATURES,
  ),
  classifier: z.discriminatedUnion("kind", [treesSchema, hmmSchema]),
  sample: listOf(storedClipSchema, MAX_STORED_CLIPS),
}).refine(namesAreKnown, { error: "it uses a relation that this release does not know", when })
  .refine(partsAgree, { error: "its parts are of different kinds or leagues", when });
