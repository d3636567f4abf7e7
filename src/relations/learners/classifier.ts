import type { Case } from "../samples/clips.ts";

/** What a model expects of one case. */
export interface ActionChances {
  /** In the order of `ACTIONS`. */
  readonly probabilities: readonly number[];
  readonly kickSoon: number;
}

/** A stored model made ready for use. */
export interface Classifier {
  classify(cases: readonly Case[]): ActionChances[];
}

/** The index in `ACTIONS` of the likeliest action. */
export function likeliest({ probabilities }: ActionChances): number {
  return probabilities.indexOf(Math.max(...probabilities));
}
