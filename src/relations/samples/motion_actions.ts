/** Tells actions from tracked motion, for logs and live play that do not state them. */
import { norm, wrapAngle } from "../../core/vec.ts";
import type { Action, LeagueScale } from "../actions.ts";
import * as M from "./moment.ts";

// Tuning
/** Seconds back in which a kicker is sought: it may hide the ball, and the filter takes time. */
const KICK_LOOK_BACK = 0.2;
/** A ball this many kicking ranges from the range's centre still counts, for vision's error. */
const RANGE_SLACK = 2;
/** The cosine of the widest angle between a robot's heading and a ball that it has kicked. */
const KICK_ALIGNMENT = 0.8;

/** Robots drive and turn at once; a brisk turn is what tells more. */
export function actionOfMotion(speed: number, turnRate: number, scale: LeagueScale): Action {
  if (Math.abs(turnRate) > scale.turnRate) return "turn";
  return speed > scale.dashSpeed ? "dash" : scale.resting;
}

/** How the attacker moved between two moments; null if it is missing from either. */
export function actionBetween(
  before: M.Moment,
  after: M.Moment,
  id: number,
  scale: LeagueScale,
): Action | null {
  const from = M.findAttacker(before.values, id), to = M.findAttacker(after.values, id);
  if (from === M.ABSENT || to === M.ABSENT) return null;
  const change = (slot: number): number =>
    (after.values[to + slot]! - before.values[from + slot]!) * M.UNIT;
  const time = after.time - before.time;
  const speed = norm(change(M.X), change(M.Y)) / time;
  return actionOfMotion(speed, wrapAngle(change(M.HEADING)) / time, scale);
}

/** The id of the attacker that has just kicked, as the last of these moments shows; or null. */
export function findKicker(moments: readonly M.Moment[], scale: LeagueScale): number | null {
  const now = moments.at(-1)!.values;
  const vx = now[M.BALL + M.VX]! * M.UNIT, vy = now[M.BALL + M.VY]! * M.UNIT;
  const speed = norm(vx, vy);
  if (speed < scale.kickSpeed) return null;
  const oldest = Math.max(0, moments.length - 1 - Math.round(KICK_LOOK_BACK / scale.period));
  for (let index = moments.length - 2; index >= oldest; index--) {
    const { values } = moments[index]!;
    if (values[M.BALL_SEEN] !== 1) continue;
    const ballVx = values[M.BALL + M.VX]! * M.UNIT, ballVy = values[M.BALL + M.VY]! * M.UNIT;
    if (speed - (ballVx * vx + ballVy * vy) / speed < scale.kickSpeed) continue;
    const at = M.nearestPlayer(values, M.BALL, M.HEADER_LENGTH, values.length);
    if (at === M.ABSENT || at >= M.attackersEnd(values)) continue;
    const heading = values[at + M.HEADING]! * M.UNIT;
    const cos = Math.cos(heading), sin = Math.sin(heading);
    const { radius, forward } = scale.kickingRange;
    const dx = (values[M.BALL + M.X]! - values[at + M.X]!) * M.UNIT - forward * cos;
    const dy = (values[M.BALL + M.Y]! - values[at + M.Y]!) * M.UNIT - forward * sin;
    const kicksForwardOnly = forward > 0;
    const aligned = !kicksForwardOnly || vx * cos + vy * sin > KICK_ALIGNMENT * speed;
    const ownSpeed = (values[at + M.VX]! * vx + values[at + M.VY]! * vy) * M.UNIT / speed;
    const leaves = speed - ownSpeed > scale.kickSpeed;
    if (aligned && leaves && norm(dx, dy) < RANGE_SLACK * radius + scale.ballRadius) {
      return values[at + M.ID]!;
    }
  }
  return null;
}
