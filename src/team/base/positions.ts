/** Shares out places on the field by who gets there soonest. */
import { assign } from "../../core/assignment.ts";
import { type Vec, ZERO } from "../../core/vec.ts";
import { timeToArrive } from "../../game/travel_time.ts";
import { favoured } from "../hysteresis.ts";
import type { Order, OwnRobot } from "../policy.ts";

/** A place that some robot should take. */
export interface FieldPosition {
  /** The same from tick to tick for the same job. */
  readonly name: string;
  /** That job in plain words; by default its name. */
  readonly role?: string;
  readonly target: Vec;
  readonly velocity?: Vec;
  /** Whether its robot stands in the ball's way. */
  readonly blocks: boolean;
}

// Tuning
/** Seconds that a swap must save. */
const SWAP_MARGIN = 0.35;
const REVIEW_PERIOD = 0.1;
/** The first position counts this many times as much as the last. */
const URGENCY = 2;

export class PositionAssigner {
  #holders = new Map<string, number>();
  #reviewed = -Infinity;

  isHeld(name: string): boolean {
    return this.#holders.has(name);
  }

  /** `wanted` is most important first; those beyond the number of robots stay empty. */
  orders(robots: readonly OwnRobot[], wanted: readonly FieldPosition[], time: number): Order[] {
    const positions = wanted.slice(0, robots.length);
    const filled = positions.every(({ name }) =>
      robots.some(({ id }) => id === this.#holders.get(name))
    );
    if (!filled || Math.abs(time - this.#reviewed) >= REVIEW_PERIOD) {
      this.#review(robots, positions, time);
    }
    return positions.map(({ name, role = name, target, velocity, blocks }) => ({
      id: this.#holders.get(name)!,
      target,
      velocity: velocity ?? ZERO,
      touch: blocks,
      role,
    }));
  }

  #review(robots: readonly OwnRobot[], positions: readonly FieldPosition[], time: number): void {
    const chosen = assign(positions, robots, (position, robot) => {
      const arrival = timeToArrive(robot.position, robot.velocity, position.target, robot.limits);
      const weight = URGENCY - (URGENCY - 1) * positions.indexOf(position) / positions.length;
      // Squaring prefers two short runs to one long one, which also keeps paths from crossing.
      const held = this.#holders.get(position.name) === robot.id;
      return weight * favoured(arrival + SWAP_MARGIN, held, SWAP_MARGIN) ** 2;
    });
    this.#holders = new Map(positions.map(({ name }, index) => [name, chosen[index]!.id]));
    this.#reviewed = time;
  }
}
