/** The notes on a run's logs: those of earlier runs, and new ones for what has not been read. */
import { resolve } from "node:path";
import { printable } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import { counted } from "../../core/words.ts";
import { type FoundLog, lostLog } from "./find_logs.ts";
import { type JobPool, progressOfParts, type StageProgress } from "./job_pool.ts";
import type { NotedLog } from "./jobs.ts";
import { hashOfFile, type Notebook } from "./notebook.ts";

export interface Workshop {
  readonly notebook: Notebook;
  readonly pool: JobPool;
  readonly onWarning: (text: string) => void;
  readonly onStage: StageProgress;
}

export interface LogNotes {
  /** One for each different content. */
  readonly logs: readonly NotedLog[];
  /** How many of them this run had to read. */
  readonly read: number;
}

// Format
const FILES_NOTE = "files";

async function stampOf(path: string): Promise<string> {
  const { size, mtime, ctime } = await Deno.stat(path);
  return [resolve(path), size, mtime?.getTime(), ctime?.getTime()].join(" ");
}

/** The logs by the hash of their content. Of copies, the first stands for all. */
async function byContent(
  found: readonly FoundLog[],
  { notebook, onWarning, onStage }: Workshop,
): Promise<Map<string, FoundLog>> {
  const known = new Map(await notebook.get(FILES_NOTE, "hashes"));
  const stamps = new Map<string, string>(), logs = new Map<string, FoundLog>();
  const stage = onStage(`Checking ${counted(found.length, "log")}`);
  const progress = progressOfParts(found.map(({ bytes }) => bytes), stage);
  for (const [index, log] of found.entries()) {
    try {
      const stamp = await stampOf(log.path);
      const hash = known.get(stamp) ?? await hashOfFile(log.path);
      stamps.set(stamp, hash);
      logs.getOrInsert(hash, log);
    } catch (error) {
      onWarning(lostLog(log.path, error));
    }
    progress[index]!(1);
  }
  await notebook.put(FILES_NOTE, "hashes", [...stamps]);
  return logs;
}

/** A log's warnings are given on every run, under its present name. */
export async function noteLogs(found: readonly FoundLog[], shop: Workshop): Promise<LogNotes> {
  const { notebook, pool, onWarning, onStage } = shop;
  const logs: NotedLog[] = [], unread: [string, FoundLog][] = [];
  const take = ({ hash, path, note }: NotedLog & { path: string }): void => {
    logs.push({ hash, path, note });
    for (const text of note.warnings) onWarning(text.replace(printable(note.path), () => path));
  };
  for (const [hash, log] of await byContent(found, shop)) {
    const note = await notebook.get(hash, "summary");
    if (note === null) unread.push([hash, log]);
    else take({ hash, path: log.path, note });
  }
  const stage = onStage(`Reading ${counted(unread.length, "log")}`);
  const progress = progressOfParts(unread.map(([, { bytes }]) => bytes), stage);
  await Promise.all(unread.map(async ([hash, { path }], index) => {
    try {
      const note = await pool.run("noteLog", { path, hash, out: notebook.out }, progress[index]);
      take({ hash, path, note });
    } catch (error) {
      // A log's own faults come as warnings, so a refusal is about the folder, and ends the run.
      if (error instanceof Refusal) throw error;
      onWarning(lostLog(path, error));
    }
    progress[index]!(1);
  }));
  return { logs, read: unread.length };
}
