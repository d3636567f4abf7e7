/** Does on the laptop what most robots do themselves: holds a kick back until the ball is there. */
import { rotate, subtract } from "../../core/vec.ts";
import {
  KICKER_REACH,
  type RobotFeedback,
  type RobotProfile,
  SENSOR_TRUST,
} from "../../game/robot.ts";
import type { BallState } from "../../game/state.ts";
import type { OwnRobot, Situation } from "../policy.ts";

// Tuning
/** How far ahead of the kicker, and to its side, the ball may be when a kick arrives. */
const IN_REACH = { ahead: 0.004, aside: 0.03 };
/** Seconds for which a kick is repeated, in case a plan or a frame is lost. */
const REPEAT_TIME = 0.08;

interface Trigger {
  readonly recharge: number;
  /** When the last kick reached the robot. */
  firedAt: number;
  report: RobotFeedback | null;
}

function isInReach(robot: OwnRobot, ball: BallState | null): boolean {
  if (ball === null || ball.landing !== null) return false;
  const { x, y } = rotate(subtract(ball.position, robot.position), -robot.heading);
  return x > 0 && x < KICKER_REACH + IN_REACH.ahead && Math.abs(y) < IN_REACH.aside;
}

function isRecharging({ firedAt, recharge }: Trigger, time: number): boolean {
  return time >= firedAt + REPEAT_TIME && time < firedAt + recharge;
}

/** For the robots that kick as soon as they are told to. It leaves the others as they are. */
export class Triggers {
  readonly #triggers = new Map<number, Trigger>();

  constructor(robots: readonly RobotProfile[]) {
    for (const { id, instantKicker } of robots) {
      if (!instantKicker) continue;
      this.#triggers.set(id, { ...instantKicker, firedAt: -Infinity, report: null });
    }
  }

  hear(feedback: readonly RobotFeedback[]): void {
    for (const report of feedback) {
      const trigger = this.#triggers.get(report.id);
      if (trigger) trigger.report = report;
    }
  }

  /** The robot as a policy should see it: while it recharges, it has no kicker. */
  shown(robot: OwnRobot, time: number): OwnRobot {
    const trigger = this.#triggers.get(robot.id);
    if (!trigger || !isRecharging(trigger, time)) return robot;
    return { ...robot, canKick: false, limits: { ...robot.limits, kickSpeed: 0, chipSpeed: 0 } };
  }

  /** Whether a kick that is wanted now goes out. A robot's ball sensor is believed over vision. */
  pull(robot: OwnRobot, { ball, time }: Situation): boolean {
    const trigger = this.#triggers.get(robot.id);
    if (!trigger) return true;
    if (isRecharging(trigger, time)) return false;
    const { firedAt, report } = trigger;
    if (time >= firedAt && time < firedAt + REPEAT_TIME) return true;
    const sensed = report && time - report.received < SENSOR_TRUST ? report.hasBall : null;
    const there = sensed === null ? isInReach(robot, ball) : sensed && robot.hasBall;
    if (there) trigger.firedAt = time;
    return there;
  }
}
