/** Splits free kicks and clips of play, so that each is scored by a model that has not seen it. */
import { foldsOf } from "../forecast/weights/trials.ts";
import type { Episode } from "../kicks/episode.ts";
import { learnModel, type Model, type ModelSource } from "../model/model.ts";
import type { ActionModel } from "../relations/action_model.ts";
import type { ActionTrainer } from "../relations/action_trainer.ts";
import { type Clip, withoutSpans } from "../relations/samples/clips.ts";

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
const MAX_CLIP_FOLDS = 4;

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

export interface Fold {
  readonly training: readonly Clip[];
  readonly test: readonly Clip[];
}

/** Each clip is tested once: by game where there are several, and else by block of time. */
export function clipFolds(clips: readonly Clip[]): { split: "games" | "time"; folds: Fold[] } {
  const games = [...Map.groupBy(clips, ({ log }) => log).values()];
  if (games.length > 1) {
    const groups = Map.groupBy(games, (_, game) => game % MAX_CLIP_FOLDS);
    const tests = [...groups.values()].map((group) => group.flat());
    const folds = tests.map((test) => ({ test, training: tests.filter((t) => t !== test).flat() }));
    return { split: "games", folds };
  }
  const timeOf = ({ moments }: Clip): number => moments.at(-1)!.time;
  const inOrder = clips.toSorted((a, b) => timeOf(a) - timeOf(b));
  const blocks = Map.groupBy(
    inOrder,
    (_, index) => Math.floor(index * MAX_CLIP_FOLDS / clips.length),
  );
  const folds = [...blocks.values()].map((test) => (
    { test, training: withoutSpans(clips, [[test[0]!.moments[0]!.time, timeOf(test.at(-1)!)]]) }
  ));
  return { split: "time", folds };
}
