/** Where the opponent passes and shoots while the ball is in play, and how well that is forecast. */
import { capitalised } from "../../core/words.ts";
import type { ReceiverScore } from "../../evaluation/forecasts/receiver_scores.ts";
import { intentOf } from "../../forecast/intent.ts";
import type { Field } from "../../game/field.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import { receiverTables } from "./accuracy.ts";
import { type Content, facts, table, tag } from "../markup.ts";
import { kickFigures, outcomesInWords, robotsInWords } from "./overview.ts";
import { thirdOf, THIRDS } from "../phrases.ts";
import { type DrawnKick, KICK_KEYS, legend, overviewPicture } from "./picture.ts";

// Tuning
/** More kicks than these, the latest, would only blot the picture. */
const DRAWN_KICKS = 150;

function row(label: string, kicks: readonly DrawnKick[]): Content[] {
  return [label, ...kickFigures(kicks), kicks.filter(({ episode }) => episode.oneTouch).length];
}

export function openPlaySection(
  field: Field,
  recorded: readonly RecordedKick[],
  scores: readonly ReceiverScore[],
): Content {
  const kicks = recorded.map((episode) => ({
    episode,
    spot: episode.spot,
    intent: intentOf(episode),
  }));
  const shots = kicks.filter(({ intent }) => intent?.receiver === null);
  const byThird = Map.groupBy(kicks, ({ spot }) => thirdOf(spot, field));
  const drawn = kicks.slice(-DRAWN_KICKS);
  const which = drawn.length < kicks.length ? `The latest ${DRAWN_KICKS} kicks` : "Every kick";
  const caption = `${which} in open play, from spot to target`;
  return [
    tag(
      "div.card",
      tag(
        "figure",
        overviewPicture(field, caption, drawn),
        legend(...KICK_KEYS),
        tag("p.note", `${caption}. They attack our goal on the right.`),
      ),
      tag(
        "div",
        table(["From", "Kicks", "Passes", "Shots", "Chips", "Length", "One touch"], [
          ...THIRDS.map((third) => row(capitalised(third), byThird.get(third) ?? [])),
          row("All", kicks),
        ]),
        facts({
          "Shots by": robotsInWords(shots.map(({ episode }) => episode.kicker)),
          "Shots struck first time": `${
            shots.filter(({ episode }) => episode.oneTouch).length
          } of ${shots.length}`,
          "Passes aimed at": robotsInWords(kicks.flatMap(({ intent }) => intent?.receiver ?? [])),
          "Outcomes": outcomesInWords(kicks),
        }),
      ),
    ),
    tag(
      "p.note",
      "Each kick was forecast by a model learned without it. The forecast is in bold, and must " +
        "name the kicker too. The baselines under it are told the kicker.",
    ),
    receiverTables("Passes and shots scored", scores),
  ];
}
