/** A log file's content as a stream of chunks, unpacked where it is gzip, whatever its name. */
import { printable } from "../../core/names.ts";
import { messageOf, Refusal } from "../../core/refusal.ts";
import { Gunzip } from "./gunzip.ts";

export interface ReadOptions {
  /** Told of damage, in one sentence. Reading gives all that is whole before it. */
  readonly onWarning?: ((text: string) => void) | undefined;
  /** Told the share of the file that has been read, 0 to 1. */
  readonly onProgress?: ((share: number) => void) | undefined;
}

// Format
const GZIP_MAGIC = [0x1f, 0x8b];

// Tuning
const CHUNK_BYTES = 256 * 1024;

// Limits
/** Match logs unpack to between 3 and 10 times their size. */
const MAX_EXPANSION = 250;
/** Unpacked bytes below which any expansion is harmless. */
const EXPANSION_ALLOWANCE = 32 * 1024 * 1024;

export class LogFile {
  /** The path, safe for a terminal. */
  readonly name: string;
  /** Whether the chunks ended early, because the gzip stream is cut off or damaged. */
  brokenGzip = false;
  readonly #path: string;
  readonly #onProgress: ReadOptions["onProgress"];
  #share = 0;

  constructor(path: string, onProgress?: ReadOptions["onProgress"]) {
    this.name = printable(path);
    this.#path = path;
    this.#onProgress = onProgress;
  }

  async *chunks(): AsyncGenerator<Uint8Array> {
    using file = await this.#open();
    const start = new Uint8Array(GZIP_MAGIC.length);
    await file.read(start);
    if (GZIP_MAGIC.every((byte, index) => start[index] === byte)) yield* this.#unpack(file);
    else yield* this.#read(file);
  }

  async #open(): Promise<Deno.FsFile> {
    let cause;
    try {
      const info = await Deno.stat(this.#path);
      if (info.isFile) return await Deno.open(this.#path);
      cause = info.isDirectory
        ? "is a folder; name the log files inside it"
        : "is not a regular file; save the log to a file first";
    } catch (error) {
      cause = error instanceof Deno.errors.NotFound
        ? "does not exist; check the path"
        : `cannot be read (${printable(messageOf(error))}); check the path and its permissions`;
    }
    throw new Refusal(`${this.name} ${cause}.`);
  }

  async *#read(file: Deno.FsFile): AsyncGenerator<Uint8Array> {
    const { size } = await file.stat();
    for (let offset = await file.seek(0, Deno.SeekMode.Start);;) {
      const chunk = new Uint8Array(CHUNK_BYTES);
      const count = await file.read(chunk);
      if (count === null) return;
      offset += count;
      yield chunk.subarray(0, count);
      this.#share = Math.max(this.#share, Math.min(1, offset / size));
      this.#onProgress?.(this.#share);
    }
  }

  async *#unpack(file: Deno.FsFile): AsyncGenerator<Uint8Array> {
    const gunzip = new Gunzip();
    for await (const chunk of gunzip.unpack(() => this.#read(file))) {
      if (gunzip.unpackedBytes > EXPANSION_ALLOWANCE + gunzip.packedBytes * MAX_EXPANSION) {
        throw new Refusal(
          `${this.name} unpacks to more than the limit of ${MAX_EXPANSION} times its size, ` +
            `which no match log does; check where it came from.`,
        );
      }
      yield chunk;
    }
    this.brokenGzip = gunzip.broken;
  }
}
