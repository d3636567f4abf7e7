/**
 * Learns whether first-time kicks go where they are aimed. Kickers differ widely in how much of an
 * oncoming ball's sideways speed they leave it, and on some that changes from kick to kick.
 */
import {
  angleBetween,
  bearing,
  cross,
  distance,
  dot,
  length,
  towards,
  type Vec,
  ZERO,
} from "../../core/vec.ts";
import type { Situation } from "../policy.ts";
import type { Strike } from "../skills.ts";

// Tuning
/** A ball with less sideways speed, in m/s, cannot go far astray. */
const SIDEWAYS = 0.8;
/** A kick is judged this far out, if it gets there within this many seconds of being armed. */
const JUDGED = { distance: 0.7, time: 0.45 };
/** Radians off: more than the first is astray, and more than the second was no kick. */
const ERROR = { astray: 0.14, missed: 0.7 };
/** An opponent this near may have turned the ball. */
const UNDISTURBED = 0.3;
/** Stray kicks less true ones: from this many the ball is stopped first. Each such kick forgives some. */
const STRAYS = { enough: 1.5, most: 3, forgiven: 0.1 };

export class FirstTouch {
  #strays = 0;
  #last: { readonly from: Vec; readonly strike: Strike; readonly time: number } | null = null;

  /** Whether an oncoming ball should be stopped dead before it is kicked. */
  get cushions(): boolean {
    return this.#strays >= STRAYS.enough;
  }

  /** Call while a robot waits at `from` to make this kick. */
  expect({ ball, time }: Situation, from: Vec, strike: Strike): void {
    if (ball === null || strike.chip) return;
    const way = towards(from, strike.target);
    const isOblique = dot(ball.velocity, way) < 0 && Math.abs(cross(ball.velocity, way)) > SIDEWAYS;
    if (isOblique) this.#last = { from, strike, time };
  }

  observe({ ball, opponents, time }: Situation): void {
    if (this.#last === null || ball === null) return;
    const { from, strike } = this.#last;
    const error = angleBetween(bearing(ZERO, ball.velocity), bearing(from, strike.target));
    const left = error < ERROR.missed && length(ball.velocity) > strike.speed / 2;
    const spoilt = Math.abs(time - this.#last.time) > JUDGED.time ||
      opponents.some(({ position }) => distance(position, ball.position) < UNDISTURBED);
    if (spoilt) this.#last = null;
    if (spoilt || !left || distance(ball.position, from) < JUDGED.distance) return;
    const change = strike.cushion ? -STRAYS.forgiven : error > ERROR.astray ? 1 : -1;
    this.#strays = Math.min(STRAYS.most, Math.max(0, this.#strays + change));
    this.#last = null;
  }
}
