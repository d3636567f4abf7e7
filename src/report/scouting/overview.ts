/** All of the opponent's free kicks at a glance, whether or not they make up plays. */
import { distance } from "../../core/vec.ts";
import { capitalised, counted } from "../../core/words.ts";
import { intentOf } from "../../forecast/intent.ts";
import type { Field } from "../../game/field.ts";
import { OUTCOME_WORDS } from "../../kicks/outcome_words.ts";
import { sceneAt } from "../../kicks/tracks.ts";
import { type Content, facts, table, tag } from "../markup.ts";
import { medianOf, metres, seconds, tally, thirdOf, THIRDS } from "../phrases.ts";
import { type DrawnKick, KICK_KEYS, legend, overviewPicture } from "./picture.ts";
import type { SketchedKick } from "./sketch.ts";

// Tuning
const LISTED_ROBOTS = 4;

export function robotsInWords(ids: readonly number[]): string {
  const all = tally(ids);
  const listed = all.slice(0, LISTED_ROBOTS).map(([id, count]) =>
    `robot\u00a0${id}\u00a0(${count})`
  );
  const rest = all.length - listed.length;
  return listed.join(", ") + (rest > 0 ? ` and ${counted(rest, "other")}` : "") || "nobody";
}

export function outcomesInWords(kicks: readonly DrawnKick[]): string {
  return tally(kicks.map(({ episode }) => OUTCOME_WORDS[episode.outcome]))
    .map(([outcome, count]) => `${count}\u00a0${outcome}`).join(", ");
}

/** How many kicks, passes, shots and chips there are, and then the passes' median length. */
export function kickFigures(kicks: readonly DrawnKick[]): Content[] {
  const passes = kicks.flatMap(({ spot, intent }) =>
    intent && intent.receiver !== null ? distance(spot, intent.reception) : []
  );
  return [
    kicks.length,
    passes.length,
    kicks.filter(({ intent }) => intent?.receiver === null).length,
    kicks.filter(({ episode }) => episode.chip).length,
    medianOf(passes, metres),
  ];
}

function row(label: string, kicks: readonly SketchedKick[]): Content[] {
  return [label, ...kickFigures(kicks), medianOf(kicks.flatMap(({ wait }) => wait ?? []), seconds)];
}

/** How far receivers move while the ball travels, which says whether marking them is enough. */
function leadFinding(kicks: readonly SketchedKick[]): string | null {
  const leads = kicks.flatMap(({ episode: { tracks, kick, receiver, reception } }) => {
    const sample = tracks.times.findLastIndex((time) => time <= kick);
    if (reception === null || sample < 0) return [];
    const player = sceneAt(tracks, sample).attackers.find(({ id }) => id === receiver);
    return player ? distance(player.position, reception) : [];
  });
  return leads.length === 0
    ? null
    : `Receivers typically take the ball ${medianOf(leads, metres)} from ` +
      `where they were at the kick, and at most ${metres(Math.max(...leads))}.`;
}

/** `others` are the findings of the other sections, each a sentence or null. */
export function overviewSection(
  field: Field,
  playKicks: readonly SketchedKick[],
  others: readonly (string | null)[],
): Content {
  const findings = [leadFinding(playKicks), ...others].filter((text) => text !== null);
  const kicks = playKicks.map((kick) => {
    const { episode } = kick;
    return { ...kick, spot: episode.spot, intent: intentOf(episode), mirrored: false };
  });
  const byThird = Map.groupBy(kicks, ({ spot }) => thirdOf(spot, field));
  return tag(
    "div.card",
    tag(
      "figure",
      overviewPicture(field, "Every free kick, from its spot to its target", kicks),
      legend(...KICK_KEYS),
      tag(
        "p.note",
        "Their free kicks. In every picture they attack our goal on the right. " +
          "A pass that failed counts for the teammate on its line. Length is that of the median " +
          "pass, and wait the median time from the referee's command to the kick, where the " +
          "logs show the build-up.",
      ),
    ),
    tag(
      "div",
      table(["From", "Kicks", "Passes", "Shots", "Chips", "Length", "Wait"], [
        ...THIRDS.map((third) => row(capitalised(third), byThird.get(third) ?? [])),
        row("All", kicks),
      ]),
      facts({
        "Taken by": robotsInWords(kicks.map(({ episode }) => episode.kicker)),
        "Aimed at": robotsInWords(kicks.flatMap(({ intent }) => intent?.receiver ?? [])),
        "Outcomes": outcomesInWords(kicks),
      }),
      findings.length > 0 &&
        tag("div.advice", tag("b", "In short"), tag("ul", findings.map((text) => tag("li", text)))),
    ),
  );
}
