/** Says which relations hold for an option of a kick. */
import type { Field, League } from "../../game/field.ts";
import { type Box, NONE } from "../calculi/calculi.ts";
import { regionsOf } from "../calculi/regions.ts";
import { RelationEncoder } from "../calculi/relation_encoder.ts";
import type { Relation } from "../calculi/relation_space.ts";
import {
  bearsOn,
  type ComingKick,
  kindOf,
  OPTION_KINDS,
  type OptionKind,
  optionSpace,
  placeKick,
  placeOption,
} from "./option_roles.ts";

/** Something that is true or false of an option. It is false of every option of the other kind. */
export interface OptionFact {
  readonly about: OptionKind;
  /** Such as `aim(receiver, spot)`. */
  readonly relation: string;
  /** Such as `within10`. A sector of `aim` takes in all narrower ones. */
  readonly value: string;
}

export function allOptionFacts(league: League): OptionFact[] {
  const { relations } = optionSpace(league);
  return OPTION_KINDS.flatMap((about) =>
    relations.filter((relation) => bearsOn(about, relation))
      .flatMap(({ name, values }) => values.map((value) => ({ about, relation: name, value })))
  );
}

/** Whether a fact holds where the relation's encoder gives `found`. */
function holds({ calculus, values }: Relation, found: number, { value }: OptionFact): boolean {
  const wanted = 1 + values.indexOf(value);
  return found !== NONE && (calculus === "aim" ? found <= wanted : found === wanted);
}

/** What is asked about one kind of option. */
interface Questions {
  readonly encoder: RelationEncoder;
  /** For each of the encoder's relations, and each value that it can give: the facts that hold. */
  readonly answers: readonly (readonly number[])[][];
  /** The kick whose shared bodies are in place. */
  kick: ComingKick | null;
}

function questionsOf(facts: readonly OptionFact[], kind: OptionKind, league: League): Questions {
  const space = optionSpace(league);
  const ofKind = facts.keys().filter((at) => facts[at]!.about === kind);
  const asked = Map.groupBy(ofKind, (at) => facts[at]!.relation);
  const relations = space.relations.filter(({ name }) => asked.has(name));
  const answers = relations.map((relation) =>
    Array.from(
      { length: 1 + relation.values.length },
      (_, found) => asked.get(relation.name)!.filter((at) => holds(relation, found, facts[at]!)),
    )
  );
  return { encoder: new RelationEncoder(space, relations), answers, kick: null };
}

/** Works out no relation beyond those of its facts. */
export class OptionEncoder {
  readonly #questions: Readonly<Record<OptionKind, Questions>>;
  #field: Field | null = null;
  #regions: readonly Box[] = [];

  constructor(facts: readonly OptionFact[], league: League) {
    this.#questions = {
      pass: questionsOf(facts, "pass", league),
      shot: questionsOf(facts, "shot", league),
    };
  }

  /** Calls `set` with the index of each fact that is true of the target with this index. */
  encode(kick: ComingKick, option: number, set: (fact: number) => void): void {
    if (kick.field !== this.#field) {
      this.#field = kick.field;
      this.#regions = regionsOf(kick.field);
    }
    const target = kick.targets[option]!;
    const questions = this.#questions[kindOf(target)];
    const { encoder, answers } = questions;
    if (questions.kick !== kick) placeKick(encoder.bodies, questions.kick = kick);
    placeOption(encoder.bodies, kick, target);
    encoder.encode(this.#regions);
    for (let at = 0; at < answers.length; at++) {
      for (const fact of answers[at]![encoder.values[at]!]!) set(fact);
    }
  }
}
