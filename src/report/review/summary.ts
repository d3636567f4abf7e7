/** The top of a review: what to distrust, the counts, and the forecast beside a simple rule. */
import { basename } from "node:path";
import { capitalised, clockInWords, counted, percent } from "../../core/words.ts";
import { JUDGED_LEAD } from "../../runtime/kick_ledger.ts";
import type { Fixture } from "../../runtime/story/controllers.ts";
import type { Scoreline } from "../../runtime/story/events.ts";
import { type Content, table, tag } from "../markup.ts";
import { NOT_KNOWN } from "../phrases.ts";
import { countsOf, eventsOf, forecastTally } from "./counts.ts";
import { BASELINE } from "./forecast_history.ts";
import type { StudiedMatch } from "./studies.ts";

// Tuning
/** Seconds by which a log may outlast a journal that is whole. */
const JOURNAL_SLACK = 2;
const MOST_WARNINGS = 5;

function cautions(match: StudiedMatch): string[] {
  const { warnings, journalEnd, clock } = match;
  const opponents = new Set(
    eventsOf(match, "kick").flatMap(({ ours, team }) => ours === false ? team : []),
  );
  const more = warnings.length - MOST_WARNINGS;
  return [
    warnings.length > 0 &&
    `This review covers only what could be read. ${warnings.slice(0, MOST_WARNINGS).join(" ")}` +
      (more > 0 ? ` There ${more > 1 ? "are" : "is"} ${counted(more, "more such place")}.` : ""),
    (clock.steps.length > 0 || opponents.size > 1) &&
    "This log seems to join several matches. The counts are of all, and the score is the last one's.",
    clock.steps.length > 0 &&
    `Its clock steps back at ${clockInWords(clock.steps[0]!)}. Times here run on, but a #t= that ` +
      "two parts share opens the later in the replay.",
    !match.sawRobots && "Vision shows no robot in this log, so it has only the referee's part.",
    journalEnd !== null && clock.elapsed - journalEnd > JOURNAL_SLACK &&
    `The journal ends at ${clockInWords(journalEnd)}. Later forecasts are today's.`,
    match.modelKnowsMatch &&
    "The model has learned from this very match, so the forecast looks better than it would be live.",
  ].filter((text) => text !== false);
}

function countTable(match: StudiedMatch, names: Fixture["names"]): Content {
  const counts = countsOf(match);
  const rows: Record<string, Scoreline> = {
    "Goals in this log": counts.goals,
    "Shots": counts.shots,
    "Kicks of every kind": counts.kicks,
    "Free kicks": counts.freeKicks,
    "Passes received": counts.passesReceived,
    "Interceptions made": counts.interceptions,
    "Fouls": counts.fouls,
    "Yellow cards": counts.yellowCards,
    "Red cards": counts.redCards,
  };
  return table(
    ["", tag("span.ours", names.ours), tag("span.theirs", names.theirs)],
    Object.entries(rows).map(([name, { ours, theirs }]) => [name, ours, theirs]),
  );
}

function forecastTable(match: StudiedMatch): Content {
  const theirs = eventsOf(match, "kick").filter(({ ours }) => ours === false);
  const groups = {
    "Restarts": theirs.filter(({ restart }) => restart !== null),
    "Open play": theirs.filter(({ restart }) => restart === null),
    "All": theirs,
  };
  const rows = Object.entries(groups).map(([name, group]) => {
    const { kicks, right, baselineRight } = forecastTally(match, group);
    const share = (count: number): Content =>
      kicks === 0 ? NOT_KNOWN : [`${count} of ${kicks} `, tag("small", percent(count / kicks))];
    return [name, share(right), share(baselineRight)];
  });
  const unclear = theirs.filter(({ meantFor }) => meantFor === null).length;
  return [
    table(["Their kicks", "Forecast right", capitalised(BASELINE)], rows),
    tag(
      "p.note",
      `A forecast is right if it named both the kicker and the target ${JUDGED_LEAD} s before the `,
      `kick. The ${BASELINE} is a simple rule to compare with, and is told who will kick.`,
      unclear > 0 && ` Left out: ${counted(unclear, "kick")} with no clear target.`,
    ),
  ];
}

function provenance({ journalEnd, model, learns }: StudiedMatch): string {
  if (journalEnd !== null) {
    return "This is our own recording, so the forecasts are those that we made then.";
  }
  const source = model?.model ? `the model ${basename(model.path)}` : "the general prior";
  const unused = model?.model === null ? ` ${model.reason}` : "";
  return "This log has no journal, so it does not say what was forecast or ordered then. Both are " +
    `worked out now, each from what was known at its moment, with ${source}` +
    `${learns ? " and the kicks so far" : ""}.${unused}`;
}

export function summarySection(match: StudiedMatch, names: Fixture["names"]): Content {
  return [
    cautions(match).map((text) => tag("p.caution", text)),
    tag(
      "div.card.summary",
      countTable(match, names),
      tag("div", forecastTable(match), tag("p.note", provenance(match))),
    ),
  ];
}
