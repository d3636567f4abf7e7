import { distance, type Vec } from "../../core/vec.ts";
import { KICKER_REACH } from "../../game/robot.ts";
import { RULES } from "../../game/rulebook.ts";
import type { BallState, RobotState } from "../../game/state.ts";

// Tuning
/** The rest of what the rules allow is for letting go. */
const LONGEST_DRIBBLE = RULES.dribbleLength - 0.35;
const TOUCHING = KICKER_REACH + 0.025;
/** The ball is let go once it has been this far off for this long: vision jumps in a tussle. */
const RELEASED = { distance: KICKER_REACH + 0.07, time: 0.25 };

/** Follows how far our robots have taken the ball since each first touched it. */
export class DribbleWatch {
  readonly #contacts = new Map<number, { readonly from: Vec; last: number }>();

  /** The robot that must let go of the ball, if any. */
  update(robots: readonly RobotState[], ball: BallState | null, time: number): number | null {
    for (const [id, { last }] of this.#contacts) {
      if (Math.abs(time - last) > RELEASED.time) this.#contacts.delete(id);
    }
    if (ball === null) return null;
    let overdue: number | null = null;
    for (const { id, position } of robots) {
      const contact = this.#contacts.get(id);
      if (distance(position, ball.position) > (contact ? RELEASED.distance : TOUCHING)) continue;
      if (contact === undefined) this.#contacts.set(id, { from: ball.position, last: time });
      else {
        contact.last = time;
        if (distance(contact.from, ball.position) > LONGEST_DRIBBLE) overdue = id;
      }
    }
    return overdue;
  }
}
