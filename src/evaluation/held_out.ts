/** Splits kicks and clips of play, so that each is scored by a model that has not seen it. */
import { foldsOf } from "../forecast/weights/trials.ts";
import type { Episode, RecordedKick } from "../kicks/episode.ts";
import { learnModel, type Model, type ModelSource } from "../model/model.ts";
import type { ActionModel } from "../relations/action_model.ts";
import type { ActionTrainer } from "../relations/action_trainer.ts";
import { type Clip, type TimeSpan, withoutSpans } from "../relations/samples/clips.ts";

export interface HeldOutKick<Kick extends RecordedKick = Episode> {
  readonly episode: Kick;
  /** Null where no other kick was left to learn from. */
  readonly model: Model | null;
}

export interface HeldOutKicks {
  readonly freeKicks: readonly HeldOutKick[];
  readonly openPlay: readonly HeldOutKick<RecordedKick>[];
}

// Tuning
/** The more kicks there are, the longer a model takes to learn, and the less it misses some. */
const FOLDS_BY_KICKS = [
  { upTo: 30, folds: 30 },
  { upTo: 80, folds: 10 },
  { upTo: Infinity, folds: 4 },
];
/** An action model takes seconds to train, so each serves several folds and has seen none. */
const ACTION_FOLDS = 2;
const CLIP_FOLDS = 4;
/** Half of this many SSL clips hold as many cases as training takes, so two folds lose nothing. */
const AMPLE_CLIPS = 280;

/** At most `count` runs of about equal length. */
function blocksOf<Item>(items: readonly Item[], count: number): Item[][] {
  return [...Map.groupBy(items, (_, index) => Math.floor(index * count / items.length)).values()];
}

function spanOf({ tracks, end }: RecordedKick): TimeSpan {
  return [tracks.times[0]!, end];
}

/**
 * In the order of the source. Kicks are left out in blocks of time, together with those whose
 * tracks reach into the block, since a kick's lead-in shows where the one before it went.
 */
export function crossValidationKicks(
  source: ModelSource,
  actionsWithout: (leftOut: readonly RecordedKick[]) => ActionModel | null,
): HeldOutKicks {
  const { episodes, otherKicks = [] } = source;
  const openPlay = otherKicks.filter(({ restart }) => restart === null);
  const spans = new Map([...episodes, ...otherKicks].map((kick) => [kick, spanOf(kick)]));
  const scored = [...episodes, ...openPlay].sort((a, b) => a.kick - b.kick);
  const folds = blocksOf(scored, FOLDS_BY_KICKS.find(({ upTo }) => scored.length <= upTo)!.folds);
  const models = new Map<RecordedKick, Model>();
  for (const group of foldsOf(folds, ACTION_FOLDS)) {
    const actions = actionsWithout(group.flat());
    for (const fold of group) {
      const from = Math.min(...fold.map((kick) => spans.get(kick)![0]));
      const to = Math.max(...fold.map(({ end }) => end));
      const isApart = (kick: RecordedKick): boolean => kick.end < from || spans.get(kick)![0] > to;
      const rest = { episodes: episodes.filter(isApart), otherKicks: otherKicks.filter(isApart) };
      if (rest.episodes.length + rest.otherKicks.length === 0) continue;
      const model = learnModel({ ...source, ...rest, actions });
      for (const kick of fold) models.set(kick, model);
    }
  }
  const heldOut = <Kick extends RecordedKick>(episode: Kick): HeldOutKick<Kick> => (
    { episode, model: models.get(episode) ?? null }
  );
  return { freeKicks: episodes.map(heldOut), openPlay: openPlay.map(heldOut) };
}

/** An action model from all the play that the trainer holds, but for these kicks. */
export function trainWithout(
  trainer: ActionTrainer,
  leftOut: readonly RecordedKick[],
): ActionModel | null {
  return trainer.train({ exclude: leftOut.map(spanOf) });
}

export interface Fold {
  readonly training: readonly Clip[];
  readonly test: readonly Clip[];
}

/** Each clip is tested once: by game where there are several, and else by block of time. */
export function clipFolds(clips: readonly Clip[]): { split: "games" | "time"; folds: Fold[] } {
  const count = clips.length >= AMPLE_CLIPS && clips[0]!.field.league === "ssl" ? 2 : CLIP_FOLDS;
  const games = [...Map.groupBy(clips, ({ log }) => log).values()];
  if (games.length > 1) {
    const groups = Map.groupBy(games, (_, game) => game % count);
    const tests = [...groups.values()].map((group) => group.flat());
    const folds = tests.map((test) => ({ test, training: tests.filter((t) => t !== test).flat() }));
    return { split: "games", folds };
  }
  const timeOf = ({ moments }: Clip): number => moments.at(-1)!.time;
  const inOrder = clips.toSorted((a, b) => timeOf(a) - timeOf(b));
  const folds = blocksOf(inOrder, count).map((test) => (
    { test, training: withoutSpans(clips, [[test[0]!.moments[0]!.time, timeOf(test.at(-1)!)]]) }
  ));
  return { split: "time", folds };
}
