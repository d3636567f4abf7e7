import type { Case } from "../samples/clips.ts";

/** What a model expects of one case. */
export interface Belief {
  /** In the order of `ACTIONS`. */
  readonly probabilities: readonly number[];
  readonly kickSoon: number;
}

/** A stored model made ready for use. */
export interface Classifier {
  classify(cases: readonly Case[]): Belief[];
}

/** The index in `ACTIONS` of the likeliest action. */
export function likeliest({ probabilities }: Belief): number {
  return probabilities.indexOf(Math.max(...probabilities));
}
