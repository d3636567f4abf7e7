/** A thread that plays the matches it is sent. */
import { parentPort } from "node:worker_threads";
import { playSparMatch, type SparMatch } from "./spar_match.ts";

export const SPAR_WORKER: string = import.meta.url;

if (import.meta.main) {
  parentPort!.on("message", (match: SparMatch) => parentPort!.postMessage(playSparMatch(match)));
}
