/**
 * A Kalman filter for a ball that either runs flat or flies. A camera reports the point where its
 * line of sight meets the ground, which is linear in position and height, so gravity and the bend
 * of the track give a chip's height from one camera.
 */
import { norm, type Vec } from "../../core/vec.ts";
import { type BallModel, GRAVITY, timeToLand } from "../../game/ball_model.ts";
import type { BallMotion } from "../history.ts";
import type { View, Viewpoint } from "../vision/camera.ts";

// Format: the filter's state
const X = 0, Y = 1, HEIGHT = 2, VX = 3, VY = 4, CLIMB = 5;
const AXES = 3;
const SIZE = 6;

// Tuning
/** m/s, well above the fastest legal kick. */
export const TOP_BALL_SPEED = 9;
/** The squared miss, in standard deviations, beyond which the motion has changed. */
export const MISFIT = 20;
/** Standard deviations of a detection, in metres and seconds. */
const POSITION_NOISE = 0.003;
const TIME_NOISE = 0.006;
/** Spectral densities of the acceleration that the model does not explain. */
const SLIDING_DOUBT = 0.6;
const ROLLING_DOUBT = 0.03;
const SIDEWAYS_DOUBT = 0.01;
const CONTACT_DOUBT = 0.7;
const FLYING_DOUBT = 0.01;
const GUESSED_CAMERA_DOUBT = 0.05;
/** How uncertain a bounce leaves the velocity, as a share of the speed that the model expects. */
const BOUNCE_SPREAD = 0.2;
/** Seconds by which a bounce may come early or late. */
const BOUNCE_TIME_SPREAD = 0.04;
/** Radians by which a bounce may turn the ball. */
const BOUNCE_TURN = 0.04;
/** An operator may type in a value with which the ball would bounce for ever. */
const MOST_VERTICAL_KEEP = 0.8;
/** How far a later hop may be from the model's height, as a share of its peak. */
const HOP_SPREAD = 0.7;
/** A hop that starts slower than this, in m/s, rises about 3 cm and counts as rolling. */
const LEAST_HOP = 0.8;

export class BallFilter implements BallMotion {
  time = 0;
  rollSpeed = 0;
  flying = false;
  bounces = 0;
  /** Later hops are too low to measure, so their height is taken from the model, give or take. */
  #hopSpread = 0;
  readonly #state = new Float64Array(SIZE);
  readonly #covariance = new Float64Array(SIZE * SIZE);
  readonly #link = new Float64Array(SIZE);

  get x(): number {
    return this.#state[X]!;
  }
  get y(): number {
    return this.#state[Y]!;
  }
  get vx(): number {
    return this.#state[VX]!;
  }
  get vy(): number {
    return this.#state[VY]!;
  }
  get height(): number {
    return Math.max(0, this.#state[HEIGHT]!);
  }
  get verticalSpeed(): number {
    return this.#state[CLIMB]!;
  }
  /** A plain point, since the shared vector helpers slow down once they have met many shapes. */
  get position(): Vec {
    return { x: this.x, y: this.y };
  }
  get velocity(): Vec {
    return { x: this.vx, y: this.vy };
  }
  get speed(): number {
    return norm(this.vx, this.vy);
  }

  /** Starts on the ground. The spreads are standard deviations. */
  place(time: number, at: Vec, velocity: Vec, spread: number, speedSpread: number): void {
    this.time = time;
    this.flying = false;
    this.bounces = this.#hopSpread = 0;
    this.#state.set([at.x, at.y, 0, velocity.x, velocity.y, 0]);
    this.rollSpeed = this.speed;
    this.#covariance.fill(0);
    this.loosen(spread, speedSpread);
  }

  /** Sends a placed ball upwards. */
  lift(climb: number, spread: number, climbSpread: number): void {
    this.flying = true;
    this.#state[CLIMB] = climb;
    this.#widen(HEIGHT, spread);
    this.#widen(CLIMB, climbSpread);
  }

  loosen(spread: number, speedSpread: number): void {
    this.#widen(X, spread);
    this.#widen(Y, spread);
    this.#widen(VX, speedSpread);
    this.#widen(VY, speedSpread);
  }

  /** Adds one standard deviation of doubt that moves these speeds together. */
  loosenAlong(ground: Vec, climb: number): void {
    const change = [ground.x, ground.y, climb];
    change.forEach((first, row) =>
      change.forEach((second, column) => {
        this.#covariance[(VX + row) * SIZE + VX + column]! += first * second;
      })
    );
  }

  copy(other: BallFilter): void {
    this.time = other.time;
    this.rollSpeed = other.rollSpeed;
    this.flying = other.flying;
    this.bounces = other.bounces;
    this.#hopSpread = other.#hopSpread;
    this.#state.set(other.#state);
    this.#covariance.set(other.#covariance);
  }

  /** Where a camera would report the ball. */
  apparent(from: Viewpoint): Vec {
    const stretch = from.height / Math.max(from.height - this.height, from.height / 2);
    return { x: from.x + (this.x - from.x) * stretch, y: from.y + (this.y - from.y) * stretch };
  }

  /** `inContact` says that a robot may be pushing the ball. */
  advance(view: View, model: BallModel, inContact: boolean): void {
    const doubt = view.viewpoint.calibrated ? FLYING_DOUBT : GUESSED_CAMERA_DOUBT;
    while (this.flying && this.time < view.time) this.#fly(view.time, model, doubt);
    if (this.time < view.time) this.#run(view.time, model, inContact);
  }

  /** Takes in a detection, and returns its squared miss in standard deviations. */
  correct(seen: Vec, { time, viewpoint }: View): number {
    const { speed } = this;
    const x = seen.x + this.vx * (this.time - time);
    const y = seen.y + this.vy * (this.time - time);
    const leanX = (x - viewpoint.x) / viewpoint.height;
    const leanY = (y - viewpoint.y) / viewpoint.height;
    // A late or early stamp moves the detection along its apparent track only.
    const driftX = this.vx + leanX * this.verticalSpeed;
    const driftY = this.vy + leanY * this.verticalSpeed;
    const drift = norm(driftX, driftY);
    const ux = drift > 0 ? driftX / drift : 1;
    const uy = drift > 0 ? driftY / drift : 0;
    const noise = POSITION_NOISE ** 2 + (norm(leanX, leanY) * this.#hopSpread) ** 2;
    const blur = (drift * TIME_NOISE) ** 2;
    const wasRolling = this.rollSpeed >= speed;
    const surprise = this.#measure(ux, uy, ux * leanX + uy * leanY, ux * x + uy * y, noise + blur) +
      this.#measure(-uy, ux, ux * leanY - uy * leanX, ux * y - uy * x, noise);
    // Two detections a moment apart can suggest any speed at all.
    const share = Math.min(1, TOP_BALL_SPEED / this.speed);
    this.#state[VX]! *= share;
    this.#state[VY]! *= share;
    if (wasRolling || this.flying) this.rollSpeed = this.speed;
    return surprise;
  }

  #widen(index: number, spread: number): void {
    this.#covariance[index * SIZE + index]! += spread * spread;
  }

  #run(until: number, model: BallModel, inContact: boolean): void {
    const dt = until - this.time;
    const state = this.#state;
    const { speed } = this;
    const ux = speed > 0 ? this.vx / speed : 1;
    const uy = speed > 0 ? this.vy / speed : 0;
    const sliding = speed > this.rollSpeed;
    const rolled = Math.max(0, speed - model.rollDeceleration * dt);
    const slid = Math.max(this.rollSpeed, speed - model.slideDeceleration * dt);
    const after = sliding ? Math.min(slid, rolled) : rolled;
    state[X]! += ux * dt * (speed + after) / 2;
    state[Y]! += uy * dt * (speed + after) / 2;
    state[VX] = ux * after;
    state[VY] = uy * after;
    if (after <= this.rollSpeed) this.rollSpeed = this.speed;
    this.time = until;
    this.#spread(dt);
    const along = inContact ? CONTACT_DOUBT : sliding ? SLIDING_DOUBT : ROLLING_DOUBT;
    const across = inContact ? CONTACT_DOUBT : SIDEWAYS_DOUBT;
    this.#disturb(X, X, dt, across + (along - across) * ux * ux);
    this.#disturb(Y, Y, dt, across + (along - across) * uy * uy);
    this.#disturb(X, Y, dt, (along - across) * ux * uy);
    this.#disturb(Y, X, dt, (along - across) * ux * uy);
  }

  /** Flies until then, or until the next bounce. */
  #fly(until: number, model: BallModel, doubt: number): void {
    const state = this.#state;
    const climb = state[CLIMB]!;
    const fall = timeToLand(this.height, climb);
    const lands = fall < until - this.time;
    const dt = lands ? fall : until - this.time;
    state[X]! += this.vx * dt;
    state[Y]! += this.vy * dt;
    state[HEIGHT]! += (climb - GRAVITY * dt / 2) * dt;
    state[CLIMB]! -= GRAVITY * dt;
    this.time = lands ? this.time + dt : until;
    this.#spread(dt);
    this.#disturb(X, X, dt, doubt);
    this.#disturb(Y, Y, dt, doubt);
    if (lands) this.bounce(model);
  }

  bounce(model: BallModel): void {
    const { time, x, y, vx, vy, speed, bounces } = this;
    const keep = bounces === 0 ? model.firstBounceKeep : model.laterBounceKeep;
    const impact = Math.sqrt(this.verticalSpeed ** 2 + 2 * GRAVITY * this.height);
    const climb = impact * Math.min(model.verticalKeep, MOST_VERTICAL_KEEP);
    const spread = speed * BOUNCE_TIME_SPREAD;
    this.place(time, { x, y }, { x: vx * keep, y: vy * keep }, spread, BOUNCE_TURN * speed);
    // A bounce changes the speed unpredictably, but hardly the direction.
    this.loosenAlong({ x: BOUNCE_SPREAD * this.vx, y: BOUNCE_SPREAD * this.vy }, 0);
    this.bounces = bounces + 1;
    if (climb < LEAST_HOP) return;
    this.lift(climb, 0, 0);
    this.#hopSpread = HOP_SPREAD * climb * climb / (2 * GRAVITY);
  }

  /** Carries the covariance forward at constant velocity. */
  #spread(dt: number): void {
    const p = this.#covariance;
    for (let at = 0; at < AXES * SIZE; at++) p[at]! += dt * p[at + AXES * SIZE]!;
    for (let row = 0; row < SIZE * SIZE; row += SIZE) {
      for (let axis = 0; axis < AXES; axis++) p[row + axis]! += dt * p[row + axis + AXES]!;
    }
  }

  #disturb(row: number, column: number, dt: number, density: number): void {
    const p = this.#covariance;
    const at = row * SIZE + column;
    p[at]! += density * dt * dt * dt / 3;
    p[at + AXES]! += density * dt * dt / 2;
    p[at + AXES * SIZE]! += density * dt * dt / 2;
    p[at + AXES * SIZE + AXES]! += density * dt;
  }

  /** One measurement of `a * x + b * y + c * height`. */
  #measure(a: number, b: number, c: number, value: number, noise: number): number {
    const p = this.#covariance;
    const state = this.#state;
    const link = this.#link;
    for (let row = 0; row < SIZE; row++) {
      link[row] = a * p[row * SIZE + X]! + b * p[row * SIZE + Y]! + c * p[row * SIZE + HEIGHT]!;
    }
    const variance = a * link[X]! + b * link[Y]! + c * link[HEIGHT]! + noise;
    const miss = value - a * state[X]! - b * state[Y]! - c * state[HEIGHT]!;
    for (let row = 0; row < SIZE; row++) {
      const gain = link[row]! / variance;
      state[row]! += gain * miss;
      for (let column = 0; column < SIZE; column++) p[row * SIZE + column]! -= gain * link[column]!;
    }
    return miss * miss / variance;
  }
}
