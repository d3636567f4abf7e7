import { setTimeout as sleep } from "node:timers/promises";

/** Generous, so that tests pass on a loaded machine. */
const PATIENCE_MILLISECONDS = 60_000;

/** Waits for a condition, and fails with `what` if it never comes. */
export async function until(condition: () => unknown, what = String(condition)) {
  const deadline = performance.now() + PATIENCE_MILLISECONDS;
  while (!condition()) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
    await sleep(5);
  }
}
