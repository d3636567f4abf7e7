/**
 * What earlier runs found, kept in a hidden folder beside the models. Each note is filed under the
 * hash of the log or model that it is about. A missing or damaged one only costs time.
 */
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { causeOf, printable } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import { replaceFile } from "../../core/replace_file.ts";
import { CACHE_REVISION } from "../file/model_cache.ts";
import { packDocument, shapeFault, unpackDocument } from "../file/msgpack.ts";
import type { LearningChoices } from "../logs/learn_study.ts";
import type { LogRank, TeamPlay } from "../logs/log_play.ts";
import type { FieldTally } from "../logs/study.ts";
import type { ModelOutline } from "../model_outline.ts";

export interface LogNote {
  readonly rank: LogRank;
  /** The play of each is a note of its own, under its index. */
  readonly teams: readonly { readonly team: string; readonly fields: readonly FieldTally[] }[];
  /** Where the log lay when it was read, as the warnings name it. */
  readonly path: string;
  readonly warnings: readonly string[];
}

export interface ModelNote {
  readonly outline: ModelOutline;
  readonly choices: LearningChoices;
  /** The hashes of the logs that it is known to hold. */
  readonly logs: readonly string[];
}

interface Notes {
  readonly summary: LogNote;
  readonly [play: `play${number}`]: TeamPlay;
  readonly model: ModelNote;
  /** Hashes by a file's path, size and times, which spare reading one that has not changed. */
  readonly hashes: readonly (readonly [string, string])[];
}

// Format
const FOLDER = ".forestall-cache";
/** Raise it when a note changes its form, or some logs are read otherwise than before. */
const NOTES_REVISION = 2;
/** A hash of the kicks and clips in a sample log. A test fails, and gives the new one, on a change. */
const PLAY_FINGERPRINT = "a9cf82f7";
const OPENING = Buffer.from(
  `forestall-note ${NOTES_REVISION} ${PLAY_FINGERPRINT} ${CACHE_REVISION}\n`,
);
const CHECKSUM_BYTES = 4;
const HASH_DIGITS = 32;
/** A note, or with a dot the draft of one. */
const NOTE_NAME = new RegExp(`^(\\.?)([0-9a-f]{${HASH_DIGITS}})\\.`);

// Tuning
const HASH_CHUNK_BYTES = 1 << 20;

export function hashOfBytes(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex").slice(0, HASH_DIGITS);
}

export async function hashOfFile(path: string): Promise<string> {
  const hash = createHash("sha256"), chunk = new Uint8Array(HASH_CHUNK_BYTES);
  using file = await Deno.open(path);
  for (let count; (count = await file.read(chunk)) !== null;) hash.update(chunk.subarray(0, count));
  return hash.digest("hex").slice(0, HASH_DIGITS);
}

export class Notebook {
  readonly #folder: string;

  /** `out` is the folder of models. */
  constructor(readonly out: string) {
    this.#folder = join(out, FOLDER);
  }

  /** Makes the folders, and keeps other runs out until the result is closed. */
  async open(onWait: () => void): Promise<Disposable> {
    try {
      await Deno.mkdir(this.#folder, { recursive: true });
      await Deno.writeTextFile(join(this.#folder, ".gitignore"), "*\n");
      const lock = await Deno.open(join(this.#folder, "lock"), { create: true, write: true });
      if (!await lock.tryLock(true)) {
        onWait();
        await lock.lock(true);
      }
      return lock;
    } catch (error) {
      throw this.#refusal(error);
    }
  }

  async get<Kind extends keyof Notes>(about: string, kind: Kind): Promise<Notes[Kind] | null> {
    const file = await Deno.readFile(join(this.#folder, `${about}.${kind}`)).catch(() => null);
    if (file === null || !OPENING.equals(file.subarray(0, OPENING.length))) return null;
    const body = file.subarray(OPENING.length + CHECKSUM_BYTES);
    const isSound = shapeFault(body) === null &&
      new DataView(file.buffer, file.byteOffset).getUint32(OPENING.length) === crc32(body);
    return isSound ? unpackDocument(body) as Notes[Kind] : null;
  }

  async put<Kind extends keyof Notes>(about: string, kind: Kind, note: Notes[Kind]): Promise<void> {
    const body = packDocument(note);
    const bytes = Buffer.concat([OPENING, Buffer.alloc(CHECKSUM_BYTES), body]);
    bytes.writeUInt32BE(crc32(body), OPENING.length);
    await replaceFile(join(this.#folder, `${about}.${kind}`), bytes).catch((error: unknown) => {
      throw this.#refusal(error);
    });
  }

  /** Removes the notes on everything else, and the drafts that a killed run left. */
  async keepOnly(hashes: ReadonlySet<string>): Promise<void> {
    for (const { name } of await Array.fromAsync(Deno.readDir(this.#folder))) {
      const [, draft, hash] = NOTE_NAME.exec(name) ?? [];
      if (hash !== undefined && (draft || !hashes.has(hash))) {
        await Deno.remove(join(this.#folder, name));
      }
    }
  }

  #refusal(error: unknown): Refusal {
    return new Refusal(
      `Cannot write in ${printable(this.out)} (${causeOf(error)}); ` +
        "give --out a folder that is writable and has room.",
    );
  }
}
