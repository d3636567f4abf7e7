/** A thread that blocks on a pseudo-terminal, so that it sees each write as soon as it lands. */
import { parentPort, workerData } from "node:worker_threads";
import { steadyClock } from "../../../src/core/clock.ts";

export const LISTENER_WORKER: string = import.meta.url;

export interface ListenerData {
  readonly fd: number;
  /** Set to 1 to end the thread. */
  readonly stop: Int32Array;
}

export interface Arrival {
  readonly time: number;
  readonly bytes: Uint8Array;
}

const POLL_IN = 1;
const POLL_MILLISECONDS = 50;

function listen({ fd, stop }: ListenerData): void {
  const libc = Deno.dlopen("libc.so.6", {
    poll: { parameters: ["buffer", "u64", "i32"], result: "i32" },
    read: { parameters: ["i32", "buffer", "usize"], result: "isize" },
  });
  const request = Int32Array.of(fd, POLL_IN);
  const buffer = new Uint8Array(4096);
  while (Atomics.load(stop, 0) === 0) {
    libc.symbols.poll(request, 1n, POLL_MILLISECONDS);
    const length = Number(libc.symbols.read(fd, buffer, BigInt(buffer.length)));
    const time = steadyClock();
    if (length > 0) parentPort!.postMessage({ time, bytes: buffer.slice(0, length) });
    // While nobody holds the other end, `poll` returns at once.
    else Atomics.wait(stop, 0, 0, 1);
  }
  libc.close();
}

if (import.meta.main) listen(workerData);
