/** A thread that plays the bouts it is sent. */
import { parentPort } from "node:worker_threads";
import { type Bout, playBout } from "./spar_bout.ts";

export const SPAR_WORKER: string = import.meta.url;

if (import.meta.main) {
  parentPort!.on("message", (bout: Bout) => parentPort!.postMessage(playBout(bout)));
}
