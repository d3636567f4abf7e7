import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Random } from "../../src/core/random.ts";
import { mean, minBy } from "../../src/core/statistics.ts";
import { averageLinkage, cutTree } from "../../src/plays/clustering.ts";
import { pairCount, pairIndex } from "../../src/plays/distance/set_distance.ts";

/** The algorithm as the paper states it. */
function plainClusters(distances, count, maxSize, cutoff) {
  let clusters = Array.from({ length: count }, (_, item) => [item]);
  const gap = ([a, b]) => mean(a.flatMap((p) => b.map((q) => distances[pairIndex(p, q)])));
  while (true) {
    const pairs = clusters.flatMap((a, at) => clusters.slice(at + 1).map((b) => [a, b]));
    const closest = minBy(pairs.filter(([a, b]) => a.length + b.length <= maxSize), gap);
    if (closest === undefined || gap(closest) > cutoff) return clusters;
    clusters = [...clusters.filter((c) => !closest.includes(c)), closest.flat()];
  }
}

const inOrder = (clusters) => clusters.map((c) => c.toSorted().join()).sort();

Deno.test("the clusters are those of plain average linkage, with and without a size limit", async () => {
  const limits = fc.constantFrom(1, 2, 3, 5, Infinity);
  await fc.assert(
    fc.property(fc.nat(), fc.nat(18), limits, (seed, count, maxSize) => {
      const random = new Random(seed);
      const distances = Float32Array.from({ length: pairCount(count) }, () => random.next());
      const cutoff = random.between(0.2, 0.8);
      assert.deepEqual(
        inOrder(cutTree(averageLinkage(distances, count, maxSize), count, cutoff)),
        inOrder(plainClusters(distances, count, maxSize, cutoff)),
      );
    }),
    { seed: 3, numRuns: 300 },
  );
});

Deno.test("equal distances still give one whole tree", () => {
  const tree = averageLinkage(new Float32Array(pairCount(9)).fill(1), 9, Infinity);
  assert.equal(tree.length, 8);
  assert.equal(tree.at(-1).size, 9);
  assert.equal(new Set(tree.flatMap(({ left, right }) => [left, right])).size, 16);
});
