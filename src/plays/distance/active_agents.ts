/** Picks the attackers that make up a play, and turns their runs into a trajectory set. */
import { clamp, norm, type Vec } from "../../core/vec.ts";
import {
  type AttackerRun,
  fieldScale,
  MOTION_STRIDE,
  type RunUp,
  STAGE_PERIOD,
  type Staging,
} from "../templates/run_up.ts";
import { pack, POINT_FIELDS } from "./kernel.ts";

// Tuning
/** Points in a trajectory, one a stage, counted back from the kick. */
const POINTS = 32;
/** Seconds before the kick: points count in full up to the first, and fade out by the second. */
const FULL_WEIGHT_LEAD = 1.5;
const NO_WEIGHT_LEAD = 2.8;
/** Metres that a point is moved along a third axis, per unit of log(1 + seconds to the kick). */
const TIME_AXIS = 1.5;
/** Metres: an attacker that moves less than the first stands, and more than the second runs. */
const STANDING_SPAN = 0.3;
const RUNNING_SPAN = 1;
/** The penalty, in metres, for leaving an attacker without a counterpart. */
const STANDING_PENALTY = 0.45;
const RUNNING_PENALTY = 1.1;

export interface TrajectorySet {
  readonly spot: Vec;
  /** See `fieldScale`. */
  readonly scale: number;
  /** One for each active agent, packed for the kernel. */
  readonly trajectories: readonly Float32Array[];
  /** For each, the squared penalty for leaving it unmatched. */
  readonly penalties: readonly number[];
  /** The index of the one that got the pass; -1 where none did. */
  readonly receiver: number;
}

/** Early points may be robots walking to their places, and serve only as partners for others. */
function weightAt(stage: number, { runStart, stageCount }: RunUp<Staging>): number {
  const lead = stage * STAGE_PERIOD;
  if (stage >= stageCount || (stage > runStart && lead > FULL_WEIGHT_LEAD)) return 0;
  return clamp((NO_WEIGHT_LEAD - lead) / (NO_WEIGHT_LEAD - FULL_WEIGHT_LEAD), 0, 1);
}

/** How far the robot has come to where it is at the kick. */
function spanOf({ motion }: AttackerRun, runUp: RunUp<Staging>): number {
  let span = 0;
  for (let stage = 1; stage < Math.min(runUp.stageCount, POINTS); stage++) {
    const at = stage * MOTION_STRIDE;
    const gap = norm(motion[at]! - motion[0]!, motion[at + 1]! - motion[1]!);
    span = Math.max(span, weightAt(stage, runUp) * gap);
  }
  return span;
}

/**
 * Zero for an attacker that is not active. The penalty grows gradually with the length of the run
 * and across the halfway line, so that a robot near either limit does not tip the distance.
 */
function penaltyOf(run: AttackerRun, runUp: RunUp<Staging>, scale: number): number {
  const { episode } = runUp;
  if (run.id === episode.kicker) return 0;
  if (run.id === episode.receiver) return RUNNING_PENALTY * scale;
  const span = spanOf(run, runUp) / scale;
  const running = clamp((span - STANDING_SPAN) / (RUNNING_SPAN - STANDING_SPAN), 0, 1);
  const forward = clamp(1 + run.motion[0]! / scale, 0, 1);
  return Math.max(running * RUNNING_PENALTY, forward * STANDING_PENALTY) * scale;
}

function trajectoryOf({ motion }: AttackerRun, runUp: RunUp<Staging>, scale: number): Float32Array {
  return pack(POINTS, POINT_FIELDS, (stage) => {
    const at = Math.min(stage, runUp.stageCount - 1) * MOTION_STRIDE;
    const time = TIME_AXIS * scale * Math.log1p(stage * STAGE_PERIOD);
    return [motion[at]!, motion[at + 1]!, time, weightAt(stage, runUp) ** 2];
  });
}

/** The kicker and the ball are left out: the spot and the receiver stand for them. */
export function trajectorySetOf(runUp: RunUp<Staging>): TrajectorySet {
  const scale = fieldScale(runUp.episode.field);
  const active = runUp.runs
    .map((run) => ({ run, penalty: penaltyOf(run, runUp, scale) }))
    .filter(({ penalty }) => penalty > 0);
  return {
    spot: runUp.episode.spot,
    scale,
    trajectories: active.map(({ run }) => trajectoryOf(run, runUp, scale)),
    penalties: active.map(({ penalty }) => penalty ** 2),
    receiver: active.findIndex(({ run }) => run.id === runUp.episode.receiver),
  };
}
