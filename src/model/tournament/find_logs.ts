/** The logs among files and folders, told by their content. */
import { join } from "node:path";
import { causeOf, printable } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import { detectLogFormat } from "../../league/logs/log_format.ts";

export interface FoundLog {
  readonly path: string;
  readonly bytes: number;
  /** Whether a fault in it is a refusal, and not a warning. */
  readonly required: boolean;
}

export interface LogSearch {
  /** Whether each file that is named, and not found in a folder, has to be a sound log. */
  readonly strict: boolean;
  readonly onWarning: (text: string) => void;
}

// Format
/** A file of such a name that cannot be read as a log is worth a word. */
const LOG_NAME = /\.(log|rcg)(\.(gz|zip|xz|bz2|zst|7z))*$/i;

export function lostLog(path: string, error: unknown): string {
  return `Cannot read ${printable(path)} (${causeOf(error)}), so it is left out.`;
}

class LogFinder {
  readonly logs: FoundLog[] = [];
  /** Real paths, so that links lead to nothing twice. */
  readonly #visited = new Set<string>();

  constructor(readonly search: LogSearch) {}

  async visit(path: string, named: boolean): Promise<void> {
    const real = await Deno.realPath(path).catch(() => path);
    const info = await Deno.stat(path).catch(() => null);
    if (this.#visited.has(real)) return;
    if (info?.isDirectory) {
      this.#visited.add(real);
      return this.#list(path);
    }
    const required = named && (this.search.strict || info === null);
    try {
      await detectLogFormat(path);
      this.#visited.add(real);
      this.logs.push({ path, bytes: info!.size, required });
    } catch (error) {
      if (required) throw error;
      if (!named && !LOG_NAME.test(path)) return;
      this.search.onWarning(error instanceof Refusal ? error.message : lostLog(path, error));
    }
  }

  async #list(folder: string): Promise<void> {
    const entries = await Array.fromAsync(Deno.readDir(folder)).catch((error: unknown) => {
      this.search.onWarning(`Cannot list the folder ${printable(folder)} (${causeOf(error)}).`);
      return [];
    });
    for (const name of entries.map((entry) => entry.name).sort()) {
      if (!name.startsWith(".")) await this.visit(join(folder, name), false);
    }
  }
}

/** Subfolders count, and hidden files do not. The largest come first, so that threads end together. */
export async function findLogs(paths: readonly string[], search: LogSearch): Promise<FoundLog[]> {
  const finder = new LogFinder(search);
  for (const path of paths) await finder.visit(path, true);
  if (finder.logs.length > 0) return finder.logs.sort((a, b) => b.bytes - a.bytes);
  throw new Refusal(
    `No league log that can be read is in ${printable(paths.join(", "))}; ` +
      "give Small Size League .log or 2D .rcg files, or a folder with some.",
  );
}
