/** The set distance in plain TypeScript, with no SIMD and no pruning: the kernel's oracle. */
import { assign } from "../../src/core/assignment.ts";
import { sum } from "../../src/core/statistics.ts";
import { distance, limitLength, subtract, type Vec, ZERO } from "../../src/core/vec.ts";
import type { TrajectorySet } from "../../src/plays/active_agents.ts";
import { pack, POINT_FIELDS } from "../../src/plays/kernel.ts";
import { MAX_RECEPTION_COST, MAX_SHIFT, SPOT_RANGE } from "../../src/plays/set_distance.ts";

export interface PlainPoint extends Vec {
  readonly time: number;
  readonly weight: number;
}

export interface PlainSet {
  readonly spot: Vec;
  readonly reception: Vec | null;
  /** The penalty is in metres. */
  readonly agents: readonly { readonly points: readonly PlainPoint[]; readonly penalty: number }[];
}

export function packSet({ spot, reception, agents }: PlainSet): TrajectorySet {
  return {
    spot,
    reception,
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

function squaredDirected(from: readonly PlainPoint[], to: readonly PlainPoint[]): number {
  let worst = 0;
  for (const p of from) {
    let nearest = Infinity;
    for (const q of to) {
      const dx = p.x - q.x, dy = p.y - q.y, dt = p.time - q.time;
      const squared = dx * dx + dy * dy + dt * dt;
      if (squared < nearest) nearest = squared;
    }
    worst = Math.max(worst, nearest * p.weight * p.weight);
  }
  return worst;
}

function unmatchedShare(a: PlainSet, b: PlainSet, side: number, shift: Vec): number {
  const total = sum([...a.agents, ...b.agents].map(({ penalty }) => penalty ** 2));
  const placed = b.agents.map(({ points }) =>
    points.map(({ x, y, time, weight }) => ({
      x: x + shift.x,
      y: y * side + shift.y,
      time,
      weight,
    }))
  );
  const savings = a.agents.map(({ points, penalty }) =>
    placed.map((other, at) => {
      const squared = Math.max(squaredDirected(points, other), squaredDirected(other, points));
      return Math.max(0, penalty ** 2 + b.agents[at]!.penalty ** 2 - squared);
    })
  );
  const partners = assign(savings, [...placed.keys()], (row, column) => -row[column]!);
  const saved = sum(partners.map((column, row) => column === null ? 0 : savings[row]![column]!));
  return total === 0 ? 0 : 1 - saved / total;
}

export function plainSetDistance(a: PlainSet, b: PlainSet): number {
  const costs = [1, -1].flatMap((side) => {
    const flip = ({ x, y }: Vec): Vec => ({ x, y: y * side });
    const cost = (p: Vec, q: Vec): number => (distance(p, flip(q)) / SPOT_RANGE) ** 2;
    const receptions = a.reception && b.reception ? cost(a.reception, b.reception) : 0;
    const ball = cost(a.spot, b.spot) + Math.min(receptions, MAX_RECEPTION_COST);
    const moved = limitLength(subtract(a.spot, flip(b.spot)), MAX_SHIFT);
    const shifts = distance(moved, ZERO) > 0 ? [ZERO, moved] : [ZERO];
    return shifts.map((shift) => ball + unmatchedShare(a, b, side, shift));
  });
  return Math.sqrt(Math.max(0, Math.min(1, ...costs)));
}
