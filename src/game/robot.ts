import { BALL_RADIUS } from "./ball_model.ts";

// Rules
export const ROBOT_RADIUS = 0.09;
export const ROBOT_HEIGHT = 0.15;
/** From a robot's centre to that of a ball that touches its shell. */
export const CONTACT_DISTANCE: number = ROBOT_RADIUS + BALL_RADIUS;
/** Vision patterns, and so robot ids, run from 0 to one less than this. */
export const ROBOT_ID_COUNT = 16;

// Measured
/** From a robot's centre to that of a ball on its kicker. */
export const KICKER_REACH = 0.095;

// Tuning
/** Seconds for which a report of an empty kicker holds back a kick that would not wait for the ball. */
export const SENSOR_TRUST = 0.5;

export function isRobotId(id: number): boolean {
  return Number.isInteger(id) && id >= 0 && id < ROBOT_ID_COUNT;
}

/** What one robot may be asked to do, in SI units. */
export interface RobotLimits {
  readonly speed: number;
  /** Also the limit for braking. */
  readonly acceleration: number;
  readonly turnRate: number;
  readonly turnAcceleration: number;
  /** The fastest flat kick. */
  readonly kickSpeed: number;
  /** The fastest chip, in three dimensions; 0 for a robot that cannot chip. */
  readonly chipSpeed: number;
}

export type DriveLimits = Pick<RobotLimits, "speed" | "acceleration">;

// Measured: what good teams publish of their robots
export const DEFAULT_ROBOT_LIMITS: RobotLimits = {
  speed: 3,
  acceleration: 3,
  turnRate: 10,
  turnAcceleration: 30,
  kickSpeed: 6.2,
  chipSpeed: 5,
};

/** Turns a wanted ball speed into the value that one robot's kicker needs for it. */
export interface KickCalibration {
  readonly gain: number;
  readonly offset: number;
}

export interface InstantKicker {
  /** Seconds from one kick until it can make the next. */
  readonly recharge: number;
}

/** One robot that we may drive. */
export interface RobotProfile {
  readonly id: number;
  readonly limits: RobotLimits;
  /** Null where the codec's own scale is right. */
  readonly flatCalibration: KickCalibration | null;
  readonly chipCalibration: KickCalibration | null;
  /** Seconds from a frame until vision shows it obeyed, where the settings say. */
  readonly lag?: number;
  /** Only on a robot that kicks as soon as it is told to, with or without the ball. */
  readonly instantKicker?: InstantKicker;
}

export function defaultProfile(id: number): RobotProfile {
  return { id, limits: DEFAULT_ROBOT_LIMITS, flatCalibration: null, chipCalibration: null };
}

/** Velocities are in the robot's own frame. */
export interface RobotCommand {
  readonly id: number;
  /** m/s towards the kicker. */
  readonly forward: number;
  readonly left: number;
  /** rad/s, counter-clockwise. */
  readonly turn: number;
  /** Launch speed in m/s, fired when the ball touches the kicker; 0 for no kick. */
  readonly kickSpeed: number;
  readonly chip: boolean;
  /** Share of full dribbler speed, 0 to 1. */
  readonly dribbler: number;
  /** Whether the kicker's capacitor may charge. */
  readonly charge: boolean;
}

export function stopCommand(id: number): RobotCommand {
  return {
    id,
    forward: 0,
    left: 0,
    turn: 0,
    kickSpeed: 0,
    chip: false,
    dribbler: 0,
    charge: false,
  };
}

/** What a robot reports. A field is null where its radio format does not carry it. */
export interface RobotFeedback {
  readonly id: number;
  readonly received: number;
  /** Volts. */
  readonly battery: number | null;
  readonly hasBall: boolean | null;
  /** Share of full charge, 0 to 1. */
  readonly kickerCharge: number | null;
}
