/** The set distance in plain TypeScript, with no SIMD and no pruning: the kernel's oracle. */
import { assign } from "../../src/core/assignment.ts";
import { sum } from "../../src/core/statistics.ts";
import { distance, limitLength, subtract, type Vec, ZERO } from "../../src/core/vec.ts";
import type { TrajectorySet } from "../../src/plays/distance/active_agents.ts";
import { pack, POINT_FIELDS } from "../../src/plays/distance/kernel.ts";
import {
  MAX_SHIFT,
  OTHER_ROLE_WEIGHT,
  RECEIVER_SHARE,
  SPOT_RANGE,
} from "../../src/plays/distance/set_distance.ts";

export interface PlainPoint extends Vec {
  readonly time: number;
  readonly weight: number;
}

export interface PlainSet {
  readonly spot: Vec;
  readonly receiver: number;
  /** The penalty is in metres. */
  readonly agents: readonly { readonly points: readonly PlainPoint[]; readonly penalty: number }[];
}

export function packSet({ spot, receiver, agents }: PlainSet): TrajectorySet {
  return {
    spot,
    receiver,
    scale: 1,
    trajectories: agents.map(({ points }) =>
      pack(points.length, POINT_FIELDS, (at) => {
        const { x, y, time, weight } = points[at]!;
        return [x, y, time, weight ** 2];
      })
    ),
    penalties: agents.map(({ penalty }) => penalty ** 2),
  };
}

/** Flat typed arrays, so that the benchmark's baseline is as quick as plain code gets. */
function flatten(points: readonly PlainPoint[], side: number, shift: Vec): Float64Array {
  const flat = new Float64Array(4 * points.length);
  points.forEach(({ x, y, time, weight }, at) => {
    flat[4 * at] = x + shift.x;
    flat[4 * at + 1] = y * side + shift.y;
    flat[4 * at + 2] = time;
    flat[4 * at + 3] = weight;
  });
  return flat;
}

function squaredDirected(from: Float64Array, to: Float64Array): number {
  let worst = 0;
  for (let p = 0; p < from.length; p += 4) {
    const x = from[p]!, y = from[p + 1]!, time = from[p + 2]!, weight = from[p + 3]!;
    let nearest = Infinity;
    for (let q = 0; q < to.length; q += 4) {
      const dx = x - to[q]!, dy = y - to[q + 1]!, dt = time - to[q + 2]!;
      const squared = dx * dx + dy * dy + dt * dt;
      if (squared < nearest) nearest = squared;
    }
    worst = Math.max(worst, nearest * weight * weight);
  }
  return worst;
}

function mostSaved(savings: readonly number[][]): number {
  const partners = assign(savings, [...savings[0]?.keys() ?? []], (row, column) => -row[column]!);
  return sum(partners.map((column, row) => column === null ? 0 : savings[row]![column]!));
}

function runCost(a: PlainSet, b: PlainSet, side: number, shift: Vec): number {
  const total = sum([...a.agents, ...b.agents].map(({ penalty }) => penalty ** 2));
  const placed = b.agents.map(({ points }) => flatten(points, side, shift));
  const savings = a.agents.map(({ points, penalty }) => {
    const own = flatten(points, 1, ZERO);
    return placed.map((other, at) => {
      const squared = Math.max(squaredDirected(own, other), squaredDirected(other, own));
      return Math.max(0, penalty ** 2 + b.agents[at]!.penalty ** 2 - squared);
    });
  });
  const saved = mostSaved(savings);
  const unpaired = total === 0 ? 0 : 1 - saved / total;
  if (a.receiver < 0 || b.receiver < 0) return unpaired;
  const penalties = a.agents[a.receiver]!.penalty ** 2 + b.agents[b.receiver]!.penalty ** 2;
  const own = savings[a.receiver]![b.receiver]!;
  const others = savings.toSpliced(a.receiver, 1).map((row) => row.toSpliced(b.receiver, 1));
  const loss = saved - own - mostSaved(others);
  const receivers = Math.min(1, 1 + (OTHER_ROLE_WEIGHT * loss - own) / penalties);
  return RECEIVER_SHARE * receivers + (1 - RECEIVER_SHARE) * unpaired;
}

export function plainSetDistance(a: PlainSet, b: PlainSet): number {
  const costs = [1, -1].flatMap((side) => {
    const spot = { x: b.spot.x, y: b.spot.y * side };
    const spotCost = (distance(a.spot, spot) / SPOT_RANGE) ** 2;
    const moved = limitLength(subtract(a.spot, spot), MAX_SHIFT);
    const shifts = spotCost > 0 ? [ZERO, moved] : [ZERO];
    return shifts.map((shift) => spotCost + runCost(a, b, side, shift));
  });
  return Math.sqrt(Math.max(0, Math.min(1, ...costs)));
}
