import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { MessageReader } from "../../../firmware-protocol/messages.ts";
import { isStop } from "../../../firmware-protocol/values.ts";
import { PseudoTerminal } from "../../../hardware/emulated/pseudo_terminal.ts";
import { RadioEmulator } from "../../../hardware/emulated/radio_emulator.ts";
import { DEFAULT_LATENCY } from "../../../hardware/radio_types.ts";
import { Random } from "../../../src/core/random.ts";
import { type Arrival, LISTENER_WORKER, type ListenerData } from "./listener.ts";

export const PERIOD = 0.01;
/** Seconds by which a frame may look early, because two processes' clocks differ a little. */
const CLOCK_SLACK = 0.0005;

/** A dongle that notes how long after its slot in the schedule each frame with motion lands. */
export class TimedLine {
  readonly emulator = new RadioEmulator({ random: new Random(1), delay: 0, loss: 0 });
  readonly lateness: number[] = [];
  readonly #terminal = new PseudoTerminal();
  readonly #reader = new MessageReader();
  readonly #stop = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  readonly #worker: Worker;
  #lastSlot = Infinity;

  constructor() {
    const workerData: ListenerData = { fd: this.#terminal.fd, stop: this.#stop };
    this.#worker = new Worker(new URL(LISTENER_WORKER), { workerData });
    this.#worker.on("message", (arrival) => this.#take(arrival));
  }

  get path(): string {
    return this.#terminal.path;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    Atomics.store(this.#stop, 0, 1);
    await once(this.#worker, "exit");
    this.#terminal.close();
  }

  #take({ time, bytes }: Arrival): void {
    this.emulator.write(bytes, time);
    this.#terminal.write(this.emulator.read(time));
    for (const message of this.#reader.push(bytes)) {
      if (message.type !== "commands" || message.commands.every(isStop)) continue;
      const slot = Math.floor((time - DEFAULT_LATENCY + CLOCK_SLACK) / PERIOD);
      // A slot that went by with no frame was served by this one, so it counts as that late.
      for (let due = Math.min(this.#lastSlot + 1, slot); due <= slot; due++) {
        this.lateness.push(time - DEFAULT_LATENCY - due * PERIOD);
      }
      this.#lastSlot = slot;
    }
  }
}
