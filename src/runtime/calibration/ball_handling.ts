/** Gets a robot to the ball and the ball to the robot: aiming, striking, stopping and drawing in. */
import { inRectangle } from "../../core/rectangle.ts";
import {
  advance,
  angleBetween,
  bearing,
  cross,
  distance,
  distanceToSegment,
  dot,
  fromAngle,
  length,
  nearestOnSegment,
  rotate,
  subtract,
  type Vec,
  vec,
  ZERO,
} from "../../core/vec.ts";
import { BALL_RADIUS } from "../../game/ball_model.ts";
import { inEitherArea } from "../../game/pitch.ts";
import { KICKER_REACH, ROBOT_RADIUS } from "../../game/robot.ts";
import { EDGE_MARGIN, isWayClear, nearestInside, nextOnWay, runToEdge } from "./floor.ts";
import type { Move, Pilot, Steps } from "./pilot.ts";

export interface KickLane {
  readonly ball: Vec;
  /** Where the robot lines up. */
  readonly stand: Vec;
  readonly heading: number;
  /** Metres to the area's edge. */
  readonly run: number;
}

// Tuning
/** Metres: from the ball to where the robot lines up, and of view that a kick needs. */
const RUN_UP = 0.23;
const SHORTEST_RUN = 1.1;
/** Metres that a kick keeps from robots, and that a chip lands inside the area. */
export const KICK_BERTH = 0.3;
/** A ball that cannot be kicked is drawn this many metres inside the area, at these m/s and m/s². */
const DRAW = { depth: 0.55, speed: 0.6, acceleration: 1, grip: 0.3, release: 0.3, stepBack: 0.7 };
/** What a kick costs, in metres of run, if it is not square to a wall, or is at a goal; and a turn. */
const AIM_COST = { slanting: 0.8, goal: 2, turn: 0.4 };
const AIMS = 16;
/** The last approach: m/s, speed for each metre off the line, and metres past the ball's place. */
const CREEP = { speed: 0.25, gain: 3, overrun: 0.1, patience: 3 };
const BALL = {
  /** It rests below these m/s, free and on the dribbler, for this many seconds. */
  speed: 0.08,
  heldSpeed: 0.5,
  rest: 0.25,
  /** Seconds without a sighting for which its track is trusted, and after which it is lost. */
  fresh: 0.1,
  lost: 1,
  /** Metres from the robot's centre within which it may be hidden. */
  near: 0.25,
  /** Seconds for which it is followed. */
  patience: 10,
};
/** Metres from its place at which a ball has been kicked, or moved by someone. */
const LEFT = 0.15;
/** Metres from the ball's place within which a sighting may be a false one, on the robot. */
export const NEAR_KICKER = LEFT + CREEP.overrun;
/** The robot meets a returning ball where that will be within this many seconds. */
const MEETING = 1.2;

function isHeld({ robot, world: { ball } }: Pilot): boolean {
  return ball !== null && distance(ball.position, robot.position) < RUN_UP;
}

export function restingBall(pilot: Pilot): Vec | null {
  const { ball } = pilot.world;
  if (ball === null || length(ball.velocity) > BALL.speed) return null;
  return pilot.now - ball.lastSeen < BALL.lost || isHeld(pilot) ? ball.position : null;
}

export function aimFor(pilot: Pilot, bestRun: number): KickLane | null {
  const { area, otherRobots, robot, world: { field } } = pilot;
  const ball = restingBall(pilot);
  if (ball === null || !inRectangle(area, ball, -EDGE_MARGIN.walk)) return null;
  const aims = Array.from({ length: AIMS }, (_, at) => {
    const heading = 2 * Math.PI * at / AIMS, direction = fromAngle(heading);
    const run = runToEdge(area, ball, direction);
    const stand = advance(ball, direction, -RUN_UP), end = advance(ball, direction, run);
    const free = run > SHORTEST_RUN && inRectangle(area, stand, -EDGE_MARGIN.walk) &&
      otherRobots.every((other) =>
        distance(other, stand) > other.radius && distanceToSegment(other, ball, end) > KICK_BERTH
      );
    const cost = Math.abs(run - bestRun) + AIM_COST.slanting * Number(at % (AIMS / 4) > 0) +
      AIM_COST.goal * Number(inEitherArea(field!, end, 0)) +
      AIM_COST.turn * angleBetween(heading, bearing(robot.position, ball));
    return free ? [{ ball, stand, heading, run, cost }] : [];
  });
  const canGetTo = ({ stand }: { stand: Vec }): boolean =>
    nextOnWay(area, robot.position, stand, pilot.hindrances) !== null;
  return aims.flat().sort((a, b) => a.cost - b.cost).find(canGetTo) ?? null;
}

/** Returns whether the robot got there, with the ball still in its place. */
export function getBehindBall(
  pilot: Pilot,
  { ball, stand, heading }: Omit<KickLane, "run">,
): Steps<boolean> {
  const stays = (): boolean => distance(pilot.world.ball?.position ?? ZERO, ball) < LEFT;
  return pilot.walkTo(stand, heading, { charge: true }, stays);
}

/** Creeps up to the ball with the kicker armed. Returns whether the ball left. */
export function* strike(pilot: Pilot, { ball, heading }: KickLane, kick: Move): Steps<boolean> {
  const direction = fromAngle(heading);
  for (const began = pilot.now; pilot.now - began < CREEP.patience;) {
    const seen = pilot.world.ball?.position ?? ball;
    if (distance(seen, ball) > LEFT && !isHeld(pilot)) return true;
    const offset = subtract(pilot.expected, ball);
    const arrived = dot(offset, direction) > CREEP.overrun - KICKER_REACH;
    const creep = vec(arrived ? 0 : CREEP.speed, -CREEP.gain * cross(direction, offset));
    yield { ...kick, velocity: rotate(creep, heading), turn: pilot.turnTo(heading) };
  }
  return false;
}

/** Draws a ball at the area's edge inwards with the dribbler. Does nothing where it cannot. */
export function* drawIn(pilot: Pilot): Steps {
  const ball = restingBall(pilot);
  if (ball === null || !inRectangle(pilot.area, ball, 0)) return;
  const goal = nearestInside(pilot.area, ball, DRAW.depth);
  const heading = bearing(goal, ball), direction = fromAngle(heading);
  const end = advance(goal, direction, -RUN_UP);
  if (distance(ball, goal) < LEFT || !isWayClear(ball, end, pilot.otherRobots)) return;
  if (!(yield* getBehindBall(pilot, { ball, heading, stand: advance(ball, direction, -RUN_UP) }))) {
    return;
  }
  const charging = { charge: true }, dribbling = { charge: true, dribbler: 1 };
  function* slide(to: Vec, top: number, wish: Move): Steps {
    const sense = Math.sign(dot(subtract(to, pilot.expected), direction));
    for (const began = pilot.now; pilot.now - began < CREEP.patience;) {
      const offset = subtract(to, pilot.expected), left = sense * dot(offset, direction);
      if (left <= 0) return;
      const ramp = Math.min(pilot.now - began, Math.sqrt(2 * left / DRAW.acceleration));
      const speed = sense * Math.min(top, DRAW.acceleration * ramp);
      const velocity = rotate(vec(speed, CREEP.gain * cross(direction, offset)), heading);
      yield { ...wish, velocity, turn: pilot.turnTo(heading) };
    }
  }
  yield* slide(advance(ball, direction, -ROBOT_RADIUS + BALL_RADIUS / 2), CREEP.speed, dribbling);
  yield* pilot.wait(DRAW.grip, dribbling);
  yield* slide(advance(goal, direction, -KICKER_REACH), DRAW.speed, dribbling);
  yield* pilot.wait(DRAW.grip, dribbling);
  yield* pilot.wait(DRAW.release, charging);
  yield* slide(end, DRAW.speed, charging);
  yield* pilot.wait(pilot.lag!, charging);
}

/** Lets go of the ball and uncovers it, for the robot may hide it from the camera. */
function* stepBack(pilot: Pilot): Steps {
  yield* pilot.wait(DRAW.release, { charge: true });
  const { expected: from, area } = pilot;
  const behind = advance(from, fromAngle(from.heading), KICKER_REACH - RUN_UP);
  const back = nearestInside(area, behind, EDGE_MARGIN.walk);
  for (const began = pilot.now; pilot.now - began < DRAW.stepBack + pilot.lag!;) {
    yield { ...pilot.steer(back, from.heading, pilot.otherRobots), charge: true };
  }
}

/** Until the ball rests or is lost. One that comes back is stopped with the dribbler. */
export function* retrieve(pilot: Pilot): Steps {
  const began = pilot.now;
  let near = false;
  for (let moved = began; pilot.now - moved < BALL.rest && pilot.now - began < BALL.patience;) {
    const { world: { ball, ballModel }, expected, area } = pilot;
    const unseen = pilot.now - (ball?.lastSeen ?? -Infinity);
    if (unseen < BALL.fresh) near = distance(ball!.position, pilot.robot.position) < BALL.near;
    if (ball === null || unseen > (near ? BALL.rest : BALL.lost)) break;
    const { position, velocity } = ball, speed = length(velocity);
    // A ball on the dribbler never lies quite still.
    if (speed > (isHeld(pilot) ? BALL.heldSpeed : BALL.speed)) moved = pilot.now;
    const course = bearing(ZERO, velocity);
    const free = speed > BALL.speed && ball.landing === null && !isHeld(pilot) &&
      unseen < BALL.fresh;
    const comes = dot(velocity, subtract(expected, position)) > 0;
    const end = advance(position, velocity, speed / (2 * ballModel.rollDeceleration));
    const meeting = nearestOnSegment(expected, position, advance(position, velocity, MEETING));
    const behind = advance(position, fromAngle(course), -2 * RUN_UP);
    const walk = (target: Vec, heading: number): Move | null =>
      pilot.steer(nearestInside(area, target, EDGE_MARGIN.dash), heading, pilot.otherRobots);
    const wish = free && comes
      ? walk(meeting, course + Math.PI)
      : free && inRectangle(area, end, 0) && distance(expected, position) > 2 * RUN_UP
      ? walk(behind, course)
      : null;
    yield { ...wish, charge: true, dribbler: comes || near ? 1 : 0 };
  }
  if (near) yield* stepBack(pilot);
}
