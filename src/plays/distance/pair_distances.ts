/** The distance between every two episodes, which is the slow part of learning. */
import type { TrajectorySet } from "./active_agents.ts";
import { SetComparer } from "./set_distance.ts";

export interface PairDistances {
  /** The episodes' ids, in order. */
  readonly ids: readonly string[];
  /** One for each pair; see `pairIndex`. */
  readonly distances: Float32Array;
}

export function pairCount(count: number): number {
  return count * (count - 1) / 2;
}

/** Pairs of different indices are listed as (1, 0), (2, 0), (2, 1), (3, 0) and so on. */
export function pairIndex(a: number, b: number): number {
  return a > b ? pairCount(a) + b : pairCount(b) + a;
}

/** Measures only the pairs that `previous` does not hold. */
export function measurePairs(
  ids: readonly string[],
  setAt: (index: number) => TrajectorySet,
  previous: PairDistances | undefined,
): Float32Array {
  const known = new Map(previous?.ids.map((id, index) => [id, index]));
  const earlier = ids.map((id) => known.get(id) ?? -1);
  const comparer = new SetComparer();
  const distances = new Float32Array(pairCount(ids.length));
  for (let a = 1, pair = 0; a < ids.length; a++) {
    for (let b = 0; b < a; b++, pair++) {
      const p = earlier[a]!, q = earlier[b]!;
      distances[pair] = p >= 0 && q >= 0 && p !== q
        ? previous!.distances[pairIndex(p, q)]!
        : comparer.compare(setAt(a), setAt(b)).distance;
    }
  }
  return distances;
}
