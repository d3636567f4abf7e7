import { SHARE_ENV, Worker } from "node:worker_threads";

/** It shares the environment, since a copy would make Deno ask a terminal for leave to read it all. */
export function startThread(module: string, workerData?: unknown): Worker {
  return new Worker(new URL(module), { workerData, env: SHARE_ENV });
}
