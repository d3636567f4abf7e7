export function sum(values: ArrayLike<number>): number {
  let total = 0;
  // An iterator would allocate for each value, since lists of many kinds come here.
  for (let at = 0; at < values.length; at++) total += values[at]!;
  return total;
}

/** NaN for no values. */
export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The weights as shares that add up to 1. */
export function normalised(weights: readonly number[]): number[] {
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/** The value below which `share` of the values lie, interpolated; NaN for no values. */
export function quantile(values: ArrayLike<number>, share: number): number {
  if (values.length === 0) return NaN;
  const sorted = Float64Array.from(values).sort();
  const rank = share * (sorted.length - 1);
  const below = sorted[Math.floor(rank)]!;
  return below + (sorted[Math.ceil(rank)]! - below) * (rank % 1);
}

export function median(values: ArrayLike<number>): number {
  return quantile(values, 0.5);
}

/** The 95% Wilson interval of a proportion. */
export function confidenceInterval(successes: number, trials: number): [number, number] {
  if (trials === 0) return [0, 1];
  const z = 1.96;
  const centre = successes + z * z / 2;
  const spread = z * Math.sqrt(successes * (trials - successes) / trials + z * z / 4);
  return [(centre - spread) / (trials + z * z), (centre + spread) / (trials + z * z)];
}

/** The probability of at least this many successes, where each trial has the same `chance`. */
export function binomialTail(successes: number, trials: number, chance: number): number {
  if (successes <= 0 || chance >= 1) return 1;
  // In logarithms, since the first terms of many trials are too small for a float.
  let logTerm = trials * Math.log1p(-chance), tail = 0;
  for (let count = 1; count <= trials; count++) {
    logTerm += Math.log((trials - count + 1) / count * chance / (1 - chance));
    if (count >= successes) tail += Math.exp(logTerm);
  }
  return tail;
}

/** The probability that `draws` of `total` items hold at least `hits` of the `marked` ones. */
export function hypergeometricTail(
  hits: number,
  draws: number,
  marked: number,
  total: number,
): number {
  const logFactorials = [0];
  for (let n = 1; n <= total; n++) logFactorials.push(logFactorials[n - 1]! + Math.log(n));
  const logWays = (n: number, k: number): number =>
    logFactorials[n]! - logFactorials[k]! - logFactorials[n - k]!;
  let tail = 0;
  for (let k = Math.max(hits, draws + marked - total); k <= Math.min(draws, marked); k++) {
    tail += Math.exp(
      logWays(marked, k) + logWays(total - marked, draws - k) - logWays(total, draws),
    );
  }
  return tail;
}

/** The item with the lowest cost; the first of equals, and undefined for no items. */
export function minBy<T>(items: Iterable<T>, cost: (item: T) => number): T | undefined {
  let best: T | undefined;
  let lowest = Infinity;
  for (const item of items) {
    const value = cost(item);
    if (best === undefined || value < lowest) {
      best = item;
      lowest = value;
    }
  }
  return best;
}

/** Sorts a short list in place, equals in their order. `sort` allocates about 1 kB at each call. */
export function sortFew<T>(items: T[], precedes: (a: T, b: T) => boolean): T[] {
  for (let next = 1; next < items.length; next++) {
    const item = items[next]!;
    let at = next;
    for (; at > 0 && precedes(item, items[at - 1]!); at--) items[at] = items[at - 1]!;
    items[at] = item;
  }
  return items;
}

/** Shares that add up to 1, from their logarithms less any constant. */
export function softmax(scores: readonly number[]): number[] {
  const highest = Math.max(...scores);
  return normalised(scores.map((score) => Math.exp(score - highest)));
}

export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
