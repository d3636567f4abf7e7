/**
 * What a model file keeps only to open quickly. A release that finds it in another shape, or made
 * by other arithmetic, learns it again from the episodes.
 */
import { z } from "zod";
import { listOf } from "../../core/schemas.ts";
import { sum } from "../../core/statistics.ts";
import { CUES } from "../../forecast/cues/cues.ts";
import { habitsSchema } from "../../forecast/habits/habits.ts";
import { asIntended } from "../../forecast/intent.ts";
import { MAX_TRIALS, TRIAL_LEADS } from "../../forecast/weights/trials.ts";
import { LOWEST_SCORE } from "../../forecast/weights/weights.ts";
import type { Episode } from "../../kicks/episode.ts";
import { replayEpisode } from "../../kicks/tracks.ts";
import { pairCount } from "../../plays/distance/set_distance.ts";
import { learnPlaybook } from "../../plays/playbook.ts";
import { type ActionModel, actionModelSchema } from "../../relations/action_model.ts";
import { ActionTrainer } from "../../relations/action_trainer.ts";
import { completeModel, learnModel, type Model } from "../model.ts";

// Format
/** Raise it when a cue, the playbook or the distance between episodes changes its answers. */
export const CACHE_REVISION = 4;
/** Within this, Float32 scores give probabilities that add up to 1, and packing moves a distance. */
const ROUNDING = 1e-3;

// Limits
const MOST_TARGETS = 64;

/**
 * Each cue's probabilities add up to 1, so all of them add up to the number of cues. The length
 * alone would not show a cue that was added since: 9 cues of 10 targets are 10 cues of 9.
 */
function holdsEveryCue(scores: Float32Array): boolean {
  return scores.length % CUES.length === 0 &&
    Math.abs(sum(Array.from(scores, Math.exp)) - CUES.length) < ROUNDING;
}

const share = z.number().min(0).max(1);
const momentSchema = z.object({
  stages: z.object({ setup: share, poised: share, strike: share }),
  scores: z.instanceof(Float32Array),
  truth: z.int().min(0),
  weight: share,
}).refine(({ scores, truth }) =>
  scores.length <= CUES.length * MOST_TARGETS && truth < scores.length / CUES.length &&
  scores.every((score) => score >= LOWEST_SCORE && score <= 0) && holdsEveryCue(scores)
);

const cacheSchema = z.object({
  revision: z.literal(CACHE_REVISION),
  distances: z.instanceof(Float32Array).refine((all) => all.every((one) => one >= 0 && one <= 1)),
  trials: listOf(
    z.object({ episode: z.string(), moments: listOf(momentSchema, TRIAL_LEADS.length) }),
    MAX_TRIALS,
  ),
  habits: habitsSchema.nullable(),
});

export function cacheOf({ playbook: { distances }, trials, habits }: Model): unknown {
  return { revision: CACHE_REVISION, distances, trials, habits };
}

/** Measures the nearest pair again. Far pairs would prove nothing, as any release gives them 1. */
function stillHold(episodes: readonly Episode[], distances: Float32Array): boolean {
  if (distances.length !== pairCount(episodes.length)) return false;
  if (distances.length === 0) return true;
  const least = distances.reduce((a, b) => Math.min(a, b));
  const pair = distances.indexOf(least);
  const later = episodes.findIndex((_, index) => pairCount(index + 1) > pair);
  const nearest = [episodes[pair - pairCount(later)]!, episodes[later]!];
  return Math.abs(learnPlaybook(nearest.map(asIntended)).distances[0]! - least) < ROUNDING;
}

/** An action model from the free kicks alone, for when the logs are no longer at hand. */
function actionsFromEpisodes(episodes: readonly Episode[]): ActionModel | null {
  const trainer = new ActionTrainer();
  for (const episode of episodes) {
    for (const { now } of replayEpisode(episode)) trainer.add(now, episode.field, null);
    trainer.endSequence();
  }
  return trainer.train();
}

export interface StoredModel
  extends Pick<Model, "team" | "field" | "options" | "episodes" | "otherKicks"> {
  readonly actions: unknown;
  readonly cache: unknown;
}

export function restoreModel(stored: StoredModel): Model {
  const { team, field, options, episodes, otherKicks } = stored;
  // `validate` gives up at the first fault, where `parse` would list a million of them.
  const actions = actionModelSchema.nullable().validate(stored.actions)
    ? stored.actions as ActionModel | null
    : actionsFromEpisodes(episodes);
  const source = { team, field, options, episodes, otherKicks, actions };
  if (!cacheSchema.validate(stored.cache)) return learnModel(source);
  const cache = cacheSchema.parse(stored.cache);
  if (!stillHold(episodes, cache.distances)) return learnModel(source);
  const distances = { ids: episodes.map(({ id }) => id), distances: cache.distances };
  return completeModel({ ...source, distances, habits: cache.habits }, cache.trials, []);
}
