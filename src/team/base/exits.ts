import { distance, type Vec, vec } from "../../core/vec.ts";
import type { Field } from "../../game/field.ts";
import { substitutionArea } from "../../game/pitch.ts";
import type { Order, OwnRobot, Situation } from "../policy.ts";

// Tuning
/** Robots come off in the margin within 1 m of the halfway line. */
const EXIT_PLACES = [-0.2, -0.5, -0.8];

/** In the goal substitution area they park this far beside the defence area, and from each other. */
const PARKING_GAP = 0.4;

export const EXIT_ROLE = "leaves the field";

export function exitFor(field: Field, robot: OwnRobot, index: number): Vec {
  const area = substitutionArea(field, -1);
  if (area !== null) {
    const y = field.defenceWidth / 2 + (index + 1) * PARKING_GAP;
    return vec((area.left + area.right) / 2, robot.position.y < 0 ? -y : y);
  }
  const y = (field.width + field.touchLineMargin) / 2;
  return vec(EXIT_PLACES[index % EXIT_PLACES.length]!, robot.position.y < 0 ? -y : y);
}

/** Sends robots off while a card leaves us too many. */
export class Exits {
  #leaving: readonly number[] = [];

  orders({ robots, surplus, keeper, field }: Situation): Order[] {
    // Those that are already on their way come first, in the same order.
    const rank = (robot: OwnRobot): number =>
      this.#leaving.includes(robot.id)
        ? this.#leaving.indexOf(robot.id) - this.#leaving.length
        : distance(robot.position, exitFor(field, robot, 0));
    const candidates = surplus > 0 ? robots.filter(({ id }) => id !== keeper) : [];
    const leaving = candidates.sort((a, b) => rank(a) - rank(b)).slice(0, surplus);
    this.#leaving = leaving.map(({ id }) => id);
    return leaving.map((robot, index) => ({
      id: robot.id,
      target: exitFor(field, robot, index),
      heading: 0,
      role: EXIT_ROLE,
    }));
  }
}
