/** Where the opponent passes and shoots from while the ball is in play, and who finishes. */
import { distance } from "../../core/vec.ts";
import { counted, targetInWords } from "../../core/words.ts";
import { KICK_SCALES } from "../../forecast/kick_scale.ts";
import type { Field } from "../../game/field.ts";
import { theirGoal } from "../../game/pitch.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import { type Content, facts, table, tag } from "../markup.ts";
import { metres, spreadOf, thirdOf } from "../phrases.ts";
import { giveawaysOf } from "./giveaways.ts";
import {
  aimInWords,
  countOf,
  isReceived,
  isShot,
  tallyInWords,
  thirdsTable,
} from "./kick_figures.ts";
import { KICK_KEYS, legend, zonePicture } from "./picture.ts";

// Tuning
/** A pass sets up a shot that follows within these seconds, and reaches of the league's scale. */
const SET_UP = { time: 2, reaches: 5 };

function passBefore(shot: RecordedKick, all: readonly RecordedKick[]): RecordedKick | undefined {
  const { reach } = KICK_SCALES[shot.field.league];
  // The place is compared too, since two matches may have the same times.
  return all.findLast((pass) =>
    isReceived(pass) && pass.receiver === shot.kicker && pass.kick < shot.kick &&
    shot.kick - pass.end <= SET_UP.time &&
    distance(pass.reception!, shot.spot) <= SET_UP.reaches * reach
  );
}

function passesCard(field: Field, kicks: readonly RecordedKick[]): Content {
  const others = kicks.filter((kick) => !isShot(kick));
  const passes = kicks.filter(isReceived);
  return tag(
    "div.card",
    tag(
      "figure",
      zonePicture(field, "Their kicks in open play, shots apart", others),
      legend(...KICK_KEYS.filter((key) => key !== "shot")),
      tag("p.note", "Each zone counts the kicks taken from it, shots apart."),
    ),
    tag(
      "div",
      thirdsTable(field, kicks, { "Struck first time": countOf(({ oneTouch }) => oneTouch) }),
      facts({
        "First time": `${passes.filter(({ oneTouch }) => oneTouch).length} of ${
          counted(passes.length, "received pass", "received passes")
        } left the kicker at its first touch`,
        "Taken by": tallyInWords(kicks.map(({ kicker }) => targetInWords(kicker))),
        "Target": tallyInWords(kicks.map(aimInWords)),
      }),
    ),
  );
}

function shotsCard(
  field: Field,
  shots: readonly RecordedKick[],
  all: readonly RecordedKick[],
): Content {
  if (shots.length === 0) return tag("p", "They took no shot in open play.");
  const passes = new Map(shots.map((shot) => [shot, passBefore(shot, all)]));
  const setUps = [...passes.values()].filter((pass) => pass !== undefined);
  const row = (label: string, some: readonly RecordedKick[]): Content[] => [
    label,
    some.length,
    some.filter(({ oneTouch }) => oneTouch).length,
    some.filter((shot) => passes.get(shot)).length,
    spreadOf(some.map(({ spot }) => distance(spot, theirGoal(field))), metres),
  ];
  const byRobot = [...Map.groupBy(shots, ({ kicker }) => kicker)]
    .sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || a - b);
  return tag(
    "div.card",
    tag(
      "figure",
      zonePicture(field, "Their shots in open play", shots, setUps),
      legend("ball", "shot", "pass", "chip"),
      tag("p.note", "Each zone counts the shots taken from it. The faint passes set them up."),
    ),
    tag(
      "div",
      table(["Who finishes", "Shots", "First time", "From a pass", "Distance"], [
        ...byRobot.map(([id, some]) => row(`Robot\u00a0${id}`, some)),
        row("All", shots),
      ]),
      setUps.length > 0 && facts({
        "Set up by": tallyInWords(setUps.map(({ kicker }) => targetInWords(kicker))),
        "Set up from": tallyInWords(setUps.map(({ spot }) => thirdOf(spot, field))),
      }),
    ),
  );
}

/** `all` are the team's kicks of every kind, since a free kick may set up a shot in open play. */
export function openPlaySection(
  field: Field,
  kicks: readonly RecordedKick[],
  all: readonly RecordedKick[],
): Content {
  const inOrder = all.toSorted((a, b) => a.kick - b.kick);
  return [
    tag("h3", "Where they pass from"),
    passesCard(field, kicks),
    tag("h3", "Where they shoot from, and who finishes"),
    shotsCard(field, kicks.filter(isShot), inOrder),
    tag("h3", "What gives a kick away"),
    giveawaysOf(kicks),
  ];
}
