/** Young and Hawes's model: the states are actions, and a whole vector of relations is a symbol. */
import type { League } from "../../game/field.ts";
import type { ActionOptions } from "../action_options.ts";
import { ACTIONS, KICK_HORIZON, LEAGUE_SCALES } from "../actions.ts";
import { type Case, KICK, type LabelledCase, slotOf } from "../samples/clips.ts";
import { LAST_ACTION, type Moment, NEXT_ACTION } from "../samples/moment.ts";
import { type Input, InputEncoder, stepBack, vocabulary } from "../selection/inputs.ts";
import type { ActionChances, Classifier } from "./classifier.ts";
import { EMPTY_HASH, mixHash } from "./hash.ts";
import { countSteps, Hmm, type HmmCounts } from "./hmm.ts";

/** A relation, with those of its values that are bits of the symbol. */
export interface HmmInput extends Input {
  readonly values: readonly string[];
}

export interface ActionHmm extends HmmCounts {
  readonly kind: "hmm";
  readonly inputs: readonly HmmInput[];
}

/** Returns a function that gives a case's symbol: the hash of its kept values. */
function symbolReader(
  inputs: readonly HmmInput[],
  league: League,
  options: ActionOptions,
): (item: Case) => number {
  const encoder = new InputEncoder(inputs, league, options);
  const names = vocabulary(league, options.sectors);
  const kept = inputs.map(({ relation, values }) =>
    Uint8Array.from([0, ...names.get(relation)!.map((name) => values.indexOf(name) + 1)])
  );
  const row = new Uint8Array(inputs.length);
  return (item) => {
    encoder.encode(item, row, 0);
    let hash = EMPTY_HASH;
    for (let input = 0; input < row.length; input++) {
      hash = mixHash(hash, kept[input]![row[input]!]!);
    }
    return hash;
  };
}

export function learnHmm(
  cases: readonly LabelledCase[],
  inputs: readonly HmmInput[],
  league: League,
  options: ActionOptions,
): ActionHmm {
  const symbolOf = symbolReader(inputs, league, options);
  const steps = cases.values().map((item) => ({
    before: item.index === 0 ? null : slotOf(item, LAST_ACTION),
    state: slotOf(item, NEXT_ACTION),
    symbol: symbolOf(item),
    weight: item.weight,
  }));
  return { kind: "hmm", inputs, ...countSteps(steps, ACTIONS.length) };
}

export class HmmClassifier implements Classifier {
  readonly #hmm: Hmm;
  readonly #symbolOf: (item: Case) => number;
  readonly #window: number;
  readonly #league: League;
  /** Each symbol serves in every window that slides over it. */
  readonly #symbols = new WeakMap<Moment, Map<number, number>>();

  constructor(model: ActionHmm, league: League, options: ActionOptions) {
    this.#hmm = new Hmm(model);
    this.#symbolOf = symbolReader(model.inputs, league, options);
    this.#window = options.window;
    this.#league = league;
  }

  classify(cases: readonly Case[]): ActionChances[] {
    const { period, stride } = LEAGUE_SCALES[this.#league];
    const horizon = Math.round(KICK_HORIZON / (period * stride));
    return cases.map((item) => {
      const symbols = [this.#symbol(item)];
      while (symbols.length <= this.#window && item.index >= stride) {
        item = stepBack(item, stride);
        symbols.unshift(this.#symbol(item));
      }
      const probabilities = this.#hmm.filter(symbols);
      return { probabilities, kickSoon: this.#hmm.chanceOfReaching(probabilities, KICK, horizon) };
    });
  }

  #symbol(item: Case): number {
    const moment = item.clip.moments[item.index]!;
    return this.#symbols.getOrInsertComputed(moment, () => new Map())
      .getOrInsertComputed(item.at, () => this.#symbolOf(item));
  }
}
