/** Takes a penalty: runs the ball up to the keeper, and shoots at the side that it leaves. */
import { minBy } from "../../core/statistics.ts";
import { advance, bearing, distance, length, towards, vec } from "../../core/vec.ts";
import { kickSpeedFor } from "../../game/ball_model.ts";
import { BallPath } from "../../game/ball_path.ts";
import { areaFront, SIDES, theirGoal } from "../../game/pitch.ts";
import type { BallState } from "../../game/state.ts";
import type { Order, OwnRobot, Situation } from "../policy.ts";
import { closeIn, kickBall, winBall } from "../skills.ts";
import { KickOptions } from "./options.ts";

// Tuning
/** The ball is gathered for the shot this near the area, or this near the keeper. */
const GATHER = { area: 0.85, keeper: 1.3 };
/** It is then carried to this near the area or the keeper, but no further than a dribble may go. */
const CARRY = { area: 0.3, keeper: 0.8, length: 0.45, speed: 0.8, done: 0.05 };
/** Seconds that the shot needs. */
const TIME_TO_SHOOT = 1.8;
/** A tap would stop the ball this far before the area, and is no harder than can be followed. */
const TAP = { short: 0.6, fastest: 2.2, tolerance: 0.1 };
/** The ball is tapped again once it is slower than this, if it would stop short of being gathered. */
const SLOWED = 0.8;
/** The taker follows the ball at this distance. */
const TRAIL = 0.22;
/** The taker keeps to a side for this many seconds, which is long enough to shoot at it. */
const SIDE_KEPT = 1;
/** A ball faster than this is gathered on the dribbler before the shot is lined up. */
const ROLLING = 0.3;

export class PenaltyTaker {
  #shoots = false;
  /** The x at which the ball was first on the dribbler. */
  #gathered: number | null = null;
  #carried = false;
  #side = { flank: 1, since: -Infinity };

  order(situation: Situation, robot: OwnRobot, ball: BallState): Order {
    const { field, opponents, time, deadline, ballModel } = situation;
    const { position } = ball;
    const toArea = areaFront(field) - position.x;
    const toKeeper = Math.min(
      ...opponents.filter((keeper) => keeper.position.x > position.x)
        .map((keeper) => distance(keeper.position, position)),
    );
    const isLate = (deadline ?? Infinity) - time < TIME_TO_SHOOT;
    this.#shoots ||= isLate || toArea < GATHER.area || toKeeper < GATHER.keeper;
    if (this.#shoots && robot.hasBall) {
      this.#gathered ??= position.x;
      const left = Math.min(
        toArea - CARRY.area,
        toKeeper - CARRY.keeper,
        this.#gathered + CARRY.length - position.x,
      );
      if (!isLate && !this.#carried && left > CARRY.done) {
        const target = vec(robot.position.x + left, robot.position.y);
        return { id: robot.id, target, heading: 0, speed: CARRY.speed, dribble: true };
      }
      this.#carried = true;
    }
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

  #shoot(situation: Situation, robot: OwnRobot, ball: BallState): Order {
    const { time, field } = situation;
    const rolls = !robot.hasBall && length(ball.velocity) > ROLLING;
    if (rolls) return winBall(situation, robot, towards(ball.position, theirGoal(field)));
    const options = new KickOptions(situation, robot, ball.position);
    if (time - this.#side.since > SIDE_KEPT) {
      this.#side = { flank: minBy(SIDES, (flank) => -options.shot(flank).value)!, since: time };
    }
    return kickBall(situation, robot, options.shot(this.#side.flank).strike);
  }
}
