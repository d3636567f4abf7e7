/** The ball's latest sightings, unfiltered, and the straight run on which they end. */
import { advance, cross, distance, dot, subtract, towards, type Vec } from "../../core/vec.ts";

// Tuning
/** Sightings that are kept at the least: a second's worth from a fast camera. */
const MEMORY = 128;
/** A run is measured over at least this many seconds and sightings, and is at most this long. */
export const RUN_TIME = 0.06;
const RUN_SIGHTINGS = 3;
const LONGEST_RUN = 0.25;
/** Metres beside a run's line, and seconds along it, by which a sighting may be off. */
const PLACE_DOUBT = 0.025;
export const STAMP_DOUBT = 0.02;

export interface TrailPoint {
  readonly time: number;
  readonly position: Vec;
}

/** A ball that runs straight and evenly through `position` at `time`. */
export interface StraightRun extends TrailPoint {
  readonly direction: Vec;
  readonly speed: number;
}

/** `slack` is in metres, beyond vision's own errors. */
export function isOnRun({ time, position }: TrailPoint, run: StraightRun, slack: number): boolean {
  const off = subtract(
    position,
    advance(run.position, run.direction, run.speed * (time - run.time)),
  );
  return Math.abs(cross(run.direction, off)) < PLACE_DOUBT + slack &&
    Math.abs(dot(run.direction, off)) < PLACE_DOUBT + slack + run.speed * STAMP_DOUBT;
}

export class BallTrail {
  readonly #points: TrailPoint[] = [];

  add(point: TrailPoint): void {
    if (this.#points.push(point) > 2 * MEMORY) this.#points.splice(0, MEMORY);
  }

  lastBefore(time: number): TrailPoint | undefined {
    return this.#points.findLast((point) => point.time < time);
  }

  between(from: number, until: number): TrailPoint[] {
    const first = this.#points.findLastIndex(({ time }) => time < from) + 1;
    return this.#points.slice(first).filter(({ time }) => time < until);
  }

  /** The newest sightings, where they are straight and at least this fast. */
  run(slowest: number): StraightRun | null {
    const points = this.#points;
    const last = points.at(-1)!;
    let from = points.length - RUN_SIGHTINGS;
    while (from >= 0 && last.time - points[from]!.time < RUN_TIME) from--;
    if (from < 0) return null;
    const { position, time } = points[from]!;
    const speed = distance(position, last.position) / (last.time - time);
    if (speed < slowest || last.time - time > LONGEST_RUN) return null;
    const run = { time, position, speed, direction: towards(position, last.position) };
    return points.slice(from).every((point) => isOnRun(point, run, 0)) ? run : null;
  }
}
