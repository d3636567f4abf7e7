/** Tries the cues on kicks that they have not learned from. */
import type { Episode } from "../../kicks/episode.ts";
import type { ActionModel } from "../../relations/action_model.ts";
import { ActionPredictor } from "../../relations/action_predictor.ts";
import { CueReader, type KnownKicks } from "../cues/reading.ts";
import { MOMENT_WORTH } from "../fitting/training_moments.ts";
import { intentOf } from "../intent.ts";
import { receiverOf } from "../kick_setup.ts";
import { probesOf } from "../probes.ts";
import type { CueTrial, TrialMoment } from "./fit_weights.ts";

// Format: a model file's cache holds these trials
/** Only this many of the latest kicks set the weights, which so follow a team that changes. */
export const MAX_TRIALS = 60;
/** Seconds before the kick. */
export const TRIAL_LEADS: readonly number[] = [2, 1.5, 1, 0.75, 0.5, 0.35, 0.2, 0.05];

// Tuning
/** About this share of all that is known is left out at a time, which saves relearning. */
const LEFT_OUT_SHARE = 0.05;

/** Deals the items into at most `most` groups, like cards. */
export function foldsOf<Item>(items: readonly Item[], most: number): Item[][] {
  const count = Math.min(items.length, most);
  return Array.from({ length: count }, (_, fold) => items.filter((_, at) => at % count === fold));
}

function trialOf(episode: Episode, reader: CueReader, predictor: ActionPredictor | null): CueTrial {
  const receiver = intentOf(episode)?.receiver;
  const moments: TrialMoment[] = [];
  for (const { partial, actions } of probesOf(episode, TRIAL_LEADS, predictor)) {
    const { evidence, setup } = reader.read(partial, actions);
    const truth = setup.targets.findIndex((target) => receiverOf(target) === receiver);
    if (truth >= 0) moments.push({ ...evidence, truth, weight: MOMENT_WORTH });
  }
  return { episode: episode.id, moments };
}

/** One trial for each of the latest kicks whose target is known, in their order. */
export function trialsOf(
  episodes: readonly Episode[],
  knownCount: number,
  actions: ActionModel | null,
  knownWithout: (leftOut: readonly Episode[]) => KnownKicks,
): CueTrial[] {
  const tried = episodes.filter((episode) => intentOf(episode) !== null).slice(-MAX_TRIALS);
  if (tried.length === 0) return [];
  const predictor = actions && new ActionPredictor(actions);
  const trials = new Map<Episode, CueTrial>();
  const foldSize = Math.ceil(LEFT_OUT_SHARE * knownCount);
  for (const fold of foldsOf(tried, Math.ceil(tried.length / foldSize))) {
    const reader = new CueReader(knownWithout(fold));
    for (const episode of fold) trials.set(episode, trialOf(episode, reader, predictor));
  }
  return tried.map((episode) => trials.get(episode)!);
}
