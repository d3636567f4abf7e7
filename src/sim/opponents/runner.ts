/** One robot's run in a set piece. */
import { advance, clamp, distance, dot, nearestOnSegment, towards } from "../../core/vec.ts";
import { BallPath } from "../../game/ball_path.ts";
import type { BallState } from "../../game/state.ts";
import { timeToArrive } from "../../game/travel_time.ts";
import type { Order, OwnRobot, Situation } from "../../team/policy.ts";
import type { Route } from "./scripted_plays.ts";

// Tuning
const IN_PLACE = 0.3;
const TURN_CUT = 0.15;
/** A runner aims only this far past its braking distance, which keeps its detours small. */
const LOOK_AHEAD = 0.3;
/** What speeding up and braking cost a runner, in seconds, and again its turn. */
const PACE_ALLOWANCE = 0.3;
const SLOWEST_PACE = 0.1;

export function robotOf({ robots }: Situation, id: number): OwnRobot {
  return robots.find((robot) => robot.id === id)!;
}

export class Runner {
  #turned = false;

  constructor(readonly id: number, readonly route: Route) {}

  isInPlace(situation: Situation): boolean {
    return distance(robotOf(situation, this.id).position, this.route[0]) < IN_PLACE;
  }

  /** Paces itself to arrive when `timeLeft` is up. */
  run(situation: Situation, timeLeft: number, runTime: number): Order {
    const { id, position, limits } = robotOf(situation, this.id);
    const [start, turn, end] = this.route;
    const lastLeg = distance(turn, end);
    const overdue = timeLeft < runTime * lastLeg / (distance(start, turn) + lastLeg) / 2;
    this.#turned ||= overdue || distance(position, turn) < TURN_CUT;
    const straightness = dot(towards(start, turn), towards(turn, end));
    const left = this.#turned ? distance(position, end) : distance(position, turn) + lastLeg;
    const allowance = PACE_ALLOWANCE * (this.#turned ? 1 : 2 - straightness / 2);
    const pace = timeLeft > allowance ? left / (timeLeft - allowance) : Infinity;
    const speed = clamp(pace, SLOWEST_PACE, limits.speed);
    const waypoint = this.#turned ? end : turn;
    const runOn = this.#turned ? 0 : lastLeg * Math.max(0, straightness);
    const lookAhead = LOOK_AHEAD + speed ** 2 / (2 * limits.acceleration);
    const reach = Math.min(distance(position, waypoint) + runOn, lookAhead);
    return { id, target: advance(position, towards(position, waypoint), reach), speed };
  }

  /** Steps into the path of the pass, as near to its last waypoint as it can be in time. */
  receive(situation: Situation, ball: BallState): Order {
    const { id, position } = robotOf(situation, this.id);
    const place = distance(position, this.route[2]) > 2 * IN_PLACE ? position : this.route[2];
    const rest = new BallPath(ball, situation.ballModel, situation.time).positionAfter(Infinity);
    return { id, target: nearestOnSegment(place, ball.position, rest), dribble: true };
  }

  /** The least time in which it could reach its last waypoint. */
  timeToEnd(situation: Situation): number {
    const { position, velocity, limits } = robotOf(situation, this.id);
    const [, turn, end] = this.route;
    const detour = this.#turned ? 0 : distance(position, turn) / limits.speed;
    return detour + timeToArrive(position, velocity, end, limits);
  }
}
