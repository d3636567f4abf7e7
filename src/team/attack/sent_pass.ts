/** Keeps a pass for the robot that it was meant for, while the ball stays on its course. */
import { distance, dot, length, subtract, towards, type Vec } from "../../core/vec.ts";
import { BallPath } from "../../game/ball_path.ts";
import { SLOW_BALL, whereToMeet } from "../intercept.ts";
import type { OwnRobot, Situation } from "../policy.ts";
import type { KickPlan } from "./options.ts";

export interface PassUnderway {
  readonly receiver: OwnRobot;
  /** Where it is to meet the ball. */
  readonly point: Vec;
  /** False while the plan says more about the ball's way than vision does. */
  readonly isSeen: boolean;
}

// Tuning
/** Seconds from the last armed command until vision shows the ball's course. */
const UNSEEN = { flat: 0.12, chip: 0.4 };
/** The ball keeps this near the intended direction, and arrives within this many seconds. */
const ON_COURSE = { cosine: 0.95, time: 2.5 };

interface Armed {
  readonly plan: KickPlan;
  readonly from: Vec;
  readonly time: number;
}

function isOnCourse({ plan, from, time }: Armed, { ball, time: now }: Situation): boolean {
  if (ball === null || Math.abs(now - time) > ON_COURSE.time) return false;
  const speed = length(ball.velocity);
  const way = towards(from, plan.strike.target);
  return speed > SLOW_BALL && dot(ball.velocity, way) > ON_COURSE.cosine * speed &&
    dot(subtract(ball.position, from), way) < distance(from, plan.strike.target);
}

export class SentPass {
  #armed: Armed | null = null;
  #sent: Armed | null = null;

  /** Call whenever a kicker is armed. The ball's motion then tells whether it fired. */
  arm(plan: KickPlan, from: Vec, time: number): void {
    this.#armed = { plan, from, time };
  }

  /** Null unless a pass is on its way to one of `robots`. */
  underway(situation: Situation, robots: readonly OwnRobot[]): PassUnderway | null {
    const { ball, ballModel, time } = situation;
    const armed = this.#armed;
    if (this.#sent && !isOnCourse(this.#sent, situation)) this.#sent = null;
    if (armed && Math.abs(time - armed.time) < UNSEEN.chip && isOnCourse(armed, situation)) {
      this.#sent = armed;
      this.#armed = null;
    }
    const sent = this.#sent;
    const receiver = robots.find(({ id }) => id === sent?.plan.receiver);
    if (!sent || !receiver || !ball) return null;
    const { chip, target } = sent.plan.strike;
    const isSeen = time - sent.time > UNSEEN[chip ? "chip" : "flat"];
    const point = isSeen
      ? whereToMeet(situation, receiver, new BallPath(ball, ballModel, time)).point
      : target;
    return { receiver, point, isSeen };
  }
}
