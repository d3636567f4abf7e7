/** Chooses where to cut the clustering tree. */
import { median } from "../core/statistics.ts";
import { clamp } from "../core/vec.ts";
import type { Merge } from "./linkage.ts";

/** Episodes nearer than the first are always one play, and those further than the second never. */
const SAME_PLAY = 0.4;
const OTHER_PLAY = 0.75;
/** Until a team has shown how exactly it repeats itself, these merges are taken as seen. */
const PRIOR_MERGES = [0.35, 0.35, 0.35, 0.35];
/** Two large groups are one play up to this multiple of the usual height of a merge. */
const GROUP_RATIO = 1.35;
/** A single kick may stray this much further. A mean over more kicks varies less. */
const STRAY_RATIO = 0.6;

/**
 * Most merges join kicks of one play, so their median says how exactly this team repeats itself.
 * The cut goes below the first merge that is too high for that. Cutting at the widest gap instead
 * would often join the plays that share a formation.
 */
export function chooseCutoff(tree: readonly Merge[], count: number): number {
  const heights = tree.map(({ height }) => height).filter((height) => height < OTHER_PLAY);
  const usual = median([...PRIOR_MERGES, ...heights]);
  const sizeOf = (node: number): number => node < count ? 1 : tree[node - count]!.size;
  let below = 0;
  for (const { left, right, height } of tree) {
    const ratio = GROUP_RATIO + STRAY_RATIO / Math.sqrt(Math.min(sizeOf(left), sizeOf(right)));
    if (height > clamp(ratio * usual, SAME_PLAY, OTHER_PLAY)) return (below + height) / 2;
    below = height;
  }
  return below;
}
