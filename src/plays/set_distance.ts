/** The distance between two episodes' sets of trajectories. */
import { AssignmentSolver } from "../core/assignment.ts";
import { ROBOT_ID_COUNT } from "../core/robot.ts";
import { sum } from "../core/statistics.ts";
import { distance, limitLength, subtract, type Vec, ZERO } from "../core/vec.ts";
import type { TrajectorySet } from "./active_agents.ts";
import { lowerToHausdorff, type Placement } from "./kernel.ts";

/** Metres between two spots at which free kicks have nothing in common. */
export const SPOT_RANGE = 4;
/** The most that different reception points add to the squared distance: passes can go astray. */
export const MAX_RECEPTION_COST = 0.2;
/** Runs may move with the spot, by up to this many metres. */
export const MAX_SHIFT = 1.2;

export function onSide(point: Vec, side: number): Vec {
  return { x: point.x, y: point.y * side };
}

/** What the two ends of the pass add to the squared distance, which is never less than this. */
function ballCost(a: TrajectorySet, b: TrajectorySet, side: number, scale: number): number {
  const cost = (p: Vec, q: Vec): number => (distance(p, onSide(q, side)) / SPOT_RANGE / scale) ** 2;
  const receptions = a.reception && b.reception ? cost(a.reception, b.reception) : 0;
  return cost(a.spot, b.spot) + Math.min(receptions, MAX_RECEPTION_COST);
}

export interface Comparison {
  /** From 0 for the same runs from the same spot, to 1 for nothing in common. */
  readonly distance: number;
  /** -1 where the sets are nearest with one of them mirrored. */
  readonly side: 1 | -1;
}

/**
 * Each trajectory is paired with one of the other set, at the cost of their squared Hausdorff
 * distance, or left over at the cost of its penalty. The squared distance is the least total as a
 * share of all the penalties, plus `ballCost`. The least over the mirror flip and the shift counts.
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
      const floor = ballCost(a, b, side, scale);
      const moved = limitLength(subtract(a.spot, onSide(b.spot, side)), MAX_SHIFT * scale);
      for (const shift of moved.x === 0 && moved.y === 0 ? [ZERO] : [ZERO, moved]) {
        if (floor >= least) break;
        const cost = floor + this.#unmatchedShare(a, b, { side, shift }, least - floor);
        if (cost < least) {
          least = cost;
          bestSide = side;
        }
      }
    }
    return { distance: Math.sqrt(least), side: bestSide };
  }

  /** Infinity where a lower bound shows that the share is `limit` or more. */
  #unmatchedShare(a: TrajectorySet, b: TrajectorySet, placement: Placement, limit: number): number {
    const total = sum(a.penalties) + sum(b.penalties);
    if (total === 0) return 0;
    const rows = a.penalties.length, columns = b.penalties.length;
    const table = this.#table;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        table[row * columns + column] = a.penalties[row]! + b.penalties[column]!;
      }
    }
    lowerToHausdorff(a.trajectories, b.trajectories, placement, table);
    // From here an entry is what pairing costs over leaving both unmatched: zero or less.
    let bound = total;
    for (let row = 0; row < rows; row++) {
      let best = 0;
      for (let column = 0; column < columns; column++) {
        table[row * columns + column]! -= a.penalties[row]! + b.penalties[column]!;
        best = Math.min(best, table[row * columns + column]!);
      }
      bound += best;
    }
    if (bound >= limit * total) return Infinity;
    return Math.max(0, 1 + this.#solver.solve(table, rows, columns) / total);
  }
}
