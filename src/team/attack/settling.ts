import type { Order, OwnRobot } from "../policy.ts";

// Tuning
/** A turn faster than this, in rad/s, leaves the heading in doubt. */
const FAST_TURN = 1.5;
/** Seconds from then until a shot from afar, and until any other kick. */
export const SETTLING_TIME = { long: 0.08, short: 0.04 };

/**
 * Holds back the kick of a robot that has just swung round with the ball. Its kicker obeys at once,
 * while its wheels and vision's picture of it lag, so it would fire before it points at the target.
 */
export class Settling {
  #swungAt = -Infinity;

  apply(order: Order, robot: OwnRobot, time: number, seconds: number): Order {
    if (Math.abs(robot.turnRate) > FAST_TURN) this.#swungAt = time;
    if (!robot.hasBall || Math.abs(time - this.#swungAt) >= seconds) return order;
    const { kick: _, ...held } = order;
    return held;
  }
}
