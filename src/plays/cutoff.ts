/** Chooses where to cut the clustering tree. */
import type { Merge } from "./linkage.ts";

/** Episodes nearer than this are always one play, and those further than the second never. */
const SAME_PLAY = 0.4;
const OTHER_PLAY = 0.75;

/** The middle of the widest gap between merges, within the range where it is in doubt. */
export function chooseCutoff(tree: readonly Merge[]): number {
  const doubtful = tree.map(({ height }) => height).filter((h) => h > SAME_PLAY && h < OTHER_PLAY);
  const levels = [SAME_PLAY, ...doubtful, OTHER_PLAY];
  let widest = 0;
  for (let at = 1; at < levels.length - 1; at++) {
    if (levels[at + 1]! - levels[at]! > levels[widest + 1]! - levels[widest]!) widest = at;
  }
  return (levels[widest]! + levels[widest + 1]!) / 2;
}
