import assert from "node:assert/strict";
import { assertNear } from "../support/assert.ts";
import { adjustedRandIndex } from "../support/play_scores.ts";

Deno.test("the adjusted Rand index counts pairs, and takes chance away", () => {
  const a = [0, 0, 0, 1, 1, 1], b = ["x", "x", "y", "y", "z", "z"];
  assertNear(adjustedRandIndex(a, b), 8 / 33, 1e-12);
  assertNear(adjustedRandIndex([0, 0, 1, 1], [0, 1, 0, 1]), -0.5, 1e-12);
});

Deno.test("each outlier is a cluster of its own", () => {
  assert.equal(adjustedRandIndex([null, null, 1, 1], [7, 8, 9, 9]), 1);
  assert.equal(adjustedRandIndex([null, null], [1, 1]), 0);
});

Deno.test("clusterings that agree score 1, however trivial they are", () => {
  for (const labels of [[], [1], [1, 1, 1], [null, null, null]]) {
    assert.equal(adjustedRandIndex(labels, labels), 1);
  }
});
