/** The thread that runs the emulator in real time, behind UDP sockets on loopback. */
import { createSocket } from "node:dgram";
import { closeSync, openSync, writeSync } from "node:fs";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { steadyClock } from "../core/clock.ts";
import { LOOPBACK } from "../league/address.ts";
import type { EmulatorOptions } from "./arena.ts";
import { Emulator } from "./emulator.ts";
import { STEP } from "./physics/bodies.ts";

export const LIVE_WORKER: string = import.meta.url;

export interface LiveOptions extends Partial<Omit<EmulatorOptions, "startTime">> {
  /** Ports on loopback, to which the packets are sent. */
  readonly visionPort: number;
  readonly refereePort: number;
  /** A file to which the bytes that reach the dongle are appended as they come. */
  readonly capture?: string | null;
}

function run(port: MessagePort, options: LiveOptions): void {
  const { visionPort, refereePort, capture, ...venue } = options;
  const emulator = new Emulator({ programme: "freeKicks", ...venue, startTime: steadyClock() });
  const file = capture ? openSync(capture, "a") : null;
  const socket = createSocket("udp4");
  let laptopPort: number | null = null;
  let timer: ReturnType<typeof setTimeout> | undefined;

  // Each send waits for the last, or a burst would leave in reverse order. Errors are dropped:
  // nobody may be listening yet, and a real camera would not care either.
  let sending: Promise<unknown> = Promise.resolve();
  const send = (bytes: Uint8Array, to: number): void => {
    sending = sending.then(() => new Promise((sent) => socket.send(bytes, to, LOOPBACK, sent)));
  };
  const catchUp = (): void => {
    while (emulator.time + STEP <= steadyClock()) {
      for (const { stream, bytes } of emulator.step()) {
        send(bytes, stream === "referee" ? refereePort : visionPort);
      }
    }
    const replies = emulator.read();
    if (replies.length > 0 && laptopPort !== null) send(replies, laptopPort);
    timer = setTimeout(catchUp, 1000 * Math.max(0, emulator.time + STEP - steadyClock()));
  };

  socket.on("message", (bytes, sender) => {
    laptopPort = sender.port;
    emulator.write(bytes);
    if (file !== null) writeSync(file, bytes);
  });
  socket.bind(0, LOOPBACK, () => {
    port.postMessage(socket.address().port);
    catchUp();
  });
  // The delay lets frames that are already on their way reach the capture file.
  port.once("message", () =>
    setTimeout(async () => {
      clearTimeout(timer);
      await sending;
      socket.close();
      if (file !== null) closeSync(file);
      port.postMessage("closed");
    }, 1000 * STEP));
}

if (import.meta.main) run(parentPort!, workerData);
