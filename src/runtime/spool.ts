import { Buffer } from "node:buffer";

/** Bytes that may wait for a slow disk: about a minute of a match. */
const MAX_BACKLOG = 32_000_000;

/** Appends to a file without ever making the caller wait. After a failure it writes no more. */
export class Spool {
  readonly #writer: WritableStreamDefaultWriter<Uint8Array>;
  readonly #onFailure: (error: unknown) => void;
  #pending: Uint8Array[] = [];
  #backlog = 0;
  #failed = false;

  constructor(file: WritableStream<Uint8Array>, onFailure: (error: unknown) => void) {
    this.#writer = file.getWriter();
    this.#onFailure = onFailure;
  }

  add(bytes: Uint8Array): void {
    if (this.#failed) return;
    this.#pending.push(bytes);
    this.#backlog += bytes.length;
    if (this.#backlog > MAX_BACKLOG) this.#fail(new Error("the disk does not keep up"));
  }

  /** Hands what has been added to the system, where it outlives this process. */
  flush(): void {
    if (this.#pending.length === 0) return;
    const bytes = Buffer.concat(this.#pending.splice(0));
    this.#writer.write(bytes).then(
      () => this.#backlog -= bytes.length,
      (error: unknown) => this.#fail(error),
    );
  }

  async close(): Promise<void> {
    this.flush();
    await this.#writer.close().catch((error: unknown) => this.#fail(error));
  }

  #fail(error: unknown): void {
    if (this.#failed) return;
    this.#failed = true;
    this.#pending = [];
    this.#onFailure(error);
  }
}
