// Rules
export const BALL_RADIUS = 0.0215;

// Measured
export const GRAVITY = 9.81;

/** A kicked ball slides, then rolls; a chipped one bounces. Decelerations are positive, in m/s². */
export interface BallModel {
  readonly slideDeceleration: number;
  readonly rollDeceleration: number;
  /** Rolling starts at this share of the kick speed. */
  readonly rollShare: number;
  /** Share of the ground speed kept at the first bounce. */
  readonly firstBounceKeep: number;
  readonly laterBounceKeep: number;
  /** Share of the vertical speed kept at each bounce. */
  readonly verticalKeep: number;
}

// Measured
/** The vision processor's values for RoboCup 2026; used until a geometry packet gives others. */
export const DEFAULT_BALL_MODEL: BallModel = {
  slideDeceleration: 3.4,
  rollDeceleration: 0.45,
  rollShare: 0.64,
  firstBounceKeep: 0.55,
  laterBounceKeep: 0.88,
  verticalKeep: 0.54,
};

/** A ball running flat along a line. */
export interface BallRun {
  readonly speed: number;
  /** The speed at which it rolls: equal to `speed` once it has stopped sliding. */
  readonly rollSpeed: number;
}

export function kickedRun(model: BallModel, kickSpeed: number): BallRun {
  return { speed: kickSpeed, rollSpeed: kickSpeed * model.rollShare };
}

function slideLength(model: BallModel, run: BallRun): number {
  return (run.speed ** 2 - run.rollSpeed ** 2) / (2 * model.slideDeceleration);
}

function slideTime(model: BallModel, run: BallRun): number {
  return (run.speed - run.rollSpeed) / model.slideDeceleration;
}

export function ballSpeedAfter(model: BallModel, run: BallRun, time: number): number {
  const rolling = time - slideTime(model, run);
  return rolling < 0
    ? run.speed - model.slideDeceleration * time
    : Math.max(0, run.rollSpeed - model.rollDeceleration * rolling);
}

/** Pass `Infinity` for the distance at which the ball stops. */
export function ballDistanceAfter(model: BallModel, run: BallRun, time: number): number {
  const speed = ballSpeedAfter(model, run, time);
  return time < slideTime(model, run)
    ? time * (run.speed + speed) / 2
    : slideLength(model, run) + (run.rollSpeed ** 2 - speed ** 2) / (2 * model.rollDeceleration);
}

/** `Infinity` where the ball stops short. */
export function ballTimeToCover(model: BallModel, run: BallRun, distance: number): number {
  const rolled = distance - slideLength(model, run);
  if (rolled < 0) {
    const speed = Math.sqrt(run.speed ** 2 - 2 * model.slideDeceleration * distance);
    return (run.speed - speed) / model.slideDeceleration;
  }
  const squared = run.rollSpeed ** 2 - 2 * model.rollDeceleration * rolled;
  if (squared < 0) return Infinity;
  return slideTime(model, run) + (run.rollSpeed - Math.sqrt(squared)) / model.rollDeceleration;
}

/** The flat kick that still has `arrivalSpeed` after `distance`. */
export function kickSpeedFor(model: BallModel, distance: number, arrivalSpeed: number): number {
  const { slideDeceleration: slide, rollDeceleration: roll, rollShare } = model;
  const stillSliding = Math.sqrt(arrivalSpeed ** 2 + 2 * slide * distance);
  if (arrivalSpeed >= stillSliding * rollShare) return stillSliding;
  const kept = rollShare ** 2 + (1 - rollShare ** 2) * roll / slide;
  return Math.sqrt((arrivalSpeed ** 2 + 2 * roll * distance) / kept);
}

// Measured
/** Chip kickers launch the ball at about this angle above the ground. */
export const CHIP_ANGLE: number = Math.PI / 4;

/** The launch speed, in three dimensions, of a chip that first lands after `distance`. */
export function chipSpeedFor(distance: number): number {
  return Math.sqrt(distance * GRAVITY / Math.sin(2 * CHIP_ANGLE));
}

/** Seconds until a ball that is rising at `climb` next meets the ground. */
export function timeToLand(height: number, climb: number): number {
  return (climb + Math.sqrt(climb * climb + 2 * GRAVITY * height)) / GRAVITY;
}
