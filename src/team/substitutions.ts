/** Takes the robots that the operator has sent off to where they can be lifted, under any policy. */
import { distance, length, type Vec } from "../core/vec.ts";
import type { Field } from "../game/field.ts";
import { depthInsideLines, mirrorY } from "../game/pitch.ts";
import { EXIT_ROLE, exitFor } from "./base/exits.ts";
import { nearestFree, type Zone } from "./motion/zone.ts";
import type { Order, OwnRobot } from "./policy.ts";
import { LEGAL_DISTANCE } from "./rules/rule_zones.ts";

/** What the operator has said of our robots. Lists hold ids. */
export interface RobotMarks {
  /** They neither fire nor charge. */
  readonly noKicker: readonly number[];
  /** In the order in which they were sent. */
  readonly sentOff: readonly number[];
}

export const NO_MARKS: RobotMarks = { noKicker: [], sentOff: [] };

// Tuning
/** A slow robot has arrived once it is as far out as its exit. Another may keep it to one side. */
const ARRIVED = { short: 0.05, aside: 0.5, speed: 0.15 };

export class Substitutions {
  /** Sent off, and arrived or unable to. They get only stops, so that they lie still in a person's hands. */
  waiting: readonly number[] = [];

  /** Call it in every tick, a halt's too. A robot that does not obey is lifted where it stands. */
  review(sentOff: readonly number[], unresponsive: readonly number[]): void {
    if (sentOff.length + this.waiting.length === 0) return;
    this.waiting = sentOff.filter((id) => this.waiting.includes(id) || unresponsive.includes(id));
  }

  /**
   * For those that are still on their way. `walls` include what no camera sees, and `deadBall` is
   * where the ball lies while it is not in play.
   */
  orders(
    field: Field,
    walls: readonly Zone[],
    robots: readonly OwnRobot[],
    sentOff: readonly number[],
    deadBall: Vec | null,
  ): Order[] {
    return sentOff.flatMap((id, index) => {
      const robot = robots.find((robot) => robot.id === id);
      if (robot === undefined || this.waiting.includes(id)) return [];
      const exit = exitFor(field, robot, index);
      const barred = deadBall !== null && distance(deadBall, exit) < LEGAL_DISTANCE;
      const target = nearestFree(walls, barred ? mirrorY(exit, -1) : exit, robot.position);
      const short = depthInsideLines(field, robot.position) - depthInsideLines(field, target);
      const arrived = short < ARRIVED.short && distance(robot.position, target) < ARRIVED.aside &&
        length(robot.velocity) < ARRIVED.speed;
      if (arrived) this.waiting = [...this.waiting, id];
      return arrived ? [] : [{ id, target, heading: 0, role: EXIT_ROLE }];
    });
  }
}
