/** The qualitative relations that the model picked, as sentences. */
import { trainingMomentsOf } from "../../forecast/fitting/training_moments.ts";
import { receiverOf } from "../../forecast/kick_setup.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import type { Model } from "../../model/model.ts";
import {
  allOptionFacts,
  OptionEncoder,
  type OptionFact,
} from "../../relations/options/option_encoder.ts";
import { kindOf, type OptionKind } from "../../relations/options/option_roles.ts";
import { describeOptionRelations, kickSentences } from "../../relations/relation_words.ts";
import { type Content, tag } from "../markup.ts";
import { type Count, countWhere, standsOut } from "./giveaways.ts";
import { isReceived, isShot } from "./kick_figures.ts";

// Tuning
/** Seconds before the kick at which a relation is counted. */
const COUNTED_LEAD = 0.5;

/** A pass or a shot that a kicker could have made. */
interface SeenTarget {
  readonly kind: OptionKind;
  /** Indices into the facts. */
  readonly held: ReadonlySet<number>;
  readonly isTaken: boolean;
}

function isCounted(kick: RecordedKick): boolean {
  return kick.restart === null && (isReceived(kick) || isShot(kick));
}

function targetsSeen({ otherKicks, field }: Model, facts: readonly OptionFact[]): SeenTarget[] {
  const encoder = new OptionEncoder(facts, field.league);
  return otherKicks
    .filter(isCounted)
    .flatMap((kick) => {
      const moment = trainingMomentsOf({ ...kick }).find(({ lead }) => lead === COUNTED_LEAD);
      return moment?.setup.targets.map((target, option) => {
        const held = new Set<number>();
        encoder.encode(moment.setup, option, (fact) => held.add(fact));
        return { kind: kindOf(target), held, isTaken: receiverOf(target) === kick.receiver };
      }) ?? [];
    });
}

/** Only those that stand out from chance, though they were the best of very many. */
function targetSentences(model: Model): string[] {
  const { league } = model.field;
  const relations = model.habits?.relations ?? [];
  if (relations.length === 0) return [];
  const candidates = Map.groupBy(allOptionFacts(league), ({ about }) => about);
  const targets = targetsSeen(model, relations);
  const told = new Map<string, string>();
  relations.forEach((relation, at) => {
    const { about } = relation;
    const [described] = describeOptionRelations([relation], league);
    const ofKind = targets.filter(({ kind }) => kind === about);
    const count = (taken: boolean): Count =>
      countWhere(ofKind, ({ held }) => held.has(at), ({ isTaken }) => isTaken === taken);
    const tells = (taken: boolean): boolean =>
      standsOut(count(taken), candidates.get(about)!.length);
    if (!described?.story || !(tells(true) || tells(false))) return;
    const { hits, cases, chance } = count(true);
    told.getOrInsert(
      `${about} ${described.story}`,
      `${about === "pass" ? "A teammate gets the pass" : "They shoot"} ` +
        `${hits > chance ? "more" : "less"} often when ${described.text}: ` +
        `${hits} of ${cases} times, where chance would give ${chance.toFixed(1)}.`,
    );
  });
  return [...told.values()];
}

export function relationsSection(model: Model): Content {
  const part = (
    title: string,
    note: string,
    sentences: readonly string[],
    none: string,
  ): Content => [
    tag("h3", title),
    sentences.length === 0
      ? tag("p", none)
      : [tag("p.note", note), tag("ul.sentences", sentences.map((text) => tag("li", text)))],
  ];
  return [
    part(
      "Where a kick goes in open play",
      `The relations that the model picked, counted ${COUNTED_LEAD} s before each pass and shot. ` +
        "Sides and turns are as for a kick on their left, and are reversed on their right.",
      targetSentences(model),
      model.otherKicks.some(isCounted)
        ? "No relation stands out from chance in these kicks."
        : "The model holds no pass or shot in open play to tell from.",
    ),
    part(
      "When a player is about to kick",
      "The relations that tell the model most of that, the most telling first.",
      model.actions ? kickSentences(model.actions) : [],
      "The model has none to tell of: there was too little play, or selection was turned off.",
    ),
  ];
}
