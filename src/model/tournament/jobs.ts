/** The long steps of learning, and the thread that does them. All that they take and give is plain. */
import { parentPort } from "node:worker_threads";
import { sameName } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import type { Field } from "../../game/field.ts";
import { readModel } from "../file/model_file.ts";
import { encodeModel } from "../file/model_format.ts";
import { choicesOf, type LearningChoices, learnStudy } from "../logs/learn_study.ts";
import { type LogPlay, readPlay, type TeamPlay } from "../logs/log_play.ts";
import { readOwnPlay } from "../logs/own_play.ts";
import { fieldsOf, StudyGatherer } from "../logs/study.ts";
import type { Model } from "../model.ts";
import { outlineOf } from "../model_outline.ts";
import type { FoundLog } from "./find_logs.ts";
import { type LogNote, type ModelNote, Notebook } from "./notebook.ts";

export const JOB_WORKER: string = import.meta.url;

type OnProgress = (share: number) => void;

export interface NotedLog {
  readonly hash: string;
  /** Null for a log of an earlier run that is not among this one's. */
  readonly path: string | null;
  readonly note: LogNote;
}

export interface ModelOrder extends LearningChoices {
  readonly out: string;
  readonly team: string;
  readonly size: Field;
  /** In learning order. */
  readonly logs: readonly NotedLog[];
  /** The path of the model to add to. */
  readonly previous: string | null;
}

/** A log that is required was named for this opponent, and is taken at the user's word. */
export async function readWithWarnings(
  { path, required, opponent }: Pick<FoundLog, "path" | "required"> & { opponent?: string },
  onProgress?: OnProgress,
): Promise<LogPlay & { readonly warnings: readonly string[] }> {
  const warnings: string[] = [];
  const onWarning = (text: string): void => void warnings.push(text);
  const options = { opponent, onWarning, onProgress };
  const play = required
    ? await readPlay(path, options)
    : await readOwnPlay(path, { ...options, onRefusal: onWarning });
  return { ...play, warnings };
}

/** Reads a log for all its teams. The play goes to disk, so memory does not grow with the logs. */
async function noteLog(
  { path, hash, out }: { path: string; hash: string; out: string },
  onProgress?: OnProgress,
): Promise<LogNote> {
  const notebook = new Notebook(out);
  const { rank, teams, warnings } = await readWithWarnings({ path, required: false }, onProgress);
  for (const [index, play] of teams.entries()) await notebook.put(hash, `play${index}`, play);
  const tallies = teams.map((play) => ({ team: play.team, fields: fieldsOf(play) }));
  const note = { rank, teams: tallies, path, warnings };
  await notebook.put(hash, "summary", note);
  return note;
}

function noteOn(model: Model, logs: readonly string[]): ModelNote {
  return { outline: outlineOf(model), choices: choicesOf(model), logs };
}

async function noteModel({ path }: { path: string }): Promise<ModelNote> {
  return noteOn(await readModel(path), []);
}

/** A lost note is made again if its log is at hand. Otherwise the earlier model has its kicks. */
async function playIn(log: NotedLog, { team, out }: ModelOrder): Promise<TeamPlay | null> {
  const { hash, path, note } = log;
  const index = note.teams.findIndex((other) => sameName(other.team, team));
  const noted = (): Promise<TeamPlay | null> => new Notebook(out).get(hash, `play${index}`);
  const play = await noted();
  if (play !== null || path === null) return play;
  await noteLog({ path, hash, out });
  const again = await noted();
  if (again !== null) return again;
  throw new Refusal(`The play in ${path} is more than a model can hold; leave that log out.`);
}

/** `bytes` are null where the earlier model stands as it is. */
async function fit(order: ModelOrder): Promise<{ bytes: Uint8Array | null; note: ModelNote }> {
  const gatherer = new StudyGatherer(order.size, order.actionOptions);
  const held: string[] = [];
  for (const log of order.logs) {
    const play = await playIn(log, order);
    const isNews = play !== null && gatherer.add(play, log.hash);
    // A log that is gone and adds nothing, like the first half of one that has grown, is forgotten.
    if (isNews || log.path !== null) held.push(log.hash);
  }
  const previous = order.previous === null ? null : await readModel(order.previous);
  const model = learnStudy(gatherer.study(), order, previous);
  return { bytes: model === previous ? null : encodeModel(model), note: noteOn(model, held) };
}

const JOBS = { readWithWarnings, noteLog, noteModel, fit };

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<typeof JOBS[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<typeof JOBS[Name]>>;
export type JobMessage =
  | { readonly share: number }
  | { readonly result: unknown }
  | { readonly refusal: string };

if (import.meta.main) {
  const post = (message: JobMessage): void => parentPort!.postMessage(message);
  parentPort!.on("message", async ({ name, input }: { name: JobName; input: never }) => {
    try {
      post({ result: await JOBS[name](input, (share) => post({ share })) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      post({ refusal: error.message });
    }
  });
}
