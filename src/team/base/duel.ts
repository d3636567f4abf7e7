/** Against an opponent that has the ball, or will: between it and our goal first, then the ball. */
import { minBy } from "../../core/statistics.ts";
import {
  advance,
  angleBetween,
  bearing,
  distance,
  distanceToSegment,
  dot,
  limitLength,
  scale,
  subtract,
  towards,
  type Vec,
  ZERO,
} from "../../core/vec.ts";
import { chipSpeedFor } from "../../game/ball_model.ts";
import { middleOfGoal } from "../../game/pitch.ts";
import { DEFAULT_ROBOT_LIMITS, KICKER_REACH, ROBOT_RADIUS } from "../../game/robot.ts";
import type { RobotState } from "../../game/state.ts";
import type { Order, OwnRobot, Situation } from "../policy.ts";
import { onKicker } from "../skills.ts";

// Tuning
/** An opponent carries a ball that is this near it, its heading and its velocity. */
const CARRYING = { gap: 0.15, angle: 0.7, speed: 1 };
/** Seconds unseen, and metres from where the ball is believed to be. */
const TUSSLE = { unseen: 0.1, gap: 0.45 };
/** Seconds over which a place's velocity is worked out. */
const DRIFT_STEP = 0.1;
/** A robot that cannot get to a pass waits this far from where it will be taken. */
const CLOSING_GAP = 0.3;
/** It backs towards our goal by this share of its distance from the shot's line, up to so many metres. */
const RETREAT = { share: 0.7, most: 0.8 };
/** It aims this far into the ball, and runs its dribbler from this near. */
const TACKLE = { depth: 0.02, range: 0.4 };
/** It chips a ball that it touches this far, if it points within this angle of straight from our goal. */
const POKE = { length: 2, angle: 1.2 };

/** An opponent with the ball. */
export interface Carrier {
  readonly robot: RobotState;
  readonly ball: Vec;
}

/** A ball that is hidden in a tussle, and that none of ours has, is taken to be the opponent's. */
export function carrierOf(situation: Situation): Carrier | undefined {
  const { opponents, robots, ball, phase } = situation;
  if (ball === null || phase !== "play") return undefined;
  const nearest = minBy(opponents, ({ position }) => distance(position, ball.position));
  if (nearest === undefined) return undefined;
  const { position, velocity, heading } = nearest;
  const gap = distance(position, ball.position);
  if (nearest.lastSeen - ball.lastSeen > TUSSLE.unseen) {
    const theirs = gap < TUSSLE.gap && robots.every(({ hasBall }) => !hasBall);
    if (theirs) return { robot: nearest, ball: onKicker(nearest) };
  }
  const carries = gap < CARRYING.gap && distance(velocity, ball.velocity) < CARRYING.speed &&
    angleBetween(heading, bearing(position, ball.position)) < CARRYING.angle;
  return carries ? { robot: nearest, ball: ball.position } : undefined;
}

/** Where a carrier will have taken `threat` in a moment. */
export function threatSoon({ robot }: Carrier, threat: Vec): Vec {
  return advance(threat, robot.velocity, DRIFT_STEP);
}

/** The velocity of a place that is `soon` for `threatSoon`, which there is only with a carrier. */
export function driftOf(place: Vec, soon: Vec | undefined): Vec {
  if (soon === undefined) return ZERO;
  // Beside a post a place may jump, which is no motion to follow.
  const drift = scale(subtract(soon, place), 1 / DRIFT_STEP);
  return limitLength(drift, DEFAULT_ROBOT_LIMITS.speed);
}

/** On the shot's line from `place`, and further back for as long as the robot is beside that line. */
function goalSide({ field }: Situation, robot: OwnRobot, place: Vec, gap: number): Vec {
  const goal = middleOfGoal(field, place);
  const direction = towards(place, goal);
  const aside = distanceToSegment(robot.position, advance(place, direction, gap), goal);
  const retreat = Math.min(RETREAT.most, RETREAT.share * Math.max(0, aside - ROBOT_RADIUS));
  return advance(place, direction, gap + retreat);
}

/** In the way of a shot that is struck first time at `place`. */
export function closeDown(situation: Situation, robot: OwnRobot, place: Vec): Order {
  return {
    id: robot.id,
    target: goalSide(situation, robot, place, CLOSING_GAP),
    touch: true,
    role: "closes down",
  };
}

/** Goes with the carrier, and into the ball wherever that does not shield it. */
export function tackle(
  situation: Situation,
  robot: OwnRobot,
  carrier: Carrier,
): Order {
  const position = carrier.ball;
  const toGoal = towards(position, middleOfGoal(situation.field, position));
  const shielded = dot(subtract(carrier.robot.position, position), toGoal);
  const gap = shielded > 0 ? shielded + 2 * ROBOT_RADIUS : KICKER_REACH - TACKLE.depth;
  const near = distance(robot.position, position) < TACKLE.range;
  // A flat kick would come straight back off the carrier, towards our goal.
  const pokes = near && robot.limits.chipSpeed > 0 &&
    angleBetween(robot.heading, bearing(toGoal, ZERO)) < POKE.angle;
  return {
    id: robot.id,
    target: goalSide(situation, robot, position, gap),
    velocity: carrier.robot.velocity,
    heading: bearing(robot.position, position),
    touch: true,
    dribble: near,
    role: `tackles their ${carrier.robot.id}`,
    ...(pokes && { kick: { speed: chipSpeedFor(POKE.length), chip: true } }),
  };
}
