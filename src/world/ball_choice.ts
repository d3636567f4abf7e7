/** When a candidate is the ball after all. */
import type { Field } from "../core/field.ts";
import { advance, distance, distanceToSegment, length, type Vec } from "../core/vec.ts";
import { type Candidate, TOP_BALL_SPEED } from "./ball_candidates.ts";
import { isWithinLines } from "./bounds.ts";
import type { RobotTracker } from "./robot_tracker.ts";
import type { Phase } from "./state.ts";
import { TOUCH_REACH } from "./touches.ts";

/** What is known of the ball that is being followed. */
export interface FollowedBall {
  /** Where it is thought to be, and where and when it was last seen. */
  readonly position: Vec;
  readonly lastPosition: Vec;
  readonly lastTime: number;
  readonly resting: boolean;
  readonly pedigree: Pedigree;
}

/** How far the followed ball has proved to be the match ball, since it was taken up. */
export interface Pedigree {
  readonly since: number;
  readonly origin: Vec;
  /** Whether it had been seen alongside an earlier ball. */
  readonly wasExtra: boolean;
  sightings: number;
  hasTravelled: boolean;
}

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

/** Whether the candidate is the ball itself, flying away from where it was lost. */
export function isOnItsWay(candidate: Candidate, ball: FollowedBall): boolean {
  const { born, origin, position, velocity, sightings, besideBall } = candidate;
  const speed = length(velocity);
  if (besideBall > 0 || born < ball.lastTime) return false;
  if (speed < MOVING_SPEED || speed > TOP_BALL_SPEED) return false;
  const travelled = Math.min(distance(ball.lastPosition, origin), distance(ball.position, origin));
  if (travelled > NEARBY && sightings < PROOF_SIGHTINGS) return false;
  // Twice the time unseen, since the ball was faster then.
  const earliest = advance(origin, velocity, -2 * (born - ball.lastTime));
  const offLine = Math.min(
    distanceToSegment(ball.lastPosition, earliest, position),
    distanceToSegment(ball.position, earliest, position),
  );
  return offLine < LINE_TOLERANCE + LINE_TOLERANCE_SHARE * travelled;
}

export function isOnField(point: Vec, field: Field): boolean {
  return isWithinLines(point, field, LINE_MARGIN);
}

export function isExtra(candidate: Candidate): boolean {
  return candidate.besideBall >= PROOF_SIGHTINGS;
}

/** Whether the ball has been moved by hand to where the candidate is, or was never the ball. */
export function replaces(
  candidate: Candidate,
  ball: FollowedBall,
  { robots, field, phase }: { robots: RobotTracker; field: Field; phase: Phase },
): boolean {
  if (candidate.sightings < PROOF_SIGHTINGS) return false;
  const { time } = candidate.view;
  const { pedigree } = ball;
  const inside = isOnField(candidate.position, field);
  const ballInside = isOnField(ball.position, field);
  const atRobot = robots.nearest(candidate.position, time, TOUCH_REACH) !== null;
  const age = time - candidate.born;
  const unseen = time - ball.lastTime;
  if (unseen < LIKELY) {
    // Both are in view. The match ball is the one on the field, or else the one that moves.
    if (!inside || atRobot || !ball.resting) return false;
    if (!ballInside) return !pedigree.hasTravelled || age > POSSIBLE;
    if (pedigree.hasTravelled) return false;
    return (pedigree.wasExtra && candidate.born > pedigree.since && age > LIKELY) ||
      distance(candidate.position, candidate.origin) > LONG_WAY;
  }
  if (pedigree.sightings < PROOF_SIGHTINGS) return true;
  const covered = robots.nearest(ball.position, time, SHADOW) !== null;
  if (isExtra(candidate)) return !covered && unseen > UNLIKELY && (inside || !ballInside);
  if (distance(candidate.position, ball.position) < NEARBY) return true;
  const stopped = phase === "halt" || phase === "stop" || phase === "timeout";
  const linedUp = phase === "freeKick" || phase === "kickoff";
  if (covered && (linedUp || !inside)) return age > UNLIKELY;
  return age > (atRobot || (covered && !stopped) ? POSSIBLE : 0);
}
