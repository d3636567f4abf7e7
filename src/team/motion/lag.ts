/** Measures how long after a command is due the filtered picture shows the robot obeying it. */
import { distance, subtract, type Vec } from "../../core/vec.ts";
import type { CommandLog } from "./command_log.ts";

// Tuning
const LOWEST_LAG = -0.06;
const LAG_STEP = 0.02;
const LAG_COUNT = 16;
/** Positions this many seconds apart are compared. Velocities would add the filter's own lag. */
const WINDOW = 0.3;
/** A window says something only if the commanded velocity changed by this much, in m/s. */
const LEAST_CHANGE = 0.35;
/** A robot that no lag explains to within this many metres is blocked, or does not obey. */
const WORST_FIT = 0.03;
const MEMORY = 0.99;
const LEAST_WINDOWS = 8;
/** Fewer fitting windows than this share means that the robots are not following us. */
const LEAST_FITTING_SHARE = 0.6;

export class LagEstimator {
  readonly #errors = new Float64Array(LAG_COUNT);
  readonly #windowStarts = new Map<number, { time: number; position: Vec }>();
  #windows = 0;
  #fitting = 0;
  #lag: number | null = null;

  /** Seconds; null until the robots have been seen to follow their commands. */
  get lag(): number | null {
    return this.#lag;
  }

  observe(id: number, time: number, position: Vec, log: CommandLog): void {
    const start = this.#windowStarts.get(id);
    if (start && time >= start.time && time - start.time < WINDOW) return;
    this.#windowStarts.set(id, { time, position });
    if (!start || Math.abs(time - start.time) > 2 * WINDOW) return;
    if (distance(log.at(time).velocity, log.at(start.time).velocity) < LEAST_CHANGE) return;
    const moved = subtract(position, start.position);
    const misses = Array.from(this.#errors, (_, index) => {
      const lag = LOWEST_LAG + index * LAG_STEP;
      return distance(moved, subtract(log.at(time - lag), log.at(start.time - lag)));
    });
    this.#windows = this.#windows * MEMORY + 1;
    this.#fitting *= MEMORY;
    if (Math.min(...misses) <= WORST_FIT) {
      this.#fitting++;
      misses.forEach((miss, index) =>
        this.#errors[index] = this.#errors[index]! * MEMORY + miss ** 2
      );
    }
    const followed = this.#fitting >= Math.max(LEAST_WINDOWS, LEAST_FITTING_SHARE * this.#windows);
    this.#lag = followed ? this.#bestLag() : null;
  }

  /** The bottom of a parabola through the least error and its neighbours. */
  #bestLag(): number | null {
    const errors = this.#errors;
    const best = errors.indexOf(Math.min(...errors));
    if (best === 0 || best === LAG_COUNT - 1) return null;
    const [before, least, after] = [errors[best - 1]!, errors[best]!, errors[best + 1]!];
    return LOWEST_LAG + LAG_STEP * (best + (before - after) / (2 * (before - 2 * least + after)));
  }
}
