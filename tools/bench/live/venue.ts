import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { InlineRadio } from "../../../hardware/inline_radio.ts";
import type { EmulatorOptions } from "../../../src/sim/arena.ts";
import { type SentFrame, VENUE_WORKER, type VenueStep } from "./venue_worker.ts";

/**
 * An emulated venue that keeps its garbage, its records and its compiled code out of our heap. It
 * runs as fast as it is answered, and leaves the event loop a turn between ticks, as a real one does.
 */
export class Venue {
  readonly #frames: SentFrame[] = [];
  readonly radio: InlineRadio = new InlineRadio({
    write: (bytes, time) => this.#frames.push([bytes, time]),
  });

  /** The steps of one programme. The caller takes in each one's packets, and ticks. */
  async *play(options: Partial<EmulatorOptions>): AsyncGenerator<VenueStep> {
    const worker = new Worker(new URL(VENUE_WORKER), { workerData: options });
    const steps = on(worker, "message") as AsyncIterable<[VenueStep]>;
    try {
      worker.postMessage([]);
      for await (const [step] of steps) {
        this.radio.advance(step.time);
        this.radio.receive(step.fromDongle);
        yield step;
        if (step.finished) return;
        worker.postMessage(this.#frames.splice(0));
      }
    } finally {
      await worker.terminate();
    }
  }
}
