/** The relations that tell most about where one team's kicks go. */
import { z } from "zod";
import { listOf } from "../../core/schemas.ts";
import { columnsOf, type Group, selectFeatures } from "../selection/selection.ts";
import { allOptionFacts, OptionEncoder, type OptionFact } from "./option_encoder.ts";
import { type ComingKick, kindOf, OPTION_KINDS, type OptionKind } from "./option_roles.ts";

export interface OptionRelation extends OptionFact {
  /** Whether options of which it holds are taken more often than expected, or less. */
  readonly likelier: boolean;
  /** In bits; see `selectFeatures`. */
  readonly information: number;
}

/** A moment before a kick that has since been taken. */
export interface TakenKick {
  readonly kick: ComingKick;
  /** The probability that each target had without the relations. */
  readonly expected: readonly number[];
  /** The index of the target that it went to. */
  readonly taken: number;
}

// Tuning
const RELATIONS_KEPT: Readonly<Record<OptionKind, number>> = { pass: 12, shot: 4 };
/** Options were expected alike if their probabilities lie between the same two of these. */
const EXPECTED_EDGES = [0.03, 0.1, 0.25, 0.5];
const ROWS_PER_GROUP = 1024;

interface SeenOption {
  readonly kick: ComingKick;
  readonly option: number;
  readonly label: number;
  readonly context: number;
}

function optionsOf({ kick, expected, taken }: TakenKick): SeenOption[] {
  return expected.map((probability, option) => ({
    kick,
    option,
    label: Number(option === taken),
    context: EXPECTED_EDGES.filter((edge) => edge < probability).length,
  }));
}

function groupOf(members: readonly SeenOption[], encoder: OptionEncoder, factCount: number): Group {
  const rowCount = Math.min(members.length, ROWS_PER_GROUP);
  const weight = members.length / rowCount;
  const rows = Array.from({ length: rowCount }, (_, at) => members[Math.floor(at * weight)]!);
  const columns = columnsOf(
    rows,
    factCount,
    ({ kick, option }, set) => encoder.encode(kick, option, set),
  );
  const { label, context } = members[0]!;
  return { label, context, weight, rowCount, columns };
}

/**
 * What was expected of an option is the context, so a relation counts only for what it adds to
 * that. Those about passes come first, and each kind is in the order of selection.
 */
export function selectOptionRelations(kicks: readonly TakenKick[]): OptionRelation[] {
  const league = kicks[0]?.kick.field.league;
  if (league === undefined) return [];
  const options = kicks.flatMap(optionsOf);
  return OPTION_KINDS.flatMap((kind) => {
    const facts = allOptionFacts(league).filter(({ about }) => about === kind);
    const encoder = new OptionEncoder(facts, league);
    const ofKind = options.filter(({ kick, option }) => kindOf(kick.targets[option]!) === kind);
    const groups = [...Map.groupBy(ofKind, ({ context, label }) => 2 * context + label).values()]
      .map((members) => groupOf(members, encoder, facts.length));
    return selectFeatures(groups, facts.length, RELATIONS_KEPT[kind])
      .map(({ feature, information, favoured }) => ({
        ...facts[feature]!,
        likelier: favoured === 1,
        information,
      }));
  });
}

// Limits
const MOST_RELATIONS = 64;
const LONGEST_NAME = 100;

function factName({ about, relation, value }: OptionFact): string {
  return `${about} ${value} ${relation}`;
}

function areKnown(relations: readonly OptionFact[]): boolean {
  return (["ssl", "sim2d"] as const).some((league) => {
    const known = new Set(allOptionFacts(league).map(factName));
    return relations.every((relation) => known.has(factName(relation)));
  });
}

export const optionRelationsSchema: z.ZodType<readonly OptionRelation[]> = listOf(
  z.object({
    about: z.enum(OPTION_KINDS),
    relation: z.string().max(LONGEST_NAME),
    value: z.string().max(LONGEST_NAME),
    likelier: z.boolean(),
    information: z.number().min(0).max(1),
  }),
  MOST_RELATIONS,
).refine(areKnown);
