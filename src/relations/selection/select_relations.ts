/** Chooses the relations that tell most about the next action. */
import { sum } from "../../core/statistics.ts";
import type { League } from "../../game/field.ts";
import type { ActionOptions } from "../action_options.ts";
import { type Action, ACTIONS } from "../actions.ts";
import { NONE } from "../calculi/calculi.ts";
import { lastBody } from "../calculi/relation_space.ts";
import { FIRST_OTHER, roleSpace } from "../calculi/roles.ts";
import { KICK, type LabelledCase, slotOf } from "../samples/clips.ts";
import { KICKS_SOON, LAST_ACTION, NEXT_ACTION } from "../samples/moment.ts";
import { type Input, InputEncoder, vocabulary } from "./inputs.ts";
import { columnsOf, type Group, selectFeatures } from "./selection.ts";

export const TOPICS = ["action", "motion", "kick", "kickSoon"] as const;
/** What a relation tells of: any next action, how the player moves, a kick now, or one soon. */
export type Topic = typeof TOPICS[number];

export type Answer = Action | "kickSoon" | "noKick";
export const ANSWERS: readonly Answer[] = [...ACTIONS, "kickSoon", "noKick"];

/** One bit of the relation vector that selection kept. */
export interface SelectedRelation extends Input {
  /** The value's name, such as `towards`. */
  readonly value: string;
  readonly about: Topic;
  /** What is likelier where it holds. */
  readonly favours: Answer;
  /** In bits; see `selectFeatures`. */
  readonly information: number;
}

// Tuning
const ROWS_PER_GROUP = 2048;

/** Beside the four actions: not kicking yet, but within the horizon. */
const ABOUT_TO_KICK = ANSWERS.indexOf("kickSoon");
const NO_KICK = ANSWERS.indexOf("noKick");

interface TopicQuota {
  readonly about: Topic;
  /** Of the relations to keep. */
  readonly share: number;
  /** The answer for a class of cases; null where the question does not arise. */
  readonly answer: (label: number) => number | null;
}

// Tuning
/** The trees select for each question apart, or the nearness of the ball would crowd out all else. */
const TOPIC_QUOTAS: Readonly<Record<ActionOptions["kind"], readonly TopicQuota[]>> = {
  hmm: [{ about: "action", share: 1, answer: (label) => label }],
  trees: [
    {
      about: "motion",
      share: 0.6,
      answer: (label) => label === KICK || label === ABOUT_TO_KICK ? null : label,
    },
    { about: "kick", share: 0.15, answer: (label) => label === KICK ? KICK : NO_KICK },
    {
      about: "kickSoon",
      share: 0.25,
      answer: (label) => label === KICK || label === ABOUT_TO_KICK ? ABOUT_TO_KICK : NO_KICK,
    },
  ],
};

/**
 * What selection chooses from: every relation now and, for the trees, those of earlier steps that
 * involve no other player. The HMM's filter deals with the past itself.
 */
export function candidateInputs(league: League, options: ActionOptions): Input[] {
  const { relations } = roleSpace(league, options.sectors);
  const inputs = relations.map(({ name }) => ({ relation: name, lag: 0 }));
  if (options.kind === "hmm") return inputs;
  const own = relations.filter((relation) => lastBody(relation) < FIRST_OTHER);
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
  const bits: (Input & { value: string })[] = [];
  for (const input of inputs) {
    firstBits.push(bits.length);
    bits.push(...names.get(input.relation)!.map((value) => ({ ...input, value })));
  }
  const presentBits = bits.filter(({ lag }) => lag === 0).length;
  const encoder = new InputEncoder(inputs, league, options);
  const row = new Uint8Array(inputs.length);
  const groups = weighGroups(cases, options).map(({ members, ...group }): Group => {
    const rowCount = Math.min(members.length, ROWS_PER_GROUP);
    const columns = columnsOf(evenSample(members, rowCount), bits.length, (item, set) => {
      encoder.encode(item, row, 0);
      for (let input = 0; input < row.length; input++) {
        if (row[input] !== NONE) set(firstBits[input]! + row[input]! - 1);
      }
    });
    return { ...group, weight: group.weight / rowCount, rowCount, columns };
  });
  return TOPIC_QUOTAS[options.kind].flatMap(({ about, share, answer }) => {
    const asked = groups.flatMap((group) => {
      const label = answer(group.label);
      return label === null ? [] : [{ ...group, label }];
    });
    // Kicks are told from the present; see `SSL_KICK`.
    const choice = about === "motion" ? bits.length : presentBits;
    return selectFeatures(asked, choice, Math.ceil(count * share))
      .map(({ feature, information, favoured }) => ({
        ...bits[feature]!,
        about,
        favours: ANSWERS[favoured]!,
        information,
      }));
  }).sort((a, b) => b.information - a.information).slice(0, count);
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
