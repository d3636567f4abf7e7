/** Measures how long after a command is due the filtered picture shows the robots obeying it. */
import { norm } from "../../core/vec.ts";
import type { Travel } from "./command_log.ts";
import type { Stretch } from "./odometer.ts";

/** In seconds. A robot that speeds up more slowly than it is asked to seems later than it turns. */
export interface RobotLag {
  readonly drive: number;
  readonly turn: number;
}

// Tuning
/** The lags that are tried, in seconds. A robot that obeys later still counts as not obeying. */
export const LAGS = { lowest: -0.06, highest: 0.9, step: 0.02 };
const LAG_COUNT = Math.round((LAGS.highest - LAGS.lowest) / LAGS.step) + 1;
/** A stretch says something only if the robot's velocity changed this much, in m/s or rad/s. */
const LEAST_CHANGE = { drive: 0.3, turn: 1 };
/** A stretch that no lag explains to within these metres or radians, and this share, was disturbed. */
const WORST_FIT = { drive: 0.03, turn: 0.1, share: 0.15 };
/** No miss counts as more than this many times that, so a new lag soon outweighs the old one. */
const WORST_MISS = 1.5;
/** A robot that falls short of every speed would fit only by chance, so this `gain` is tried too. */
const SHORT = { gain: 0.62, cost: 0.5 };
/** What is kept of the evidence at each stretch: the team's, that robot's, and each other robot's. */
const MEMORY = { team: 0.93, own: 0.85, others: 0.985 };
const LEAST_STRETCHES = 3.5;
/** Fewer fitting stretches than this share means that the robots are not following us. */
const LEAST_FITTING_SHARE = 0.6;
/** How much the team's evidence counts beside a robot's own. */
const TEAM_WEIGHT = 0.15;
/** A robot has a lag of its own if that cuts its error by this much; the team's is steadier. */
const DIFFERENT = 2;

// Format
const TRIED_LAGS = Array.from({ length: LAG_COUNT }, (_, at) => LAGS.lowest + at * LAGS.step);
const STANDSTILL: Travel = { x: 0, y: 0, heading: 0 };

/** For each lag that is tried, how badly it explains what was seen. */
type Errors = readonly number[];

/** The bottom of a parabola through the least error and its neighbours; null at either end. */
function bestLag(errors: Errors): number | null {
  const best = errors.indexOf(Math.min(...errors));
  if (best === 0 || best === LAG_COUNT - 1) return null;
  const [before, least, after] = [errors[best - 1]!, errors[best]!, errors[best + 1]!];
  return LAGS.lowest + LAGS.step * (best + (before - after) / (2 * (before - 2 * least + after)));
}

export class LagEstimator {
  /** The team's, in seconds; null until the robots have been seen to follow their commands. */
  lag: number | null = null;
  /** Whether they still do. */
  followed = false;
  #errors: Errors = TRIED_LAGS.map(() => 0);
  /** One robot may be slower than the rest, or under a camera that is late. */
  readonly #robots = new Map<number, { errors: Errors; weight: number; lag: number | null }>();
  #stretches = 0;
  #fitting = 0;

  constructor(readonly motion: "drive" | "turn") {}

  lagOf(id: number): number | null {
    return this.#robots.get(id)?.lag ?? this.lag;
  }

  observe(id: number, { seen, change, told }: Stretch): void {
    const { motion } = this;
    if (this.#gap(change) < LEAST_CHANGE[motion]) return;
    const slack = WORST_FIT[motion] + WORST_FIT.share * this.#gap(seen);
    const misses = TRIED_LAGS.map((lag) => {
      const asked = told(lag);
      const inFull = (this.#gap(seen, asked) / slack) ** 2;
      const short = (this.#gap(seen, asked, SHORT.gain) / slack) ** 2 + SHORT.cost;
      return Math.min(inFull, short, WORST_MISS ** 2);
    });
    const fits = Math.min(...misses) <= 1;
    this.#stretches = this.#stretches * MEMORY.team + 1;
    this.#fitting = this.#fitting * MEMORY.team + Number(fits);
    if (fits) this.#errors = this.#errors.map((error, at) => error * MEMORY.team + misses[at]!);
    const enough = Math.max(LEAST_STRETCHES, LEAST_FITTING_SHARE * this.#stretches);
    const best = this.#fitting >= enough ? bestLag(this.#errors) : null;
    this.followed = best !== null;
    const moved = Math.abs((best ?? NaN) - (this.lag ?? NaN)) > LAGS.step;
    this.lag = best ?? this.lag;
    if (fits) this.#singleOut(id, misses, moved);
  }

  /** In the motion that is measured, from `travel` to `gain` times `other`. */
  #gap(travel: Travel, other = STANDSTILL, gain = 1): number {
    return this.motion === "drive"
      ? norm(gain * other.x - travel.x, gain * other.y - travel.y)
      : Math.abs(gain * other.heading - travel.heading);
  }

  /** The robots that agreed with the team still do, unless its lag has `moved`. */
  #singleOut(id: number, misses: Errors, moved: boolean): void {
    const own = this.#robots.get(id);
    const kept = (own?.weight ?? 0) * MEMORY.own;
    const errors = misses.map((miss, at) => miss + kept * (own?.errors[at] ?? 0));
    this.#robots.set(id, { errors, weight: 1, lag: null });
    for (const [other, robot] of this.#robots) {
      if (other !== id) robot.weight *= MEMORY.others;
      if (other !== id && robot.lag === null && !moved) continue;
      const both = robot.errors.map((error, at) =>
        robot.weight * error + TEAM_WEIGHT * this.#errors[at]!
      );
      const teams = both[Math.round(((this.lag ?? NaN) - LAGS.lowest) / LAGS.step)] ?? 0;
      robot.lag = teams - Math.min(...both) > DIFFERENT ? bestLag(both) : null;
    }
  }
}
