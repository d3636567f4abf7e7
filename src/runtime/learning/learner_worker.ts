/** The thread that learns during a live match, and saves each kick and the new models. */
import { parentPort, workerData } from "node:worker_threads";
import { steadyClock } from "../../core/clock.ts";
import { messageOf } from "../../core/refusal.ts";
import { isFreeKick, type RecordedKick } from "../../kicks/episode.ts";
import { appendKicks, createKickFile } from "../../model/file/kick_file.ts";
import { writeModel } from "../../model/file/model_file.ts";
import type { Model } from "../../model/model.ts";
import { compacted, receivedKick, type SentKick } from "../../model/packed_tracks.ts";
import { type LearningSubject, withKicks } from "./learner.ts";
import { type ModelUpdate, receivedModel, type SentModel, updateBetween } from "./model_update.ts";

export const LEARNER_WORKER: string = import.meta.url;

// Tuning
/** Seconds between saves of the model for kicks in open play, which come every few seconds. */
const SAVE_PERIOD = 30;

export interface LearnerStart {
  readonly models: readonly SentModel[];
  /** A new file for the kicks, which opens with the carried ones; null not to keep them. */
  readonly kickPath: string | null;
  readonly carried: readonly SentKick[];
}

export type LearnerRequest =
  | {
    readonly kind: "begin";
    readonly subject: Omit<LearningSubject, "model">;
    /** An index into the models that the thread was started with; -1 for none. */
    readonly model: number;
    readonly saveAs: string | null;
  }
  | { readonly kind: "learn"; readonly number: number; readonly kicks: readonly SentKick[] }
  | { readonly kind: "close" };

export type LearnerReply =
  | { readonly kind: "learned"; readonly number: number; readonly update: ModelUpdate }
  | { readonly kind: "warning"; readonly text: string }
  | { readonly kind: "closed" };

/** Writes down what is learned. A disk that fails is reported once, and learning goes on. */
class LearningStore {
  readonly #kickPath: string | null;
  readonly #warn: (text: string) => void;
  readonly #keptIds = new Set<string>();
  #unsaved: { readonly path: string; readonly model: Model } | null = null;
  #savedAt = -Infinity;
  #warned = false;

  constructor(kickPath: string | null, warn: (text: string) => void) {
    this.#kickPath = kickPath;
    this.#warn = warn;
  }

  async keep(kicks: readonly RecordedKick[], write = appendKicks): Promise<void> {
    const fresh = kicks.filter(({ id }) => !this.#keptIds.has(id));
    for (const { id } of fresh) this.#keptIds.add(id);
    if (this.#kickPath !== null) await this.#report(write(this.#kickPath, fresh));
  }

  async save(path: string, model: Model, atOnce: boolean): Promise<void> {
    this.#unsaved = { path, model };
    if (atOnce || steadyClock() - this.#savedAt > SAVE_PERIOD) await this.flush();
  }

  async flush(): Promise<void> {
    if (this.#unsaved === null) return;
    await this.#report(writeModel(this.#unsaved.path, this.#unsaved.model));
    this.#unsaved = null;
    this.#savedAt = steadyClock();
  }

  #report(writing: Promise<void>): Promise<void> {
    return writing.catch((error: unknown) => {
      if (!this.#warned) this.#warn(`What is learned cannot be saved: ${messageOf(error)}`);
      this.#warned = true;
    });
  }
}

function serve(port: NonNullable<typeof parentPort>, start: LearnerStart): void {
  const reply = (message: LearnerReply): void => port.postMessage(message);
  const warn = (text: string): void => reply({ kind: "warning", text });
  const store = new LearningStore(start.kickPath, warn);
  let subject: LearningSubject;
  let saveAs: string | null = null;

  async function handle(request: LearnerRequest): Promise<void> {
    if (request.kind !== "learn") await store.flush();
    if (request.kind === "close") return reply({ kind: "closed" });
    if (request.kind === "begin") {
      const sent = start.models[request.model];
      subject = { ...request.subject, model: sent ? receivedModel(sent) : null };
      saveAs = request.saveAs;
      return;
    }
    const kicks = request.kicks.map(receivedKick).map(compacted);
    await store.keep(kicks);
    const model = withKicks(subject, kicks);
    reply({ kind: "learned", number: request.number, update: updateBetween(subject.model, model) });
    subject = { ...subject, model };
    if (saveAs !== null) await store.save(saveAs, model, kicks.some(isFreeKick));
  }

  let queue = store.keep(start.carried.map(receivedKick), createKickFile);
  port.on("message", (request: LearnerRequest) => {
    queue = queue.then(() => handle(request))
      .catch((error: unknown) => warn(`While learning from a kick: ${messageOf(error)}`));
  });
}

if (import.meta.main) serve(parentPort!, workerData);
