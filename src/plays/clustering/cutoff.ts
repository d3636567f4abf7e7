/** Chooses where to cut the clustering tree. */
import { clamp } from "../../core/vec.ts";
import type { Merge } from "./linkage.ts";

/** Episodes nearer than the first are always one play, and those further than the second never. */
const SAME_PLAY = 0.45;
const OTHER_PLAY = 0.7;
/** The distance expected between two kicks of a play, which counts as this many such pairs. */
const PRIOR_SPREAD = 0.35;
const PRIOR_PAIRS = 6;
/** Two large groups are one play up to this multiple of the spread. */
const GROUP_RATIO = 1.3;
/** A single kick may stray this much further. A mean over more kicks varies less. */
const STRAY_RATIO = 0.85;

/**
 * Climbs the tree, keeping the mean distance between the kicks joined so far, which says how
 * exactly this team repeats itself. The cut goes below the first merge that is too high for that.
 * It errs low: both halves of a split play still name the receiver, and two joined plays do not.
 * Cutting at the widest gap instead would often join the plays that share a formation.
 */
export function chooseCutoff(tree: readonly Merge[], count: number): number {
  const sizeOf = (node: number): number => node < count ? 1 : tree[node - count]!.size;
  let total = PRIOR_SPREAD * PRIOR_PAIRS;
  let pairs = PRIOR_PAIRS;
  let below = 0;
  for (const { left, right, height } of tree) {
    const ratio = GROUP_RATIO + STRAY_RATIO / Math.min(sizeOf(left), sizeOf(right));
    if (height > clamp(ratio * total / pairs, SAME_PLAY, OTHER_PLAY)) return (below + height) / 2;
    total += height * sizeOf(left) * sizeOf(right);
    pairs += sizeOf(left) * sizeOf(right);
    below = height;
  }
  return below;
}
