/** Whether an opponent gets to a point on the ball's way before the ball does. */
import { logistic } from "../../core/statistics.ts";
import type { Vec } from "../../core/vec.ts";
import { CONTACT_DISTANCE } from "../../game/robot.ts";

/** A kick that is yet to be made. */
export interface KickStart {
  readonly from: Vec;
  /** Seconds by which the opponents can see it coming. */
  readonly warning: number;
  /** One standard deviation of its direction, in radians. */
  readonly spread: number;
  /** How hard opponents go for it, in m/s². */
  readonly chase: number;
}

// Tuning
export const SPREAD = { settled: 0.025, firstTime: 0.05 };
/** Seconds before an opponent responds to a kick. */
const REACTION = 0.08;
/** A touch stops a shot, but to cut a pass a robot has to brake. Near our goal we are wary. */
export const CHASE = { shot: 2.7, pass: 1.9, wary: 2.6 };
/** Seconds after which it gains no more speed. */
const RAMP = 0.8;
/** An opponent is taken to keep its velocity for this many seconds. */
const COAST = 0.35;
/** One standard deviation of its reach: in metres, and as a share of its run. */
const DOUBT = { fixed: 0.02, share: 0.3 };
/** A margin of this many standard deviations is as good as certain. */
export const CERTAIN = 2.5;

// Format
/** Makes the logistic curve match the normal distribution. */
const LOGISTIC_SCALE = 1.7;

/** How far an opponent can leave its course, for a ball that gets there `time` after the kick. */
export function runAfter({ warning, chase }: KickStart, time: number): number {
  const moving = Math.max(0, time + warning - REACTION);
  const ramp = Math.min(moving, RAMP);
  return chase * ramp * (moving - ramp / 2);
}

/** Seconds of its present velocity that make up that course. */
export function coastAfter({ warning }: KickStart, time: number): number {
  return Math.min(COAST, time + warning);
}

/** In standard deviations, by how much a ball `along` metres out and `gap` from its course gets by. */
export function marginOf({ spread }: KickStart, along: number, gap: number, run: number): number {
  return (gap - CONTACT_DISTANCE - run) / (DOUBT.fixed + spread * along + DOUBT.share * run);
}

export function chanceOf(margin: number): number {
  return margin > CERTAIN ? 1 : margin < -CERTAIN ? 0 : logistic(LOGISTIC_SCALE * margin);
}
