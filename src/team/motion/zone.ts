/** Places where a robot's centre must not be. */
import { minBy } from "../../core/statistics.ts";
import {
  advance,
  distance,
  fromAngle,
  lerp,
  norm,
  towards,
  type Vec,
  vec,
} from "../../core/vec.ts";

// Tuning
/** Kept from a zone by a robot's path, and by its target. Each leaves room for the one before. */
export const PATH_MARGIN = 0.03;
export const TARGET_MARGIN = 0.06;

/** Every point within `radius` of a rectangle, which may be as thin as a segment or a point. */
export class Zone {
  private constructor(
    readonly centre: Vec,
    readonly axis: Vec,
    readonly halfLength: number,
    readonly halfWidth: number,
    readonly radius: number,
  ) {}

  static box(centre: Vec, halfLength: number, halfWidth: number, radius: number): Zone {
    return new Zone(centre, vec(1, 0), halfLength, halfWidth, radius);
  }

  static segment(from: Vec, to: Vec, radius: number): Zone {
    return new Zone(lerp(from, to, 0.5), towards(from, to), distance(from, to) / 2, 0, radius);
  }

  static circle(centre: Vec, radius: number): Zone {
    return Zone.box(centre, 0, 0, radius);
  }

  /** The distance to the zone's edge; negative inside. */
  clearance(x: number, y: number): number {
    const dx = x - this.centre.x;
    const dy = y - this.centre.y;
    const along = Math.abs(dx * this.axis.x + dy * this.axis.y) - this.halfLength;
    const across = Math.abs(dy * this.axis.x - dx * this.axis.y) - this.halfWidth;
    return (along > 0 && across > 0 ? norm(along, across) : Math.max(along, across)) - this.radius;
  }

  /** The direction in which clearance grows fastest. */
  outwards({ x, y }: Vec): Vec {
    const step = 1e-4;
    const here = this.clearance(x, y);
    const slope = vec(this.clearance(x + step, y) - here, this.clearance(x, y + step) - here);
    return towards(vec(0, 0), slope);
  }
}

export function clearanceOf(zones: readonly Zone[], x: number, y: number): number {
  let least = Infinity;
  for (const zone of zones) least = Math.min(least, zone.clearance(x, y));
  return least;
}

// Tuning
const RING_DIRECTIONS = Array.from({ length: 24 }, (_, index) => fromAngle(index * Math.PI / 12));
const RING_RADII = [0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 1, 1.3, 1.7, 2.2, 3, 4.5, 7];
const ROUNDING = 1e-3;

/** The free point nearest `wanted`; of several as near, the one that is nearest `from`. */
export function nearestFree(zones: readonly Zone[], wanted: Vec, from: Vec): Vec {
  const isFree = ({ x, y }: Vec): boolean => clearanceOf(zones, x, y) >= TARGET_MARGIN - ROUNDING;
  let point = wanted;
  for (const zone of zones) {
    const lacking = TARGET_MARGIN - zone.clearance(point.x, point.y);
    if (lacking > 0) point = advance(point, zone.outwards(point), lacking);
  }
  if (point === wanted || isFree(point)) return point;
  // Zones overlap here, so leaving one leads into another.
  for (const radius of RING_RADII) {
    const ring = RING_DIRECTIONS.map((direction) => advance(wanted, direction, radius));
    const nearest = minBy(ring.filter(isFree), (free) => distance(free, from));
    if (nearest) return nearest;
  }
  return from;
}
