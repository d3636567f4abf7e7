/** Levenberg-Marquardt for a handful of bounded terms, with the standard error of each. */
import { mean, sum } from "../../core/statistics.ts";
import { clamp } from "../../core/vec.ts";

export interface Unknown {
  readonly start: number;
  readonly low: number;
  readonly high: number;
}

export interface Solution {
  readonly values: readonly number[];
  /** Huge for a term that the data says nothing about. */
  readonly errors: readonly number[];
  /** The root mean square of the misses. */
  readonly miss: number;
}

// Tuning
const MOST_STEPS = 40;
const DAMPING = { first: 1e-2, factor: 5, most: 1e4 };
/** A step that gains less than this share ends the search. */
const LEAST_GAIN = 1e-4;
/** Slopes are taken over this share of a term's range. */
const NUDGE = 2e-4;
const RIDGE = 1e-12;

function inner(a: readonly number[], b: readonly number[]): number {
  return sum(a.map((value, at) => value * b[at]!));
}

/** Gauss-Jordan. Normal equations need no pivoting. */
function inverted(normal: readonly number[][], damping: number): number[][] {
  const rows = normal.map((row, own) => [
    ...row.map((value, at) => at === own ? value * (1 + damping) + RIDGE : value),
    ...row.map((_, at) => Number(at === own)),
  ]);
  for (const column of rows.keys()) {
    const pivot = rows[column]!.map((value) => value / rows[column]![column]!);
    rows.forEach((row, at) => {
      rows[at] = at === column ? pivot : row.map((value, to) => value - row[column]! * pivot[to]!);
    });
  }
  return rows.map((row) => row.slice(normal.length));
}

export function leastSquares(
  unknowns: readonly Unknown[],
  missesAt: (values: readonly number[]) => number[],
): Solution {
  const bounded = (value: number, at: number): number =>
    clamp(value, unknowns[at]!.low, unknowns[at]!.high);
  let values = unknowns.map(({ start }, at) => bounded(start, at));
  let misses = missesAt(values);
  let normal: number[][] = [];
  let damping = DAMPING.first;
  for (let step = 0, gain = 1; step < MOST_STEPS && gain > LEAST_GAIN; step++) {
    const slopes = unknowns.map(({ low, high }, at) => {
      const nudge = NUDGE * (high - low);
      const nudged = missesAt(values.with(at, values[at]! + nudge));
      return nudged.map((miss, row) => (miss - misses[row]!) / nudge);
    });
    normal = slopes.map((a) => slopes.map((b) => inner(a, b)));
    const downhill = slopes.map((slope) => -inner(slope, misses));
    // A term that presses against its bound stays out of the step.
    const free = values.map((value, at) => Number(bounded(value + downhill[at]!, at) !== value));
    const cost = inner(misses, misses);
    // Without a floor, a term that hardly matters would leap across its range and spoil each step.
    const floors = unknowns.map(({ low, high }) => cost / (high - low) ** 2);
    const reduced = normal.map((row, a) =>
      row.map((cell, b) => Math.max(cell * free[a]! * free[b]!, a === b ? floors[a]! : -Infinity))
    );
    for (gain = 0; gain <= 0 && damping < DAMPING.most; damping *= DAMPING.factor) {
      const tried = inverted(reduced, damping)
        .map((row, at) => bounded(values[at]! + free[at]! * inner(row, downhill), at));
      const left = missesAt(tried);
      gain = 1 - inner(left, left) / cost || 0;
      if (gain > 0) [values, misses, damping] = [tried, left, damping / DAMPING.factor ** 2];
    }
  }
  const miss = Math.sqrt(mean(misses.map((each) => each * each)));
  const errors = inverted(normal, 0).map((row, at) => miss * Math.sqrt(Math.abs(row[at]!)));
  return { values, errors, miss };
}

/** Beyond `usual`, a miss counts as its root, so that a false detection cannot pull a fit far. */
export function softened(miss: number, usual: number): number {
  const size = Math.abs(miss);
  return size < usual ? miss : Math.sign(miss) * Math.sqrt(usual * (2 * size - usual));
}
