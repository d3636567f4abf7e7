/** Average-linkage clustering. */
import { pairIndex } from "../distance/pair_distances.ts";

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
export function averageLinkage(distances: Float32Array, count: number, maxSize: number): Merge[] {
  const between = Float64Array.from(distances);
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
