/** The thread that learns during a live match, and saves each new model. */
import { parentPort, workerData } from "node:worker_threads";
import { messageOf } from "../../core/refusal.ts";
import type { Episode } from "../../kicks/episode.ts";
import { writeModel } from "../../model/file/model_file.ts";
import type { Model } from "../../model/model.ts";
import { type LearningSubject, withEpisodes } from "./learner.ts";
import { type ModelUpdate, updateBetween } from "./model_update.ts";

export const LEARNER_WORKER: string = import.meta.url;

export type LearnerRequest =
  | {
    readonly kind: "begin";
    readonly subject: Omit<LearningSubject, "model">;
    /** An index into the models that the thread was started with; -1 for none. */
    readonly model: number;
    readonly saveAs: string | null;
  }
  | { readonly kind: "learn"; readonly number: number; readonly episodes: readonly Episode[] }
  | { readonly kind: "close" };

export type LearnerReply =
  | { readonly kind: "learned"; readonly number: number; readonly update: ModelUpdate }
  | { readonly kind: "warning"; readonly text: string }
  | { readonly kind: "closed" };

function serve(port: NonNullable<typeof parentPort>, models: readonly Model[]): void {
  const reply = (message: LearnerReply): void => port.postMessage(message);
  let subject: LearningSubject;
  let saveAs: string | null = null;

  async function handle(request: LearnerRequest): Promise<void> {
    if (request.kind === "close") return reply({ kind: "closed" });
    if (request.kind === "begin") {
      subject = { ...request.subject, model: models[request.model] ?? null };
      saveAs = request.saveAs;
      return;
    }
    const model = withEpisodes(subject, request.episodes);
    reply({ kind: "learned", number: request.number, update: updateBetween(subject.model, model) });
    subject = { ...subject, model };
    if (saveAs !== null) await writeModel(saveAs, model);
  }

  let queue = Promise.resolve();
  port.on("message", (request: LearnerRequest) => {
    queue = queue.then(() => handle(request)).catch((error: unknown) => {
      reply({ kind: "warning", text: `While learning from a free kick: ${messageOf(error)}` });
    });
  });
}

if (import.meta.main) serve(parentPort!, workerData);
