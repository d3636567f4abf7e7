/** The cues whose odds the general prior gives. */
import type { LeaguePrior } from "../fitting/prior.ts";
import type { TargetGeometry } from "../inputs/target_geometry.ts";
import {
  CIRCUMSTANCES,
  CUE_INPUTS,
  type FittedCue,
  PRIOR_INPUTS,
} from "../inputs/target_inputs.ts";

/** Each cue's log-odds for each target. */
export type FittedScores = Readonly<Record<FittedCue, readonly number[]>>;

const FITTED_CUES = Object.keys(CUE_INPUTS) as FittedCue[];
const INPUT_COUNTS = Object.values(CUE_INPUTS).map((inputs) => Object.keys(inputs).length);

export function fittedScores(
  geometries: readonly TargetGeometry[],
  prior: LeaguePrior,
): FittedScores {
  const width = PRIOR_INPUTS.names.length;
  const coefficients = PRIOR_INPUTS.names.map(() => 0);
  CIRCUMSTANCES.rows([geometries[0]!.setup]).forEach((share, circumstance) => {
    const given = prior.target[CIRCUMSTANCES.names[circumstance]!];
    if (!given || share === 0) return;
    const ordered = PRIOR_INPUTS.ordered(given);
    for (let at = 0; at < width; at++) coefficients[at]! += share * ordered[at]!;
  });
  const rows = PRIOR_INPUTS.rows(geometries);
  const scores = {} as Record<FittedCue, number[]>;
  let end = 0;
  FITTED_CUES.forEach((cue, index) => {
    const first = end;
    end += INPUT_COUNTS[index]!;
    scores[cue] = geometries.map((_, target) => {
      let score = 0;
      for (let at = first; at < end; at++) score += coefficients[at]! * rows[target * width + at]!;
      return score;
    });
  });
  return scores;
}
