/** Where on the floor a robot has room to drive and to kick. */
import { inRectangle, type Rectangle } from "../../core/rectangle.ts";
import { minBy } from "../../core/statistics.ts";
import { clamp, distance, distanceToSegment, type Vec, vec } from "../../core/vec.ts";

/** Something from which a robot's centre keeps `radius` metres. */
export interface Hindrance extends Vec {
  readonly radius: number;
}

export interface Straight {
  readonly from: Vec;
  readonly to: Vec;
}

// Tuning
/** Metres from the area's edge to a robot's centre: when it walks, and at the ends of a dash. */
export const EDGE_MARGIN = { walk: 0.15, dash: 0.35 };
/** Metres that a dash keeps from everything, beyond what a walk does. */
const DASH_BERTH = 0.15;
/** Metres of lane beyond which no robot gains, and what a metre's walk to it costs of them. */
const LANE = { longest: 7, walkCost: 0.3 };
/** Points along each side of the area at which lanes may end. */
const GRID = 7;
/** Metres. Ways round a hindrance pass this far outside it, at one of this many points. */
const DETOUR = { berth: 0.12, points: 12 };
const SLACK = 0.01;

export function nearestInside(area: Rectangle, { x, y }: Vec, margin: number): Vec {
  return vec(
    clamp(x, area.left + margin, area.right - margin),
    clamp(y, area.bottom + margin, area.top - margin),
  );
}

/** Metres from a point inside the area to its edge. */
export function runToEdge(area: Rectangle, from: Vec, { x, y }: Vec): number {
  return Math.min(
    Math.abs(((x > 0 ? area.right : area.left) - from.x) / x),
    Math.abs(((y > 0 ? area.top : area.bottom) - from.y) / y),
  );
}

/** A robot that is too near something already may move away from it. */
export function isWayClear(from: Vec, to: Vec, hindrances: readonly Hindrance[]): boolean {
  return hindrances.every((it) =>
    distanceToSegment(it, from, to) > Math.min(it.radius, distance(it, from)) - SLACK
  );
}

/** The point to make for on the shortest way with at most two bends; null where there is none. */
export function nextOnWay(
  area: Rectangle,
  from: Vec,
  to: Vec,
  hindrances: readonly Hindrance[],
): Vec | null {
  if (isWayClear(from, to, hindrances)) return to;
  const bends = hindrances.flatMap(({ x, y, radius }) =>
    Array.from({ length: DETOUR.points }, (_, at) => {
      const angle = 2 * Math.PI * at / DETOUR.points, reach = radius + DETOUR.berth;
      return vec(x + reach * Math.cos(angle), y + reach * Math.sin(angle));
    })
  ).filter((bend) =>
    inRectangle(area, bend, -EDGE_MARGIN.walk) &&
    hindrances.every((it) => distance(it, bend) > it.radius)
  );
  const lasts = bends.filter((bend) => isWayClear(bend, to, hindrances));
  const ways = bends
    .filter((bend) => distance(from, bend) > DETOUR.berth && isWayClear(from, bend, hindrances))
    .flatMap((first) =>
      lasts.filter((last) => isWayClear(first, last, hindrances)).map((last) => ({ first, last }))
    );
  const lengthOf = ({ first, last }: typeof ways[number]): number =>
    distance(from, first) + distance(first, last) + distance(last, to);
  return minBy(ways, lengthOf)?.first ?? null;
}

/** A long, free straight that starts near the robot; null where nothing is free. */
export function findLane(
  area: Rectangle,
  robot: Vec,
  things: readonly Hindrance[],
): Straight | null {
  const along = (low: number, high: number): number[] =>
    Array.from(
      { length: GRID },
      (_, at) => low + EDGE_MARGIN.dash + (high - low - 2 * EDGE_MARGIN.dash) * at / (GRID - 1),
    );
  const ends = along(area.left, area.right)
    .flatMap((x) => along(area.bottom, area.top).map((y) => vec(x, y)));
  const free = ends.flatMap((from) => ends.map((to) => ({ from, to }))).filter(({ from, to }) =>
    things.every((it) => distanceToSegment(it, from, to) > it.radius + DASH_BERTH)
  );
  const costOf = ({ from, to }: Straight): number =>
    LANE.walkCost * distance(robot, from) - Math.min(distance(from, to), LANE.longest);
  return minBy(free, costOf) ?? null;
}
