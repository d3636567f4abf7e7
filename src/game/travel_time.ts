import { advance, length, norm, type Vec } from "../core/vec.ts";
import type { DriveLimits, RobotLimits } from "./robot.ts";
import type { RobotState } from "./state.ts";

/** The least time to travel `gap` along a line and stop there, starting at `speed` along it. */
function timeToStopAt(
  gap: number,
  speed: number,
  topSpeed: number,
  acceleration: number,
): number {
  const brakingLength = speed * speed / (2 * acceleration);
  return speed > 0 && brakingLength > gap
    ? speed / acceleration + timeToDrive(brakingLength - gap, 0, topSpeed, acceleration)
    : timeToDrive(gap, speed, topSpeed, acceleration);
}

/** The same for a robot that need not overshoot. */
function timeToDrive(gap: number, speed: number, topSpeed: number, acceleration: number): number {
  const brakingLength = speed * speed / (2 * acceleration);
  const peak = Math.sqrt(acceleration * (gap + brakingLength));
  if (peak <= topSpeed) return (2 * peak - speed) / acceleration;
  const rampTime = Math.abs(topSpeed - speed) / acceleration;
  const cruise = gap - rampTime * (topSpeed + speed) / 2 - topSpeed ** 2 / (2 * acceleration);
  return rampTime + cruise / topSpeed + topSpeed / acceleration;
}

/** A quick estimate of the time to come to rest at `target`, ignoring obstacles. */
export function timeToArrive(
  position: Vec,
  velocity: Vec,
  target: Vec,
  limits: DriveLimits,
): number {
  // It runs hundreds of times in a tick, so it makes no vectors.
  const dx = target.x - position.x, dy = target.y - position.y;
  const gap = norm(dx, dy);
  const wayX = gap === 0 ? 1 : dx / gap, wayY = gap === 0 ? 0 : dy / gap;
  const forwards = velocity.x * wayX + velocity.y * wayY;
  const sideways = Math.abs(velocity.x * wayY - velocity.y * wayX);
  return Math.max(
    timeToStopAt(gap, forwards, limits.speed, limits.acceleration),
    timeToStopAt(0, sideways, limits.speed, limits.acceleration),
  );
}

/** Where a robot comes to rest if it brakes now. */
export function stoppingPlace({ position, velocity }: RobotState, limits: RobotLimits): Vec {
  return advance(position, velocity, length(velocity) / (2 * limits.acceleration));
}
