/** Pairs each free kick with a model that has not seen it. */
import { foldsOf } from "../forecast/weights/trials.ts";
import type { Episode } from "../kicks/episode.ts";
import { learnModel, type Model, type ModelSource } from "../model/model.ts";
import type { ActionModel } from "../relations/action_model.ts";
import type { ActionTrainer } from "../relations/action_trainer.ts";

export interface HeldOutKick {
  readonly episode: Episode;
  /** Null where no other kick was left to learn from. */
  readonly model: Model | null;
}

// Tuning
/** Up to this many kicks are left out one at a time; more are left out in `FOLDS` groups. */
const MOST_LEFT_OUT_SINGLY = 30;
const FOLDS = 10;
/** An action model takes seconds to train, so each serves several folds and has seen none. */
const ACTION_FOLDS = 2;

/** In the order of the episodes. Playbook and weights alike are learned without the kick. */
export function crossValidationKicks(
  source: ModelSource,
  actionsWithout: (leftOut: readonly Episode[]) => ActionModel | null,
): HeldOutKick[] {
  const { episodes } = source;
  const folds = foldsOf(episodes, episodes.length > MOST_LEFT_OUT_SINGLY ? FOLDS : Infinity);
  const models = new Map<Episode, Model>();
  for (const group of foldsOf(folds, ACTION_FOLDS)) {
    const actions = actionsWithout(group.flat());
    for (const fold of group) {
      const rest = episodes.filter((episode) => !fold.includes(episode));
      if (rest.length === 0) continue;
      const model = learnModel({ ...source, episodes: rest, actions });
      for (const episode of fold) models.set(episode, model);
    }
  }
  return episodes.map((episode) => ({ episode, model: models.get(episode) ?? null }));
}

/** An action model from all the play that the trainer holds, but for these kicks. */
export function trainWithout(
  trainer: ActionTrainer,
  leftOut: readonly Episode[],
): ActionModel | null {
  return trainer.train({ exclude: leftOut.map(({ tracks, end }) => [tracks.times[0]!, end]) });
}
