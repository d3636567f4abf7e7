/** Which detection is the ball: at first sight, and when a candidate proves to be it after all. */
import { minBy } from "../../core/statistics.ts";
import { advance, distance, distanceToSegment, length, type Vec } from "../../core/vec.ts";
import type { Field } from "../../game/field.ts";
import { isWithinLines } from "../../game/pitch.ts";
import type { Phase } from "../../game/state.ts";
import type { BallDetection } from "../../league/messages.ts";
import type { View } from "../vision/camera.ts";
import type { RobotTracker } from "../vision/robot_tracker.ts";
import type { Candidate } from "./ball_candidates.ts";
import { TOP_BALL_SPEED } from "./ball_filter.ts";
import { TOUCH_REACH } from "./touches.ts";

/** What is known of the ball that is being followed. */
export interface FollowedBall {
  /** Where it is thought to be, and where and when it was last seen. */
  readonly position: Vec;
  readonly lastPosition: Vec;
  readonly lastView: View;
  readonly resting: boolean;
  readonly record: TrackRecord;
}

/** How far the followed ball has proved to be the match ball, since it was taken up. */
export interface TrackRecord {
  readonly since: number;
  readonly origin: Vec;
  readonly doubtful: boolean;
  sightings: number;
  /** Whether it has been seen away from its origin, and clear of robots. */
  hasTravelled: boolean;
}

// Tuning
/** Sightings that tell a ball from a phantom, which lasts up to three frames. */
const PROOF_SIGHTINGS = 4;
/** Metres within which two sightings are proof enough, for a ball on its way from the last. */
const NEARBY = 0.6;
/** m/s above which a candidate is moving. */
export const MOVING_SPEED = 0.5;
/** Metres by which a candidate's line may miss the ball, plus this share of the way it has come. */
const LINE_TOLERANCE = 0.13;
const LINE_TOLERANCE_SHARE = 0.5;
/** Metres from a robot's centre within which it can hide the ball from a slanting camera. */
const SHADOW = 0.3;
/** Metres that show a candidate to be in play, while the followed one has never moved. */
const LONG_WAY = 1;
const LINE_MARGIN = 0.03;

/** Seconds of evidence before the ball is given up for another, by how likely a swap is. */
const LIKELY = 0.15;
const POSSIBLE = 0.5;
const UNLIKELY = 3;
const FAR_FETCHED = 6;

/** Whether it moves, at a speed that a ball can have. */
export function isMoving({ velocity }: Candidate): boolean {
  return length(velocity) > MOVING_SPEED && length(velocity) <= TOP_BALL_SPEED;
}

/** Whether the candidate is the ball itself, flying away from where it was lost. */
export function isOnItsWay(candidate: Candidate, ball: FollowedBall): boolean {
  const { born, origin, position, velocity, sightings, besideBall } = candidate;
  if (besideBall > 0 || born < ball.lastView.time || !isMoving(candidate)) return false;
  const travelled = Math.min(distance(ball.lastPosition, origin), distance(ball.position, origin));
  if (travelled > NEARBY && sightings < PROOF_SIGHTINGS) return false;
  // Twice the time unseen, since the ball was faster then.
  const earliest = advance(origin, velocity, -2 * (born - ball.lastView.time));
  const offLine = Math.min(
    distanceToSegment(ball.lastPosition, earliest, position),
    distanceToSegment(ball.position, earliest, position),
  );
  return offLine < LINE_TOLERANCE + LINE_TOLERANCE_SHARE * travelled;
}

function isOnField(point: Vec, field: Field): boolean {
  return isWithinLines(field, point, -LINE_MARGIN);
}

interface Surroundings {
  readonly robots: RobotTracker;
  readonly field: Field;
  readonly phase: Phase;
}

/** Whether the ball has been moved by hand to where the candidate is, or was never the ball. */
export function replaces(candidate: Candidate, ball: FollowedBall, around: Surroundings): boolean {
  if (candidate.sightings < PROOF_SIGHTINGS) return false;
  const inView = candidate.view.time - ball.lastView.time < LIKELY;
  return inView ? outdoes(candidate, ball, around) : succeeds(candidate, ball, around);
}

/** Whether the candidate, once taken up, should give way to any better one. */
export function isDoubtful(candidate: Candidate, robots: RobotTracker): boolean {
  return isExtra(candidate) || isAtRobot(candidate, robots);
}

function isExtra(candidate: Candidate): boolean {
  return candidate.besideBall >= PROOF_SIGHTINGS;
}

/** Lights and labels on robots pass for balls. */
function isAtRobot({ position, view }: Candidate, robots: RobotTracker): boolean {
  return robots.nearest(position, view.time, TOUCH_REACH) !== null;
}

/** Both are in view. The match ball is the one on the field, or else the one that moves. */
function outdoes(candidate: Candidate, ball: FollowedBall, around: Surroundings): boolean {
  const { robots, field } = around;
  const { position, origin, born, view } = candidate;
  const { record } = ball;
  const age = view.time - born;
  if (!isOnField(position, field)) return false;
  if (!ball.resting && robots.nearest(ball.position, view.time, TOUCH_REACH) === null) return false;
  const outside = !isOnField(ball.position, field);
  if (outside && !record.hasTravelled) return true;
  if (isAtRobot(candidate, robots)) return false;
  if (outside) return age > POSSIBLE;
  const travel = distance(position, origin);
  const splitOff = age < POSSIBLE && distance(origin, ball.position) < SHADOW && travel > NEARBY;
  if (splitOff || record.hasTravelled) return splitOff;
  return travel > LONG_WAY || (record.doubtful && born > record.since && age > LIKELY);
}

/** The followed ball is out of sight. */
function succeeds(candidate: Candidate, ball: FollowedBall, around: Surroundings): boolean {
  const { robots, field, phase } = around;
  const { position, born, view } = candidate;
  if (ball.record.sightings < PROOF_SIGHTINGS) return true;
  const inside = isOnField(position, field);
  const covered = robots.nearest(ball.position, view.time, SHADOW) !== null;
  const linedUp = phase === "freeKick" || phase === "kickoff";
  // What looked like a second ball nearby may have been the same one, through another camera.
  const mayBeSame = !isExtra(candidate) || view.camera !== ball.lastView.camera;
  if (mayBeSame && distance(position, ball.position) < NEARBY) return true;
  // A spare ball lies still. One that runs on the field is a chip seen by a second camera, or has
  // left another robot than the one that was thought to have it.
  const runs = inside && distance(position, candidate.origin) > NEARBY &&
    !isAtRobot(candidate, robots);
  if (isExtra(candidate)) {
    const unseen = view.time - ball.lastView.time;
    if (runs && (!covered || unseen > POSSIBLE)) return true;
    // A robot that is sent to a ball that is not there covers it for good.
    const wait = !covered ? UNLIKELY : linedUp ? Infinity : FAR_FETCHED;
    return unseen > wait && (inside || !isOnField(ball.position, field));
  }
  const stopped = phase === "halt" || phase === "stop" || phase === "timeout";
  const age = view.time - born;
  if (covered && (linedUp || !inside)) return age > UNLIKELY;
  return runs || age > (linedUp ? LIKELY : POSSIBLE) ||
    !(isAtRobot(candidate, robots) || (covered && !stopped));
}

// Tuning
/** Seconds for which, and metres within which, a known decoy is passed over. */
const DECOY_TIME = 1;
const DECOY_RANGE = 0.02;

/** Which detection to take for the ball when vision starts, or returns after a gap. */
export class FirstBall {
  #firstLook: number | null = null;

  /** `decoys` are the places of lasting false balls from before the gap. */
  constructor(readonly decoys: readonly Vec[]) {}

  /** The surest detection, and one on the field before any outside it. */
  pick(detections: readonly BallDetection[], time: number, field: Field): Vec | undefined {
    const choosy = time - (this.#firstLook ??= time) < DECOY_TIME;
    const likely = detections.filter((ball) =>
      !choosy || this.decoys.every((decoy) => distance(decoy, ball) > DECOY_RANGE)
    );
    return minBy(likely, (ball) => (isOnField(ball, field) ? 0 : 1) - ball.confidence);
  }
}
