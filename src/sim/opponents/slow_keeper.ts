import { distance, ZERO } from "../../core/vec.ts";
import type { BallState } from "../../game/state.ts";
import { Keeper } from "../../team/base/keeper.ts";
import type { Order, Policy, Situation } from "../../team/policy.ts";

// Tuning
/** Seconds from the tick that shows a kick. No camera and radio would let a keeper be quicker. */
const REACTION_TIME = 0.03;
/** A change in the ball's velocity of this many m/s between two ticks is a kick or a rebound. */
const SUDDEN_CHANGE = 1;

/** Adds the base policy's keeper to an outfield policy, and makes it late to notice a kick. */
export class WithSlowKeeper implements Policy {
  readonly #outfield: Policy;
  readonly #keeper = new Keeper();
  #lastVelocity = ZERO;
  #noticed: BallState | null = null;
  #noticesAt = -Infinity;

  constructor(outfield: Policy) {
    this.#outfield = outfield;
  }

  decide(situation: Situation): readonly Order[] {
    const { robots, time, spot } = situation;
    const velocity = situation.ball?.velocity ?? ZERO;
    if (distance(velocity, this.#lastVelocity) > SUDDEN_CHANGE) {
      this.#noticesAt = time + REACTION_TIME;
    }
    this.#lastVelocity = velocity;
    if (time >= this.#noticesAt) this.#noticed = situation.ball;

    const keeper = robots.find(({ id }) => id === situation.keeper);
    const orders = this.#outfield.decide({
      ...situation,
      robots: robots.filter((robot) => robot !== keeper),
    });
    if (keeper === undefined) return orders;
    const ball = this.#noticed;
    return [
      ...orders,
      this.#keeper.order({ ...situation, ball }, keeper, spot ?? ball?.position ?? ZERO),
    ];
  }
}
