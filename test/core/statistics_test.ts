import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { sortFew } from "../../src/core/statistics.ts";

Deno.test("a short list is sorted as `sort` would, with equals in their order", () => {
  const random = new Random(1);
  for (let length = 0; length < 20; length++) {
    const items = Array.from({ length }, (_, at) => ({ at, key: random.below(5) }));
    const expected = items.toSorted((a, b) => a.key - b.key);
    assert.deepEqual(sortFew(items, (a, b) => a.key < b.key), expected);
  }
});
