import assert from "node:assert/strict";
import * as fc from "fast-check";
import { assign } from "../../src/core/assignment.ts";
import { sum } from "../../src/core/statistics.ts";

const indices = (count) => Array.from({ length: count }, (_, index) => index);

function cheapest(costs, row, free) {
  if (row === costs.length || free.length === 0) return 0;
  const paired = free.map((column) =>
    costs[row][column] + cheapest(costs, row + 1, free.filter((other) => other !== column))
  );
  const maySkip = costs.length - row > free.length;
  return Math.min(...paired, maySkip ? cheapest(costs, row + 1, free) : Infinity);
}

Deno.test("the assignment is as cheap as the best of all permutations, for any shape", async () => {
  const tables = fc.nat(5).chain((width) =>
    fc.array(fc.array(fc.integer({ min: -20, max: 20 }), { minLength: width, maxLength: width }), {
      minLength: 1,
      maxLength: 5,
    })
  );
  await fc.assert(
    fc.property(tables, (costs) => {
      const columns = indices(costs[0].length);
      const chosen = assign(costs, columns, (row, column) => row[column]);
      const used = chosen.filter((column) => column !== null);
      assert.equal(new Set(used).size, Math.min(costs.length, columns.length));
      assert.equal(used.length, new Set(used).size);
      const total = sum(chosen.map((column, row) => column === null ? 0 : costs[row][column]));
      assert.equal(total, cheapest(costs, 0, columns));
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("a pair with an infinite or undefined cost is never made", () => {
  const costs = [[1, Infinity], [2, NaN], [Infinity, Infinity]];
  assert.deepEqual(assign(costs, [0, 1], (row, column) => row[column]), [0, null, null]);
});

Deno.test("no rows give no pairs", () => {
  assert.deepEqual(assign([], [1, 2], () => 0), []);
});
