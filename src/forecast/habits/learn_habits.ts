/** Learns an opponent's habits, and how far they hold on kicks that they have not seen. */
import { softmax, sum } from "../../core/statistics.ts";
import { isFreeKick, type RecordedKick } from "../../kicks/episode.ts";
import {
  type OptionRelation,
  selectOptionRelations,
  type TakenKick,
} from "../../relations/options/option_relations.ts";
import { fittedScores } from "../cues/fitted_cues.ts";
import { evidenceOf, withHabitual } from "../cues/reading.ts";
import { FITTED_PRIOR } from "../fitting/fitted_prior.ts";
import { fitKickStyle, styleMomentOf } from "../fitting/kick_style.ts";
import type { LeaguePrior, Prior } from "../fitting/prior.ts";
import { type TrainingMoment, trainingMomentsOf } from "../fitting/training_moments.ts";
import { HABIT_INPUTS } from "../inputs/target_inputs.ts";
import type { KickSetup } from "../kick_setup.ts";
import { fitWeights, type TrialMoment } from "../weights/fit_weights.ts";
import type { Evidence } from "../weights/weights.ts";
import { HabitRows } from "./habit_rows.ts";
import { type Habits, HABITS_BASIS } from "./habits.ts";
import { type ChoiceTrees, growChoiceTrees, type TreeCase, treeScores } from "./trees.ts";

// Limits
/** Only the latest kicks are read, which bounds the work and follows a team that changes. */
const MOST_READ = { freeKicks: 60, others: 800 };

// Tuning
/** The kicks are cut into this many spells, and each is forecast by trees grown on the others. */
const SPELLS = 3;
const FEWEST_FOR_TREES = 2 * SPELLS;
/** Habits are learned again once there are this many times as many kicks, or that many more. */
const RELEARN = { growth: 1.05, added: 20 };

const NOTHING_LEARNED = { habitual: null, match: null, precedents: [], actions: [] };

interface Example extends TreeCase, TakenKick {
  readonly kick: KickSetup;
  /** What the other cues say. */
  readonly evidence: Evidence;
}

/** Trees, and what they read. */
interface Grown {
  readonly trees: ChoiceTrees;
  readonly relations: readonly OptionRelation[];
  readonly inputs: HabitRows;
}

function exampleOf(
  { setup, geometries, truth, weight }: TrainingMoment,
  prior: LeaguePrior,
): Example {
  const fitted = fittedScores(geometries, prior);
  const rows = Float32Array.from(HABIT_INPUTS.rows(geometries));
  const offsets = geometries.map((_, at) =>
    sum(Object.values(fitted).map((scores) => scores[at]!))
  );
  return {
    kick: setup,
    rows,
    offsets,
    expected: softmax(offsets),
    taken: truth,
    weight,
    evidence: evidenceOf({ setup, geometries, fitted, ...NOTHING_LEARNED }),
  };
}

/** With what these trees say as one of the cues. */
function trialOf(
  { kick, rows, evidence, taken, weight }: Example,
  grown: Grown | null,
): TrialMoment {
  const habitual = grown &&
    treeScores(grown.trees, grown.inputs.of(kick, rows), grown.inputs.width);
  return { ...habitual ? withHabitual(evidence, habitual) : evidence, truth: taken, weight };
}

function growOn(examples: readonly Example[], relations: readonly OptionRelation[]): Grown {
  const inputs = new HabitRows(relations);
  const cases = examples.map((one) => ({ ...one, rows: inputs.of(one.kick, one.rows) }));
  return { trees: growChoiceTrees(cases, inputs.width), relations, inputs };
}

/** Each kind of kick is oldest first. Null with no kicks. The same kicks give the same habits. */
export function learnHabits(
  kicks: readonly RecordedKick[],
  prior: Prior = FITTED_PRIOR,
  select: typeof selectOptionRelations = selectOptionRelations,
): Habits | null {
  if (kicks.length === 0) return null;
  const general = prior[kicks[0]!.field.league];
  const latest = [
    ...kicks.filter(isFreeKick).slice(-MOST_READ.freeKicks),
    ...kicks.filter((kick) => !isFreeKick(kick)).slice(-MOST_READ.others),
  ];
  const byKick: Example[][] = [];
  // Kick by kick, so that the geometry of the targets that were not taken is soon let go.
  const styleMoments = latest.flatMap((kick) => {
    const moments = trainingMomentsOf(kick);
    if (moments.length > 0 && !isFreeKick(kick)) {
      byKick.push(moments.map((moment) => exampleOf(moment, general)));
    }
    return moments.map(styleMomentOf);
  });
  const grow = (examples: Example[][]): Grown | null =>
    byKick.length < FEWEST_FOR_TREES ? null : growOn(examples.flat(), select(examples.flat()));
  const spells = [
    ...Map.groupBy(byKick, (_, at) => Math.floor(at * SPELLS / byKick.length)).values(),
  ];
  const trials = spells.flatMap((spell) => {
    const grown = grow(spells.filter((other) => other !== spell).flat());
    return spell.flat().map((example) => trialOf(example, grown));
  });
  const { trees = null, relations = [] } = grow(byKick) ?? {};
  return {
    basis: HABITS_BASIS,
    kicks: kicks.length,
    style: fitKickStyle(styleMoments, general.style),
    trees,
    relations,
    weights: fitWeights([{ moments: trials }]),
  };
}

/** `kicks` are all of them. One more among many changes little, so the habits may be kept. */
export function updateHabits(habits: Habits | null, kicks: readonly RecordedKick[]): Habits | null {
  const known = habits?.kicks ?? 0;
  const isDue = kicks.length >= Math.min(RELEARN.growth * known, known + RELEARN.added);
  return isDue ? learnHabits(kicks) : habits;
}
