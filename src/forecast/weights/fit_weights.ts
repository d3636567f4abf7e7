/** Learns how far to trust each cue against one opponent. */
import { clamp } from "../../core/vec.ts";
import { CUES } from "../cues/cues.ts";
import { KICKER_STAGES } from "../kick_setup.ts";
import {
  type Evidence,
  pool,
  PRIOR_WEIGHTS,
  priorWeights,
  targetCount,
  type Weights,
  weightsAt,
} from "./weights.ts";

/** What the cues said at one moment of a kick that they had not learned from. */
export interface TrialMoment extends Evidence {
  /** The index of the target that the kick then went to. */
  readonly truth: number;
  /** In kicks. */
  readonly weight: number;
}

export interface CueTrial {
  /** The episode's id. */
  readonly episode: string;
  readonly moments: readonly TrialMoment[];
}

// Tuning
/** How far opponents are expected to differ from the prior weights: one standard deviation. */
const PRIOR_DEVIATION = 0.6;
export const MAX_WEIGHT = 4;
const MAX_STEP = 0.5;
const MAX_SWEEPS = 25;
const SETTLED_STEP = 0.005;

/** A moment with its pooled probabilities under the weights so far. */
interface Fit {
  readonly moment: TrialMoment;
  readonly probabilities: number[];
}

/** The slope and curvature of the log-likelihood along one cue's weight. */
function derivatives({ moment, probabilities }: Fit, cue: number): [number, number] {
  const first = cue * probabilities.length;
  let expected = 0;
  let expectedSquare = 0;
  for (let target = 0; target < probabilities.length; target++) {
    const score = moment.scores[first + target]!;
    expected += probabilities[target]! * score;
    expectedSquare += probabilities[target]! * score * score;
  }
  return [moment.scores[first + moment.truth]! - expected, expectedSquare - expected * expected];
}

function reweigh({ moment, probabilities }: Fit, cue: number, change: number): void {
  const count = targetCount(moment);
  let total = 0;
  for (let target = 0; target < count; target++) {
    total += probabilities[target]! *= Math.exp(change * moment.scores[cue * count + target]!);
  }
  for (let target = 0; target < count; target++) probabilities[target]! /= total;
}

/**
 * The most probable weights, given the trials and a normal prior, by Newton steps along one weight
 * at a time. Maximising the likelihood also calibrates the pooled probabilities. A cue that
 * misleads sinks to zero and no further.
 */
export function fitWeights(trials: readonly Pick<CueTrial, "moments">[]): Weights {
  const weights = priorWeights();
  const fits = trials.flatMap(({ moments }) => moments).map((moment): Fit => ({
    moment,
    probabilities: pool(moment, weightsAt(weights, moment.stages)),
  }));
  const precision = 1 / PRIOR_DEVIATION ** 2;
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    let largestStep = 0;
    for (const stage of KICKER_STAGES) {
      const inStage = fits.filter(({ moment }) => moment.stages[stage] > 0);
      CUES.forEach((name, cue) => {
        const weight = weights[stage][name];
        let slope = precision * (PRIOR_WEIGHTS[stage][name] - weight);
        let curvature = precision;
        for (const fit of inStage) {
          const share = fit.moment.stages[stage];
          const [first, second] = derivatives(fit, cue);
          slope += fit.moment.weight * share * first;
          curvature += fit.moment.weight * share * share * second;
        }
        const stepped = weight + clamp(slope / curvature, -MAX_STEP, MAX_STEP);
        const step = clamp(stepped, 0, MAX_WEIGHT) - weight;
        if (step === 0) return;
        weights[stage][name] += step;
        for (const fit of inStage) reweigh(fit, cue, step * fit.moment.stages[stage]);
        largestStep = Math.max(largestStep, Math.abs(step));
      });
    }
    if (largestStep < SETTLED_STEP) break;
  }
  return weights;
}
