/** A thread that plays the matches it is sent, and the handle on one. */
import { once } from "node:events";
import { parentPort, type Worker } from "node:worker_threads";
import { printable } from "../../core/names.ts";
import { messageOf, Refusal } from "../../core/refusal.ts";
import { startThread } from "../../core/thread.ts";
import { loadAndPlay, loadsOwnCode, type SparMatch, type SparMatchResult } from "./spar_match.ts";

/** A refusal would lose its class between threads. */
type Report = { readonly result: SparMatchResult } | { readonly refusal: string };

export class SparThread {
  #worker: Worker | null = null;

  /** After a match with the team's own code the thread is replaced, and all that it remembers goes. */
  async play(match: SparMatch): Promise<SparMatchResult> {
    const worker = this.#worker ??= startThread(import.meta.url);
    const done = new AbortController();
    worker.postMessage(match);
    try {
      const [report] = await Promise.race([
        once(worker, "message", done) as Promise<[Report]>,
        once(worker, "exit", done).then(() => Promise.reject(new Error("it ended its thread"))),
      ]);
      if ("refusal" in report) throw new Refusal(report.refusal);
      return report.result;
    } catch (error) {
      if (error instanceof Refusal || !loadsOwnCode(match)) throw error;
      const cause = printable(messageOf(error).split("\n")[0]!);
      throw new Refusal(
        `The match with seed ${match.emulator.seed} broke off (${cause}); check what the policy ` +
          "or codec does outside the calls to it.",
        { cause: error },
      );
    } finally {
      done.abort();
      if (loadsOwnCode(match)) await this.close();
    }
  }

  async close(): Promise<void> {
    const worker = this.#worker;
    this.#worker = null;
    await worker?.terminate();
  }
}

async function reportOn(match: SparMatch): Promise<Report> {
  try {
    return { result: await loadAndPlay(match) };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  }
}

if (import.meta.main) {
  parentPort!.on(
    "message",
    async (match: SparMatch) => parentPort!.postMessage(await reportOn(match)),
  );
}
