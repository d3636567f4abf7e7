/** The emulated robots and ball. They are mutable, because a match moves them 100,000 times. */
import { clamp, norm, type Vec, wrapAngle } from "../../core/vec.ts";
import { type BallModel, GRAVITY } from "../../game/ball_model.ts";
import type { Colour } from "../../game/colour.ts";
import type { RobotCommand, RobotLimits } from "../../game/robot.ts";
import { LaggedCommands, type MotorLag } from "./motor_lag.ts";

// Tuning
/** Seconds of emulated time in one step. */
export const STEP = 0.01;
const KICKER_CHARGE_TIME = 1;
/** A bounce slower than this, in m/s, ends a chip. */
const LAST_BOUNCE_SPEED = 0.3;

export interface KickError {
  /** Kicks vary by up to this share of their speed. */
  readonly speed: number;
  /** A standard deviation, in radians. */
  readonly angle: number;
}

/** A kicker that is asked for a speed launches the ball at `gain * speed + offset`. */
export interface KickerScale {
  readonly gain: number;
  readonly offset: number;
}

/** How a robot strays from its commands, within its limits. */
export interface RobotTraits {
  readonly lag: MotorLag;
  readonly kickError: KickError;
  readonly flatKick: KickerScale;
  readonly chipKick: KickerScale;
}

// Tuning
export const NOMINAL_TRAITS: RobotTraits = {
  lag: { delay: 0, response: 0 },
  kickError: { speed: 0.03, angle: 0.01 },
  flatKick: { gain: 1, offset: 0 },
  chipKick: { gain: 1, offset: 0 },
};

/** What a robot's motors are asked for. The velocity is in the field's frame. */
export interface MotorDemand {
  vx: number;
  vy: number;
  turn: number;
  kickSpeed: number;
  chip: boolean;
  dribbler: number;
  charge: boolean;
}

export class Robot {
  x = 0;
  y = 0;
  vx = 0;
  vy = 0;
  heading = 0;
  turnRate = 0;
  /** The unit vector of `heading`. */
  aheadX = 1;
  aheadY = 0;
  /** Share of full charge. The kicker fires only when it is full. */
  charge = 1;
  /** The ball sensor. */
  hasBall = false;
  readonly drive: MotorDemand = {
    vx: 0,
    vy: 0,
    turn: 0,
    kickSpeed: 0,
    chip: false,
    dribbler: 0,
    charge: false,
  };
  readonly #commands: LaggedCommands;
  #steps = 0;

  constructor(
    readonly colour: Colour,
    readonly id: number,
    readonly limits: RobotLimits,
    readonly traits: RobotTraits = NOMINAL_TRAITS,
  ) {
    this.#commands = new LaggedCommands(id);
  }

  get speed(): number {
    return norm(this.vx, this.vy);
  }

  /** Sets the robot down at rest. */
  place(point: Vec, heading: number): void {
    this.x = point.x;
    this.y = point.y;
    this.vx = this.vy = this.turnRate = 0;
    this.#face(heading);
  }

  /** A robot that lags must be given its command before every step. */
  obey(heard: RobotCommand): void {
    const command = this.#commands.pass(heard, this.#steps * STEP, this.traits.lag);
    const { drive, aheadX, aheadY } = this;
    drive.vx = command.forward * aheadX - command.left * aheadY;
    drive.vy = command.forward * aheadY + command.left * aheadX;
    drive.turn = command.turn;
    drive.kickSpeed = command.kickSpeed;
    drive.chip = command.chip;
    drive.dribbler = command.dribbler;
    drive.charge = command.charge;
  }

  /** Follows `drive` for one step, as far as the limits allow. */
  move(): void {
    const { drive, limits } = this;
    this.#steps++;
    const asked = norm(drive.vx, drive.vy);
    const allowed = asked > limits.speed ? limits.speed / asked : 1;
    const gainX = drive.vx * allowed - this.vx;
    const gainY = drive.vy * allowed - this.vy;
    const share = Math.min(1, limits.acceleration * STEP / norm(gainX, gainY));
    this.vx += gainX * share;
    this.vy += gainY * share;
    this.x += this.vx * STEP;
    this.y += this.vy * STEP;

    const turnStep = limits.turnAcceleration * STEP;
    const turn = clamp(drive.turn, -limits.turnRate, limits.turnRate);
    this.turnRate += clamp(turn - this.turnRate, -turnStep, turnStep);
    if (this.turnRate !== 0) this.#face(this.heading + this.turnRate * STEP);

    this.charge = clamp(this.charge + (drive.charge ? STEP : -STEP) / KICKER_CHARGE_TIME, 0, 1);
  }

  #face(heading: number): void {
    this.heading = wrapAngle(heading);
    this.aheadX = Math.cos(heading);
    this.aheadY = Math.sin(heading);
  }
}

export class Ball {
  x = 0;
  y = 0;
  /** Of its underside. */
  height = 0;
  vx = 0;
  vy = 0;
  climb = 0;
  /** In a person's hand: unseen and untouchable. */
  lifted = false;
  /** The speed at which it stops sliding. */
  rollSpeed = 0;
  #bounces = 0;

  constructor(readonly model: BallModel) {}

  /** Over the ground. */
  get speed(): number {
    return norm(this.vx, this.vy);
  }

  place(point: Vec): void {
    this.x = point.x;
    this.y = point.y;
    this.height =
      this.climb =
      this.vx =
      this.vy =
        0;
    this.lifted = false;
  }

  /** A blow: the ball slides before it rolls. */
  strike(vx: number, vy: number, climb: number = this.climb): void {
    this.roll(vx, vy);
    this.rollSpeed *= this.model.rollShare;
    this.climb = climb;
    this.#bounces = 0;
  }

  roll(vx: number, vy: number): void {
    this.vx = vx;
    this.vy = vy;
    this.rollSpeed = this.speed;
  }

  move(time: number): void {
    this.x += this.vx * time;
    this.y += this.vy * time;
    if (this.height > 0 || this.climb > 0) this.#fly(time);
    else this.#slow(time);
  }

  #fly(time: number): void {
    this.height += (this.climb - GRAVITY * time / 2) * time;
    this.climb -= GRAVITY * time;
    if (this.height > 0) return;
    const { firstBounceKeep, laterBounceKeep, verticalKeep } = this.model;
    const keep = this.#bounces++ === 0 ? firstBounceKeep : laterBounceKeep;
    const climb = -this.climb * verticalKeep;
    this.roll(this.vx * keep, this.vy * keep);
    this.height = 0;
    this.climb = climb > LAST_BOUNCE_SPEED ? climb : 0;
  }

  #slow(time: number): void {
    const { speed, model } = this;
    if (speed === 0) return;
    const rolled = Math.max(0, speed - model.rollDeceleration * time);
    const slid = Math.max(this.rollSpeed, speed - model.slideDeceleration * time);
    const keep = Math.min(rolled, slid) / speed;
    this.vx *= keep;
    this.vy *= keep;
  }
}
