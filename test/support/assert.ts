import assert from "node:assert/strict";

export function assertNear(actual: number, expected: number, tolerance: number, what = "value") {
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${what} is ${actual}, not within ${tolerance} of ${expected}`,
  );
}
