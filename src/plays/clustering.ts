/** Average-linkage clustering, and where to cut its tree. */
import { clamp } from "../core/vec.ts";
import { pairIndex } from "./distance/set_distance.ts";

// Tuning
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

/** Nodes below the episode count are episodes; merge `i` makes node `count + i`. */
export interface Merge {
  readonly left: number;
  readonly right: number;
  /** The mean distance between the episodes of one side and those of the other. */
  readonly height: number;
  readonly size: number;
}

/**
 * Merges the closest two clusters again and again, passing over pairs that would hold more than
 * `maxSize` episodes. The merges come lowest first.
 */
export function averageLinkage(
  distances: ArrayLike<number>,
  count: number,
  maxSize: number,
): Merge[] {
  const between = new Float64Array(distances);
  const sizes = new Int32Array(count).fill(1);
  const nodes = Int32Array.from(sizes, (_, slot) => slot);
  // Each cluster's closest partner among the lower slots. After a merge a gap may be only a lower
  // bound. It is then marked stale, and measured again only once it is the least.
  const partners = new Int32Array(count);
  const gaps = new Float64Array(count);
  const stale = new Uint8Array(count).fill(1);

  function findPartner(slot: number): void {
    gaps[slot] = Infinity;
    stale[slot] = 0;
    for (let other = 0, pair = pairIndex(slot, 0); other < slot; other++, pair++) {
      const allowed = sizes[other]! > 0 && sizes[other]! + sizes[slot]! <= maxSize;
      if (allowed && between[pair]! < gaps[slot]!) {
        gaps[slot] = between[pair]!;
        partners[slot] = other;
      }
    }
  }

  /** The union takes the lower slot. */
  function join(low: number, high: number): void {
    const share = sizes[high]! / (sizes[low]! + sizes[high]!);
    for (let other = 0; other < count; other++) {
      if (other === low || other === high || sizes[other] === 0) continue;
      const pair = pairIndex(low, other);
      between[pair]! += share * (between[pairIndex(high, other)]! - between[pair]!);
      if (other > low) gaps[other] = Math.min(gaps[other]!, between[pair]!);
      const outdated = partners[other] === low || partners[other] === high;
      if (outdated || (other > low && gaps[other] === between[pair])) stale[other] = 1;
    }
    sizes[low]! += sizes[high]!;
    sizes[high] = 0;
    gaps[high] = Infinity;
    gaps[low] = 0;
    stale[low] = 1;
  }

  const merges: Merge[] = [];
  while (merges.length < count - 1) {
    let high = 0;
    for (let slot = 1; slot < count; slot++) if (gaps[slot]! < gaps[high]!) high = slot;
    const height = gaps[high]!;
    if (height === Infinity) break;
    if (stale[high]) {
      findPartner(high);
      continue;
    }
    const low = partners[high]!;
    join(low, high);
    merges.push({ left: nodes[low]!, right: nodes[high]!, height, size: sizes[low]! });
    nodes[low] = count + merges.length - 1;
  }
  return merges;
}

/** The clusters that the merges up to `cutoff` make, each as its episodes in order. */
export function cutTree(tree: readonly Merge[], count: number, cutoff: number): number[][] {
  const clusters = new Map(Array.from({ length: count }, (_, episode) => [episode, [episode]]));
  for (const [index, { left, right, height }] of tree.entries()) {
    if (height > cutoff) break;
    clusters.set(count + index, clusters.get(left)!.concat(clusters.get(right)!));
    clusters.delete(left);
    clusters.delete(right);
  }
  return [...clusters.values()].map((members) => members.sort((a, b) => a - b));
}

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
