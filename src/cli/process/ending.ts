import { Worker } from "node:worker_threads";
import { LAUNCH } from "../startup.ts";
import { WATCHDOG_WORKER, type WatchdogData } from "./watchdog.ts";

/** Ctrl-Z ends the match too: suspended, the radio thread could send no stops. */
const SIGNALS: readonly Deno.Signal[] = Deno.build.os === "windows"
  ? ["SIGINT", "SIGBREAK"]
  : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP"];

/** Resolves at a signal to end, when a wrapper such as `deno task` dies, or after `seconds`. */
export function endRequested(seconds?: number): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const { wrappers, outlivesTerminal } = LAUNCH;
  const signals = SIGNALS.filter((signal) => !(outlivesTerminal && signal === "SIGHUP"));
  // Once Deno listens for any signal, it dies of a hang-up that has no listener.
  for (const signal of SIGNALS) {
    Deno.addSignalListener(signal, signals.includes(signal) ? resolve : () => {});
  }
  if (seconds !== undefined) setTimeout(resolve, seconds * 1000);
  const workerData: WatchdogData = { signals, wrappers, seconds };
  const watchdog = new Worker(new URL(WATCHDOG_WORKER), { workerData });
  watchdog.on("message", () => {
    resolve();
    watchdog.postMessage("heard");
  });
  return promise;
}
