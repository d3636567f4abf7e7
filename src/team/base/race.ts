/** The race for the ball in open play. */
import { minBy } from "../../core/statistics.ts";
import { distance, type Vec } from "../../core/vec.ts";
import { BallPath } from "../../game/ball_path.ts";
import { DEFAULT_ROBOT_LIMITS, type RobotLimits } from "../../game/robot.ts";
import type { BallState, RobotState } from "../../game/state.ts";
import { timeToArrive } from "../../game/travel_time.ts";
import {
  bestIntercept,
  interceptCost,
  SLOW_BALL,
  type Waypoint,
  waypointsOf,
} from "../intercept.ts";
import type { Situation } from "../policy.ts";
import { CIRCLING_RADIUS } from "../skills.ts";

export interface RaceEntry {
  readonly id: number;
  /** Where the robot would get the ball. */
  readonly point: Vec;
  /** Roughly the seconds until it has it. */
  readonly cost: number;
}

export class Race {
  readonly #situation: Situation;
  readonly #path: BallPath;
  /** Null for a ball that is as good as still. */
  readonly #waypoints: readonly Waypoint[] | null;

  constructor(situation: Situation, ball: BallState) {
    this.#situation = situation;
    this.#path = new BallPath(ball, situation.ballModel, situation.time);
    this.#waypoints = this.#path.speed > SLOW_BALL ? waypointsOf(situation, this.#path) : null;
  }

  runOf(robot: RobotState, limits: RobotLimits): RaceEntry {
    const { id, position, velocity } = robot;
    const { ball } = this.#path;
    const atBall = distance(position, ball.position) < CIRCLING_RADIUS &&
      distance(velocity, ball.velocity) < SLOW_BALL;
    if (atBall) return { id, point: ball.position, cost: 0 };
    if (this.#waypoints === null) {
      return {
        id,
        point: ball.position,
        cost: timeToArrive(position, velocity, ball.position, limits),
      };
    }
    const meeting = bestIntercept(
      robot,
      limits,
      this.#path,
      this.#waypoints,
      this.#situation.field,
    );
    return { id, point: meeting.point, cost: interceptCost(meeting) };
  }

  /** The quickest opponent's run. */
  rival(): RaceEntry | undefined {
    const runs = this.#situation.opponents.map((robot) => this.runOf(robot, DEFAULT_ROBOT_LIMITS));
    return minBy(runs, ({ cost }) => cost);
  }
}
