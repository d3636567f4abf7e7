/** The emulator in real time, on its own thread. It sends nothing beyond loopback. */
import { once } from "node:events";
import { appendFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { messageOf, Refusal } from "../core/refusal.ts";
import type { EmulatorOptions } from "./arena.ts";
import { LIVE_WORKER, type LiveMessage, type LiveOptions } from "./live_worker.ts";

// Tuning
/** The bundled model knows this playbook. The seed's first kicks are repeated plays, and quick. */
export const DEMO_VENUE: Pick<EmulatorOptions, "division" | "playbookSeed" | "seed"> = {
  division: "B",
  playbookSeed: 1,
  seed: 5,
};
export const DEMO_MODEL: URL = new URL("../../models/demo.msgpack", import.meta.url);

export interface LiveEmulator {
  /** The UDP port on loopback that takes the dongle's bytes, and answers their sender. */
  readonly donglePort: number;
  close(): Promise<void>;
}

/** By default it stages the free kicks of the opponent that the bundled model knows. */
export async function startEmulator(
  options: LiveOptions,
  onFault: (text: string) => void = () => {},
): Promise<LiveEmulator> {
  if (options.capture) {
    await appendFile(options.capture, "").catch((error) => {
      throw new Refusal(`Cannot write the capture (${messageOf(error)}); choose another file.`);
    });
  }
  const worker = new Worker(new URL(LIVE_WORKER), { workerData: { ...DEMO_VENUE, ...options } });
  const [donglePort] = await once(worker, "message");
  if (typeof donglePort !== "number") {
    await worker.terminate();
    throw new Refusal(donglePort.fault);
  }
  const finished = Promise.withResolvers<void>();
  worker.on("message", (message: LiveMessage) => {
    if (message === "closed") finished.resolve();
    else if (typeof message === "object") onFault(message.fault);
  });
  let closed: Promise<void> | undefined;
  const close = async (): Promise<void> => {
    worker.postMessage("close");
    await finished.promise;
    await worker.terminate();
  };
  return { donglePort, close: () => closed ??= close() };
}
