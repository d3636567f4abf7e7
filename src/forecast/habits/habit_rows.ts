/** What an opponent's trees read of each target: the measured inputs, and then its relations. */
import { OptionEncoder, type OptionFact } from "../../relations/options/option_encoder.ts";
import { HABIT_INPUTS } from "../inputs/target_inputs.ts";
import type { KickSetup } from "../kick_setup.ts";

export function habitWidth(relations: readonly OptionFact[]): number {
  return HABIT_INPUTS.names.length + relations.length;
}

export class HabitRows {
  readonly width: number;
  readonly #relations: readonly OptionFact[];
  #encoder: OptionEncoder | null = null;

  constructor(relations: readonly OptionFact[]) {
    this.width = habitWidth(relations);
    this.#relations = relations;
  }

  /** `measured` are the targets' rows of `HABIT_INPUTS`. A relation is 1 where it holds. */
  of(setup: KickSetup, measured: ArrayLike<number>): Float32Array {
    const encoder = this.#encoder ??= new OptionEncoder(this.#relations, setup.field.league);
    const count = HABIT_INPUTS.names.length;
    const rows = new Float32Array(measured.length / count * this.width);
    for (let target = 0; target * count < measured.length; target++) {
      const row = target * this.width;
      for (let at = 0; at < count; at++) rows[row + at] = measured[target * count + at]!;
      encoder.encode(setup, target, (relation) => rows[row + count + relation] = 1);
    }
    return rows;
  }
}
