/** A hidden Markov model whose states are labelled in training, so that learning is counting. */
import { normalised } from "../../core/statistics.ts";

/** Counts, by state. Probabilities are made from them on loading. */
export interface HmmCounts {
  /** How often each state followed each: `transitions[from][to]`. */
  readonly transitions: readonly (readonly number[])[];
  readonly symbols: readonly number[];
  /** How often each symbol was seen in each state, symbol by symbol. */
  readonly emissions: readonly number[];
}

export interface HmmStep {
  /** Null at the start of a sequence. */
  readonly before: number | null;
  readonly state: number;
  readonly symbol: number;
  readonly weight: number;
}

// Tuning
/** Pseudo-counts, so that nothing is impossible for not having been seen. */
const SMOOTHING = 1;

export function countSteps(steps: Iterable<HmmStep>, stateCount: number): HmmCounts {
  const zeros = (): number[] => Array<number>(stateCount).fill(0);
  const transitions = zeros().map(zeros);
  const seen = new Map<number, number[]>();
  for (const { before, state, symbol, weight } of steps) {
    if (before !== null) transitions[before]![state]! += weight;
    seen.getOrInsertComputed(symbol, zeros)[state]! += weight;
  }
  return { transitions, symbols: [...seen.keys()], emissions: [...seen.values()].flat() };
}

export class Hmm {
  readonly #prior: readonly number[];
  readonly #transitions: readonly (readonly number[])[];
  readonly #emissions: readonly number[];
  /** Where each symbol's counts start. */
  readonly #starts: ReadonlyMap<number, number>;

  constructor({ transitions, symbols, emissions }: HmmCounts) {
    const totals = transitions.map(() => SMOOTHING);
    emissions.forEach((count, index) => totals[index % totals.length]! += count);
    this.#prior = normalised(totals);
    this.#transitions = transitions.map((row) =>
      normalised(row.map((count, to) => count + SMOOTHING * this.#prior[to]!))
    );
    this.#emissions = emissions;
    this.#starts = new Map(symbols.map((symbol, index) => [symbol, index * totals.length]));
  }

  /**
   * The forward algorithm: the last state's distribution, given these symbols, oldest first.
   * Smoothing is shared out by the prior, so an unseen symbol is evidence for no state.
   */
  filter(symbols: readonly number[]): readonly number[] {
    let belief = this.#prior;
    symbols.forEach((symbol, step) => {
      if (step > 0) belief = this.#advance(belief);
      const start = this.#starts.get(symbol);
      if (start === undefined) return;
      belief = normalised(
        belief.map((chance, state) =>
          chance * (this.#emissions[start + state]! / this.#prior[state]! + SMOOTHING)
        ),
      );
    });
    return belief;
  }

  /** The probability of being in `state` at any of `steps` steps, the first being `belief`'s. */
  chanceOfReaching(belief: readonly number[], state: number, steps: number): number {
    let reached = 0;
    for (let step = 0; step < steps; step++) {
      reached += belief[state]!;
      belief = this.#advance(belief.with(state, 0));
    }
    return Math.min(1, reached);
  }

  #advance(belief: readonly number[]): number[] {
    return belief.map((_, to) =>
      belief.reduce((total, chance, from) => total + chance * this.#transitions[from]![to]!, 0)
    );
  }
}
