/** A thread that plays the matches it is sent. */
import { parentPort } from "node:worker_threads";
import { loadAndPlay, type SparMatch } from "./spar_match.ts";

export const SPAR_WORKER: string = import.meta.url;

if (import.meta.main) {
  parentPort!.on(
    "message",
    async (match: SparMatch) => parentPort!.postMessage(await loadAndPlay(match)),
  );
}
