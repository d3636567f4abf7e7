/** The emulator on a thread of its own. It takes one step for each message. */
import { parentPort, workerData } from "node:worker_threads";
import type { Datagram } from "../../../src/league/messages.ts";
import type { EmulatorOptions } from "../../../src/sim/arena.ts";
import { Emulator } from "../../../src/sim/emulator.ts";

export const VENUE_WORKER: string = import.meta.url;

/** A radio frame, and when it reaches the dongle. */
export type SentFrame = [bytes: Uint8Array, time: number];

export interface VenueStep {
  readonly time: number;
  readonly packets: readonly Datagram[];
  readonly fromDongle: Uint8Array;
  readonly finished: boolean;
}

if (import.meta.main) {
  const emulator = new Emulator(workerData as Partial<EmulatorOptions>);
  parentPort!.on("message", (frames: readonly SentFrame[]) => {
    for (const [bytes, time] of frames) emulator.write(bytes, time);
    // A copy, since the bytes may be a small part of a large buffer.
    const packets = emulator.step().map((packet) => ({ ...packet, bytes: packet.bytes.slice() }));
    const { time, finished } = emulator;
    const step: VenueStep = { time, packets, fromDongle: emulator.read().slice(), finished };
    parentPort!.postMessage(step);
  });
}
