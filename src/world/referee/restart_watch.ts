/** Follows one kick-off, free kick or penalty until its ball is in play. */
import { angleBetween, bearing, distance, length, type Vec } from "../../core/vec.ts";
import { BALL_RADIUS } from "../../game/ball_model.ts";
import type { Colour } from "../../game/colour.ts";
import { ROBOT_RADIUS } from "../../game/robot.ts";
import { RULES } from "../../game/rulebook.ts";
import type { BallState, Restart, RobotName, Touch } from "../../game/state.ts";
import type { BallSighting } from "../ball/ball_tracker.ts";
import type { View } from "../vision/camera.ts";
import type { RobotTracker } from "../vision/robot_tracker.ts";

// Tuning
/** m/s. The controller resumes play with a ball slower than 0.2, so it may still be rolling. */
const ROLLING_IN = { slowest: 0.03, fastest: 0.4 };
/** Metres by which two cameras may disagree about a ball that moves less than `STILL` a frame. */
const CAMERA_DISAGREEMENT = 0.13;
const STILL = 0.008;
/** m/s below which a ball that comes out of hiding has not been kicked. */
const SLOWEST_KICK = 1;
/** Fewer sightings at the spot may be of a false ball, on the robot that hides the true one. */
const SURE_SIGHTINGS = 3;
/** Metres from the spot to the taker's centre, allowing for a robot that vision follows late. */
const TAKER_REACH = 0.3;
/** Radians between the taker's heading and the ball; beyond it the ball was only bumped. */
const TAKER_ANGLE = 1.2;

export class RestartWatch {
  restart: Restart;
  /** When the ball is in play even if nobody has moved it. */
  deadline: number;
  /** The last view of the ball at its spot; null while it has been hidden since the command. */
  #atSpot: View | null = null;
  #sightingsAtSpot = 0;
  #rollingIn = true;
  #takerAtSpot: RobotName | null = null;
  #firstAway: BallSighting | null = null;
  #takerAway: RobotName | null = null;

  constructor(
    kind: Restart["kind"],
    team: Colour,
    start: number,
    deadline: number,
    ball: BallState | null,
  ) {
    const spot = ball !== null && length(ball.velocity) < ROLLING_IN.fastest ? ball.position : null;
    this.restart = { kind, team, start, spot, taken: null, taker: null, barredKicker: null };
    this.deadline = deadline;
  }

  /** When the ball came into play; null if it has not by `now`. */
  inPlaySince(now: number): number | null {
    const { taken } = this.restart;
    if (taken !== null) return Math.min(taken, this.deadline);
    return now >= this.deadline ? this.deadline : null;
  }

  see(ball: BallSighting, robots: RobotTracker): void {
    const { spot, taken } = this.restart;
    if (taken !== null) return;
    const away = spot !== null && distance(ball.position, spot) > RULES.inPlayDistance;
    const slow = ball.speed < ROLLING_IN.fastest;
    this.#rollingIn &&= this.#atSpot === null || (slow && ball.speed > ROLLING_IN.slowest);
    if (slow && (ball.jumped || (this.#rollingIn && !away))) this.#anchor(ball);
    else if (spot === null) return;
    else if (!away) {
      this.#rest(ball);
      this.#takerAtSpot = takerOf(spot, null, ball.view.time, robots);
    } else if (this.#firstAway === null) {
      this.#firstAway = ball;
      this.#takerAway = takerOf(spot, ball.position, ball.view.time, robots);
    } else if (this.#hasNotMoved(spot, this.#firstAway, ball)) this.#anchor(ball);
    else this.#take(spot, this.#firstAway, ball);
  }

  noteTouch({ colour, id, time }: Touch): void {
    const { taken, taker, barredKicker } = this.restart;
    if (barredKicker === null || time <= taken!) return;
    if (colour !== taker!.colour || id !== barredKicker) {
      this.restart = { ...this.restart, barredKicker: null };
    }
  }

  #anchor(ball: BallSighting): void {
    this.restart = { ...this.restart, spot: ball.position };
    this.#rest(ball);
  }

  #rest(ball: BallSighting): void {
    this.#atSpot = ball.view;
    this.#sightingsAtSpot++;
    this.#firstAway = null;
  }

  /** Whether the spot was wrong: the ball was hidden at the command, or the camera has changed. */
  #hasNotMoved(spot: Vec, first: BallSighting, second: BallSighting): boolean {
    if (this.#sightingsAtSpot < SURE_SIGHTINGS) return speedBetween(first, second) < SLOWEST_KICK;
    return second.view.camera !== this.#atSpot!.camera &&
      distance(first.position, second.position) < STILL &&
      distance(second.position, spot) < CAMERA_DISAGREEMENT;
  }

  /** Two sightings away from the spot give a speed, and so the moment at which a hidden ball left. */
  #take(spot: Vec, first: BallSighting, second: BallSighting): void {
    const speed = speedBetween(first, second);
    const overdue = (distance(first.position, spot) - RULES.inPlayDistance) / (speed || Infinity);
    const earliest = Math.max(this.#atSpot?.time ?? -Infinity, this.restart.start);
    const taken = Math.max(earliest, first.view.time - Math.abs(overdue));
    const taker = this.#takerAway ?? this.#takerAtSpot;
    const { team, kind } = this.restart;
    const barred = taker?.colour === team && kind !== "penalty" && taken < this.deadline;
    this.restart = { ...this.restart, taken, taker, barredKicker: barred ? taker.id : null };
  }
}

function speedBetween(first: BallSighting, second: BallSighting): number {
  return distance(first.position, second.position) / (second.view.time - first.view.time);
}

/** The robot at the spot, if it faces the ball there or the way that the ball has `gone`. */
function takerOf(
  spot: Vec,
  gone: Vec | null,
  time: number,
  robots: RobotTracker,
): RobotName | null {
  const robot = robots.nearest(spot, time, TAKER_REACH);
  if (robot === null) return null;
  const faces = (from: Vec, to: Vec): boolean =>
    angleBetween(bearing(from, to), robot.heading) < TAKER_ANGLE;
  // A kicker that follows through is soon on the spot itself, where a bearing means nothing.
  const facing = !robot.oriented || distance(robot.position, spot) < ROBOT_RADIUS - BALL_RADIUS ||
    faces(robot.position, spot) || (gone !== null && faces(spot, gone));
  return facing ? { colour: robot.colour, id: robot.id } : null;
}
