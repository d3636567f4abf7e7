/** One robot's part in a play: where it is and how it moves at each stage, and how surely. */
import { mean } from "../../core/statistics.ts";
import { clamp, norm, type Vec } from "../../core/vec.ts";
import {
  pack,
  packedIndex,
  type RoleStages,
  SEEN_FIELDS,
  STAGE_FIELDS,
} from "../distance/kernel.ts";
import type { AlignedKick } from "./alignment.ts";
import { fieldScale, isRun, LATE_STAGES, MOTION_STRIDE, STAGE_PERIOD } from "./run_up.ts";

// Tuning
/** What is expected before a play has shown its own spread, in metres and metres a second. */
const PLACE_DEVIATION = 0.25;
const PACE_DEVIATION = 0.15;
/** A run's speed is expected to vary by this share. */
const PACE_SHARE = 0.2;
/** Seconds by which one robot is expected to be early or late on the others. */
const TIMING_DEVIATION = 0.12;
/** Those expectations count for as much as this many kicks. */
const PRIOR_KICKS = 2;
/** A role may stay put when the spot moves, or move with it: half-way, with this variance. */
const FOLLOW_PRIOR = 0.5;
const FOLLOW_VARIANCE = 0.25;
/** A role whose last place varies by more metres than this, along each axis, is no set run. */
const LOOSE_DEVIATION = 0.7;
/** The most that a runner, and any other role, can count against a play, as a log of odds. */
const RUNNER_CEILING = 4;
const OTHER_CEILING = 1;

export interface Role extends RoleStages {
  readonly isRunner: boolean;
}

/**
 * The variance, along one axis, of a new kick about the mean of `count` earlier ones, whose squared
 * distances from that mean add up to `scatter`.
 */
export function shrunkVariance(scatter: number, count: number, prior: number): number {
  return (scatter / 2 + PRIOR_KICKS * prior) / (count - 1 + PRIOR_KICKS) * (1 + 1 / count);
}

/** A role as one kick played it. */
interface PlayedRole {
  readonly motion: Float32Array;
  readonly stages: readonly number[];
  /** Of this kick's spot from the usual one. */
  readonly shift: Vec;
}

/** The slope of the role's place against the spot's, by least squares with a prior. */
function learnFollow(played: readonly PlayedRole[], scale: number): number {
  const count = Math.min(LATE_STAGES, ...played.map(({ stages }) => stages.length));
  const centreX = mean(played.map(({ shift }) => shift.x));
  const centreY = mean(played.map(({ shift }) => shift.y));
  let spread = (PLACE_DEVIATION * scale) ** 2 / FOLLOW_VARIANCE;
  let together = FOLLOW_PRIOR * spread;
  for (const { motion, stages, shift } of played) {
    const dx = shift.x - centreX, dy = shift.y - centreY;
    spread += dx * dx + dy * dy;
    for (let stage = 0; stage < count; stage++) {
      const at = stages[stage]! * MOTION_STRIDE;
      together += (motion[at]! * dx + motion[at + 1]! * dy) / count;
    }
  }
  return clamp(together / spread, 0, 1);
}

// Format
/** Per stage: the mean x, y and velocity, the scatter of place and of pace, and the kicks seen. */
const SUMMARY_STRIDE = 7;
const PLACE_SCATTER = 4;
const PACE_SCATTER = 5;
const KICKS_SEEN = 6;

/** By Welford's running mean and scatter. */
function summarise(
  played: readonly PlayedRole[],
  follow: number,
  stageCount: number,
): Float64Array {
  const summary = new Float64Array(stageCount * SUMMARY_STRIDE);
  for (const { motion, stages, shift } of played) {
    for (let stage = 0; stage < stages.length; stage++) {
      const from = stages[stage]! * MOTION_STRIDE, at = stage * SUMMARY_STRIDE;
      const count = ++summary[at + KICKS_SEEN]!;
      for (let field = 0; field < MOTION_STRIDE; field++) {
        const moved = field === 0 ? shift.x : field === 1 ? shift.y : 0;
        const value = motion[from + field]! - follow * moved;
        const change = value - summary[at + field]!;
        summary[at + field]! += change / count;
        summary[at + (field < 2 ? PLACE_SCATTER : PACE_SCATTER)]! += change *
          (value - summary[at + field]!);
      }
    }
  }
  return summary;
}

export function learnRole(
  kicks: readonly AlignedKick[],
  shifts: readonly Vec[],
  role: number,
): Role {
  const { episode, stageCount, runs } = kicks[0]!.runUp;
  const scale = fieldScale(episode.field);
  const played = kicks.flatMap(({ runs, stages }, kick) =>
    runs[role] ? [{ motion: runs[role].motion, stages, shift: shifts[kick]! }] : []
  );
  const isKicker = runs[role]!.id === episode.kicker;
  const follow = isKicker ? 1 : learnFollow(played, scale);
  const summary = summarise(played, follow, stageCount);
  const stages = pack(stageCount, STAGE_FIELDS, (stage) => {
    const at = stage * SUMMARY_STRIDE;
    const x = summary[at]!, y = summary[at + 1]!, vx = summary[at + 2]!, vy = summary[at + 3]!;
    const earlier = Math.min(stage + 1, stageCount - 1) * SUMMARY_STRIDE;
    const later = Math.max(stage - 1, 0) * SUMMARY_STRIDE;
    const acceleration = norm(
      summary[later + 2]! - summary[earlier + 2]!,
      summary[later + 3]! - summary[earlier + 3]!,
    ) / (2 * STAGE_PERIOD);
    const speed = norm(vx, vy);
    const placePrior = (PLACE_DEVIATION * scale) ** 2 + (TIMING_DEVIATION * speed) ** 2;
    const pacePrior = (PACE_DEVIATION * scale) ** 2 + (PACE_SHARE * speed) ** 2 +
      (TIMING_DEVIATION * acceleration) ** 2 / 2;
    const place = shrunkVariance(
      summary[at + PLACE_SCATTER]!,
      summary[at + KICKS_SEEN]!,
      placePrior,
    );
    const pace = shrunkVariance(summary[at + PACE_SCATTER]!, summary[at + KICKS_SEEN]!, pacePrior);
    return [x, y, vx, vy, 0.5 / place, 0.5 / pace, Math.log((2 * Math.PI) ** 2 * place * pace)];
  });
  const isLoose =
    summary[PLACE_SCATTER]! / 2 > (summary[KICKS_SEEN]! - 1) * (LOOSE_DEVIATION * scale) ** 2;
  const isRunner = !isKicker && !isLoose && isRun(summary, SUMMARY_STRIDE, scale);
  return { stages, follow, isRunner, ceiling: isRunner ? RUNNER_CEILING : OTHER_CEILING };
}

function fieldOf(role: Role, stage: number, field: number): number {
  return role.stages[packedIndex(stage, field, STAGE_FIELDS)]!;
}

/** Where the role is at a stage, when the spot lies `shift` from the usual one. */
export function placeOf(role: Role, stage: number, shift: Vec): Vec {
  return {
    x: fieldOf(role, stage, 0) + role.follow * shift.x,
    y: fieldOf(role, stage, 1) + role.follow * shift.y,
  };
}

/** The log of how much likelier a seen robot is by chance than in this role. */
export function roleCost(
  role: Role,
  stage: number,
  shift: Vec,
  seen: Float32Array,
  robot: number,
): number {
  const at = robot * SEEN_FIELDS;
  const { x, y } = placeOf(role, stage, shift);
  const place = (seen[at]! - x) ** 2 + (seen[at + 1]! - y) ** 2;
  const pace = (seen[at + 2]! - fieldOf(role, stage, 2)) ** 2 +
    (seen[at + 3]! - fieldOf(role, stage, 3)) ** 2;
  return place * fieldOf(role, stage, 4) + pace * fieldOf(role, stage, 5) +
    fieldOf(role, stage, 6) - seen[at + 4]!;
}
