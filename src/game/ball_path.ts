/** Where the ball is going. */
import { advance, length, scale, towards, type Vec, ZERO } from "../core/vec.ts";
import {
  BALL_RADIUS,
  ballDistanceAfter,
  type BallModel,
  type BallRun,
  ballSpeedAfter,
  ballTimeToCover,
  CHIP_ANGLE,
  chipSpeedFor,
  GRAVITY,
} from "./ball_model.ts";
import { ROBOT_HEIGHT } from "./robot.ts";
import type { BallState } from "./state.ts";

// Measured
/** A ball whose underside is lower than this hits a robot squarely. */
const LOW = ROBOT_HEIGHT - 2 * BALL_RADIUS;

function timeUntilLow(height: number, flightTime: number, model: BallModel): number {
  if (flightTime === 0) return 0;
  const climb = GRAVITY * flightTime / 2 - height / flightTime;
  if (height + Math.max(0, climb) ** 2 / (2 * GRAVITY) < LOW) return 0;
  const rebound = (GRAVITY * flightTime - climb) * model.verticalKeep;
  return rebound ** 2 / (2 * GRAVITY) < LOW ? flightTime : flightTime + 2 * rebound / GRAVITY;
}

/** The ball's way along the ground from one moment on: a chip's flight, then slide and roll. */
export class BallPath {
  readonly direction: Vec;
  readonly speed: number;
  /** Seconds until a chip first comes down; 0 for a ball on the ground. */
  readonly flightTime: number;
  /** Seconds until it stays low enough for a robot to stop it. */
  readonly lowAfter: number;
  readonly #run: BallRun;

  constructor(readonly ball: BallState, readonly model: BallModel, time: number) {
    this.speed = length(ball.velocity);
    this.direction = towards(ZERO, ball.velocity);
    this.flightTime = ball.landing ? Math.max(0, ball.landing.time - time) : 0;
    this.lowAfter = timeUntilLow(ball.height, this.flightTime, model);
    const speed = this.speed * (ball.landing ? model.firstBounceKeep : 1);
    this.#run = { speed, rollSpeed: ball.landing ? speed : Math.min(speed, ball.rollSpeed) };
  }

  distanceAfter(time: number): number {
    const flown = Math.min(time, this.flightTime);
    return this.speed * flown + ballDistanceAfter(this.model, this.#run, time - flown);
  }

  positionAfter(time: number): Vec {
    return advance(this.ball.position, this.direction, this.distanceAfter(time));
  }

  /** `Infinity` where the ball stops short. */
  timeToCover(length: number): number {
    const flight = this.speed * this.flightTime;
    if (length <= 0) return 0;
    if (length <= flight) return length / this.speed;
    return this.flightTime + ballTimeToCover(this.model, this.#run, length - flight);
  }

  stateAfter(time: number): BallState {
    const { ball } = this;
    const position = this.positionAfter(time);
    if (time < this.flightTime) {
      const { velocity, rollSpeed, height, landing, lastSeen } = ball;
      return { position, velocity, rollSpeed, height, landing, lastSeen };
    }
    const speed = ballSpeedAfter(this.model, this.#run, time - this.flightTime);
    return {
      position,
      velocity: scale(this.direction, speed),
      rollSpeed: Math.min(speed, this.#run.rollSpeed),
      height: 0,
      landing: null,
      lastSeen: ball.lastSeen,
    };
  }
}

/** The way of a chip that is struck at time 0, and first comes down after `flown` metres. */
export function chippedPath(model: BallModel, from: Vec, direction: Vec, flown: number): BallPath {
  const speed = chipSpeedFor(flown) * Math.cos(CHIP_ANGLE);
  const landing = {
    position: advance(from, direction, flown),
    time: flown > 0 ? flown / speed : 0,
  };
  const velocity = scale(direction, speed);
  const ball = { position: from, velocity, rollSpeed: speed, height: 0, landing, lastSeen: 0 };
  return new BallPath(ball, model, 0);
}
