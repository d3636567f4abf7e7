/** All of the opponent's free kicks at a glance, whether or not they make up plays. */
import type { Field } from "../../core/field.ts";
import { distance } from "../../core/vec.ts";
import { capitalised, counted } from "../../core/words.ts";
import { intentOf } from "../../forecast/intent.ts";
import { OUTCOME_WORDS } from "../forecast_view.ts";
import { type Content, table, tag } from "./markup.ts";
import { medianOf, metres, seconds, tally, thirdOf, THIRDS } from "./phrases.ts";
import { overviewPicture } from "./picture.ts";
import type { Kick } from "./sketch.ts";

const LISTED_ROBOTS = 4;

const LEGEND: Readonly<Record<string, string>> = {
  ball: "the ball",
  pass: "flat pass",
  chip: "chip",
  end: "reception point",
  shot: "shot",
  run: "run, to the robot's place at the kick",
  cover: "our defender",
};

export function legend(...kinds: string[]): Content {
  return tag("ul.legend", kinds.map((kind) => tag(`li.${kind}`, LEGEND[kind]!)));
}

function robotsInWords(ids: readonly number[]): string {
  const all = tally(ids);
  const listed = all.slice(0, LISTED_ROBOTS).map(([id, count]) =>
    `robot\u00a0${id}\u00a0(${count})`
  );
  const rest = all.length - listed.length;
  return listed.join(", ") + (rest > 0 ? ` and ${counted(rest, "other")}` : "") || "nobody";
}

export function outcomesInWords(kicks: readonly Kick[]): string {
  return tally(kicks.map(({ episode }) => OUTCOME_WORDS[episode.outcome]))
    .map(([outcome, count]) => `${count}\u00a0${outcome}`).join(", ");
}

export function facts(entries: Readonly<Record<string, string>>): Content {
  return tag(
    "dl",
    Object.entries(entries).map(([term, text]) => [tag("dt", term), tag("dd", text)]),
  );
}

function row(label: string, kicks: readonly Kick[]): Content[] {
  const passes = kicks.flatMap(({ spot, intent }) =>
    intent && intent.receiver !== null ? distance(spot, intent.reception) : []
  );
  return [
    label,
    kicks.length,
    passes.length,
    kicks.filter(({ intent }) => intent?.receiver === null).length,
    kicks.filter(({ episode }) => episode.chip).length,
    medianOf(passes, metres),
    medianOf(kicks.flatMap(({ wait }) => wait ?? []), seconds),
  ];
}

export function overviewSection(field: Field, playKicks: readonly Kick[]): Content {
  const kicks = playKicks.map((kick) => {
    const { episode } = kick;
    return { ...kick, spot: episode.spot, intent: intentOf(episode), mirrored: false };
  });
  const byThird = Map.groupBy(kicks, ({ spot }) => thirdOf(spot, field));
  return tag(
    "div.card",
    tag("figure", overviewPicture(field, kicks), legend("ball", "pass", "chip", "end", "shot")),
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
      tag(
        "p.note",
        "In every picture they attack our goal on the right. A pass that failed counts for the " +
          "teammate on its line. Length is that of the median pass, and wait the median time " +
          "from the referee's command to the kick, where the logs show the build-up.",
      ),
    ),
  );
}
