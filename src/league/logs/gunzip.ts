import { finished } from "node:stream/promises";
import { createGunzip } from "node:zlib";

// Tuning
/** Small, because each can unpack to a thousand times its size before the caller sees any. */
const INPUT_CHUNK_BYTES = 32 * 1024;
const OUTPUT_CHUNK_BYTES = 256 * 1024;

/** Unpacks gzip of any number of members, and gives every byte that comes before any damage. */
export class Gunzip {
  packedBytes = 0;
  unpackedBytes = 0;
  /** Whether the stream turned out to be cut off or damaged. */
  broken = false;

  /** `read` gives the packed bytes from their start, in the same chunks each time. */
  async *unpack(read: () => AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    const damagedChunk = yield* this.#pass(read(), null);
    // zlib drops what it unpacked in the step that fails, so that step is redone byte by byte.
    if (damagedChunk !== null) yield* this.#pass(read(), damagedChunk);
  }

  /** Yields what no earlier pass has, and returns the offset of the chunk that failed, if any. */
  async *#pass(
    inputs: AsyncIterable<Uint8Array>,
    damagedChunk: number | null,
  ): AsyncGenerator<Uint8Array, number | null> {
    const stream = createGunzip({ chunkSize: OUTPUT_CHUNK_BYTES });
    const fresh: Uint8Array[] = [];
    let offset = 0, unpacked = 0, failed = false;
    stream.on("data", (chunk: Uint8Array) => {
      unpacked += chunk.length;
      if (unpacked <= this.unpackedBytes) return;
      fresh.push(chunk.subarray(Math.max(0, chunk.length - (unpacked - this.unpackedBytes))));
      this.unpackedBytes = unpacked;
    });
    const ended = finished(stream).catch(() => this.broken = failed = true);
    try {
      for await (const input of sliced(inputs)) {
        const steps = offset === damagedChunk ? [...input].map((b) => Uint8Array.of(b)) : [input];
        const written = steps.map((step) => new Promise((done) => stream.write(step, done)));
        await Promise.race([written.at(-1), ended]);
        if (stream.errored) await ended;
        this.packedBytes = Math.max(this.packedBytes, offset + input.length);
        yield* fresh.splice(0);
        if (failed) return offset;
        offset += input.length;
      }
      stream.end();
      await ended;
      yield* fresh;
      return null;
    } finally {
      stream.destroy();
    }
  }
}

async function* sliced(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += INPUT_CHUNK_BYTES) {
      yield chunk.subarray(at, at + INPUT_CHUNK_BYTES);
    }
  }
}
