/** Pools the cues into one probability for each target. */
import { normalised } from "../../core/statistics.ts";
import { type Cue, CUE_DEFINITIONS, CUES } from "../cues/cues.ts";
import type { KickerStage } from "../kick_setup.ts";

/** The power to which each cue's odds are raised, at each stage of a kick. */
export type Weights = Readonly<Record<KickerStage, Readonly<Record<Cue, number>>>>;

/** The weights for an opponent of whom nothing is known, as a copy that may be changed. */
export function priorWeights(): Record<KickerStage, Record<Cue, number>> {
  const at = (stage: KickerStage): Record<Cue, number> => {
    const entries = CUES.map((cue) => [cue, CUE_DEFINITIONS[cue].prior[stage]]);
    return Object.fromEntries(entries);
  };
  return { setup: at("setup"), poised: at("poised"), strike: at("strike") };
}

export const PRIOR_WEIGHTS: Weights = priorWeights();

// Limits
/** No cue rules a target out by more than this log-probability. */
export const LOWEST_SCORE = -30;

/** What the cues said at one moment. */
export interface Evidence {
  readonly stages: Readonly<Record<KickerStage, number>>;
  /** Log-probabilities, cue after cue in the order of `CUES`, with one for each target. */
  readonly scores: Float32Array;
}

export function targetCount({ scores }: Evidence): number {
  return scores.length / CUES.length;
}

/** What the cue at this index of `CUES` said of each target. */
export function cueScores(evidence: Evidence, cue: number): Float32Array {
  const count = targetCount(evidence);
  return evidence.scores.subarray(cue * count, (cue + 1) * count);
}

/** Each cue's weight at this moment, in the order of `CUES`. */
export function weightsAt(weights: Weights, stages: Evidence["stages"]): number[] {
  const { setup, poised, strike } = weights;
  return CUES.map((cue) =>
    stages.setup * setup[cue] + stages.poised * poised[cue] + stages.strike * strike[cue]
  );
}

/** The weighted product of the cues' probabilities, scaled to add up to 1. */
export function pool(evidence: Evidence, weights: readonly number[]): number[] {
  const count = targetCount(evidence);
  const pooled: number[] = [];
  for (let target = 0; target < count; target++) {
    let score = 0;
    for (let cue = 0; cue < weights.length; cue++) {
      score += weights[cue]! * evidence.scores[cue * count + target]!;
    }
    pooled.push(Math.exp(score));
  }
  return normalised(pooled);
}
