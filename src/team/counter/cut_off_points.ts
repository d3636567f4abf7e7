/** The places from which one expected kick can be stopped, and the chance of that. */
import { advance, clamp, distance, towards, type Vec } from "../../core/vec.ts";
import { ballTimeToCover, kickedRun, kickSpeedFor } from "../../game/ball_model.ts";
import { chippedPath } from "../../game/ball_path.ts";
import { CONTACT_DISTANCE, ROBOT_RADIUS } from "../../game/robot.ts";
import { timeToArrive } from "../../game/travel_time.ts";
import { blockingReach, RESPONSE_TIME, THEIR_SHOT_SPEED } from "../danger.ts";
import { isPlayable } from "../intercept.ts";
import type { OwnRobot, Situation } from "../policy.ts";
import { LEGAL_DISTANCE } from "../rules/rule_zones.ts";
import type { Lane } from "./lanes.ts";

export interface CutOffPoint {
  readonly lane: Lane;
  /** The same from tick to tick for the same place on the lane. */
  readonly index: number;
  readonly point: Vec;
  /** Seconds from now until the ball is here. */
  readonly due: number;
  /** Seconds before that from which its true line is known. */
  readonly warning: number;
  /** How far to the side that line may well be. */
  readonly spread: number;
  /** The probability that a robot on the true line stops the ball, which may be too high or wide. */
  readonly stops: number;
}

// Tuning
/** Shares of the way from the last place before the receiver to the first one after the kicker. */
const SHARES = [0, 0.15, 0.35, 0.6, 1];
const RECEIVER_GAP = 0.4;
/** In open play, the robot that goes for the ball needs this much room. */
const KICKER_GAP = 0.6;
/** Metres from a shooter. */
const BLOCKING_GAPS = [0.35, 0.7, 1.2];
/** Passes reach their receivers at about this speed. */
const ARRIVAL_SPEED = 2.8;
/** The usual error in a forecast's reception point, in a chip's length, and in our own place. */
const RECEPTION_ERROR = 0.35;
const LANDING_ERROR = 0.4;
const OWN_ERROR = 0.03;
/** A robot blocks a place this many seconds before it could have stopped there. */
const CROSSING_TIME = 0.35;

function onPass({ ballModel, phase }: Situation, lane: Lane): CutOffPoint[] {
  const { from, to, wait, chip } = lane;
  const length = distance(from, to), direction = towards(from, to);
  const nearest = phase === "play" ? KICKER_GAP : LEGAL_DISTANCE;
  const furthest = Math.max(nearest, length - RECEIVER_GAP);
  if (furthest > length) return [];
  const run = kickedRun(ballModel, kickSpeedFor(ballModel, length, ARRIVAL_SPEED));
  const lofted = chippedPath(ballModel, from, direction, lane.flown);
  // However it bounces, a chip has to be low enough for its receiver.
  const down = Math.min(lofted.distanceAfter(lofted.lowAfter), furthest);
  return SHARES.map((share, index) => {
    const along = furthest - share * (furthest - nearest);
    const chipDown = chip * clamp(1 + (along - down) / LANDING_ERROR, 0, 1);
    const stops = 1 - chip + chipDown;
    const flat = ballTimeToCover(ballModel, run, along);
    const chipped = clamp(lofted.timeToCover(along), flat, 2 * flat);
    const flight = flat + (chipDown > 0 ? (chipped - flat) * chipDown / stops : 0);
    const spread = OWN_ERROR + RECEPTION_ERROR * along / length;
    const point = advance(from, direction, along);
    return { lane, index, point, due: wait + flight, warning: flight, spread, stops };
  });
}

function onShot({ field }: Situation, lane: Lane): CutOffPoint[] {
  const { from, to, wait, notice } = lane;
  const length = distance(from, to), direction = towards(from, to);
  return BLOCKING_GAPS.map((along, index) => {
    const flight = along / THEIR_SHOT_SPEED;
    const goalHere = Math.abs(direction.x) * field.goalWidth / 2 * along / length;
    return {
      lane,
      index,
      point: advance(from, direction, along),
      due: wait + flight,
      warning: notice + flight,
      spread: OWN_ERROR + (notice > 0 ? RECEPTION_ERROR * (1 - along / length) : 0),
      stops: CONTACT_DISTANCE / Math.max(CONTACT_DISTANCE, goalHere),
    };
  });
}

/** Only those that a robot may legally stand on, with the ball at `spot`. */
export function cutOffPointsOf(situation: Situation, lane: Lane, spot: Vec): CutOffPoint[] {
  const { field, phase } = situation;
  const atKickoff = phase === "prepareKickoff" || phase === "kickoff";
  return (lane.job === "cut" ? onPass : onShot)(situation, lane).filter(({ point, stops }) =>
    stops > 0 && isPlayable(field, point) &&
    (phase === "play" || distance(point, spot) > LEGAL_DISTANCE - OWN_ERROR) &&
    !(atKickoff && point.x > -2 * ROBOT_RADIUS)
  );
}

export function arrivalAt(robot: OwnRobot, { point }: CutOffPoint): number {
  return timeToArrive(robot.position, robot.velocity, point, robot.limits);
}

/** That a robot which can stand there in `arrival` seconds stops the ball; 0 if it is too late. */
export function stoppingChance(robot: OwnRobot, cutOff: CutOffPoint, arrival: number): number {
  const { due, warning, spread, stops } = cutOff;
  const spare = due - arrival;
  // What is left once the true line is known is the time to correct for the forecast's error.
  const reach = blockingReach(robot.limits, Math.min(spare + RESPONSE_TIME, warning));
  const inTime = clamp(1 + spare / CROSSING_TIME, 0, 1);
  return inTime * stops * reach ** 2 / (reach ** 2 + spread ** 2);
}
