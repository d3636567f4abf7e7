import { quantile } from "../src/core/statistics.ts";
import type { RadioStatus } from "./radio_types.ts";

// Tuning
/** Seconds after its deadline at which a plan counts as having missed it. */
const TOLERANCE = 0.001;
const REMEMBERED = 1000;

/** How late recent plans left. */
export class Lateness {
  missed = 0;
  readonly #samples = new Float64Array(REMEMBERED);
  #count = 0;

  add(lateness: number): void {
    this.#samples[this.#count++ % REMEMBERED] = lateness;
    if (lateness > TOLERANCE) this.missed++;
  }

  /** Counts plans that never left. */
  drop(count: number): void {
    this.missed += count;
  }

  summary(): RadioStatus["lateness"] {
    const samples = this.#samples.slice(0, Math.max(1, this.#count)).sort();
    return { median: quantile(samples, 0.5), p99: quantile(samples, 0.99), max: samples.at(-1)! };
  }
}
