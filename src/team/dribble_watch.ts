import { distance, type Vec } from "../core/vec.ts";
import type { BallState, RobotState } from "../world/state.ts";
import { KICKER_REACH } from "./pitch.ts";

/** The rules allow 1 m; the rest is for letting go. */
const LONGEST_DRIBBLE = 0.65;
const TOUCHING = KICKER_REACH + 0.025;
const RELEASED = KICKER_REACH + 0.07;

/** Follows how far one of our robots has taken the ball since it first touched it. */
export class DribbleWatch {
  #contact: { readonly id: number; readonly from: Vec } | null = null;

  /** The robot that must let go of the ball, if any. */
  update(robots: readonly RobotState[], ball: BallState | null): number | null {
    const contact = this.#contact;
    const holder = ball &&
      robots.find(({ id, position }) =>
        distance(position, ball.position) < (id === contact?.id ? RELEASED : TOUCHING)
      );
    if (!holder) this.#contact = null;
    else if (holder.id !== contact?.id) this.#contact = { id: holder.id, from: ball.position };
    else if (distance(contact.from, ball.position) > LONGEST_DRIBBLE) return holder.id;
    return null;
  }
}
