import { SHARE_ENV, Worker, type WorkerOptions } from "node:worker_threads";

/** It shares the environment, since a copy would make Deno ask a terminal for leave to read it all. */
export function startThread(module: string, options: WorkerOptions = {}): Worker {
  return new Worker(new URL(module), { ...options, env: SHARE_ENV });
}
