/** The measures by which action models are scored. */
import { mean, sum } from "../../core/statistics.ts";
import { ACTIONS } from "../../relations/actions.ts";
import type { CalibrationBand } from "../forecasts/receiver_scores.ts";

/** Cases by true action, then by predicted action, both in the order of `ACTIONS`. */
export type Confusion = number[][];

export function emptyConfusion(): Confusion {
  return ACTIONS.map(() => ACTIONS.map(() => 0));
}

/** NaN for an action that was neither taken nor predicted. */
export function f1(confusion: Confusion, action: number): number {
  const taken = sum(confusion[action]!);
  const predicted = sum(confusion.map((row) => row[action]!));
  return 2 * confusion[action]![action]! / (taken + predicted);
}

/** The mean F1 of turn, dash and kick. No-op cases count only as false positives of those. */
export function macroF1(confusion: Confusion): number {
  const scores = ACTIONS.flatMap((name, action) => name === "noop" ? [] : [f1(confusion, action)])
    .filter((score) => !Number.isNaN(score));
  return scores.length > 0 ? mean(scores) : 0;
}

/** The score of always naming the commonest of turn, dash and kick. */
export function commonestMacroF1(confusion: Confusion): number {
  const taken = confusion.map(sum);
  const commonest = taken.indexOf(Math.max(...taken.with(ACTIONS.indexOf("noop"), 0)));
  return macroF1(taken.map((count) => taken.map((_, guess) => guess === commonest ? count : 0)));
}

export interface KickSoonScore {
  /** Mean squared errors: the model's, and that of giving every case the overall share. */
  readonly brier: number;
  readonly constantBrier: number;
  readonly calibration: readonly CalibrationBand[];
}

// Tuning
const BAND_STARTS = [0, 0.01, 0.1, 0.3, 0.5, 0.7];

export class KickSoonTally {
  readonly #bands = BAND_STARTS.map((from) => ({ from, cases: 0, expected: 0, kicks: 0 }));
  #squaredError = 0;

  add(probability: number, kicked: number, weight: number): void {
    const band = this.#bands.findLast(({ from }) => from <= probability)!;
    band.cases += weight;
    band.expected += weight * probability;
    band.kicks += weight * kicked;
    this.#squaredError += weight * (probability - kicked) ** 2;
  }

  /** Null with no cases. */
  score(): KickSoonScore | null {
    const bands = this.#bands.filter(({ cases }) => cases > 0);
    if (bands.length === 0) return null;
    const total = sum(bands.map(({ cases }) => cases));
    const share = sum(bands.map(({ kicks }) => kicks)) / total;
    return {
      brier: this.#squaredError / total,
      constantBrier: share * (1 - share),
      calibration: bands.map(({ from, cases, expected, kicks }) => (
        { from, cases: Math.round(cases), predicted: expected / cases, observed: kicks / cases }
      )),
    };
  }
}
