/** A thread that sees every request to end, and ends the process if the main thread cannot. */
import { parentPort, workerData } from "node:worker_threads";
import { hasDied, type Wrapper } from "./launch.ts";

export const WATCHDOG_WORKER: string = import.meta.url;

export interface WatchdogData {
  readonly signals: readonly Deno.Signal[];
  readonly wrappers: readonly Wrapper[];
  readonly seconds: number | undefined;
}

// Tuning
const POLL_MILLISECONDS = 40;
/** How long the main thread may leave a request to end unanswered. */
const PATIENCE_MILLISECONDS = 3000;

/** The radio's thread has been sending stops since the main thread's last plan. */
function endByForce(): void {
  try {
    const text = "\nForestall is stuck, probably in a policy or codec, and is ended by force.\n";
    Deno.stderr.writeSync(new TextEncoder().encode(text));
    if (Deno.stdin.isTerminal()) Deno.stdin.setRaw(false);
  } finally {
    Deno.kill(Deno.pid, "SIGKILL");
  }
}

function watch({ signals, wrappers, seconds }: WatchdogData): void {
  let ending = false;
  let force: ReturnType<typeof setTimeout> | undefined;
  const end = (): void => void (ending = true);
  for (const signal of signals) Deno.addSignalListener(signal, end);
  if (seconds !== undefined) setTimeout(end, seconds * 1000);
  parentPort!.on("message", () => {
    clearTimeout(force);
    force = undefined;
  });
  // It keeps asking, because the main thread may also get stuck on its way out.
  setInterval(() => {
    ending ||= wrappers.some(hasDied);
    if (!ending || force !== undefined) return;
    parentPort!.postMessage("end");
    force = setTimeout(endByForce, PATIENCE_MILLISECONDS);
  }, POLL_MILLISECONDS);
}

if (import.meta.main) watch(workerData);
