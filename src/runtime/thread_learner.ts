import { Worker } from "node:worker_threads";
import { messageOf } from "../core/refusal.ts";
import type { Episode } from "../plays/episode.ts";
import type { Learner, Lesson, Subject } from "./learner.ts";
import { LEARNER_WORKER, type LearnerReply, type LearnerRequest } from "./learner_thread.ts";

export interface ThreadLearnerOptions {
  /** A new file for the model of this opponent; null not to save it. */
  readonly modelPath: (opponent: string) => string | null;
  readonly onWarning: (text: string) => void;
}

/** Learns on a thread of its own, off the tick's path. */
export class ThreadLearner implements Learner {
  readonly #worker = new Worker(new URL(LEARNER_WORKER));
  readonly #closed = Promise.withResolvers<void>();
  readonly #modelPath: ThreadLearnerOptions["modelPath"];
  #episodes = new Map<string, Episode>();
  #ready: Lesson | null = null;
  #count = 0;
  #countAtBegin = 0;

  constructor({ modelPath, onWarning }: ThreadLearnerOptions) {
    this.#modelPath = modelPath;
    this.#worker.on("message", (reply: LearnerReply) => {
      if (reply.kind === "closed") this.#closed.resolve();
      else if (reply.kind === "warning") onWarning(reply.text);
      else if (reply.number > this.#countAtBegin) {
        const episodes = reply.episodeIds.map((id) => this.#episodes.get(id)!);
        this.#ready = { number: reply.number, model: { ...reply.model, episodes } };
      }
    });
    this.#worker.on("error", (error) => {
      onWarning(`Learning has stopped (${messageOf(error)}); play goes on with the model in use.`);
      this.#closed.resolve();
    });
  }

  begin(subject: Subject): void {
    this.#episodes = new Map(subject.model?.episodes.map((episode) => [episode.id, episode]));
    this.#ready = null;
    this.#countAtBegin = this.#count;
    this.#send({ kind: "begin", subject, saveAs: this.#modelPath(subject.team) });
  }

  learn(episodes: readonly Episode[]): void {
    for (const episode of episodes) this.#episodes.getOrInsert(episode.id, episode);
    this.#send({ kind: "learn", number: ++this.#count, episodes });
  }

  take(): Lesson | null {
    const lesson = this.#ready;
    this.#ready = null;
    return lesson;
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
