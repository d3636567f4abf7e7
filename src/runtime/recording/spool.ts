import { Buffer } from "node:buffer";
import { type Sink, WriteQueue } from "./write_queue.ts";

/** Bytes that may wait for a slow disk: about a minute of a match. */
const MAX_BACKLOG = 32_000_000;

/** Appends to a file in batches. After a failure it writes no more, so the file has no hole. */
export class Spool {
  readonly #file: Sink & { close(): void };
  readonly #onFailure: (error: unknown) => void;
  readonly #queue = new WriteQueue((error) => this.#fail(error));
  readonly #untilFailure: Sink = {
    write: (bytes) => this.#failed ? Promise.resolve(bytes.length) : this.#file.write(bytes),
  };
  #pending: Uint8Array[] = [];
  #failed = false;

  constructor(file: Sink & { close(): void }, onFailure: (error: unknown) => void) {
    this.#file = file;
    this.#onFailure = onFailure;
  }

  add(bytes: Uint8Array): void {
    if (!this.#failed) this.#pending.push(bytes);
  }

  /** Hands what has been added to the system, where it outlives this process. */
  flush(): void {
    if (this.#queue.backlog > MAX_BACKLOG) this.#fail(new Error("the disk does not keep up"));
    if (this.#pending.length === 0) return;
    this.#queue.add(this.#untilFailure, Buffer.concat(this.#pending.splice(0)));
  }

  async close(): Promise<void> {
    this.flush();
    await this.#queue.drained();
    this.#file.close();
  }

  #fail(error: unknown): void {
    if (this.#failed) return;
    this.#failed = true;
    this.#pending = [];
    this.#onFailure(error);
  }
}
