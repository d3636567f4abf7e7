/** All that is known of one opponent on one field. Plain data, which can be sent to a thread. */
import { asIntended } from "../forecast/intent.ts";
import { type CueTrial, fitWeights } from "../forecast/weights/fit_weights.ts";
import { MAX_TRIALS, trialsOf } from "../forecast/weights/trials.ts";
import type { Weights } from "../forecast/weights/weights.ts";
import { type Field, sameFieldSize } from "../game/field.ts";
import type { Episode } from "../kicks/episode.ts";
import type { PairDistances } from "../plays/distance/set_distance.ts";
import { learnPlaybook, type Playbook, type PlaybookOptions } from "../plays/playbook.ts";
import type { ActionModel } from "../relations/action_model.ts";

export interface Model {
  /** The opponent's name, as the referee spells it. */
  readonly team: string;
  readonly field: Field;
  readonly options: PlaybookOptions;
  /** In the order in which they were learned. */
  readonly episodes: readonly Episode[];
  readonly playbook: Playbook;
  /** Null where there was too little play to learn from. */
  readonly actions: ActionModel | null;
  /** What each cue said of the latest kicks while they were left out. */
  readonly trials: readonly CueTrial[];
  readonly weights: Weights;
}

export interface ModelSource {
  readonly team: string;
  readonly field: Field;
  readonly episodes: readonly Episode[];
  readonly actions?: ActionModel | null | undefined;
  readonly options?: PlaybookOptions | undefined;
  /** Distances measured before, for any of these episodes. They only save time. */
  readonly distances?: PairDistances | undefined;
}

function distinct(episodes: readonly Episode[]): Episode[] {
  const seen = new Set<string>();
  return episodes.filter(({ id }) => !seen.has(id) && seen.add(id));
}

/** Learns the playbook, tries the cues on the `untried` episodes, and weighs them. */
export function completeModel(
  source: ModelSource,
  earlierTrials: readonly CueTrial[],
  untried: readonly Episode[],
): Model {
  const { team, field, episodes, actions = null, options = {} } = source;
  const intended = episodes.map(asIntended);
  const playbook = learnPlaybook(intended, options, source.distances);
  const newTrials = trialsOf(untried, episodes.length, actions, (leftOut) => {
    const rest = intended.filter(({ id }) => !leftOut.some((episode) => episode.id === id));
    return { episodes: rest, playbook: learnPlaybook(rest, options, playbook) };
  });
  const trials = [...earlierTrials, ...newTrials].slice(-MAX_TRIALS);
  return { team, field, options, episodes, playbook, actions, trials, weights: fitWeights(trials) };
}

/** An episode that is given twice is learned once. */
export function learnModel(source: ModelSource): Model {
  const episodes = distinct(source.episodes);
  return completeModel({ ...source, episodes }, [], episodes);
}

/**
 * Quick enough to run between two free kicks, because earlier trials stand. Episodes that the model
 * holds already, or from a field of another size, are ignored; with none left it is returned as is.
 */
export function addEpisodes(model: Model, episodes: readonly Episode[]): Model {
  const fitting = episodes.filter(({ field }) => sameFieldSize(field, model.field));
  const all = distinct([...model.episodes, ...fitting]);
  const added = all.slice(model.episodes.length);
  if (added.length === 0) return model;
  return completeModel({ ...model, episodes: all, distances: model.playbook }, model.trials, added);
}
