/** Takes a penalty: runs the ball up to the keeper, draws it to one side, and shoots at the other. */
import { minBy } from "../../core/statistics.ts";
import {
  advance,
  bearing,
  cross,
  distance,
  length,
  subtract,
  towards,
  vec,
} from "../../core/vec.ts";
import { kickSpeedFor } from "../../game/ball_model.ts";
import { BallPath } from "../../game/ball_path.ts";
import { areaFront, theirGoal } from "../../game/pitch.ts";
import type { BallState, RobotState } from "../../game/state.ts";
import type { Order, OwnRobot, Situation } from "../policy.ts";
import { CIRCLING_RADIUS, closeIn, kickBall, onKicker, type Strike, winBall } from "../skills.ts";
import { Settling, SETTLING_TIME } from "./settling.ts";

// Tuning
/** The ball is gathered this near the area or the keeper, and shot anyhow after so many seconds. */
const GATHER = { area: 0.85, keeper: 1.3, time: 1.8 };
/** It is then carried to this near the area or the keeper, but no further than a dribble may go. */
const CARRY = { area: 0.3, keeper: 0.8, length: 0.45, speed: 0.8, done: 0.05 };
/** The feint and the shot point this share of the goal's width from its centre. */
const CORNER = 0.42;
/** A ball last seen this many seconds before a command takes effect is hidden. */
const HIDDEN = 0.2;
/** Seconds that the shot needs. */
const TIME_TO_SHOOT = 1.5;
/** A tap would stop the ball this far before the area, and is no harder than can be followed. */
const TAP = { short: 0.6, fastest: 2.2, tolerance: 0.1 };
/** The ball is tapped again once it is slower than this, if it would be long in getting there. */
const SLOWED = { speed: 0.8, time: 1.5 };
/** The taker follows the ball at this distance. */
const TRAIL = 0.22;

export class PenaltyTaker {
  readonly #settling = new Settling();
  #gatheringSince = Infinity;
  /** The x at which the ball was first on the dribbler. */
  #gatheredAt: number | null = null;
  #shot: Strike | null = null;

  order(situation: Situation, robot: OwnRobot, ball: BallState): Order {
    // A carried ball is often hidden, and the guess at its place then drifts off the dribbler.
    const isCarried = this.#gatheredAt !== null && (situation.time - ball.lastSeen > HIDDEN ||
      distance(robot.position, ball.position) < CIRCLING_RADIUS);
    if (!isCarried) return this.#order(situation, robot, ball);
    const held = { ...ball, position: onKicker(robot), velocity: robot.velocity };
    return this.#order({ ...situation, ball: held }, { ...robot, hasBall: true }, held);
  }

  #order(situation: Situation, robot: OwnRobot, ball: BallState): Order {
    const { field, opponents, time, deadline } = situation;
    const { position } = ball;
    const goal = theirGoal(field);
    const keeper = minBy(opponents, (opponent) => distance(opponent.position, goal));
    const toKeeper = keeper ? distance(keeper.position, position) : Infinity;
    const toArea = areaFront(field) - position.x;
    if (toArea < GATHER.area || toKeeper < GATHER.keeper) {
      this.#gatheringSince = Math.min(this.#gatheringSince, time);
    }
    const gathers = time >= this.#gatheringSince;
    if (gathers && robot.hasBall) this.#gatheredAt ??= position.x;
    const left = Math.min(
      toArea - CARRY.area,
      toKeeper - CARRY.keeper,
      (this.#gatheredAt ?? Infinity) + CARRY.length - position.x,
    );
    const isDue = (robot.hasBall && left < CARRY.done) ||
      time > Math.min(this.#gatheringSince + GATHER.time, (deadline ?? Infinity) - TIME_TO_SHOOT);
    if (isDue) this.#shot ??= shotPast(situation, robot, ball, keeper);

    if (this.#shot) {
      const order = kickBall(situation, robot, this.#shot);
      return this.#settling.apply(order, robot, time, SETTLING_TIME.short);
    }
    if (!gathers) return runUp(situation, robot, ball, toArea);
    if (!robot.hasBall) return winBall(situation, robot, towards(position, goal));
    return {
      id: robot.id,
      target: vec(robot.position.x + left, robot.position.y),
      heading: bearing(position, vec(goal.x, CORNER * field.goalWidth)),
      speed: CARRY.speed,
      dribble: true,
    };
  }
}

/** At the corner that the keeper is further from. */
function shotPast(
  { field }: Situation,
  { limits }: OwnRobot,
  { position }: BallState,
  keeper: RobotState | undefined,
): Strike {
  const goal = theirGoal(field);
  const lean = keeper ? cross(subtract(goal, position), subtract(keeper.position, position)) : 0;
  const target = vec(goal.x, (lean > 0 ? -CORNER : CORNER) * field.goalWidth);
  return { target, speed: limits.kickSpeed };
}

function runUp(situation: Situation, robot: OwnRobot, ball: BallState, toArea: number): Order {
  const { field, ballModel, time } = situation;
  const goal = theirGoal(field);
  const run = new BallPath(ball, ballModel, time).distanceAfter(SLOWED.time);
  if (length(ball.velocity) > SLOWED.speed || run > toArea - GATHER.area) {
    const target = advance(ball.position, towards(goal, ball.position), TRAIL);
    return { id: robot.id, target, velocity: ball.velocity, touch: true };
  }
  const order = closeIn(robot, ball, bearing(ball.position, goal), TAP.tolerance);
  const speed = Math.min(TAP.fastest, kickSpeedFor(ballModel, toArea - TAP.short, 0));
  return order.touch ? { ...order, kick: { speed } } : order;
}
