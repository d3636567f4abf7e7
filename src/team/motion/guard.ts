/** Last checks on a velocity, made every tick, for what the path did not foresee. */
import { advance, clamp, dot, length, norm, type Vec } from "../../core/vec.ts";
import { ROBOT_RADIUS } from "../../game/robot.ts";
import { RULES } from "../../game/rulebook.ts";
import type { RobotState } from "../../game/state.ts";
import type { Zone } from "./zone.ts";

// Tuning
/** The share of the acceleration limit that a sudden stop counts on. */
const SURE_BRAKING = 0.85;
const LEAST_STEP = 0.04;
/** So that noise cannot pin a robot on the edge of a zone. */
const DEPTH_TOLERANCE = 0.005;
/** Up to this deep in a zone, the way out is straight back. Deeper, it is the path's business. */
const SHALLOW = 0.15;
const LEAVING_SPEED = 0.2;
const LEAVING_GAIN = 6;

/** Bends a velocity so that it leads out of any zone whose edge the robot has crossed. */
export function leavingZones(position: Vec, wanted: Vec, zones: readonly Zone[]): Vec {
  let velocity = wanted;
  for (const zone of zones) {
    const room = zone.clearance(position.x, position.y);
    if (room >= 0 || room < -SHALLOW) continue;
    const out = zone.outwards(position);
    velocity = advance(
      velocity,
      out,
      Math.max(0, LEAVING_SPEED - LEAVING_GAIN * room - dot(velocity, out)),
    );
  }
  return velocity;
}

/** Whether a robot that braked from `velocity` would enter a zone, or go deeper into one. */
export function wouldTrespass(
  position: Vec,
  velocity: Vec,
  acceleration: number,
  zones: readonly Zone[],
  { feared }: Blindness,
): boolean {
  const speed = length(velocity);
  const runOut = speed * (feared + speed / (2 * acceleration * SURE_BRAKING));
  for (const zone of zones) {
    let room = zone.clearance(position.x, position.y);
    if (room < -SHALLOW) continue;
    const floor = Math.min(0, room - DEPTH_TOLERANCE);
    for (let run = 0; run < runOut && run + room - floor < runOut;) {
      run = Math.min(runOut, run + Math.max(room, LEAST_STEP));
      const time = run / speed;
      room = zone.clearance(position.x + velocity.x * time, position.y + velocity.y * time);
      if (room < floor) return true;
    }
  }
  return false;
}

// Tuning
/** Contact at this speed of our own is harmless, and is never our foul. */
const HARMLESS_SPEED = 0.55;
/** A closing speed well under what makes a crash. */
const HARMLESS_CLOSING = 0.7;
/** How far another robot may stray from its course in each second. */
const SWERVE = 0.45;
const CONTACT = 2 * ROBOT_RADIUS + 0.02;
/** Seconds by which our picture of another robot lags what it does. */
const REACTION = 0.08;
/** Foresight takes out part of what others do while unseen; this share of that time is a margin. */
const UNFORESEEN = 0.5;

/** Seconds for which a robot drives on before it can answer what the picture does not show yet. */
export interface Blindness {
  /** As measured, and already allowed for in every position. */
  readonly known: number;
  /** What may come on top, until the robots have been measured. */
  readonly feared: number;
}

/** Whether only braking now keeps a meeting with another robot gentle. */
export function wouldCrash(
  robot: RobotState,
  velocity: Vec,
  acceleration: number,
  others: readonly RobotState[],
  { known, feared }: Blindness,
): boolean {
  const speed = length(velocity);
  if (speed <= HARMLESS_SPEED) return false;
  const braking = acceleration * SURE_BRAKING;
  const slowingTime = (speed - HARMLESS_SPEED) / braking;
  // Our mean velocity while slowing down, as a share of the present one.
  const kept = (speed + HARMLESS_SPEED) / (2 * speed);
  const margin = UNFORESEEN * known;
  // Braking for a mere fear would keep a slow robot from steering round, and spare it no foul.
  const caution = speed > RULES.crash.closingSpeed ? feared : 0;
  const horizon = slowingTime + REACTION + margin + caution;
  const reach = CONTACT + SWERVE * margin;
  for (const other of others) {
    const dx = other.position.x - robot.position.x;
    const dy = other.position.y - robot.position.y;
    if (other === robot || dx * velocity.x + dy * velocity.y <= 0) continue;
    const vx = velocity.x - other.velocity.x;
    const vy = velocity.y - other.velocity.y;
    const closing = dx * vx + dy * vy;
    if (closing <= HARMLESS_CLOSING * norm(dx, dy)) continue;
    // On crossing courses it matters whether we drive on or slow down, so both are tried.
    const lost = 1 - kept;
    if (
      meets(dx, dy, vx, vy, horizon * kept, reach) ||
      meets(dx, dy, vx - velocity.x * lost, vy - velocity.y * lost, horizon, reach)
    ) return true;
  }
  return false;
}

/** Whether a robot at this offset comes in `reach` within `horizon`, at this relative velocity. */
function meets(
  dx: number,
  dy: number,
  vx: number,
  vy: number,
  horizon: number,
  reach: number,
): boolean {
  const time = clamp((dx * vx + dy * vy) / (vx * vx + vy * vy), 0, horizon);
  return norm(dx - vx * time, dy - vy * time) < reach + SWERVE * time;
}
