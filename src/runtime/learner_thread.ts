/** The thread that learns during a live match, and saves each new model. */
import { parentPort } from "node:worker_threads";
import { messageOf } from "../core/refusal.ts";
import type { Model } from "../forecast/model.ts";
import { writeModel } from "../forecast/model_file.ts";
import type { Episode } from "../plays/episode.ts";
import { study, type Subject } from "./learner.ts";

export const LEARNER_WORKER: string = import.meta.url;

export type LearnerRequest =
  | { readonly kind: "begin"; readonly subject: Subject; readonly saveAs: string | null }
  | { readonly kind: "learn"; readonly number: number; readonly episodes: readonly Episode[] }
  | { readonly kind: "close" };

export type LearnerReply =
  /** The main thread has the episodes, and copying them back would hold up a tick. */
  | {
    readonly kind: "lesson";
    readonly number: number;
    readonly model: Omit<Model, "episodes">;
    readonly episodeIds: readonly string[];
  }
  | { readonly kind: "warning"; readonly text: string }
  | { readonly kind: "closed" };

function serve(port: NonNullable<typeof parentPort>): void {
  const reply = (message: LearnerReply): void => port.postMessage(message);
  let subject: Subject;
  let saveAs: string | null = null;

  async function handle(request: LearnerRequest): Promise<void> {
    if (request.kind === "close") return reply({ kind: "closed" });
    if (request.kind === "begin") return void ({ subject, saveAs } = request);
    const grown = study(subject, request.episodes);
    subject = { ...subject, model: grown };
    const { episodes, ...model } = grown;
    const episodeIds = episodes.map(({ id }) => id);
    reply({ kind: "lesson", number: request.number, model, episodeIds });
    if (saveAs !== null) await writeModel(saveAs, grown);
  }

  let queue = Promise.resolve();
  port.on("message", (request: LearnerRequest) => {
    queue = queue.then(() => handle(request)).catch((error: unknown) => {
      reply({ kind: "warning", text: `While learning from a free kick: ${messageOf(error)}` });
    });
  });
}

if (import.meta.main) serve(parentPort!);
