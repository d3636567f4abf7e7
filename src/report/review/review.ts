/** The review of one match, as one HTML file. */
import { createHash } from "node:crypto";
import { basename } from "node:path";
import { counted, durationInWords } from "../../core/words.ts";
import { readLog } from "../../league/logs/log_reader.ts";
import type { Fixture } from "../../runtime/story/controllers.ts";
import { type FaultEvent, type MatchEvent, standingGoals } from "../../runtime/story/events.ts";
import { type Content, element, tag } from "../markup.ts";
import { headOfPage, pageSource } from "../page.ts";
import { Cards } from "./cards.ts";
import { eventsOf, isGap } from "./counts.ts";
import { pictureLegend } from "./picture.ts";
import script from "./player.js" with { type: "text" };
import style from "./review.css" with { type: "text" };
import { hasCard, type StudiedMatch } from "./studies.ts";
import { summarySection } from "./summary.ts";
import { timelineSection } from "./timeline.ts";

// Format
/** A log is known by this many of its first packets, which a copy or a cut one shares. */
const KNOWN_BY = 1000;

/** By the class of the cards that each leaves in view. */
const FILTERS = {
  all: "All",
  "is-missed": "Forecast missed",
  "is-pass": "Received",
  "is-intercepted": "Intercepted",
  "is-restart": "Restarts",
};

/** Names and times would not do: simulated matches share both. */
export async function matchKeyOf(logPath: string): Promise<string> {
  const hash = createHash("sha256");
  let left = KNOWN_BY;
  for await (const batch of readLog(logPath)) {
    for (const { bytes } of batch.slice(0, left)) hash.update(bytes);
    if ((left -= batch.length) <= 0) break;
  }
  return hash.digest("hex");
}

export async function isReviewOf(key: string, path: string): Promise<boolean> {
  return (await headOfPage(path)).includes(`data-match="${key}"`);
}

function filters(): Content {
  const choice = ([value, text]: [string, string], at: number): Content => {
    const input = { type: "radio", name: "passes", value, ...at === 0 && { checked: "" } };
    return tag("label", element("input", input), text);
  };
  return tag("div.filters", Object.entries(FILTERS).map(choice));
}

function dateInWords(time: number): string | null {
  const date = new Date(time * 1000);
  // A simulator's clock may count from zero.
  if (!(date.getUTCFullYear() > 2000)) return null;
  const format = { dateStyle: "long", timeStyle: "short", timeZone: "UTC" } as const;
  return `${date.toLocaleString("en-GB", format)} UTC`;
}

function by<Event extends MatchEvent>(events: readonly Event[], ours: boolean): Event[] {
  return events.filter((event) => event.ours === ours);
}

function theirsFirst<Event extends MatchEvent>(events: readonly Event[]): Event[] {
  return [...by(events, false), ...by(events, true)];
}

/** A log of clips has dozens of breaks, which would bury the rest. */
function gapSection(cards: Cards, gaps: readonly FaultEvent[], hasJournal: boolean): Content {
  const { log: breaks = [], other = [] } = Object.groupBy(
    gaps,
    ({ cause }) => cause === "log" ? cause : "other",
  );
  const inputs = hasJournal ? "vision, the referee or the radio" : "vision or the referee";
  const title = `The log has ${counted(breaks.length, "break")}, with nothing recorded`;
  return [
    cards.list(other, `The log shows no gap in ${inputs}${breaks.length ? " but its own" : ""}.`),
    breaks.length > 0 && tag("details", tag("summary", title), cards.list(breaks, "")),
    !hasJournal && tag("p.note", "Without our journal, a log says nothing of the radio."),
  ];
}

function sectionsOf(match: StudiedMatch, names: Fixture["names"]): Record<string, Content> {
  const goals = standingGoals(match.events), cards = new Cards(match, goals);
  const { shots = [], passes = [] } = Object.groupBy(
    eventsOf(match, "kick").filter(hasCard),
    ({ outcome }) => outcome === "shot" ? "shots" : "passes",
  );
  const { gaps = [], failures = [] } = Object.groupBy(
    eventsOf(match, "fault"),
    (fault) => isGap(fault) ? "gaps" : "failures",
  );
  const fouls = eventsOf(match, "foul"), hasJournal = match.journalEnd !== null;
  const gallery = (shown: readonly Content[], note: string, none: string): Content =>
    shown.length === 0 ? tag("p", none) : [
      tag("p.note", `${note} Our goal is on the right in every picture.`),
      pictureLegend(match.keptOrders),
      shown,
    ];
  return {
    "Summary": summarySection(match, names),
    "Timeline": timelineSection(match, {
      "Goals": goals,
      "Their shots": by(shots, false),
      "Our shots": by(shots, true),
      "Their passes": passes,
      "Fouls": fouls,
      "Failures": failures,
      "Gaps": gaps,
    }, (event) => cards.anchorOf(event)),
    "Goals": gallery(
      theirsFirst(goals).map((goal) => cards.goal(goal)),
      "Conceded goals come first.",
      "The referee gives no goal in this log.",
    ),
    "Shots": gallery(
      theirsFirst(shots).filter((shot) => !cards.scored(shot)).map((shot) => cards.kick(shot)),
      "Theirs come first, and those that scored are among the goals.",
      shots.length > 0 ? "Every shot scored." : "No shot was seen.",
    ),
    "Their passes": [
      passes.length > 0 && filters(),
      gallery(
        passes.map((pass) => cards.kick(pass)),
        "These are all their kicks but the shots.",
        "None was seen.",
      ),
    ],
    "Fouls": cards.list(fouls, "The referee's packets show no foul and no card."),
    "Failures": [
      cards.list(failures, "None was found."),
      !match.keptOrders && tag(
        "p.note",
        hasJournal
          ? "This journal does not keep what the guards found, so a failed kicker may not show."
          : "Without our journal, a log shows only robots that went missing from vision.",
      ),
    ],
    "Gaps": gapSection(cards, gaps, hasJournal),
  };
}

export function reviewPage(
  match: StudiedMatch,
  { names, score }: NonNullable<StudiedMatch["result"]>,
  log: { readonly path: string; readonly key: string },
): string {
  const length = durationInWords(match.clock.elapsed);
  const facts = [dateInWords(match.clock.start), length, basename(log.path)].filter(Boolean);
  return pageSource({
    kind: "Match review",
    subject: `${names.ours} ${score.ours}–${score.theirs} ${names.theirs}`,
    summary: element("span", { "data-match": log.key }, facts.join(" · ")),
    style,
    script,
    sections: sectionsOf(match, names),
  });
}
