import { getHeapStatistics } from "node:v8";
import { median, quantile } from "../../../src/core/statistics.ts";

/** Linux's CLOCK_THREAD_CPUTIME_ID. */
const THREAD_CLOCK = 3;

const { clock_gettime } = Deno.dlopen("libc.so.6", {
  clock_gettime: { parameters: ["i32", "buffer"], result: "i32" },
}).symbols;
const timespec = new BigInt64Array(2);

/** Milliseconds for which this thread has run. Unlike wall time, it stands while others do. */
export function processorTime(): number {
  clock_gettime(THREAD_CLOCK, timespec);
  return Number(timespec[0]) * 1e3 + Number(timespec[1]) / 1e6;
}

/** Since the start. Each call wastes about 100 kB of the young heap, so it is not for every tick. */
export function bytesAllocated(): number {
  const statistics = getHeapStatistics() as unknown as { total_allocated_bytes: number };
  return statistics.total_allocated_bytes;
}

/** In milliseconds. */
export interface TickCost {
  readonly wall: number;
  readonly processor: number;
}

export function timed<Result>(work: () => Result): [Result, TickCost] {
  const processor = processorTime(), wall = performance.now();
  const result = work();
  return [result, { wall: performance.now() - wall, processor: processorTime() - processor }];
}

/** In lists of plain numbers, which give the garbage collector nothing to follow. */
export class TickCosts {
  readonly wall: number[] = [];
  readonly processor: number[] = [];

  add({ wall, processor }: TickCost): void {
    this.wall.push(wall);
    this.processor.push(processor);
  }

  inWords(): string {
    if (this.wall.length === 0) return "no such tick came up";
    const spread = (times: number[]): string =>
      `median ${median(times).toFixed(2)} ms, 99th percentile ` +
      `${quantile(times, 0.99).toFixed(2)} ms, longest ${quantile(times, 1).toFixed(1)} ms`;
    return `${spread(this.wall)} (processor time: ${spread(this.processor)}); ` +
      `${this.wall.length} ticks`;
  }
}
