/** The robots that we may drive, and what we know of them beyond what vision shows. */
import { distance, rotate, subtract } from "../core/vec.ts";
import { KICKER_REACH, type RobotFeedback, type RobotProfile } from "../game/robot.ts";
import type { BallState, RobotState } from "../game/state.ts";
import { LagEstimator } from "./motion/lag.ts";
import { MotionController } from "./motion/motion_controller.ts";
import type { OwnRobot } from "./policy.ts";

// Tuning
/** A robot unseen for this many seconds gets no role. */
const LOST_AFTER = 0.3;
/** Seconds for which a ball sensor's report counts. */
const FEEDBACK_LIFE = 0.1;
/** How far ahead of the kicker, and to its side, vision may put a ball that lies on it. */
const ON_KICKER = { ahead: 0.02, aside: 0.04 };

/** Our robots as the world shows them at `time`, in our attack frame. */
export interface SquadView {
  readonly time: number;
  readonly robots: readonly RobotState[];
  readonly keeper: number | null;
  readonly ball: BallState | null;
}

export interface LineUp {
  /** Carried forward to the moment at which the next command takes effect. */
  readonly playing: OwnRobot[];
  /** Lost, not ours to drive, or more than the radio can carry. They are only obstacles. */
  readonly idle: RobotState[];
  /** Seconds by which the world's picture lags that moment. */
  readonly ahead: number;
}

function looksHeld(robot: RobotState, ball: BallState | null): boolean {
  if (ball === null || ball.landing !== null) return false;
  if (distance(ball.position, robot.position) > 2 * KICKER_REACH) return false;
  const { x, y } = rotate(subtract(ball.position, robot.position), -robot.heading);
  return x > 0 && x < KICKER_REACH + ON_KICKER.ahead && Math.abs(y) < ON_KICKER.aside;
}

export class Squad {
  readonly controllers: ReadonlyMap<number, MotionController>;
  readonly #size: number;
  readonly #lag = new LagEstimator();
  readonly #reports = new Map<number, RobotFeedback>();

  constructor(robots: readonly RobotProfile[], size: number, period: number) {
    this.controllers = new Map(
      robots.map(({ id, limits }) => [id, new MotionController(id, limits, period)]),
    );
    this.#size = size;
  }

  /** Seconds of delay beyond what the radio and the world allow for; null until measured. */
  get lag(): number | null {
    return this.#lag.lag;
  }

  hear(feedback: readonly RobotFeedback[]): void {
    for (const report of feedback) this.#reports.set(report.id, report);
  }

  lineUp({ time, robots, keeper, ball }: SquadView, effectTime: number): LineUp {
    const shown = Math.min(effectTime, time - (this.lag ?? 0));
    const playing: OwnRobot[] = [];
    const idle: RobotState[] = [];
    const keeperFirst = robots.toSorted((a, b) =>
      Number(b.id === keeper) - Number(a.id === keeper)
    );
    for (const robot of keeperFirst) {
      const controller = this.controllers.get(robot.id);
      if (!controller || time - robot.lastSeen > LOST_AFTER || playing.length === this.#size) {
        idle.push(robot);
        continue;
      }
      this.#lag.observe(robot.id, time, robot.position, controller.log);
      const report = this.#reports.get(robot.id);
      const sensed = report && time - report.received < FEEDBACK_LIFE ? report.hasBall : null;
      playing.push(controller.predict(robot, shown, effectTime, sensed ?? looksHeld(robot, ball)));
    }
    return { playing, idle, ahead: effectTime - shown };
  }
}
