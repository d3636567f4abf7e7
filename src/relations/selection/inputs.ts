import type { Field, League } from "../../game/field.ts";
import { type ActionOptions, ALL_ROUND } from "../action_options.ts";
import { ACTIONS, LEAGUE_SCALES } from "../actions.ts";
import type { Box } from "../calculi/calculi.ts";
import { regionsOf } from "../calculi/regions.ts";
import { hideUnseen, RelationEncoder } from "../calculi/relation_encoder.ts";
import { lastBody } from "../calculi/relation_space.ts";
import {
  FIRST_OTHER,
  FIRST_OUTSIDE,
  placeOtherRoles,
  placeOwnRoles,
  roleSpace,
} from "../calculi/roles.ts";
import { type Case, slotOf } from "../samples/clips.ts";
import * as M from "../samples/moment.ts";

/** One thing that a model looks at. */
export interface Input {
  /** A relation's name, or `OWN_ACTION`. */
  readonly relation: string;
  /** How many steps ago. */
  readonly lag: number;
}

/** The player's action in the step just ended. */
export const OWN_ACTION = "action(self)";

/** The names of each input's values, by the input's name. */
export function vocabulary(league: League, sectors: number): Map<string, readonly string[]> {
  const { relations } = roleSpace(league, sectors);
  return new Map(relations.map(({ name, values }) => [name, values])).set(OWN_ACTION, ACTIONS);
}

/** The inputs that belong to one step of the window. */
interface Step {
  readonly encoder: RelationEncoder;
  /** Where each of the encoder's values goes in the row. */
  readonly columns: readonly number[];
  readonly actionColumns: readonly number[];
  readonly needsOthers: boolean;
}

/** Works out a case's inputs, and no relation beyond them. */
export class InputEncoder {
  readonly #steps: Step[];
  readonly #stride: number;
  readonly #fieldOfView: number;
  #field: Field | null = null;
  #regions: readonly Box[] = [];

  constructor(inputs: readonly Input[], league: League, options: ActionOptions) {
    const space = roleSpace(league, options.sectors);
    const byName = new Map(space.relations.map((relation) => [relation.name, relation]));
    const stepCount = 1 + Math.max(0, ...inputs.map(({ lag }) => lag));
    this.#steps = Array.from({ length: stepCount }, (_, lag) => {
      const all = [...inputs.keys()].filter((column) => inputs[column]!.lag === lag);
      const isAction = (column: number): boolean => inputs[column]!.relation === OWN_ACTION;
      const columns = all.filter((column) => !isAction(column));
      const relations = columns.map((column) => byName.get(inputs[column]!.relation)!);
      const encoder = new RelationEncoder(space, relations);
      const needsOthers = relations.some((relation) => lastBody(relation) >= FIRST_OTHER);
      return { encoder, needsOthers, columns, actionColumns: all.filter(isAction) };
    });
    this.#stride = LEAGUE_SCALES[league].stride;
    this.#fieldOfView = options.fieldOfView;
  }

  /** Writes one value for each input, from `offset` on. */
  encode(item: Case, row: Uint8Array, offset: number): void {
    const { field } = item.clip;
    if (field !== this.#field) {
      this.#field = field;
      this.#regions = regionsOf(field);
    }
    for (let lag = 0; lag < this.#steps.length; lag++) {
      const { encoder, columns, actionColumns, needsOthers } = this.#steps[lag]!;
      const now = item;
      item = stepBack(now, this.#stride);
      for (const column of actionColumns) row[offset + column] = 1 + slotOf(now, M.LAST_ACTION);
      if (columns.length === 0) continue;
      placeOwnRoles(encoder.bodies, now, item);
      if (needsOthers) placeOtherRoles(encoder.bodies, now);
      if (this.#fieldOfView < ALL_ROUND) {
        hideUnseen(encoder.bodies, FIRST_OUTSIDE, this.#fieldOfView);
      }
      encoder.encode(this.#regions);
      for (let index = 0; index < columns.length; index++) {
        row[offset + columns[index]!] = encoder.values[index]!;
      }
    }
  }
}

/**
 * The same attacker one step earlier. Where the past runs out its oldest moment is repeated, so
 * that no input says how long ago a gap was.
 */
export function stepBack(item: Case, stride: number): Case {
  const { clip } = item;
  const index = Math.max(0, item.index - stride);
  const id = clip.moments[item.index]!.values[item.at + M.ID]!;
  const at = M.findAttacker(clip.moments[index]!.values, id);
  return at === M.ABSENT ? item : { clip, index, at };
}
