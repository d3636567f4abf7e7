/** Time-optimal motion to rest: full acceleration, top speed, then braking. No allocation. */
import { type Motion, norm } from "../../core/vec.ts";
import type { DriveLimits } from "../../game/robot.ts";

// Tuning
/** Braking is planned at this share of the limit, which leaves some to correct errors with. */
const BRAKING_SHARE = 0.85;
/** Halvings in the search for the split of the limits between the two axes. */
const SPLIT_STEPS = 9;

// Format
const SPLIT_COUNT = 2 ** SPLIT_STEPS;
/** For each split, the share of the limits that goes across. Backwards, the share along. */
const SHARES = Float64Array.from({ length: SPLIT_COUNT + 1 }, (_, at) => {
  const split = at / SPLIT_COUNT;
  return split / norm(1 - split, split);
});

/** Motion along one line, from 0 to a given place. */
export class Profile {
  duration = 0;
  /** Set by `sample`. */
  position = 0;
  velocity = 0;
  #gap = 0;
  #start = 0;
  #peak = 0;
  #rampTime = 0;
  #brakeTime = 0;

  plan(gap: number, velocity: number, topSpeed: number, acceleration: number): void {
    const sign = gap >= velocity * Math.abs(velocity) / (2 * acceleration) ? 1 : -1;
    const length = gap * sign;
    const speed = velocity * sign;
    const braking = acceleration * BRAKING_SHARE;
    this.#gap = gap;
    this.#start = velocity;
    if (speed > 0 && speed * speed >= 2 * braking * length) {
      this.#peak = velocity;
      this.#rampTime = 0;
      this.duration = this.#brakeTime = 2 * length / speed;
      return;
    }
    const reachable = braking * (2 * acceleration * length + speed * speed) /
      (acceleration + braking);
    const peak = Math.min(topSpeed, Math.sqrt(Math.max(0, reachable)));
    this.#peak = peak * sign;
    this.#rampTime = Math.abs(peak - speed) / acceleration;
    this.#brakeTime = peak / braking;
    const cruise = length - (peak + speed) / 2 * this.#rampTime - peak / 2 * this.#brakeTime;
    this.duration = this.#rampTime + this.#brakeTime + (peak > 0 ? Math.max(0, cruise) / peak : 0);
  }

  sample(time: number): void {
    const left = this.duration - time;
    if (left <= 0) {
      this.velocity = 0;
      this.position = this.#gap;
    } else if (time < this.#rampTime) {
      this.velocity = this.#start + (this.#peak - this.#start) * time / this.#rampTime;
      this.position = (this.#start + this.velocity) / 2 * time;
    } else if (left > this.#brakeTime) {
      this.velocity = this.#peak;
      this.position = this.#gap - this.#peak * (left - this.#brakeTime / 2);
    } else {
      this.velocity = this.#peak * left / this.#brakeTime;
      this.position = this.#gap - this.velocity / 2 * left;
    }
  }
}

/** Motion in the plane: two profiles that share the limits so that they end together. */
export class Trajectory implements Motion {
  duration = 0;
  /** Set by `sample`. */
  x = 0;
  y = 0;
  vx = 0;
  vy = 0;
  readonly #along = new Profile();
  readonly #across = new Profile();
  #originX = 0;
  #originY = 0;
  #axisX = 1;
  #axisY = 0;

  plan(from: Motion, toX: number, toY: number, { speed, acceleration }: DriveLimits): void {
    const gap = norm(toX - from.x, toY - from.y);
    this.#originX = from.x;
    this.#originY = from.y;
    this.#axisX = gap > 0 ? (toX - from.x) / gap : 1;
    this.#axisY = gap > 0 ? (toY - from.y) / gap : 0;
    const forwards = from.vx * this.#axisX + from.vy * this.#axisY;
    const sideways = from.vy * this.#axisX - from.vx * this.#axisY;
    let split = SPLIT_COUNT / 2;
    for (let step = 0, change = split / 2; step < SPLIT_STEPS; step++, change >>= 1) {
      const along = SHARES[SPLIT_COUNT - split]!;
      const across = SHARES[split]!;
      this.#along.plan(gap, forwards, speed * along, acceleration * along);
      this.#across.plan(0, sideways, speed * across, acceleration * across);
      split += this.#along.duration > this.#across.duration ? -change : change;
    }
    this.duration = Math.max(this.#along.duration, this.#across.duration);
  }

  sample(time: number): void {
    const along = this.#along;
    const across = this.#across;
    along.sample(time);
    across.sample(time);
    this.x = this.#originX + along.position * this.#axisX - across.position * this.#axisY;
    this.y = this.#originY + along.position * this.#axisY + across.position * this.#axisX;
    this.vx = along.velocity * this.#axisX - across.velocity * this.#axisY;
    this.vy = along.velocity * this.#axisY + across.velocity * this.#axisX;
  }
}
