/** A card for each play, and a small picture for each kick that belongs to none. */
import { distance, subtract } from "../../core/vec.ts";
import { capitalised, counted, percent, pointInWords } from "../../core/words.ts";
import { turnPoint } from "../../game/attack_frame.ts";
import { theirGoal } from "../../game/pitch.ts";
import { DEFAULT_ROBOT_LIMITS } from "../../game/robot.ts";
import type { Episode } from "../../kicks/episode.ts";
import { OUTCOME_WORDS } from "../../kicks/outcome_words.ts";
import { type Content, facts, recordTable, tag } from "../markup.ts";
import { medianOf, metres, NOT_KNOWN, placeInWords, seconds, spreadOf, tally } from "../phrases.ts";
import { adviceOn, flightTimeOf } from "./advice.ts";
import { aimInWords, isReceived, NO_TARGET } from "./kick_figures.ts";
import { KICK_KEYS, legend, outlierPicture, playPicture, ROBOT_KEYS } from "./picture.ts";
import { lengthAlong } from "./runs.ts";
import { type Receiver, receptionOf, type Sketch, type SketchedKick, spotOf } from "./sketch.ts";

// Tuning
/** Beyond this many, only the latest outliers are drawn. */
const DRAWN_OUTLIERS = 120;

/** The first word where no kick is chipped, the second where all are, and else the third. */
function kindInWords(
  kicks: readonly SketchedKick[],
  [flat, chipped, mixed]: readonly [string, string, string],
): string {
  const chips = kicks.filter(({ episode }) => episode.chip).length;
  return chips === 0 ? flat : chips === kicks.length ? chipped : mixed;
}

function rangesOf({ field }: Sketch, kicks: readonly SketchedKick[]): number[] {
  return kicks.map((kick) => distance(spotOf(kick), theirGoal(field)));
}

/** Names a target only if most of the kicks had it. */
function titleOf(sketch: Sketch): string {
  const { kicks, shots, receivers: [first] } = sketch;
  if (shots.length > kicks.length / 2) {
    const kind = kindInWords(kicks, ["Shot", "Chipped shot", "Shot"]);
    return `${kind} from ${medianOf(rangesOf(sketch, shots), metres)}`;
  }
  if (first === undefined || first.kicks.length <= kicks.length / 2) {
    const kind = kindInWords(kicks, ["Flat kick", "Chip", "Flat kick or chip"]);
    return kicks.length === 1 ? kind : `${kind}, no usual target`;
  }
  const lengths = first.kicks.map((kick) => distance(spotOf(kick), receptionOf(kick)));
  const { x, y } = subtract(first.reception, first.spot);
  const direction = Math.abs(y) > Math.abs(x) ? "across" : x > 0 ? "forward" : "back";
  const kind = kindInWords(kicks, ["Flat pass", "Chip", "Flat pass or chip"]);
  return `${kind}, ${medianOf(lengths, metres)} ${direction}`;
}

/** Such as "5 flat, 2 chipped": how many kicks each word stands for, commonest first. */
function countsInWords({ kicks }: Sketch, wordFor: (kick: Episode) => string): string {
  return tally(kicks.map(({ episode }) => wordFor(episode)).sort())
    .map(([word, count]) => `${count}\u00a0${word}`).join(", ");
}

function fromWhere(sketch: Sketch): string {
  const { spot, field, kicks } = sketch;
  const sides = countsInWords(sketch, ({ spot }) => `from their ${spot.y > 0 ? "left" : "right"}`);
  return `${capitalised(placeInWords(spot, field))}, ` +
    `${spreadOf(rangesOf(sketch, kicks), metres)} from our goal: ${sides}.`;
}

/** The median and range in a sentence, which says so where only some of the kicks show it. */
function measured(
  values: readonly (number | null)[],
  unit: (value: number) => string,
  sentence: (figure: string) => string,
): string[] {
  const known = values.filter((value) => value !== null);
  if (known.length === 0) return [];
  const part = known.length < values.length ? `, in ${known.length} of ${values.length}` : "";
  return [`${sentence(spreadOf(known, unit))}${part}.`];
}

/** Goes before a figure for the runs. */
function atLeast(kicks: readonly SketchedKick[]): string {
  return kicks.some(({ isCutShort }) => isCutShort) ? "at least " : "";
}

function howLong({ kicks }: Sketch): string {
  const [waits, runTimes] = [kicks.map(({ wait }) => wait), kicks.map(({ runTime }) => runTime)];
  return [
    ...measured(waits, seconds, (time) => `${time} from the command to the kick`),
    ...measured(
      runTimes,
      seconds,
      (time) => `The runs begin ${atLeast(kicks)}${time} before the kick`,
    ),
  ].join(" ") || "The logs do not show the build-up.";
}

/** The receiver's, along its path, from the start of the runs to the kick. */
function runLengthOf({ runTime, paths, episode: { receiver } }: SketchedKick): number | null {
  const path = runTime === null || receiver === null ? undefined : paths.get(receiver);
  return path ? lengthAlong(path) : null;
}

function receiverInWords({ field }: Sketch, { kicks, reception }: Receiver): string {
  const flight = spreadOf(kicks.map(flightTimeOf), seconds);
  return [
    `It takes the ball ${placeInWords(reception, field)}, after ${flight}.`,
    ...measured(
      kicks.map(runLengthOf),
      metres,
      (length) => `It runs ${atLeast(kicks)}${length} before the kick`,
    ),
  ].join(" ");
}

function toWhom(sketch: Sketch): Content {
  const { kicks, receivers, shots } = sketch;
  const line = (name: string, count: number, more = ""): Content =>
    count > 0 && tag("p", tag("b", name), `: ${count} of ${kicks.length}. ${more}`);
  return [
    receivers.map((one) => line(one.letter, one.kicks.length, receiverInWords(sketch, one))),
    line("The goal", shots.length),
    line("Not known", kicks.filter(({ episode }) => aimInWords(episode) === NO_TARGET).length),
  ];
}

/** As `episodes` lists them, so that a kick can be found there. */
function timeAndSpot({ kick, spot, turned }: Episode): [string, string] {
  return [kick.toFixed(2), pointInWords(turnPoint(spot, turned)).replace(" ", "\u00a0")];
}

function kickList({ kicks, receivers }: Sketch): Content {
  const orDash = (value: number | null, unit: typeof metres, isBound = false): string =>
    value === null ? NOT_KNOWN : `${isBound ? "≥\u00a0" : ""}${unit(value)}`;
  return recordTable(
    ["Kick", "Time", "Spot", "Kicker", "Kind", "Target", "Outcome", "Wait", "Runs begin", "Run"],
    kicks.map((kick) => {
      const { episode } = kick;
      const letter = receivers.find(({ kicks }) => kicks.includes(kick))?.letter;
      return [
        `${kick.number}${kick.side === -1 ? ", mirrored" : ""}`,
        ...timeAndSpot(episode),
        episode.kicker,
        episode.chip ? "chip" : "flat",
        `${aimInWords(episode)}${letter ? ` (${letter})` : ""}`,
        OUTCOME_WORDS[episode.outcome],
        orDash(kick.wait, seconds),
        orDash(kick.runTime, seconds, kick.isCutShort),
        orDash(runLengthOf(kick), metres, kick.isCutShort),
      ];
    }),
  );
}

function playCard(sketch: Sketch, plays: readonly Sketch[], total: number): Content {
  const name = `Play ${sketch.play}`;
  const { sentences, covers } = adviceOn(sketch, plays);
  const { length } = sketch.kicks;
  const kinds = countsInWords(sketch, ({ chip }) => chip ? "chipped" : "flat");
  return tag(
    "article",
    tag("h3", tag("span", name), " ", titleOf(sketch)),
    tag(
      "div.card",
      playPicture(sketch, name, covers),
      facts({
        "How often": `${length} of ${counted(total, "free kick")} (${
          percent(length / total)
        }): ${kinds}.`,
        "From where": fromWhere(sketch),
        "How long": howLong(sketch),
        "To whom": toWhom(sketch),
        "Outcomes": `${countsInWords(sketch, ({ outcome }) => OUTCOME_WORDS[outcome])}.`,
      }),
    ),
    tag("p.advice", tag("b", "How to stop it"), " ", sentences.join(" ")),
    kickList(sketch),
  );
}

export function playsSection(plays: readonly Sketch[], total: number): Content {
  if (plays.length === 0) {
    return tag("p", "No free kick is enough like another to make a play. More logs may show some.");
  }
  const { speed, acceleration } = DEFAULT_ROBOT_LIMITS;
  return [
    tag(
      "p.note",
      "Each play is drawn on its commoner side: the median pass in bold, the single kicks faint, " +
        "and the runs of one typical kick. Letters are roles, which any robot may fill. The list " +
        "under it gives each kick's time and spot as the episodes command does.",
      plays[0]!.field.league === "ssl" &&
        ` The advice is for defenders that reach ${speed} m/s at ${acceleration} m/s².`,
    ),
    legend(...KICK_KEYS, ...ROBOT_KEYS, "cover"),
    plays.map((sketch) => playCard(sketch, plays, total)),
  ];
}

function outlierFigure(sketch: Sketch): Content {
  const kick = sketch.kicks[0]!;
  const { episode } = kick;
  const name = `Kick ${kick.number}`;
  const aim = isReceived(episode) ? ` to ${aimInWords(episode)}` : "";
  const [time, spot] = timeAndSpot(episode);
  return tag(
    "figure",
    outlierPicture(kick, name),
    tag(
      "figcaption",
      tag("b", name),
      ` ${titleOf(sketch)}`,
      tag("span", `Robot ${episode.kicker}${aim}: ${OUTCOME_WORDS[episode.outcome]}`),
      tag("span", `At ${time}, from ${spot}`),
    ),
  );
}

export function outliersSection(outliers: readonly Sketch[]): Content {
  if (outliers.length === 0) return tag("p", "Every free kick belongs to a play.");
  return [
    tag(
      "p.note",
      `${counted(outliers.length, "kick")} fell in no play. The forecast still draws on each.`,
      outliers.length > DRAWN_OUTLIERS && ` The latest ${DRAWN_OUTLIERS} are shown.`,
    ),
    legend(...KICK_KEYS, ...ROBOT_KEYS),
    tag("div.gallery", outliers.slice(-DRAWN_OUTLIERS).map(outlierFigure)),
  ];
}
