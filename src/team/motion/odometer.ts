/**
 * Sets what vision shows of one robot beside what it was told. Both are added up in the robot's own
 * frame, x forwards and y to the left, in which they agree however late it obeys.
 */
import { distance, rotate, subtract, wrapAngle } from "../../core/vec.ts";
import type { RobotCommand } from "../../game/robot.ts";
import type { RobotState } from "../../game/state.ts";
import { CommandLog, type Travel } from "./command_log.ts";

/** A short piece of one robot's motion. */
export interface Stretch {
  readonly seen: Travel;
  /** How its velocity changed, in m/s and rad/s. */
  readonly change: Travel;
  /** What its commands come to, if they show in vision after `lag` seconds. */
  told(lag: number): Travel;
}

// Tuning
/** Seconds in a stretch. Velocities would be quicker to compare, but add the filter's own lag. */
const STRETCH = 0.3;
/** A robot that jumps this many metres, or is not followed for this many seconds, starts afresh. */
export const BREAK = { distance: 0.3, time: 0.15 };

export function travelBetween(from: Travel, to: Travel): Travel {
  return { x: to.x - from.x, y: to.y - from.y, heading: to.heading - from.heading };
}

export class Odometer {
  /** From an arbitrary origin. */
  total: Travel = { x: 0, y: 0, heading: 0 };
  readonly #commands = new CommandLog();
  #last: RobotState | null = null;
  #lastTime = -Infinity;
  #start = { time: -Infinity, total: this.total, rates: this.total };
  #length = STRETCH;

  /** The first stretch is `stagger` seconds longer, so that robots are not all judged in one tick. */
  constructor(readonly stagger: number = 0) {}

  /** `time` is when the command is due to take effect. */
  record(time: number, { forward, left, turn }: RobotCommand): void {
    this.#commands.record(time, { x: forward, y: left }, turn);
  }

  /** Returns the stretch that ends at `time`, if one does. */
  observe(robot: RobotState, time: number): Stretch | null {
    const last = this.#last;
    const unbroken = last !== null && Math.abs(time - this.#lastTime) < BREAK.time &&
      distance(robot.position, last.position) < BREAK.distance;
    this.#last = robot;
    this.#lastTime = time;
    const start = this.#start;
    if (unbroken) {
      const turn = wrapAngle(robot.heading - last.heading);
      const step = rotate(subtract(robot.position, last.position), -last.heading - turn / 2);
      const { x, y, heading } = this.total;
      this.total = { x: x + step.x, y: y + step.y, heading: heading + turn };
      if (time - start.time < this.#length) return null;
    }
    this.#length = STRETCH + (unbroken ? 0 : this.stagger);
    const { x, y } = rotate(robot.velocity, -robot.heading);
    const rates = { x, y, heading: robot.turnRate };
    this.#start = { time, total: this.total, rates };
    const commands = this.#commands;
    return !unbroken ? null : {
      seen: travelBetween(start.total, this.total),
      change: travelBetween(start.rates, rates),
      told: (lag) => commands.between(start.time - lag, time - lag),
    };
  }
}
