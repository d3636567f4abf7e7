/** Measures a kick from the ball's flight: its speed, whether it was a chip, and its first course. */
import { dot, length, norm } from "../core/vec.ts";
import { GRAVITY } from "../game/ball_model.ts";
import type { BallState, StruckBall, WorldState } from "../game/state.ts";

// Tuning
/** Seconds in the air that make a kick a chip. */
const CHIP_TIME = 0.15;
/** Seconds after a kick between which the filter has its speed. The first detections give a wild one. */
const MEASURING = { from: 0.15, until: 0.3 };
/** Seconds since its last sighting within which the ball is in view. */
const IN_VIEW = 0.05;
/** Seconds before it lands at which a chip's first hop is fully known. */
const LANDING = 0.1;
/** The ball is on its first course while it keeps this share of its speed, within this cosine. */
const ON_COURSE = { share: 0.6, cosine: 0.96 };
/** Seconds that the filter takes to show a change of course. */
export const FILTER_LAG = 0.07;

export class KickGauge {
  /** Null until the strike itself is known, which for a soft restart is never. */
  strike: StruckBall | null = null;
  readonly #kick: number;
  #now: number;
  #airTime = 0;
  #landed = false;
  #onCourse = -Infinity;
  #flatSpeed: number | null = null;
  #chipSpeed: number | null = null;

  constructor(kick: number) {
    this.#kick = this.#now = kick;
  }

  get chip(): boolean {
    return this.#airTime > CHIP_TIME;
  }

  get speed(): number | null {
    return this.chip
      ? this.#chipSpeed
      : this.#flatSpeed ?? (this.strike && length(this.strike.velocity));
  }

  /** Until when the ball was seen to run on as it was struck. */
  get freeUntil(): number {
    return Math.max(this.#kick, this.strike?.freeUntil ?? -Infinity, this.#onCourse - FILTER_LAG);
  }

  see({ velocity, landing, lastSeen }: BallState, { time, ballModel }: WorldState): void {
    const age = time - (this.strike?.time ?? this.#kick);
    const speed = length(velocity);
    if (landing !== null) this.#airTime += time - this.#now;
    this.#now = time;
    if (landing !== null && !this.#landed) {
      this.#chipSpeed = norm(speed, GRAVITY * (landing.time - time + age) / 2);
      this.#landed = landing.time - time < LANDING;
    }
    const struck = this.strike?.velocity;
    if (
      struck && age < MEASURING.until && speed > ON_COURSE.share * length(struck) &&
      dot(velocity, struck) > ON_COURSE.cosine * speed * length(struck)
    ) this.#onCourse = lastSeen;
    if (age > MEASURING.from && age < MEASURING.until && time - lastSeen < IN_VIEW) {
      const slid = Math.min(speed + ballModel.slideDeceleration * age, speed / ballModel.rollShare);
      this.#flatSpeed ??= Math.max(slid, length(this.strike?.velocity ?? velocity));
    }
  }
}
