/** Pools the cues into one probability for each target. */
import { type Cue, CUES } from "../cues/cues.ts";
import { KICKER_STAGES, type KickerStage } from "../kick_setup.ts";

/** The power to which each cue's odds are raised, at each stage of a free kick. */
export type Weights = Readonly<Record<KickerStage, Readonly<Record<Cue, number>>>>;

/** The weights for an opponent of whom nothing is known. */
export const PRIOR_WEIGHTS: Weights = {
  setup: {
    play: 1,
    spot: 0.5,
    heading: 0,
    approach: 0,
    turning: 0,
    run: 0.7,
    lane: 0.5,
    range: 1,
    relations: 0.2,
  },
  poised: {
    play: 1,
    spot: 0.4,
    heading: 0.5,
    approach: 0.4,
    turning: 0.5,
    run: 0.4,
    lane: 0.3,
    range: 0.7,
    relations: 0.2,
  },
  strike: {
    play: 0.5,
    spot: 0.2,
    heading: 1.1,
    approach: 0.2,
    turning: 0.6,
    run: 0.2,
    lane: 0.2,
    range: 0.5,
    relations: 0.1,
  },
};

/** What the cues said at one moment. */
export interface Evidence {
  readonly stages: Readonly<Record<KickerStage, number>>;
  /** Log-probabilities, cue after cue in the order of `CUES`, with one for each target. */
  readonly scores: Float32Array;
}

export function targetCount({ scores }: Evidence): number {
  return scores.length / CUES.length;
}

/** Each cue's weight at this moment, in the order of `CUES`. */
export function weightsAt(weights: Weights, stages: Evidence["stages"]): number[] {
  return CUES.map((cue) =>
    KICKER_STAGES.reduce((sum, at) => sum + stages[at] * weights[at][cue], 0)
  );
}

/** The weighted product of the cues' probabilities, scaled to add up to 1. */
export function pool(evidence: Evidence, weights: readonly number[]): Float64Array {
  const count = targetCount(evidence);
  const pooled = new Float64Array(count);
  let total = 0;
  for (let target = 0; target < count; target++) {
    let score = 0;
    for (let cue = 0; cue < weights.length; cue++) {
      score += weights[cue]! * evidence.scores[cue * count + target]!;
    }
    total += pooled[target] = Math.exp(score);
  }
  return pooled.map((value) => value / total);
}
