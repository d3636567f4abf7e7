export interface Sink {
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
