/** How well two clusterings of the same items agree, by the pairs that they join or keep apart. */
import { sum } from "../core/statistics.ts";
import { pairCount } from "../plays/distance/pair_distances.ts";

/** An item's cluster. An outlier is null, and counts as a cluster of its own. */
export type Label = string | number | null;

function joinedPairs(labels: readonly Label[]): number {
  const clusters = Map.groupBy(labels.filter((label) => label !== null), (label) => label);
  return sum([...clusters.values()].map(({ length }) => pairCount(length)));
}

/** Corrected for chance: 1 for full agreement, and about 0 for unrelated clusterings. */
export function adjustedRandIndex(a: readonly Label[], b: readonly Label[]): number {
  if (a.length !== b.length) throw new RangeError("The clusterings must label the same items.");
  const both = a.map((label, item) =>
    label === null || b[item] === null ? null : JSON.stringify([label, b[item]])
  );
  const inA = joinedPairs(a), inB = joinedPairs(b), inBoth = joinedPairs(both);
  if (inA === inBoth && inB === inBoth) return 1;
  const expected = inA * inB / pairCount(a.length);
  return (inBoth - expected) / ((inA + inB) / 2 - expected);
}
