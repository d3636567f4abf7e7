/** Brings the ball to the referee's spot with one robot. */
import { minBy } from "../../core/statistics.ts";
import {
  advance,
  angleBetween,
  bearing,
  clamp,
  distance,
  fromAngle,
  length,
  towards,
  type Vec,
  vec,
  ZERO,
} from "../../core/vec.ts";
import { BallPath } from "../../game/ball_path.ts";
import type { Field } from "../../game/field.ts";
import { isWithinWalls, SIDES } from "../../game/pitch.ts";
import { KICKER_REACH, ROBOT_RADIUS } from "../../game/robot.ts";
import { RULES } from "../../game/rulebook.ts";
import type { BallState } from "../../game/state.ts";
import { SLOW_BALL } from "../intercept.ts";
import type { Order, OwnRobot, Situation } from "../policy.ts";
import { LEGAL_DISTANCE } from "../rules/rule_zones.ts";
import { closeIn, onKicker, pivot } from "../skills.ts";

// Tuning
/** A ball this near is let go, and one that far is fetched again. */
const ON_SPOT = 0.04;
const NEAR_ENOUGH = RULES.placement.tolerance - 0.03;
/** Seconds for the dribbler to stop, so that its spin does not pull the ball after the robot. */
const RELEASE_TIME = 0.4;
const BACKING_SPEED = 0.6;
const BACKED_OFF = 0.3;
const CARRY_SPEED = 1.3;
/** A loose ball slows about as fast as this, so the robot does not leave it rolling. */
const CARRY_BRAKING = 0.5;
const CREEP_SPEED = 0.12;
const PULL_SPEED = 0.4;
/** A robot needs this much room between the ball and a wall to get behind it. */
const WORKING_ROOM = 0.3;
const GRIP_TOLERANCE = 0.1;
const CARRY_ANGLE = 0.25;
/** Seconds for which the ball may seem off the dribbler, and must be on it before a pull. */
const GRIP_MEMORY = 0.15;
const GRIP_TIME = 0.2;
/** A ball that stays at a wall is pulled and kicked off it by turns, for so many seconds each. */
const TURNS = { pull: 4, kick: 3 };
/** Seconds for which an opponent at the ball is given room to leave. */
const OPPONENT_PATIENCE = 6;
/** At a steeper angle the ball would come back into the kicker; at a flatter one no robot fits. */
const REBOUND = { speed: 2, angle: 0.72, run: 0.7 };

/** The nearest place with room for a robot all round the ball. */
function openPlace(field: Field, ball: Vec, room: number): Vec {
  const line = field.length / 2;
  const post = field.goalWidth / 2;
  const [side, flank] = [ball.x < 0 ? -1 : 1, ball.y < 0 ? -1 : 1];
  let x = Math.min(Math.abs(ball.x), line + field.goalLineMargin - room);
  let y = Math.min(Math.abs(ball.y), field.width / 2 + field.touchLineMargin - room);
  const offPost = Math.abs(ball.y) - post;
  const lacking = room - Math.abs(offPost);
  if (Math.abs(ball.x) > line - room / 2 && lacking > room / 2) {
    // Against a goal's side wall, the kicker reaches the ball only at a slant.
    x = Math.abs(ball.x) - lacking;
    y = post + (offPost < 0 ? -room : room);
  } else if (offPost < 0) x = Math.min(x, line - room);
  return vec(side * x, flank * y);
}

/** A slanting kick at the wall that lies along `aim`, to the side on which the ball has room. */
function reboundAim(field: Field, ball: Vec, aim: number): number {
  const side = minBy(SIDES, (side) => {
    const along = advance(ball, fromAngle(aim + side * Math.PI / 2), REBOUND.run);
    const pastPost =
      (Math.abs(along.y) - field.goalWidth / 2) * (Math.abs(ball.y) - field.goalWidth / 2) < 0;
    const blocked = !isWithinWalls(field, along, 0) ||
      (pastPost && Math.abs(along.x) > field.length / 2);
    return length(along) + (blocked ? field.length : 0);
  })!;
  return aim + side * REBOUND.angle;
}

export class BallPlacer {
  #heldSince = Infinity;
  #heldUntil = -Infinity;
  #placedAt: number | null = null;
  #pulling = false;
  #pullingSince: number | null = null;

  order(situation: Situation, robot: OwnRobot, ball: BallState, spot: Vec): Order {
    const { time, field } = situation;
    if (robot.hasBall) {
      if (time > this.#heldUntil) this.#heldSince = time;
      this.#heldUntil = time + GRIP_MEMORY;
    }
    const holds = time <= this.#heldUntil;
    const position = robot.hasBall ? onKicker(robot) : ball.position;
    const miss = distance(position, spot);
    if (this.#placedAt === null) {
      const rests = length(holds ? robot.velocity : ball.velocity) < RULES.placement.restingSpeed;
      if (rests && miss < (holds ? ON_SPOT : NEAR_ENOUGH - ON_SPOT)) this.#placedAt = time;
    } else if (miss > NEAR_ENOUGH && time > this.#placedAt + RELEASE_TIME) this.#placedAt = null;
    if (this.#placedAt !== null) return release(situation, robot, ball, time - this.#placedAt);
    if (
      !holds && length(ball.velocity) > SLOW_BALL && distance(robot.position, position) > BACKED_OFF
    ) {
      const rest = new BallPath(ball, situation.ballModel, time).positionAfter(1);
      return { id: robot.id, target: advance(rest, towards(rest, robot.position), BACKED_OFF) };
    }

    const crowded = situation.opponents.some((opponent) =>
      distance(opponent.position, position) < WORKING_ROOM
    );
    if (crowded && !holds && time - situation.since < OPPONENT_PATIENCE) {
      // Going in now could trap it against a wall.
      return { id: robot.id, target: advance(position, towards(position, ZERO), LEGAL_DISTANCE) };
    }

    // Once pulling, it goes on until there is room to spare.
    const open = openPlace(field, position, WORKING_ROOM + (this.#pulling ? ROBOT_RADIUS : 0));
    this.#pulling = distance(open, position) > 0 && (this.#pulling || !holds);
    if (this.#pulling) return this.#pull(situation, robot, ball, bearing(open, position), holds);
    this.#pullingSince = null;
    if (holds) return carry(robot, spot);
    return { ...closeIn(robot, ball, bearing(position, spot), GRIP_TOLERANCE), dribble: true };
  }

  #pull(
    situation: Situation,
    robot: OwnRobot,
    ball: BallState,
    aim: number,
    holds: boolean,
  ): Order {
    const { time, field } = situation;
    if (distance(robot.position, ball.position) < BACKED_OFF) this.#pullingSince ??= time;
    const tried = time - (this.#pullingSince ?? time);
    if (tried % (TURNS.pull + TURNS.kick) > TURNS.pull) {
      const order = closeIn(robot, ball, reboundAim(field, ball.position, aim), GRIP_TOLERANCE);
      return order.touch ? { ...order, kick: { speed: REBOUND.speed } } : order;
    }
    if (!holds) return { ...closeIn(robot, ball, aim, GRIP_TOLERANCE), dribble: true };
    if (time - this.#heldSince < GRIP_TIME) {
      const { id, heading } = robot;
      return { id, target: onKicker(robot), heading, speed: CREEP_SPEED, dribble: true };
    }
    const target = advance(robot.position, fromAngle(aim), -WORKING_ROOM);
    return { id: robot.id, target, heading: robot.heading, speed: PULL_SPEED, dribble: true };
  }
}

function carry(robot: OwnRobot, spot: Vec): Order {
  const gap = distance(onKicker(robot), spot);
  // Close to the spot its bearing swings about, so the robot keeps its heading.
  const heading = gap < NEAR_ENOUGH ? robot.heading : bearing(robot.position, spot);
  if (angleBetween(heading, robot.heading) > CARRY_ANGLE) return pivot(robot, heading);
  return {
    id: robot.id,
    target: advance(spot, fromAngle(heading), -KICKER_REACH),
    heading,
    speed: clamp(Math.sqrt(2 * CARRY_BRAKING * gap), CREEP_SPEED, CARRY_SPEED),
    dribble: true,
  };
}

/** Stands while the dribbler stops, then backs straight off. */
function release({ next }: Situation, robot: OwnRobot, ball: BallState, elapsed: number): Order {
  const { id, position } = robot;
  const gap = distance(position, ball.position);
  if (elapsed < RELEASE_TIME) return { id, target: position, heading: robot.heading, touch: true };
  const kicksNext = next?.kind === "freeKick" && next.ours;
  const away = towards(ball.position, position);
  if (gap < BACKED_OFF - ROBOT_RADIUS) {
    return {
      id,
      target: advance(ball.position, away, BACKED_OFF),
      speed: BACKING_SPEED,
      heading: robot.heading,
    };
  }
  return { id, target: advance(ball.position, away, kicksNext ? BACKED_OFF : LEGAL_DISTANCE) };
}
