/** Takes a penalty: runs the ball up to the keeper, and shoots at the side that it leaves. */
import { minBy } from "../../core/statistics.ts";
import { advance, bearing, distance, length, towards, vec } from "../../core/vec.ts";
import { kickSpeedFor } from "../../game/ball_model.ts";
import { BallPath } from "../../game/ball_path.ts";
import { areaFront, SIDES, theirGoal } from "../../game/pitch.ts";
import type { BallState } from "../../game/state.ts";
import { favoured } from "../hysteresis.ts";
import type { Order, OwnRobot, Situation } from "../policy.ts";
import { closeIn, kickBall } from "../skills.ts";
import { KickOptions } from "./options.ts";

// Tuning
/** The ball is gathered for the shot this near the area, or this near the keeper. */
const GATHER = { area: 0.85, keeper: 1.3 };
/** Seconds that the shot needs. */
const TIME_TO_SHOOT = 1.8;
/** A tap would stop the ball this far before the area, and is no harder than can be followed. */
const TAP = { short: 0.3, fastest: 2.2, tolerance: 0.1 };
/** The ball is tapped again once it is slower than this, if it would stop short of being gathered. */
const SLOWED = 0.8;
/** The taker follows the ball at this distance. */
const TRAIL = 0.22;
/** By how much the other side must be likelier to score. */
const SIDE_MARGIN = 0.1;

export class PenaltyTaker {
  #shoots = false;
  #shot = "";

  order(situation: Situation, robot: OwnRobot, ball: BallState): Order {
    const { field, opponents, time, deadline, ballModel } = situation;
    const { position } = ball;
    const toArea = areaFront(field) - position.x;
    this.#shoots ||= toArea < GATHER.area || (deadline ?? Infinity) - time < TIME_TO_SHOOT ||
      opponents.some((keeper) =>
        keeper.position.x > position.x && distance(keeper.position, position) < GATHER.keeper
      );
    if (this.#shoots) return this.#shoot(situation, robot, ball);
    const goal = theirGoal(field);
    const run = new BallPath(ball, ballModel, time).distanceAfter(TIME_TO_SHOOT);
    if (length(ball.velocity) > SLOWED || run > toArea - GATHER.area) {
      const target = advance(position, towards(goal, position), TRAIL);
      return { id: robot.id, target, velocity: ball.velocity, touch: true };
    }
    const order = closeIn(robot, ball, bearing(position, goal), TAP.tolerance);
    const speed = Math.min(TAP.fastest, kickSpeedFor(ballModel, toArea - TAP.short, 0));
    return order.touch ? { ...order, kick: { speed } } : order;
  }

  /** A keeper that follows the aim opens the other side, and the taker turns to that. */
  #shoot(situation: Situation, robot: OwnRobot, ball: BallState): Order {
    const still = { ...situation, ball: { ...ball, velocity: vec(0, 0) } };
    const options = new KickOptions(still, robot, ball.position);
    const { name, strike } = minBy(
      SIDES.map((flank) => options.shot(flank)),
      ({ name, value }) => favoured(-value, name === this.#shot, SIDE_MARGIN),
    )!;
    this.#shot = name;
    return kickBall(situation, robot, strike);
  }
}
