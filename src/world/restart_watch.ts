/** Follows one kick-off, free kick or penalty until its ball is in play. */
import type { Colour } from "../core/colour.ts";
import { bearing, clamp, distance, type Vec, wrapAngle } from "../core/vec.ts";
import type { Sighting } from "./ball_tracker.ts";
import type { RobotTracker } from "./robot_tracker.ts";
import type { Restart, RobotName, Touch } from "./state.ts";

/** Metres that the ball must move to be in play. */
const IN_PLAY_DISTANCE = 0.05;
/** m/s. The controller resumes play with a ball slower than 0.2, so it may still be rolling. */
const ROLLING_IN = { slowest: 0.03, fastest: 0.4 };
/** Seconds for which the last sighting before the command still says where the ball is. */
const SPOT_MEMORY = 5;
/** Metres from the spot to the taker's centre, allowing for a robot that vision follows late. */
const TAKER_REACH = 0.3;
/** Radians between the taker's heading and the ball; beyond it the ball was only bumped. */
const TAKER_ANGLE = 1.2;

export class RestartWatch {
  restart: Restart;
  /** When the ball is in play even if nobody has moved it. */
  deadline: number;
  /** Whether the spot has been seen since the command. */
  #anchored = false;
  #rollingIn = true;
  #lastAtSpot: number;
  #takerAtSpot: RobotName | null = null;
  #firstAway: Sighting | null = null;
  #takerAway: RobotName | null = null;

  constructor(
    kind: Restart["kind"],
    team: Colour,
    start: number,
    deadline: number,
    ball: Sighting | null,
  ) {
    const known = ball !== null && start - ball.view.time < SPOT_MEMORY &&
      ball.speed < ROLLING_IN.fastest;
    const spot = known ? ball.position : null;
    this.restart = { kind, team, start, spot, taken: null, taker: null, barredKicker: null };
    this.deadline = deadline;
    this.#lastAtSpot = start;
  }

  /** When the ball came into play; null if it has not by `now`. */
  inPlaySince(now: number): number | null {
    return this.restart.taken ?? (now >= this.deadline ? this.deadline : null);
  }

  see(ball: Sighting, robots: RobotTracker): void {
    if (this.inPlaySince(ball.view.time) !== null) return;
    const { spot } = this.restart;
    const slow = ball.speed < ROLLING_IN.fastest;
    this.#rollingIn &&= slow && ball.speed > ROLLING_IN.slowest || !this.#anchored;
    if (slow && (this.#rollingIn || ball.jumped)) {
      this.restart = { ...this.restart, spot: ball.position };
      this.#anchored = true;
      this.#firstAway = null;
      this.#lastAtSpot = ball.view.time;
    } else if (spot === null) return;
    else if (distance(ball.position, spot) <= IN_PLAY_DISTANCE) {
      this.#firstAway = null;
      this.#lastAtSpot = ball.view.time;
      this.#takerAtSpot = takerOf(spot, ball.view.time, robots);
    } else if (this.#firstAway === null) {
      this.#firstAway = ball;
      this.#takerAway = takerOf(spot, ball.view.time, robots);
    } else this.#take(spot, this.#firstAway, ball);
  }

  noteTouch({ colour, id, time }: Touch): void {
    const { taken, taker, barredKicker } = this.restart;
    if (barredKicker === null || time <= taken!) return;
    if (colour !== taker!.colour || id !== barredKicker) {
      this.restart = { ...this.restart, barredKicker: null };
    }
  }

  /** Two sightings away from the spot give a speed, and so the moment at which a hidden ball left. */
  #take(spot: Vec, first: Sighting, second: Sighting): void {
    const speed = distance(first.position, second.position) / (second.view.time - first.view.time);
    const under = (distance(first.position, spot) - IN_PLAY_DISTANCE) / speed;
    const earliest = Math.max(this.#lastAtSpot, this.restart.start);
    const taken = clamp(
      first.view.time - (under || 0),
      earliest,
      Math.max(earliest, first.view.time),
    );
    const taker = this.#takerAway ?? this.#takerAtSpot;
    const barred = taker?.colour === this.restart.team && this.restart.kind !== "penalty";
    this.restart = { ...this.restart, taken, taker, barredKicker: barred ? taker.id : null };
  }
}

function takerOf(spot: Vec, time: number, robots: RobotTracker): RobotName | null {
  const robot = robots.nearest(spot, time, TAKER_REACH);
  if (robot === null) return null;
  // A kicker that follows through is soon on the spot itself, where a bearing means nothing.
  const facing = distance(robot, spot) < IN_PLAY_DISTANCE + 0.03 ||
    Math.abs(wrapAngle(bearing(robot, spot) - robot.heading)) < TAKER_ANGLE;
  return facing ? { colour: robot.colour, id: robot.id } : null;
}
