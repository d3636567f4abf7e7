/** Chooses the relations that tell most about the next action. */
import type { League } from "../core/field.ts";
import { sum } from "../core/statistics.ts";
import type { ActionOptions } from "./action_options.ts";
import { ACTIONS } from "./actions.ts";
import { NONE } from "./calculi.ts";
import { KICK, type LabelledCase, slotOf } from "./clips.ts";
import { type Input, InputEncoder, vocabulary } from "./inputs.ts";
import { KICKS_SOON, LAST_ACTION, NEXT_ACTION } from "./moment.ts";
import { roleSpace } from "./roles.ts";
import { type Group, selectFeatures, wordsFor } from "./selection.ts";

/** One bit of the relation vector that selection kept. */
export interface SelectedRelation extends Input {
  /** The value's name, such as `towards`. */
  readonly value: string;
  /** In bits; see `selectFeatures`. */
  readonly information: number;
}

const ROWS_PER_GROUP = 2048;
/** Beside the four actions: not kicking yet, but within the horizon. */
const ABOUT_TO_KICK = ACTIONS.length;

/**
 * What selection chooses from: every relation now and, for the trees, those between the player
 * and the ball or its own path in earlier steps. The HMM's filter deals with the past itself.
 */
export function candidateInputs(league: League, options: ActionOptions): Input[] {
  const { relations } = roleSpace(league, options.sectors);
  const inputs = relations.map(({ name }) => ({ relation: name, lag: 0 }));
  if (options.kind === "hmm") return inputs;
  const own = relations.filter(({ subject, object }) =>
    [subject, object].every((name) => /^(self|ball)( ahead|'s |$)|^goal/.test(name))
  );
  for (let lag = 1; lag <= options.window; lag++) {
    inputs.push(...own.map(({ name }) => ({ relation: name, lag })));
  }
  return inputs;
}

export function selectRelations(
  cases: readonly LabelledCase[],
  league: League,
  options: ActionOptions,
  count: number,
): SelectedRelation[] {
  const inputs = candidateInputs(league, options);
  const names = vocabulary(league, options.sectors);
  const firstBits: number[] = [];
  const bits: Omit<SelectedRelation, "information">[] = [];
  for (const input of inputs) {
    firstBits.push(bits.length);
    bits.push(...names.get(input.relation)!.map((value) => ({ ...input, value })));
  }
  const encoder = new InputEncoder(inputs, league, options);
  const row = new Uint8Array(inputs.length);
  const groups = weighGroups(cases, options).map(({ members, ...group }): Group => {
    const rowCount = Math.min(members.length, ROWS_PER_GROUP);
    const words = wordsFor(rowCount);
    const columns = new Uint32Array(bits.length * words);
    evenSample(members, rowCount).forEach((item, index) => {
      encoder.encode(item, row, 0);
      for (let input = 0; input < row.length; input++) {
        if (row[input] === NONE) continue;
        columns[(firstBits[input]! + row[input]! - 1) * words + (index >>> 5)]! |= 1 << index;
      }
    });
    return { ...group, weight: group.weight / rowCount, rowCount, columns };
  });
  return selectFeatures(groups, bits.length, count)
    .map(({ feature, information }) => ({ ...bits[feature]!, information }));
}

function weightOf(cases: readonly LabelledCase[]): number {
  return sum(cases.map(({ weight }) => weight));
}

/** `count` cases at even steps of weight. */
function evenSample(cases: readonly LabelledCase[], count: number): LabelledCase[] {
  const step = weightOf(cases) / count;
  const sample: LabelledCase[] = [];
  let passed = 0;
  for (const item of cases) {
    passed += item.weight;
    while (sample.length < count && (sample.length + 0.5) * step < passed) sample.push(item);
  }
  return sample;
}

/**
 * A class weighs as the square root of its size, or kicks, at 1% of the cases, would count for
 * nothing. The trees know the last action, so for them it is the context.
 */
function weighGroups(
  cases: readonly LabelledCase[],
  { kind }: ActionOptions,
): { label: number; context: number; weight: number; members: LabelledCase[] }[] {
  const labelOf = (item: LabelledCase): number => {
    const action = slotOf(item, NEXT_ACTION);
    const soon = kind === "trees" && action !== KICK && slotOf(item, KICKS_SOON) === 1;
    return soon ? ABOUT_TO_KICK : action;
  };
  return [...Map.groupBy(cases, labelOf)].flatMap(([label, all]) => {
    const scale = Math.sqrt(weightOf(all));
    const contexts = Map.groupBy(all, (item) => kind === "trees" ? slotOf(item, LAST_ACTION) : 0);
    return [...contexts].map(([context, members]) => (
      { label, context, weight: weightOf(members) / scale, members }
    ));
  });
}
