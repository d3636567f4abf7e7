/** What to do with the ball: shoot, pass or clear. */
import {
  advance,
  angleBetween,
  bearing,
  clamp,
  distance,
  fromAngle,
  length,
  lerp,
  towards,
  type Vec,
  ZERO,
} from "../../core/vec.ts";
import { chipSpeedFor, kickSpeedFor } from "../../game/ball_model.ts";
import {
  inDefenceArea,
  inEitherArea,
  isWithinLines,
  ourGoal,
  theirGoal,
  withinLines,
} from "../../game/pitch.ts";
import { ROBOT_RADIUS } from "../../game/robot.ts";
import { stoppingPlace, timeToArrive } from "../../game/travel_time.ts";
import { Choice } from "../hysteresis.ts";
import { SLOW_BALL } from "../intercept.ts";
import type { OwnRobot, Situation } from "../policy.ts";
import { CIRCLING_RADIUS, type Strike, WIDEST_REDIRECT } from "../skills.ts";
import { bestShot, PASS_SPEED, passChance, worthOf } from "./chances.ts";

export interface KickPlan {
  readonly name: string;
  readonly strike: Strike;
  /** The teammate that a pass is for. */
  readonly receiver: number | null;
  /** Roughly the chance of a goal from it. */
  readonly value: number;
}

// Tuning
const REVIEW_PERIOD = 0.1;
const SWITCH_MARGIN = 0.05;
const PASS_ARRIVAL_SPEED = 3;
const SHORTEST_PASS = 1;
/** No pass goes this near our own defence area. */
const OUR_GOAL_ROOM = 0.8;
const PASS_TOLERANCE = 0.05;
/** Two robots may each think the other better placed, and would pass to and fro for ever. */
const MOST_RETURNS = 3;

/** A chipped pass first lands after this share of its length, and is harder to take. */
const CHIP_FLIGHT_SHARE = 0.55;
const CHIP_DISCOUNT = 0.6;
const SHOT_TOLERANCE = { least: 0.02, most: 0.1 };
/** A shot with no gap may still be deflected in, or rebound. */
const BLIND_SHOT_VALUE = 0.03;
const CLEARANCE = {
  length: 6,
  flightShare: 0.45,
  tolerance: 0.2,
  value: 0.07,
  turns: [-1.4, -0.9, -0.45, 0, 0.45, 0.9, 1.4],
};
const CHALLENGE = { chip: 2.2, tolerance: 0.5 };
/** From a defence area to the nearest place from which a robot can line up. */
const STANCE_ROOM = 0.135;
/** With an opponent this near the ball, each radian of turning costs the most. */
const PRESSURE_RANGE = 1.5;
const TURN_COST = { free: 0.05, pressed: 0.6 };

function shot({ field, opponents }: Situation, robot: OwnRobot, ball: Vec): KickPlan {
  const { target, gap, chance } = bestShot(field, ball, opponents);
  const tolerance = clamp(gap / 3, SHOT_TOLERANCE.least, SHOT_TOLERANCE.most);
  return {
    name: "shot",
    strike: { target, speed: robot.limits.kickSpeed, tolerance },
    receiver: null,
    value: chance + (ball.x > 0 ? BLIND_SHOT_VALUE : 0),
  };
}

function pass(situation: Situation, robot: OwnRobot, ball: Vec, mate: OwnRobot): KickPlan | null {
  const { field, opponents, ballModel } = situation;
  const target = stoppingPlace(mate, mate.limits);
  const length = distance(ball, target);
  const risky = inDefenceArea(field, -1, target, OUR_GOAL_ROOM) ||
    (robot.id !== situation.keeper && inDefenceArea(field, -1, lerp(ball, target, 0.5), 0));
  const late =
    timeToArrive(mate.position, mate.velocity, target, mate.limits) > length / PASS_SPEED;
  if (risky || late || length < SHORTEST_PASS || !isWithinLines(field, target, ROBOT_RADIUS)) {
    return null;
  }
  const flown = Math.min(length * CHIP_FLIGHT_SHARE, chipRange(robot));
  const flat = passChance(ball, target, opponents, 0);
  const chipped = flown > 0 ? CHIP_DISCOUNT * passChance(ball, target, opponents, flown) : 0;
  const chip = chipped > flat;
  const speed = chip ? chipSpeedFor(flown) : kickSpeedFor(ballModel, length, PASS_ARRIVAL_SPEED);
  return {
    name: `pass ${mate.id}`,
    strike: { target, speed, chip, tolerance: PASS_TOLERANCE },
    receiver: mate.id,
    value: Math.max(flat, chipped) * worthOf(field, ball, target, opponents),
  };
}

function chipRange(robot: OwnRobot): number {
  return (robot.limits.chipSpeed / chipSpeedFor(1)) ** 2;
}

/** Up the field into space, and not so hard that it runs out. */
function clearance(situation: Situation, robot: OwnRobot, ball: Vec, turn: number): KickPlan {
  const { field, opponents, ballModel } = situation;
  const direction = fromAngle(bearing(ball, theirGoal(field)) + turn);
  const target = withinLines(field, advance(ball, direction, CLEARANCE.length), 1);
  const length = distance(ball, target);
  const flown = Math.min(length * CLEARANCE.flightShare, chipRange(robot));
  const speed = flown > 0 ? chipSpeedFor(flown) : kickSpeedFor(ballModel, length, 1);
  // Twice the worth at our own goal line, and none at theirs.
  const need = 1 - ball.x / (field.length / 2);
  return {
    name: `clear ${turn}`,
    strike: { target, speed, chip: flown > 0, tolerance: CLEARANCE.tolerance },
    receiver: null,
    value: CLEARANCE.value * need *
      passChance(ball, advance(ball, direction, flown || length), opponents, flown),
  };
}

/** For a ball that an opponent gets to first: come at it from the side of our goal. */
export function challenge({ field }: Situation, robot: OwnRobot, ball: Vec): KickPlan {
  const target = advance(ball, towards(ourGoal(field), ball), CLEARANCE.length);
  const speed = chipSpeedFor(CHALLENGE.chip);
  const strike = {
    target,
    speed,
    chip: robot.limits.chipSpeed > 0,
    tolerance: CHALLENGE.tolerance,
  };
  return { name: "challenge", strike, receiver: null, value: 0 };
}

export class Attack {
  readonly #choice = new Choice<string>(SWITCH_MARGIN);
  #last: { readonly kick: KickPlan; readonly robot: number; readonly time: number } | null = null;
  /** The robot that was on the ball before the present one, and the return passes between them. */
  #exchange = { partner: -1, returns: 0 };

  /** The best kick for `robot`, were it to get the ball at `ball`. */
  choose(situation: Situation, robot: OwnRobot, ball: Vec): KickPlan {
    const { time, field, opponents, robots, keeper, ballInPlay } = situation;
    const last = this.#last;
    if (last?.robot === robot.id && Math.abs(time - last.time) < REVIEW_PERIOD) return last.kick;
    if (last && last.robot !== robot.id) {
      const isReturn = last.kick.receiver === robot.id && this.#exchange.partner === robot.id;
      this.#exchange = { partner: last.robot, returns: isReturn ? this.#exchange.returns + 1 : 0 };
    }
    const { partner, returns } = this.#exchange;
    const kicks = [shot(situation, robot, ball)];
    for (const mate of robots) {
      if (mate.id === partner && returns >= MOST_RETURNS) continue;
      const kick = mate !== robot && mate.id !== keeper && mate.canKick &&
        pass(situation, robot, ball, mate);
      if (kick) kicks.push(kick);
    }
    for (const turn of CLEARANCE.turns) kicks.push(clearance(situation, robot, ball, turn));

    const nearest = Math.min(...opponents.map(({ position }) => distance(position, ball)));
    const pressure = ballInPlay ? Math.max(0, 1 - nearest / PRESSURE_RANGE) : 0;
    const turnCost = TURN_COST.free + pressure * TURN_COST.pressed;
    const velocity = situation.ball?.velocity ?? ZERO;
    const coming = !robot.hasBall && length(velocity) > SLOW_BALL;
    const facing = coming ? bearing(velocity, ZERO) : bearing(robot.position, ball);
    const kick = this.#choice.pick(kicks, ({ name }) => name, ({ strike, value }) => {
      const stance = advance(ball, towards(strike.target, ball), CIRCLING_RADIUS);
      const unreachable = robot.id !== keeper && inEitherArea(field, stance, STANCE_ROOM);
      if (unreachable && !robot.hasBall) return 1 - value;
      const turn = angleBetween(bearing(ball, strike.target), facing);
      return coming && turn < WIDEST_REDIRECT ? -value : -value / (1 + turn * turnCost);
    })!;
    this.#last = { kick, robot: robot.id, time };
    return kick;
  }
}
