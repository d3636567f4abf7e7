import { startThread } from "../../core/thread.ts";
import { LAUNCH } from "../startup.ts";
import { CTRL_C_EVENT } from "../terminal/controls.ts";
import { hasDied } from "./launch.ts";
import { POLL_MILLISECONDS, WATCHDOG_WORKER, type WatchdogData } from "./watchdog.ts";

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
  addEventListener(CTRL_C_EVENT, () => resolve());
  if (seconds !== undefined) setTimeout(resolve, seconds * 1000);
  const workerData: WatchdogData = { signals, wrappers, seconds };
  const watchdog = startThread(WATCHDOG_WORKER, { workerData });
  // The watchdog takes a while to load, and robots may be moving by then.
  const checkWrappers = (): void => void (wrappers.some(hasDied) && resolve());
  checkWrappers();
  const standIn = setInterval(checkWrappers, POLL_MILLISECONDS);
  watchdog.on("message", (message: "watching" | "end") => {
    if (message === "watching") return clearInterval(standIn);
    resolve();
    watchdog.postMessage("heard");
  });
  return promise;
}
