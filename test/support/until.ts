import { setTimeout as sleep } from "node:timers/promises";
import { clamp } from "../../src/core/vec.ts";

/** Generous, so that tests pass on a loaded machine. */
const PATIENCE_MILLISECONDS = 60_000;
/** A condition that reads a whole file is asked less often, or waiting would take up a core. */
const REST = 20;
const PAUSE_MILLISECONDS = [10, 250] as const;

/** Waits for a condition, and fails with `what` if it never comes. */
export async function until(condition: () => unknown, what = String(condition)) {
  const deadline = performance.now() + PATIENCE_MILLISECONDS;
  for (let asked = performance.now(); !condition(); asked = performance.now()) {
    const now = performance.now();
    if (now > deadline) throw new Error(`Gave up waiting for ${what}`);
    await sleep(clamp(REST * (now - asked), ...PAUSE_MILLISECONDS));
  }
}
