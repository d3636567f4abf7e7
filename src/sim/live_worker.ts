/** The thread that runs the emulator in real time, behind UDP sockets on loopback. */
import { createSocket } from "node:dgram";
import { closeSync, openSync, writeSync } from "node:fs";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { bytesOf } from "../../firmware-protocol/frames.ts";
import { loadRehearsal, type RehearsalOptions } from "../../hardware/emulated/rehearsal.ts";
import { inEnvelope, outOfEnvelope } from "../../hardware/links/emulator_link.ts";
import { steadyClock } from "../core/clock.ts";
import { LOOPBACK } from "../league/address.ts";
import type { EmulatorOptions } from "./arena.ts";
import { Emulator } from "./emulator.ts";
import { STEP } from "./physics/bodies.ts";
import { simulatorSide } from "./simulator_side.ts";

export const LIVE_WORKER: string = import.meta.url;

export interface LiveOptions extends Partial<Omit<EmulatorOptions, "startTime">> {
  /** Ports on loopback, to which the packets are sent. */
  readonly visionPort: number;
  readonly refereePort: number;
  /** A file to which the bytes that reach the dongle are appended as they come. */
  readonly capture?: string | null;
  /** The codec whose robot side our robots speak; by default the Forestall protocol. */
  readonly radio?: RehearsalOptions;
  /** The dongle's port, at which our robots then obey the league's simulation protocol instead. */
  readonly robotPort?: number;
}

/** First the dongle's port, or why there is none, and `closed` last. */
export type LiveMessage = number | { readonly fault: string } | "closed";

async function run(port: MessagePort, options: LiveOptions): Promise<void> {
  const { visionPort, refereePort, capture, radio, robotPort, ...venue } = options;
  const { codec, side } = radio ? await loadRehearsal(radio) : {};
  const envelopes = codec?.addressOf !== undefined;
  const startTime = steadyClock();
  const tell = (message: LiveMessage): void => port.postMessage(message);
  let fault: string | null = null;
  const tellFirst = (text: string | null): void => {
    if (fault === null && (fault = text) !== null) tell({ fault });
  };
  const emulator = new Emulator(
    { programme: "freeKicks", ...venue, startTime },
    robotPort === undefined ? side : simulatorSide(tellFirst),
  );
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
    for (const frame of emulator.readFrames()) {
      if (laptopPort !== null) send(envelopes ? inEnvelope(frame) : bytesOf(frame), laptopPort);
    }
    tellFirst(emulator.radioFault);
    timer = setTimeout(catchUp, 1000 * Math.max(0, emulator.time + STEP - steadyClock()));
  };

  socket.on("message", (bytes, sender) => {
    laptopPort = sender.port;
    const frame = envelopes ? outOfEnvelope(bytes) : new Uint8Array(bytes);
    emulator.write(frame);
    if (file !== null) writeSync(file, bytesOf(frame));
  });
  socket.once(
    "error",
    () =>
      tellFirst(`The emulator cannot listen on port ${robotPort}; give --robot-port another port.`),
  );
  socket.bind(robotPort ?? 0, LOOPBACK, () => {
    tell(socket.address().port);
    catchUp();
  });
  // The delay lets frames that are already on their way reach the capture file.
  port.once("message", () =>
    setTimeout(async () => {
      clearTimeout(timer);
      await sending;
      socket.close();
      if (file !== null) closeSync(file);
      tell("closed");
    }, 1000 * STEP));
}

if (import.meta.main) await run(parentPort!, workerData);
