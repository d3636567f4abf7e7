/** Relations in plain words, as a coach of the other team would say them. */
import type { League } from "../game/field.ts";
import type { ActionModel } from "./action_model.ts";
import { LEAGUE_SCALES } from "./actions.ts";
import { AIM_EDGES } from "./calculi/calculi.ts";
import type { Relation } from "./calculi/relation_space.ts";
import { LOOK_AHEAD, roleSpace } from "./calculi/roles.ts";
import type { OptionRelation } from "./options/option_relations.ts";
import { optionSpace } from "./options/option_roles.ts";
import type { Answer, Topic } from "./selection/select_relations.ts";

export interface DescribedRelation {
  /** Such as "the ball is within reach of the player". */
  readonly text: string;
  readonly about: Topic;
  /** What is likelier where it holds, such as "a kick soon". */
  readonly favours: string;
  /** In bits: what it tells of that, beyond any one relation listed before it. */
  readonly information: number;
}

// Tuning
/** Degrees off a heading from which a thing is beside a body, and from which it is behind it. */
const BESIDE = 60;
const BEHIND = 120;
const MOST_SENTENCES = 5;

/** Marks a body as it will be in `LOOK_AHEAD`, if it keeps its course. */
const AHEAD = " ahead";

const NOUNS: Readonly<Record<string, string>> = {
  "self": "the player",
  "nearest opponent": "the player's marker",
  "nearest teammate": "the nearest teammate",
  "ball holder": "their nearest to the ball",
  "ball challenger": "our nearest to the ball",
  "faced teammate": "the teammate most in front",
  "faced opponent": "our defender most in front",
  "attack direction": "our end",
  "ball course": "the way that the ball rolls",
  "team centre": "the middle of their team",
  "goal centre": "our goal",
  "own half": "their half",
  "own third": "their third",
  "own end": "their end",
  "own goal": "their goal",
  "own defence area": "their defence area",
  "far half": "our half",
  "far third": "our third",
  "far end": "our end",
  "far goal": "our goal",
  "far defence area": "our defence area",
  "turned kicker": "the kicker",
  "spot": "the place of the kick",
  "presser": "our nearest to the kick",
  "blocker": "our nearest to the lane",
  "receiver": "that teammate",
  "marker": "that teammate's marker",
};

/** Options are mirrored, so that the kick is on the left. */
const OPTION_NOUNS: Readonly<Record<string, string>> = {
  ...NOUNS,
  "left wing": "the wing",
  "right wing": "the far wing",
};

/** What a coach can watch a player against. */
const WATCHED_NOUNS: Readonly<Record<string, string>> = {
  "self": "it",
  "ball": "the ball",
  "nearest opponent": "its marker",
  "goal centre": NOUNS["goal centre"]!,
};

/** The bodies that stand at the kick. */
const AT_THE_KICK = ["kicker", "turned kicker", "ball", "spot"];
/** Each of our defenders is worth watching only against what it defends. */
const DEFENDED: Readonly<Record<string, readonly string[]>> = {
  marker: ["receiver"],
  presser: AT_THE_KICK,
  blocker: ["lane"],
};

/** Values that are left out, such as moving to neither side of something, say nothing. */
const VERBS: Readonly<Record<string, string>> = {
  towards: "moves towards",
  steady: "keeps its distance from",
  away: "moves away from",
  left: "moves round",
  right: "moves round",
  faster: "is faster than",
  level: "is as fast as",
  slower: "is slower than",
};
const TOUCH_VERBS: Readonly<Record<string, string>> = { po: "touches", pp: "touches", eq: "is" };
const REGION_VERBS: Readonly<Record<string, string>> = {
  dr: "is away from",
  po: "is on the edge of",
  pp: "is in",
};

const ANSWER_WORDS: Readonly<Record<Answer, string>> = {
  turn: "a turn",
  dash: "a dash",
  kick: "a kick",
  noop: "standing still",
  kickSoon: "a kick soon",
  noKick: "no kick",
};

const KICK_WORDS: Readonly<Partial<Record<Answer, string>>> = {
  kick: "more likely to kick",
  kickSoon: "more likely to kick soon",
  noKick: "less likely to kick soon",
};

function withoutAhead(name: string): string {
  return name.endsWith(AHEAD) ? name.slice(0, -AHEAD.length) : name;
}

/** The two bodies' names, a zone counting as its owner. */
function bodiesOf({ subject, object, zone }: Relation): [string, string] {
  return [subject, zone ? object.slice(0, -`'s ${zone.name}`.length) : object];
}

/**
 * The same for relations that tell one story, such as two distances between the same things. Null
 * for one that cannot be seen at a glance: it is set against a future place, or holds for an instant.
 */
function storyOf(relation: Relation, value: string): string | null {
  const [first, second] = bodiesOf(relation);
  const isFleeting = value === "po" || value === "level" ||
    (value === "steady" && withoutAhead(second) !== first);
  if (isFleeting || (second.endsWith(AHEAD) && withoutAhead(second) !== first)) return null;
  const bodies = [first, second].map(withoutAhead);
  if (bodies.some((one, at) => DEFENDED[one]?.includes(bodies[1 - at]!) === false)) return null;
  const places = bodies.map((one) => AT_THE_KICK.includes(one) ? "kick" : one).sort();
  const { calculus } = relation;
  // The ball faces the way that it moves.
  const isFacing = calculus === "aim" || (calculus === "approach" && first === "ball");
  return `${isFacing ? "star" : calculus} ${places}`;
}

/** A body against its own future place can only tell how fast it goes. */
function speedInWords(body: string, { calculus, zone }: Relation, value: string): string | null {
  if (calculus === "approach") return `${body} ${value === "steady" ? "is at rest" : "is moving"}`;
  if (!zone?.name.endsWith("circle")) return null;
  const how = value === "dr" ? "faster than" : value === "po" ? "at about" : "slower than";
  return `${body} moves ${how} ${+(zone.radius / LOOK_AHEAD).toFixed(1)} m/s`;
}

function directionInWords(
  subject: string,
  object: string,
  sector: number,
  sectors: number,
): string {
  const degrees = Math.min(sector, sectors - sector) * 360 / sectors;
  const side = 2 * sector < sectors ? "right" : "left";
  const rolls = subject === "the ball";
  if (sector === 0) return `${subject} ${rolls ? "rolls towards" : "faces"} ${object}`;
  if (2 * sector === sectors) {
    return `${subject} ${rolls ? "rolls away from" : "has its back to"} ${object}`;
  }
  const where = degrees < BESIDE ? "ahead, " : degrees > BEHIND ? "behind, " : "";
  return `${subject} has ${object} ${where}on its ${side}`;
}

/** Null for a relation that says nothing to a person. */
function inWords(relation: Relation, value: string, nouns: typeof NOUNS): string | null {
  const { calculus, values, zone } = relation;
  const [first, second] = bodiesOf(relation);
  const noun = (name: string): string => nouns[withoutAhead(name)] ?? `the ${withoutAhead(name)}`;
  const subject = noun(first);
  if (withoutAhead(first) === withoutAhead(second)) return speedInWords(subject, relation, value);
  const object = second.endsWith(AHEAD) ? `where ${noun(second)} is heading` : noun(second);
  const is = first.endsWith(AHEAD) ? "is about to be" : "is";
  if (calculus === "star") {
    return directionInWords(subject, object, values.indexOf(value), values.length);
  }
  if (calculus === "aim") {
    const faces = first === "turned kicker" ? "is turning to" : "faces";
    return `${subject} ${faces} within ${AIM_EDGES[values.indexOf(value)]}° of ${object}`;
  }
  if (zone?.name.endsWith("circle")) {
    const how = value === "dr" ? "more than" : value === "po" ? "about" : "less than";
    return `${subject} ${is} ${how} ${zone.radius} m from ${object}`;
  }
  if (zone) return `${subject} ${is} ${value === "dr" ? "out of" : "within"} reach of ${object}`;
  const verb =
    (calculus === "region" ? REGION_VERBS : calculus === "rcc5" ? TOUCH_VERBS : VERBS)[value];
  if (verb === undefined) return null;
  const way = calculus !== "side" ? "" : value === "left" ? " clockwise" : " anticlockwise";
  return `${subject} ${verb} ${object}${way}`;
}

/** Null too for a player against its own past or future, which only says that movers move. */
function playerInWords(relation: Relation, value: string, nouns: typeof NOUNS): string | null {
  const isOwn = (name: string): boolean =>
    withoutAhead(name) === "self" || name === "former heading";
  if (bodiesOf(relation).every(isOwn)) return null;
  const text = inWords(relation, value, nouns);
  // Here a sector of `aim` is a band, and does not take in the narrower ones.
  const from = relation.calculus === "aim" && AIM_EDGES[relation.values.indexOf(value) - 1];
  return from ? text!.replace(/within (.*°) of/, `${from} to $1 away from`) : text;
}

function relationsByName({ league, options }: ActionModel): Map<string, Relation> {
  return new Map(roleSpace(league, options.sectors).relations.map((one) => [one.name, one]));
}

/** The relations that selection kept and that say something, the most informative first. */
export function describeRelations(model: ActionModel): DescribedRelation[] {
  const relations = relationsByName(model);
  const { period, stride } = LEAGUE_SCALES[model.league];
  return model.selected.flatMap(({ relation, value, lag, about, favours, information }) => {
    const words = playerInWords(relations.get(relation)!, value, NOUNS);
    if (words === null) return [];
    const when = lag === 0 ? "" : ` (${Number((lag * stride * period).toFixed(2))} s earlier)`;
    return { text: words + when, about, favours: ANSWER_WORDS[favours], information };
  });
}

/**
 * The most informative signs of a coming kick that can be seen at a glance. Those of a kick in this
 * very step come too late to use, and those of a turn or a dash change from one game to the next.
 */
export function kickSentences(model: ActionModel): string[] {
  const relations = relationsByName(model);
  const told = new Map<string, string>();
  for (const { relation: name, value, lag, about, favours } of model.selected) {
    const relation = relations.get(name)!;
    const bodies = bodiesOf(relation).map(withoutAhead);
    const isSeen = lag === 0 && relation.calculus !== "aim" && bodies.includes("self") &&
      bodies.every((one) => one in WATCHED_NOUNS);
    const deed = about !== "kick" && KICK_WORDS[favours];
    const [words, story] = [
      isSeen && playerInWords(relation, value, WATCHED_NOUNS),
      storyOf(relation, value),
    ];
    if (deed && words && story) told.getOrInsert(story, `A player is ${deed} when ${words}.`);
  }
  return [...told.values()].slice(0, MOST_SENTENCES);
}

export interface DescribedOptionRelation
  extends Pick<OptionRelation, "about" | "likelier" | "information"> {
  /** Such as "that teammate faces within 10° of our goal". */
  readonly text: string;
  /** Shared by relations that tell the same; null for one that is hard to see on the field. */
  readonly story: string | null;
}

/** Those that say something. Sides are as for a kick on the left half of the field. */
export function describeOptionRelations(
  selected: readonly OptionRelation[],
  league: League,
): DescribedOptionRelation[] {
  const { relations } = optionSpace(league);
  return selected.flatMap(({ relation, value, about, likelier, information }) => {
    const known = relations.find(({ name }) => name === relation);
    const text = known && inWords(known, value, OPTION_NOUNS);
    return text ? { text, story: storyOf(known, value), about, likelier, information } : [];
  });
}
