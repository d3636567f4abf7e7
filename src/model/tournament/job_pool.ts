/** Threads that take jobs in the order given. Each starts only when there is work for it. */
import { on } from "node:events";
import type { Worker } from "node:worker_threads";
import { Refusal } from "../../core/refusal.ts";
import { sum } from "../../core/statistics.ts";
import { startThread } from "../../core/thread.ts";
import {
  JOB_WORKER,
  type JobInput,
  type JobMessage,
  type JobName,
  type JobResult,
} from "./jobs.ts";

/** Names a stage of the work, and gives what is to be told the share of it that is done. */
export type StageProgress = (stage: string) => (share: number) => void;

// Tuning
/** Under 2 GB, V8 collects before its heap has doubled. Above, it lets garbage pile up fourfold. */
const HEAP = { maxOldGenerationSizeMb: 1200, maxYoungGenerationSizeMb: 24 };

/** One callback for each part of a stage, where the parts take time in proportion to `sizes`. */
export function progressOfParts(
  sizes: readonly number[],
  onProgress: (share: number) => void,
): ((share: number) => void)[] {
  const total = sum(sizes);
  let done = 0;
  onProgress(0);
  return sizes.map((size) => {
    let last = 0;
    return (share) => {
      done += (share - last) * size;
      last = share;
      onProgress(done / total);
    };
  });
}

export class JobPool implements AsyncDisposable {
  readonly #size: number;
  readonly #workers = new Set<Worker>();
  readonly #idle: Worker[] = [];
  readonly #waiting: ((worker: Worker) => void)[] = [];

  constructor(size: number = navigator.hardwareConcurrency) {
    this.#size = size;
  }

  /** Rejects with the job's own refusal, or with the fault that ended its thread. */
  async run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    onProgress?: (share: number) => void,
  ): Promise<JobResult<Name>> {
    const { promise, resolve } = Promise.withResolvers<Worker>();
    this.#waiting.push(resolve);
    this.#assign();
    const worker = await promise;
    try {
      worker.postMessage({ name, input });
      for await (const [message] of on(worker, "message") as AsyncIterable<[JobMessage]>) {
        if ("result" in message) return message.result as JobResult<Name>;
        if ("refusal" in message) throw new Refusal(message.refusal);
        onProgress?.(message.share);
      }
      throw new Error("A thread ended in the middle of its job.");
    } finally {
      if (this.#workers.has(worker)) this.#idle.push(worker);
      this.#assign();
    }
  }

  /** Ends the threads, which frees their memory, and drops unfinished jobs. Later jobs start anew. */
  async rest(): Promise<void> {
    const workers = [...this.#workers];
    this.#workers.clear();
    this.#waiting.length = this.#idle.length = 0;
    await Promise.all(workers.map((worker) => worker.terminate()));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.rest();
  }

  #assign(): void {
    if (this.#idle.length === 0 && this.#workers.size >= this.#size) return;
    this.#waiting.shift()?.(this.#idle.pop() ?? this.#start());
  }

  #start(): Worker {
    const worker = startThread(JOB_WORKER, { resourceLimits: HEAP });
    this.#workers.add(worker.on("error", () => this.#workers.delete(worker)));
    return worker;
  }
}
