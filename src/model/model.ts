/** All that is known of one opponent on one field. Plain data, which can be sent to a thread. */
import { Refusal } from "../core/refusal.ts";
import type { Habits } from "../forecast/habits/habits.ts";
import { learnHabits, updateHabits } from "../forecast/habits/learn_habits.ts";
import { asIntended } from "../forecast/intent.ts";
import { type CueTrial, fitWeights } from "../forecast/weights/fit_weights.ts";
import { MAX_TRIALS, trialsOf } from "../forecast/weights/trials.ts";
import type { Weights } from "../forecast/weights/weights.ts";
import { type Field, sameFieldSize } from "../game/field.ts";
import { type Episode, isFreeKick, type RecordedKick } from "../kicks/episode.ts";
import { distinctKicks, isSameKick } from "../kicks/same_kick.ts";
import type { PairDistances } from "../plays/distance/set_distance.ts";
import { learnPlaybook, type Playbook, type PlaybookOptions } from "../plays/playbook.ts";
import type { ActionModel } from "../relations/action_model.ts";

// Limits
/** A side makes 100 to 200 kicks in a game. */
export const MAX_OTHER_KICKS = 20_000;

export interface Model {
  /** The opponent's name, as the referee spells it. */
  readonly team: string;
  readonly field: Field;
  readonly options: PlaybookOptions;
  /** The free kicks, in the order in which they were learned. */
  readonly episodes: readonly Episode[];
  /** Likewise the kicks in open play, kick-offs and penalties. */
  readonly otherKicks: readonly RecordedKick[];
  readonly playbook: Playbook;
  /** Null where there was too little play to learn from. */
  readonly actions: ActionModel | null;
  /** What each cue said of the latest kicks while they were left out. */
  readonly trials: readonly CueTrial[];
  readonly weights: Weights;
  /** Null with no kicks. */
  readonly habits: Habits | null;
}

export interface ModelSource {
  readonly team: string;
  readonly field: Field;
  readonly episodes: readonly Episode[];
  readonly otherKicks?: readonly RecordedKick[] | undefined;
  readonly actions?: ActionModel | null | undefined;
  readonly options?: PlaybookOptions | undefined;
  /** Distances measured before, for any of these episodes. They only save time. */
  readonly distances?: PairDistances | undefined;
}

export type SortedKicks = Pick<Model, "episodes" | "otherKicks">;

export function kicksOf({ episodes, otherKicks }: SortedKicks): RecordedKick[] {
  return [...episodes, ...otherKicks];
}

export function sortedKicks(kicks: readonly RecordedKick[]): SortedKicks {
  const otherKicks = kicks.filter((kick) => !isFreeKick(kick));
  if (otherKicks.length > MAX_OTHER_KICKS) {
    throw new Refusal(
      `A model holds at most ${MAX_OTHER_KICKS} kicks beside its free kicks, ` +
        `not ${otherKicks.length}; learn from fewer logs.`,
    );
  }
  return { episodes: kicks.filter(isFreeKick), otherKicks };
}

/** Whether one of `kicks` is this kick, from whichever recorder. */
export function isAmong(kick: RecordedKick, kicks: readonly RecordedKick[]): boolean {
  return kicks.some((other) => isSameKick(other, kick));
}

/** Those of `wanted` that are not among `held`. */
export function kicksLacking(
  held: readonly RecordedKick[],
  wanted: readonly RecordedKick[],
): RecordedKick[] {
  const ids = new Set(held.map(({ id }) => id));
  return wanted.filter((kick) => !ids.has(kick.id) && !isAmong(kick, held));
}

/**
 * Learns the playbook, tries the cues on the `untried` episodes, and weighs them. The relations
 * take part in those trials only by way of an action model that has not seen the episodes.
 */
export function completeModel(
  source: ModelSource & Pick<Model, "habits">,
  earlierTrials: readonly CueTrial[],
  untried: readonly Episode[],
  olderActions: ActionModel | null = null,
): Model {
  const { team, field, episodes, otherKicks = [], actions = null, options = {}, habits } = source;
  const intended = episodes.map(asIntended);
  const playbook = learnPlaybook(intended, options, source.distances);
  const newTrials = trialsOf(untried, episodes.length, olderActions, (leftOut) => {
    const rest = intended.filter(({ id }) => !leftOut.some((episode) => episode.id === id));
    return { episodes: rest, playbook: learnPlaybook(rest, options, playbook), habits: null };
  });
  const trials = [...earlierTrials, ...newTrials].slice(-MAX_TRIALS);
  const weights = fitWeights(trials);
  return { team, field, options, episodes, otherKicks, playbook, actions, trials, weights, habits };
}

/** A kick that is given twice is learned once. */
export function learnModel(source: ModelSource): Model {
  const kicks = sortedKicks(distinctKicks([...source.episodes, ...source.otherKicks ?? []]));
  return completeModel(
    { ...source, ...kicks, habits: learnHabits(kicksOf(kicks)) },
    [],
    kicks.episodes,
  );
}

/**
 * Adds kicks of any kind, quickly enough to run during play, because earlier trials stand. Those
 * that the model holds already, or from a field of another size, are ignored; with none left it is
 * returned as is.
 */
export function addEpisodes(model: Model, kicks: readonly RecordedKick[]): Model {
  const known = kicksOf(model);
  const added = distinctKicks(kicks)
    .filter((kick) => sameFieldSize(kick.field, model.field) && !isAmong(kick, known));
  if (added.length === 0) return model;
  const sorted = sortedKicks([...known, ...added]);
  const grown = { ...model, ...sorted, habits: updateHabits(model.habits, kicksOf(sorted)) };
  const untried = added.filter(isFreeKick);
  if (untried.length === 0) return grown;
  return completeModel(
    { ...grown, distances: model.playbook },
    model.trials,
    untried,
    model.actions,
  );
}
