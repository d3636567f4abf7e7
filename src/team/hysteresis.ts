/** Keeps decisions from flickering: whatever was chosen last has an advantage. */
import { minBy } from "../core/statistics.ts";

/** True once a value rises above `high`, and until it falls below `low`. */
export class Threshold {
  #above = false;

  constructor(readonly low: number, readonly high: number) {}

  update(value: number): boolean {
    this.#above = value > (this.#above ? this.low : this.high);
    return this.#above;
  }
}

/** The cost of an option, less the margin by which a rival must beat the one that is held. */
export function favoured(cost: number, held: boolean, margin: number): number {
  return held ? cost - margin : cost;
}

/** Picks the cheapest option, and stays with it until another is cheaper by `margin`. */
export class Choice<Key> {
  #held: Key | null = null;

  constructor(readonly margin: number) {}

  pick<Option>(
    options: readonly Option[],
    keyOf: (option: Option) => Key,
    costOf: (option: Option) => number,
  ): Option | undefined {
    const best = minBy(
      options,
      (option) => favoured(costOf(option), keyOf(option) === this.#held, this.margin),
    );
    this.#held = best === undefined ? null : keyOf(best);
    return best;
  }
}
