/** A long list of JSON values, kept compressed in runs. Neighbours are alike, so they pack well. */
import { zstdCompressSync, zstdDecompressSync } from "node:zlib";

// Format
/** In every run but the last. */
export const ROWS_PER_RUN = 100;

// Tuning
/** Enough for a plot's window, which reaches into this many. */
const UNPACKED_RUNS = 12;

/** Each row is JSON on one line. */
export function packRows(rows: readonly string[]): Uint8Array {
  // A copy, because zlib's result is a part of a larger buffer.
  return new Uint8Array(zstdCompressSync(rows.join("\n")));
}

export class PackedRows<Row> {
  readonly #runs: Uint8Array[] = [];
  /** By the run's number, oldest first. */
  readonly #unpacked = new Map<number, string[]>();

  add(run: Uint8Array): void {
    this.#runs.push(run);
  }

  at(index: number): Row {
    const run = Math.floor(index / ROWS_PER_RUN);
    const rows = this.#unpacked.get(run) ??
      zstdDecompressSync(this.#runs[run]!).toString().split("\n");
    this.#unpacked.delete(run);
    this.#unpacked.set(run, rows);
    if (this.#unpacked.size > UNPACKED_RUNS) {
      this.#unpacked.delete(this.#unpacked.keys().next().value!);
    }
    return JSON.parse(rows[index % ROWS_PER_RUN]!);
  }
}
