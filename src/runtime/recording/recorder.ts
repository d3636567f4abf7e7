import { basename, dirname, join } from "node:path";
import { fileNamePart } from "../../core/names.ts";
import { messageOf } from "../../core/refusal.ts";
import { encodeLogRecord, LOG_HEADER } from "../../league/logs/log_writer.ts";
import type { Datagram } from "../../league/messages.ts";
import { MODEL_EXTENSION } from "../../model/file/model_file.ts";
import type { Tick } from "../pipeline.ts";
import { journalHeader, journalLine, journalPathFor } from "./journal.ts";
import { Spool } from "./spool.ts";

// Tuning
/** The most that a killed process loses, with the time that one write takes. */
const FLUSH_MILLISECONDS = 200;

const encoder = new TextEncoder();

/** Takes a name that no file bears, be it of a run in the same second or of a log since zipped. */
async function createLog(base: string, copy = 1): Promise<{ stem: string; file: Deno.FsFile }> {
  const stem = copy === 1 ? base : `${base}-${copy}`;
  const entries = await Array.fromAsync(Deno.readDir(dirname(stem)));
  if (entries.some(({ name }) => name.startsWith(`${basename(stem)}.`))) {
    return createLog(base, copy + 1);
  }
  try {
    return { stem, file: await Deno.open(`${stem}.log`, { write: true, createNew: true }) };
  } catch (error) {
    if (error instanceof Deno.errors.AlreadyExists) return createLog(base, copy + 1);
    throw error;
  }
}

/** Writes a match as a league log, with a journal of our commands and forecasts beside it. */
export class Recorder {
  readonly path: string;
  /** Why recording has stopped, as a sentence; null while it works. */
  fault: string | null = null;
  readonly #stem: string;
  readonly #log: Spool;
  readonly #journal: Spool;
  readonly #timer: ReturnType<typeof setInterval>;
  readonly #modelNames = new Map<string, number>();
  #latest: Tick | undefined;

  private constructor(stem: string, log: Deno.FsFile, journal: Deno.FsFile, header: string) {
    const onFailure = (error: unknown): void => {
      this.fault ??= `Recording has stopped (${messageOf(error)}); play goes on.`;
    };
    this.#stem = stem;
    this.path = `${stem}.log`;
    this.#log = new Spool(log, onFailure);
    this.#journal = new Spool(journal, onFailure);
    this.#log.add(LOG_HEADER);
    this.#journal.add(encoder.encode(header));
    this.#flush();
    this.#timer = setInterval(() => this.#flush(), FLUSH_MILLISECONDS);
  }

  /** `suffix` ends the files' name, and `forecasts` is false where the team is to get none. */
  static async open(
    folder: string,
    team: string,
    now: number,
    carried: number,
    { suffix = "", forecasts = true } = {},
  ): Promise<Recorder> {
    const stamp = new Date(now * 1000).toISOString().slice(0, 19).replace("T", "_");
    await Deno.mkdir(folder, { recursive: true });
    const name = `${stamp.replaceAll(":", "-")}_${fileNamePart(team)}${suffix}`;
    const { stem, file } = await createLog(join(folder, name));
    return new Recorder(
      stem,
      file,
      await Deno.create(journalPathFor(`${stem}.log`)),
      journalHeader(team, carried, forecasts),
    );
  }

  /** A new file beside the log for each call, so that no model is saved over another. */
  modelPath(opponent: string): string {
    const name = fileNamePart(opponent);
    const copy = (this.#modelNames.get(name) ?? 0) + 1;
    this.#modelNames.set(name, copy);
    return `${this.#stem}.${name}${copy === 1 ? "" : `-${copy}`}${MODEL_EXTENSION}`;
  }

  packet(datagram: Datagram): void {
    this.#log.add(encodeLogRecord(datagram));
  }

  tick(tick: Tick, modelNumber: number): void {
    this.#journal.add(encoder.encode(journalLine(tick, modelNumber, this.#latest)));
    this.#latest = tick;
  }

  /** For a match that can wait for the disk. */
  async written(): Promise<void> {
    await Promise.all([this.#log.written(), this.#journal.written()]);
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await Promise.all([this.#log.close(), this.#journal.close()]);
  }

  #flush(): void {
    this.#log.flush();
    this.#journal.flush();
  }
}
