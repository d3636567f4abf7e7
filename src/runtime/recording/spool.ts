import { Buffer } from "node:buffer";

// Limits
/** Bytes that may wait for a slow disk: about a minute of a match. */
const MAX_BACKLOG = 32_000_000;

interface Sink {
  write(bytes: Uint8Array): Promise<number>;
}

/** Runs writes one after another in the background, so that the caller never waits for them. */
export class WriteQueue {
  /** Bytes that have not been written yet. */
  backlog = 0;
  readonly #onFailure: (error: unknown) => void;
  #done: Promise<void> = Promise.resolve();

  constructor(onFailure: (error: unknown) => void) {
    this.#onFailure = onFailure;
  }

  /** Not through `FsFile.writable`, which hides a failed write. */
  add(sink: Sink, bytes: Uint8Array): void {
    this.backlog += bytes.length;
    this.#done = this.#done.then(async () => {
      let rest = bytes;
      while (rest.length > 0) rest = rest.subarray(await sink.write(rest));
    }).catch(this.#onFailure).then(() => {
      this.backlog -= bytes.length;
    });
  }

  drained(): Promise<void> {
    return this.#done;
  }
}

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

  /** Waits until the system has all that was added. */
  written(): Promise<void> {
    this.flush();
    return this.#queue.drained();
  }

  async close(): Promise<void> {
    await this.written();
    this.#file.close();
  }

  #fail(error: unknown): void {
    if (this.#failed) return;
    this.#failed = true;
    this.#pending = [];
    this.#onFailure(error);
  }
}
