/** A built-in robot's ball placement: fetch, carry, let go and back off. */
import { distance, type Vec } from "../core/vec.ts";
import { carry, CIRCLING_RADIUS, fetch, lineUp } from "./ball_skills.ts";
import type { Driver } from "./driver.ts";
import type { Robot } from "./physics/bodies.ts";

/** The ball counts as brought within this distance and speed, and as lost again beyond the last. */
const BROUGHT = { distance: 0.03, speed: 0.05, lost: 0.12 };
const AIMED = 0.05;

export class Placer {
  #released = false;

  constructor(readonly driver: Driver, readonly robot: Robot) {}

  /**
   * Leaves the robot facing along `heading`. The placement ends only when it lets go, so
   * `mayFinish` is how a team chooses the moment of its free kick. With `standOff`, it goes right
   * away from the ball afterwards.
   */
  step(spot: Vec, heading: number, mayFinish: boolean, standOff: boolean): void {
    const { driver, robot } = this;
    const { ball } = driver.physics;
    const miss = distance(ball, spot);
    const aimed = Math.abs(Math.sin((heading - robot.heading) / 2)) < AIMED / 2;
    if (miss > BROUGHT.lost) this.#released = false;
    else if (miss < BROUGHT.distance && ball.speed < BROUGHT.speed && mayFinish) {
      this.#released ||= aimed || !robot.hasBall;
    }
    if (!this.#released) {
      if (robot.hasBall) carry(driver, robot, spot, heading);
      else fetch(driver, robot);
    } else if (standOff) driver.goTo(robot, robot);
    else lineUp(driver, robot, heading, CIRCLING_RADIUS + BROUGHT.distance);
  }
}
