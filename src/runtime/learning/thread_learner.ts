import { Worker } from "node:worker_threads";
import { messageOf } from "../../core/refusal.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import type { Model } from "../../model/model.ts";
import { sentKick } from "../../model/packed_tracks.ts";
import type { LearnedModel, Learner, LearningSubject } from "./learner.ts";
import {
  LEARNER_WORKER,
  type LearnerReply,
  type LearnerRequest,
  type LearnerStart,
} from "./learner_worker.ts";
import { applyUpdate, sentModel } from "./model_update.ts";

export interface ThreadLearnerOptions {
  /** Every model that a subject may start from. They are copied now, before play begins. */
  readonly models: readonly Model[];
  /** A new file for the model of this opponent; null not to save it. */
  readonly modelPath: (opponent: string) => string | null;
  /** A new file in which to keep each kick, after the carried ones; null not to keep them. */
  readonly kickPath: string | null;
  readonly carried: readonly RecordedKick[];
  readonly onWarning: (text: string) => void;
}

/** Learns on a thread of its own, off the tick's path. */
export class ThreadLearner implements Learner {
  readonly #worker: Worker;
  readonly #closed = Promise.withResolvers<void>();
  readonly #modelPath: ThreadLearnerOptions["modelPath"];
  readonly #models: readonly Model[];
  /** What the next update builds on. */
  #model: Model | null = null;
  #ready: LearnedModel | null = null;
  #count = 0;
  #countAtBegin = 0;

  constructor({ models, modelPath, kickPath, carried, onWarning }: ThreadLearnerOptions) {
    const workerData: LearnerStart = {
      models: models.map(sentModel),
      kickPath,
      carried: carried.map(sentKick),
    };
    this.#models = models;
    this.#worker = new Worker(new URL(LEARNER_WORKER), { workerData });
    this.#modelPath = modelPath;
    this.#worker.on("message", (reply: LearnerReply) => {
      if (reply.kind === "closed") this.#closed.resolve();
      else if (reply.kind === "warning") onWarning(reply.text);
      else if (reply.number > this.#countAtBegin) {
        this.#model = applyUpdate(this.#model, reply.update);
        this.#ready = { number: reply.number, model: this.#model };
      }
    });
    this.#worker.on("error", (error) => {
      onWarning(`Learning has stopped (${messageOf(error)}); play goes on with the model in use.`);
      this.#closed.resolve();
    });
  }

  begin({ model, ...subject }: LearningSubject): void {
    this.#model = model;
    this.#ready = null;
    this.#countAtBegin = this.#count;
    const index = this.#models.findIndex((known) => known === model);
    this.#send({ kind: "begin", subject, model: index, saveAs: this.#modelPath(subject.team) });
  }

  learn(kicks: readonly RecordedKick[]): void {
    this.#send({ kind: "learn", number: ++this.#count, kicks: kicks.map(sentKick) });
  }

  take(): LearnedModel | null {
    const learned = this.#ready;
    this.#ready = null;
    return learned;
  }

  /** Waits until the last model is saved. */
  async close(): Promise<void> {
    this.#send({ kind: "close" });
    await this.#closed.promise;
    await this.#worker.terminate();
  }

  #send(request: LearnerRequest): void {
    this.#worker.postMessage(request);
  }
}
