/** Lays one kick of a play over its most typical one: robot to robot, and stage to stage. */
import { assign } from "../../core/assignment.ts";
import { norm, subtract, type Vec } from "../../core/vec.ts";
import { mirrorY } from "../../game/pitch.ts";
import { type AttackerRun, fieldScale, LATE_STAGES, MOTION_STRIDE, type RunUp } from "./run_up.ts";

// Tuning
/** Metres. Further apart than this, two robots say nothing about timing. */
const UNRELATED_GAP = 1.5;
/** Seconds that turn a difference in velocity into one in position. */
const VELOCITY_WEIGHT = 0.6;
/** The cost, in metres, of skipping or repeating a stage. */
const WARP_COST = 0.25;

export interface AlignedKick {
  readonly runUp: RunUp;
  readonly side: 1 | -1;
  /** Mirrored onto the typical kick's side, like `runs`. */
  readonly spot: Vec;
  /** The counterpart of each of the typical kick's runs. */
  readonly runs: readonly (AttackerRun | null)[];
  /** The counterpart of each of its stages, as far back as this kick was recorded. */
  readonly stages: readonly number[];
}

function mirrored({ id, motion }: AttackerRun): AttackerRun {
  return { id, motion: motion.map((value, at) => at % 2 === 1 ? -value : value) };
}

/** Between two robots, each at a stage of its own, with the second moved by `shift`. */
function gapBetween(
  a: AttackerRun,
  aStage: number,
  b: AttackerRun,
  bStage: number,
  shift: Vec,
): number {
  const p = a.motion, q = b.motion;
  const i = aStage * MOTION_STRIDE, j = bStage * MOTION_STRIDE;
  return norm(p[i]! - q[j]! - shift.x, p[i + 1]! - q[j + 1]! - shift.y) +
    VELOCITY_WEIGHT * norm(p[i + 2]! - q[j + 2]!, p[i + 3]! - q[j + 3]!);
}

/** Dynamic time warping from the kick backwards, at between half and twice the pace. */
function warp(
  count: number,
  otherCount: number,
  cost: (stage: number, otherStage: number) => number,
  warpCost: number,
): number[] {
  const totals = new Float64Array(count * otherCount).fill(Infinity);
  const steps = new Uint8Array(count * otherCount);
  totals[0] = cost(0, 0);
  let end = { stage: 0, other: 0, mean: Infinity };
  for (let stage = 1; stage < count; stage++) {
    for (let other = stage >> 1; other <= Math.min(2 * stage, otherCount - 1); other++) {
      const at = stage * otherCount + other;
      for (let step = 0; step <= Math.min(2, other); step++) {
        const total = totals[at - otherCount - step]! + (step === 1 ? 0 : warpCost);
        if (total < totals[at]!) {
          totals[at] = total;
          steps[at] = step;
        }
      }
      totals[at]! += cost(stage, other);
      const mean = totals[at]! / (stage + 1);
      const isEnd = stage === count - 1 || other === otherCount - 1;
      if (isEnd && mean < end.mean) end = { stage, other, mean };
    }
  }
  const path: number[] = [];
  for (let { stage, other } = end; stage >= 0; other -= steps[stage-- * otherCount + other]!) {
    path.push(other);
  }
  return path.reverse();
}

export function alignKick(typical: RunUp, runUp: RunUp, side: 1 | -1): AlignedKick {
  const spot = mirrorY(runUp.episode.spot, side);
  if (runUp === typical) {
    const stages = Array.from({ length: runUp.stageCount }, (_, stage) => stage);
    return { runUp, side, spot, runs: runUp.runs, stages };
  }
  const scale = fieldScale(typical.episode.field);
  // Whether the runs follow the spot is not known yet, so half-way is the least wrong.
  const moved = subtract(typical.episode.spot, spot);
  const shift = { x: moved.x / 2, y: moved.y / 2 };
  const shared = Math.min(LATE_STAGES, typical.stageCount, runUp.stageCount);
  const runs = assign(typical.runs, side === 1 ? runUp.runs : runUp.runs.map(mirrored), (a, b) => {
    let total = 0;
    for (let stage = 0; stage < shared; stage++) total += gapBetween(a, stage, b, stage, shift);
    return total;
  });
  const stages = warp(typical.stageCount, runUp.stageCount, (stage, other) => {
    let total = 0;
    for (let role = 0; role < runs.length; role++) {
      const run = runs[role];
      if (!run) continue;
      const gap = gapBetween(typical.runs[role]!, stage, run, other, shift);
      total += Math.min(gap, UNRELATED_GAP * scale);
    }
    return total;
  }, WARP_COST * scale);
  return { runUp, side, spot, runs, stages };
}
