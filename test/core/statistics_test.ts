import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { binomialTail, hypergeometricTail, sortFew } from "../../src/core/statistics.ts";
import { assertNear } from "../support/assert.ts";

Deno.test("a short list is sorted as `sort` would, with equals in their order", () => {
  const random = new Random(1);
  for (let length = 0; length < 20; length++) {
    const items = Array.from({ length }, (_, at) => ({ at, key: random.below(5) }));
    const expected = items.toSorted((a, b) => a.key - b.key);
    assert.deepEqual(sortFew(items, (a, b) => a.key < b.key), expected);
  }
});

Deno.test("tails of chance match counts made by hand, and hold for many trials", () => {
  assertNear(binomialTail(8, 10, 0.5), 56 / 1024, 1e-12);
  assertNear(binomialTail(10_001, 20_001, 0.5), 0.5, 1e-6);
  assert.deepEqual([binomialTail(0, 0, NaN), binomialTail(3, 3, 1)], [1, 1]);
  assertNear(hypergeometricTail(3, 4, 4, 8), 17 / 70, 1e-12);
  assertNear(hypergeometricTail(0, 7, 4, 8), 1, 1e-12);
});
