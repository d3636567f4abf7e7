/** The distance between two episodes' sets of trajectories. */
import { AssignmentSolver } from "../../core/assignment.ts";
import { sum } from "../../core/statistics.ts";
import { distance, limitLength, subtract, ZERO } from "../../core/vec.ts";
import { mirrorY } from "../../game/pitch.ts";
import { ROBOT_ID_COUNT } from "../../game/robot.ts";
import type { TrajectorySet } from "./active_agents.ts";
import { lowerToHausdorff, type Overlay } from "./kernel.ts";

// Tuning
/** Metres between two spots at which free kicks have nothing in common. */
export const SPOT_RANGE = 4;
/** Runs may move with the spot, by up to this many metres. */
export const MAX_SHIFT = 1.2;
/** The share of the cost that rests on the two receivers' runs, where both are known. */
export const RECEIVER_SHARE = 0.35;
/**
 * The receivers' runs may be alike and yet belong to two places in the formation. Then the other
 * robots pair worse once these two are paired, and that loss counts this many times.
 */
export const OTHER_ROLE_WEIGHT = 10;

export interface Comparison {
  /** From 0 for the same runs from the same spot, to 1 for nothing in common. */
  readonly distance: number;
  /** -1 where the sets are nearest with one of them mirrored. */
  readonly side: 1 | -1;
}

/**
 * Each trajectory is paired with one of the other set, at the cost of their squared Hausdorff
 * distance, or left over at the cost of its penalty. The squared distance is the least total as a
 * share of all the penalties, plus the squared gap between the spots as a share of `SPOT_RANGE`.
 * Where both receivers are known, their own pair makes up `RECEIVER_SHARE` of the first part;
 * see also `OTHER_ROLE_WEIGHT`.
 * It is taken with and without the mirror flip, and with and without the spots laid together.
 */
export class SetComparer {
  readonly #solver = new AssignmentSolver(ROBOT_ID_COUNT);
  readonly #table = new Float64Array(ROBOT_ID_COUNT ** 2);

  compare(a: TrajectorySet, b: TrajectorySet): Comparison {
    if (a.trajectories.length > b.trajectories.length) return this.compare(b, a);
    const scale = Math.max(a.scale, b.scale);
    const nearSide = a.spot.y * b.spot.y < 0 ? -1 : 1;
    let least = 1;
    let bestSide: 1 | -1 = nearSide;
    for (const side of [nearSide, -nearSide] as (1 | -1)[]) {
      const spot = mirrorY(b.spot, side);
      const spotCost = (distance(a.spot, spot) / (SPOT_RANGE * scale)) ** 2;
      const moved = limitLength(subtract(a.spot, spot), MAX_SHIFT * scale);
      for (const shift of spotCost === 0 ? [ZERO] : [ZERO, moved]) {
        if (spotCost >= least) break;
        const cost = spotCost + this.#runCost(a, b, { side, shift }, least - spotCost);
        if (cost < least) {
          least = cost;
          bestSide = side;
        }
      }
    }
    return { distance: Math.sqrt(least), side: bestSide };
  }

  /** From 0 to 1; Infinity where a lower bound shows that it is `limit` or more. */
  #runCost(a: TrajectorySet, b: TrajectorySet, placement: Overlay, limit: number): number {
    const total = sum(a.penalties) + sum(b.penalties);
    if (total === 0) return 0;
    const rows = a.penalties.length, columns = b.penalties.length;
    const table = this.#table;
    const unpaired = (row: number, column: number): number =>
      a.penalties[row]! + b.penalties[column]!;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        table[row * columns + column] = unpaired(row, column);
      }
    }
    lowerToHausdorff(a.trajectories, b.trajectories, placement, table);
    const share = a.receiver >= 0 && b.receiver >= 0 ? RECEIVER_SHARE : 0;
    const receivers = a.receiver * columns + b.receiver;
    const receiverGap = share && table[receivers]!;
    const costOf = (change: number, loss: number): number => {
      const gap = receiverGap + OTHER_ROLE_WEIGHT * loss;
      const receiverCost = share && share * Math.min(1, gap / unpaired(a.receiver, b.receiver));
      return receiverCost + (1 - share) * Math.max(0, 1 + change / total);
    };
    // From here an entry is what pairing costs over leaving both unpaired: zero or less.
    let bestCase = 0;
    for (let row = 0; row < rows; row++) {
      let best = 0;
      for (let column = 0; column < columns; column++) {
        best = Math.min(best, table[row * columns + column]! -= unpaired(row, column));
      }
      bestCase += best;
    }
    if (costOf(bestCase, 0) >= limit) return Infinity;
    const change = this.#solver.solve(table, rows, columns);
    const settled = share === 0 || table[receivers] === 0 ||
      this.#solver.columnOf[a.receiver] === b.receiver;
    if (settled) return costOf(change, 0);
    // A reward above any saving makes the solver pair the receivers.
    table[receivers]! -= total;
    return costOf(change, this.#solver.solve(table, rows, columns) + total - change);
  }
}

/** The distance between every two episodes, which is the slow part of learning. */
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
