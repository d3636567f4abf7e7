/** Relations in words, for reports. */
import type { League } from "../game/field.ts";
import type { ActionModel } from "./action_model.ts";
import { LEAGUE_SCALES } from "./actions.ts";
import { AIM_EDGES } from "./calculi/calculi.ts";
import type { Relation } from "./calculi/relation_space.ts";
import { LOOK_AHEAD, roleSpace } from "./calculi/roles.ts";
import type { OptionRelation } from "./options/option_relations.ts";
import { optionSpace, TURN_AHEAD } from "./options/option_roles.ts";
import type { Answer, Topic } from "./selection/select_relations.ts";

export interface DescribedRelation {
  /** Such as "the ball is inside the player's kicking range". */
  readonly text: string;
  readonly about: Topic;
  /** What is likelier where it holds, such as "a kick soon". */
  readonly favours: string;
  /** In bits: what it tells of that, beyond any one relation listed before it. */
  readonly information: number;
}

const NOUNS: Readonly<Record<string, string>> = {
  "self": "the player",
  "self ahead": `the player's position ${LOOK_AHEAD} s on`,
  "ball ahead": `the ball's position ${LOOK_AHEAD} s on`,
  "ball holder": "the team's nearest to the ball",
  "ball challenger": "the opponent nearest the ball",
  "faced teammate": "the teammate most in front",
  "faced opponent": "the opponent most in front",
  "former heading": "its heading of a step before",
  "attack direction": "the direction of attack",
  "ball course": "the ball's direction of travel",
  "team centre": "the team's centre",
  "own end": "the team's own end",
  "goal centre": "the goal",
  "own half": "the team's own half",
  "own third": "the team's own third",
  "own goal": "the team's own goal",
  "own defence area": "the team's own defence area",
  "turned kicker": `the kicker, ${TURN_AHEAD} s further into its turn,`,
  "spot": "the place of the kick",
  "presser": "the defender nearest the kick",
  "blocker": "the defender nearest the ball's way",
  "lane": "that way",
  "receiver ahead": `the receiver's position ${LOOK_AHEAD} s on`,
  "marker": "the defender nearest the receiver",
};

const VERBS: Readonly<Record<string, string>> = {
  dr: "is clear of",
  po: "overlaps",
  pp: "is inside",
  ppi: "encloses",
  eq: "is",
  towards: "moves towards",
  steady: "moves neither towards nor away from",
  away: "moves away from",
  left: "moves to the left of",
  straight: "moves to neither side of",
  right: "moves to the right of",
  faster: "is faster than",
  level: "is as fast as",
  slower: "is slower than",
};

const ANSWER_WORDS: Readonly<Record<Answer, string>> = {
  turn: "a turn",
  dash: "a dash",
  kick: "a kick",
  noop: "standing still",
  kickSoon: "a kick soon",
  noKick: "no kick",
};

function noun(name: string): string {
  return NOUNS[name] ?? `the ${name}`;
}

function direction(sector: number, sectors: number): string {
  if (sector === 0) return "straight ahead";
  if (2 * sector === sectors) return "straight behind";
  const degrees = Math.round(Math.min(sector, sectors - sector) * 360 / sectors);
  return `about ${degrees}° to its ${2 * sector < sectors ? "right" : "left"}`;
}

function inWords(relation: Relation, value: string): string {
  const { calculus, values, zone } = relation;
  const subject = noun(relation.subject);
  const object = noun(zone ? relation.object.slice(0, -`'s ${zone.name}`.length) : relation.object);
  if (calculus === "star") {
    return `${subject} has ${object} ${direction(values.indexOf(value), values.length)}`;
  }
  if (calculus === "aim") {
    const sector = values.indexOf(value);
    const degrees = `${AIM_EDGES[sector - 1] ?? 0} to ${AIM_EDGES[sector]}°`;
    return `${subject} faces ${degrees} away from ${object}`;
  }
  if (zone === null) return `${subject} ${VERBS[value]} ${object}`;
  if (!zone.name.endsWith("circle")) {
    return `${subject} ${VERBS[value]} the ${zone.name} of ${object}`;
  }
  const how = value === "dr" ? "more than" : value === "po" ? "about" : "less than";
  return `${subject} is ${how} ${zone.radius} m from ${object}`;
}

/** The relations that selection kept, the most informative first. */
export function describeRelations({ league, options, selected }: ActionModel): DescribedRelation[] {
  const { relations } = roleSpace(league, options.sectors);
  const { period, stride } = LEAGUE_SCALES[league];
  return selected.map(({ relation, value, lag, about, favours, information }) => {
    const words = inWords(relations.find(({ name }) => name === relation)!, value);
    const when = lag === 0 ? "" : ` (${Number((lag * stride * period).toFixed(2))} s earlier)`;
    return { text: words + when, about, favours: ANSWER_WORDS[favours], information };
  });
}

export interface DescribedOptionRelation
  extends Pick<OptionRelation, "about" | "likelier" | "information"> {
  /** Such as "the receiver faces within 10° of the goal". Left is the kick's side of the field. */
  readonly text: string;
}

function optionInWords(relation: Relation, value: string): string {
  const { calculus, subject, object, values } = relation;
  if (calculus === "aim") {
    return `${noun(subject)} faces within ${AIM_EDGES[values.indexOf(value)]}° of ${noun(object)}`;
  }
  if (calculus === "approach" && object === `${subject} ahead`) {
    return `${noun(subject)} ${value === "steady" ? "stands still" : "is moving"}`;
  }
  return inWords(relation, value);
}

export function describeOptionRelations(
  selected: readonly OptionRelation[],
  league: League,
): DescribedOptionRelation[] {
  const { relations } = optionSpace(league);
  return selected.flatMap(({ relation, value, about, likelier, information }) =>
    relations.filter(({ name }) => name === relation)
      .map((known) => ({ text: optionInWords(known, value), about, likelier, information }))
  );
}
