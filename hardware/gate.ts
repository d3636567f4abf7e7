/**
 * The safety gate. Every command passes it just before the codec. It starts closed, and each test
 * is written so that NaN or a missing value fails towards a stop.
 */
import type { CodecCommand } from "../firmware-protocol/codec_types.ts";
import { isStop } from "../firmware-protocol/values.ts";
import { clamp, norm, rotate, vec, ZERO } from "../src/core/vec.ts";
import type { Permit, Plan, PlannedCommand } from "../src/game/plan.ts";
import { type RobotCommand, type RobotLimits, stopCommand } from "../src/game/robot.ts";
import { RULES } from "../src/game/rulebook.ts";

// Tuning
/** Seconds after which each input no longer permits motion. */
export const STALE_AFTER = { plan: 0.07, vision: 0.2, referee: 0.8, robot: 0.3 } as const;
/** Seconds. A time further ahead than this is wrong, and would never go stale. */
const MOST_AHEAD = 0.05;
/** Seconds: time to work through a full socket and then hear the referee afresh. */
const LONGEST_RECOVERY = 0.3;

const STOP_SPEED_LIMIT = RULES.stopSpeed - 0.05;
const KICK_SPEED_LIMIT = RULES.ballSpeed - 0.1;
export const MANUAL_SPEED_LIMIT = 0.5;
const MANUAL_TURN_LIMIT = 2;
/** A velocity that the gate changes by less than this was at its limit already. */
const UNCUT = 1e-9;

/**
 * `manual` is a person trying one robot, slowly, where there may be no referee and no camera.
 * `calibration` is as a match, except that it needs no referee until one has been heard.
 */
export type GateMode = "match" | "calibration" | "manual";

export type GateHold =
  | "noPlan"
  | "plannerStalled"
  | "noReferee"
  | "refereeSilent"
  | "noVision"
  | "visionSilent"
  | "noColour"
  | "halt";

function isFresh(time: number, lifetime: number, now: number): boolean {
  return now < time + lifetime && time <= now + MOST_AHEAD;
}

/** Why only stops may pass, judging by the newest plan; null while the gate is open. */
export function holdOf(plan: Plan | null, mode: GateMode, now: number): GateHold | null {
  if (plan === null) return "noPlan";
  if (!isFresh(plan.decided, STALE_AFTER.plan, now)) return "plannerStalled";
  if (mode !== "manual") {
    if (plan.refereeReceived === null && mode !== "calibration") return "noReferee";
    if (!isFresh(plan.refereeReceived ?? now, STALE_AFTER.referee, now)) return "refereeSilent";
    if (plan.visionReceived === null) return "noVision";
    if (!isFresh(plan.visionReceived, STALE_AFTER.vision, now)) return "visionSilent";
    if (plan.colour === null) return "noColour";
  }
  return plan.permit === "play" || plan.permit === "slow" ? null : "halt";
}

/**
 * The earliest time at which to trust a planner whose plan after `previous` arrives `now`. Packets
 * that waited through a stall look fresh, and a HALT may be the last of them or have been dropped,
 * so the gate stays shut for as long again as the stall lasted.
 */
export function recoveryTime(previous: Plan | null, now: number): number {
  const stall = previous === null ? 0 : now - previous.decided;
  return stall >= STALE_AFTER.plan ? now + Math.min(stall, LONGEST_RECOVERY) : -Infinity;
}

/** When an open gate will close unless a newer plan arrives. */
export function closingTime(plan: Plan, mode: GateMode): number {
  const stall = plan.decided + STALE_AFTER.plan;
  return mode === "manual" ? stall : Math.min(
    stall,
    plan.visionReceived! + STALE_AFTER.vision,
    (plan.refereeReceived ?? Infinity) + STALE_AFTER.referee,
  );
}

export function allowsKicks(permit: Permit, mode: GateMode): boolean {
  return permit === "play" && mode !== "manual";
}

/** What an open gate lets through of one command. */
export function limitCommand(
  command: PlannedCommand,
  limits: RobotLimits,
  permit: Permit,
  mode: GateMode,
  now: number,
): RobotCommand {
  const { id, forward, left, turn, kickSpeed, dribbler } = command;
  const manual = mode === "manual";
  const seen = manual || isFresh(command.lastSeen, STALE_AFTER.robot, now);
  if (!seen || ![forward, left, turn, kickSpeed, dribbler].every(Number.isFinite)) {
    return stopCommand(id);
  }
  const playing = allowsKicks(permit, mode);
  const ruleSpeed = manual ? MANUAL_SPEED_LIMIT : playing ? Infinity : STOP_SPEED_LIMIT;
  const share = Math.min(1, Math.min(limits.speed, ruleSpeed) / norm(forward, left));
  const turnLimit = Math.min(limits.turnRate, manual ? MANUAL_TURN_LIMIT : Infinity);
  const kickLimit = Math.min(command.chip ? limits.chipSpeed : limits.kickSpeed, KICK_SPEED_LIMIT);
  const kick = playing ? clamp(kickSpeed, 0, kickLimit) : 0;
  return {
    id,
    forward: forward * share || 0,
    left: left * share || 0,
    turn: clamp(turn, -turnLimit, turnLimit),
    kickSpeed: kick,
    chip: kick > 0 && Boolean(command.chip),
    dribbler: playing ? clamp(dribbler, 0, 1) : 0,
    charge: !manual && Boolean(command.charge),
  };
}

/**
 * Adds the field's frame to what has `passed` of a wish. The velocity is worked out from what
 * passed, so it has the same limits. Firmware goes to a target at a pace that the gate cannot limit,
 * so there is none unless the robot is in play and its wish passed whole.
 */
export function withGuidance(
  passed: RobotCommand,
  wish: PlannedCommand | undefined,
  limits: RobotLimits,
  playing: boolean,
  now: number,
): CodecCommand {
  const { id, forward, left, turn, kickSpeed, chip, dribbler, charge } = passed;
  let pose: CodecCommand["pose"] = null;
  let target: CodecCommand["target"] = null;
  let fieldVelocity = ZERO;
  if (wish?.guidance && isFresh(wish.lastSeen, STALE_AFTER.robot, now)) {
    const { pose: { x, y, heading }, facing, target: goal } = wish.guidance;
    if (Number.isFinite(x + y + heading + facing)) {
      pose = { x, y, heading, age: Math.max(0, now - wish.lastSeen) };
      if (forward !== 0 || left !== 0) fieldVelocity = rotate(vec(forward, left), facing);
      const cut = norm(wish.forward - forward, wish.left - left) + Math.abs(wish.turn - turn);
      const sound = goal && Number.isFinite(goal.x + goal.y + goal.heading) && goal.speed >= 0;
      if (sound && playing && cut < UNCUT && !isStop(passed)) {
        target = { ...goal, speed: Math.min(goal.speed, limits.speed) };
      }
    }
  }
  // Spelt out, because a spread with more fields behind it is many times slower.
  return {
    id,
    forward,
    left,
    turn,
    kickSpeed,
    chip,
    dribbler,
    charge,
    pose,
    fieldVelocity,
    target,
  };
}
