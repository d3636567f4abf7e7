/** A thread that sees every request to end, and ends the process if the main thread cannot. */
import { setTimeout as sleep } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { hasKeyboard } from "../terminal/controls.ts";
import { hasDied, type Wrapper } from "./launch.ts";

export const WATCHDOG_WORKER: string = import.meta.url;

export interface WatchdogData {
  readonly signals: readonly Deno.Signal[];
  readonly wrappers: readonly Wrapper[];
  readonly seconds: number | undefined;
}

// Tuning
export const POLL_MILLISECONDS = 40;
/** How long the main thread may leave a request to end unanswered. */
const PATIENCE_MILLISECONDS = 3000;
/** A terminal that has stopped reading must not keep the process alive. */
const TIDYING_MILLISECONDS = 500;

/** The radio's thread has been sending stops since the main thread's last plan. */
async function endByForce(): Promise<void> {
  const text = "\nForestall is stuck, probably in a policy or codec, and is ended by force.\n";
  const tidy = async (): Promise<void> => {
    await Deno.stderr.write(new TextEncoder().encode(text));
    // Only the main thread knows how the terminal was set before it took the keys.
    if (Deno.build.os !== "windows" && hasKeyboard()) {
      await new Deno.Command("stty", { args: ["sane"], stdin: "inherit" }).output();
    }
  };
  await Promise.race([tidy().catch(() => {}), sleep(TIDYING_MILLISECONDS)]);
  Deno.kill(Deno.pid, "SIGKILL");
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
  parentPort!.postMessage("watching");
}

if (import.meta.main) watch(workerData);
