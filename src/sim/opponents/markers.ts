import { advance, towards } from "../../core/vec.ts";
import { ourGoal } from "../../game/pitch.ts";
import { markPosition, shotBlockPosition, threats } from "../../team/base/defence.ts";
import { PositionAssigner } from "../../team/base/positions.ts";
import type { Order, Policy, Situation } from "../../team/policy.ts";

// Tuning
/** Goal-side of an opponent, and far enough off to leave it its run, as long as the marker keeps pace. */
const MARKING_DISTANCE = 0.65;

/** Our outfield in a scripted log: it blocks the shot and marks, but never chases the ball. */
export class Markers implements Policy {
  readonly #assigner = new PositionAssigner();
  #orders: readonly Order[] = [];

  decide(situation: Situation): readonly Order[] {
    const { phase, field, robots, time } = situation;
    const spot = situation.spot ?? situation.ball?.position;
    if (phase === "play" || spot === undefined) return this.#orders;
    const marks = threats(situation, spot, this.#assigner).map((opponent) => {
      const { position } = opponent;
      const target = advance(position, towards(position, ourGoal(field)), MARKING_DISTANCE);
      return { ...markPosition(field, opponent), target, velocity: opponent.velocity };
    });
    return this.#orders = this.#assigner.orders(
      robots,
      [shotBlockPosition(field, spot), ...marks],
      time,
    );
  }
}
