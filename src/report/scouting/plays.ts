/** A card for each play, and a small picture for each kick that belongs to none. */
import { distance, subtract } from "../../core/vec.ts";
import { capitalised, counted, percent, targetInWords } from "../../core/words.ts";
import { theirGoal } from "../../game/pitch.ts";
import { DEFAULT_ROBOT_LIMITS } from "../../game/robot.ts";
import { OUTCOME_WORDS } from "../../kicks/outcome_words.ts";
import { adviceOn, coverPoint, threatsOf } from "./advice.ts";
import { type Content, facts, tag } from "../markup.ts";
import { outcomesInWords } from "./overview.ts";
import { metres, placeInWords, seconds, spreadOf } from "../phrases.ts";
import { KICK_KEYS, legend, ROBOT_KEYS, sketchPicture } from "./picture.ts";
import { isChipped, runLength, type Sketch } from "./sketch.ts";

// Tuning
/** Beyond this many, only the latest outliers are drawn. */
const DRAWN_OUTLIERS = 120;
const LISTED_ENDINGS = 3;

function titleOf({ spot, endings: [ending] }: Sketch): string {
  if (ending === undefined) return "No clear target";
  const length = metres(distance(spot, ending.reception));
  if (ending.receiver === null) {
    return `${isChipped(ending) ? "Chipped shot" : "Shot"} from ${length}`;
  }
  const { x, y } = subtract(ending.reception, spot);
  const direction = Math.abs(y) > Math.abs(x) ? "across" : x > 0 ? "forward" : "back";
  return `${isChipped(ending) ? "Chip" : "Flat pass"}, ${length} ${direction}`;
}

function howOften({ kicks }: Sketch, total: number): string {
  const mirrored = kicks.filter((kick) => kick.mirrored).length;
  return `${kicks.length} of ${counted(total, "kick")} (${percent(kicks.length / total)})` +
    `${mirrored > 0 ? `, ${mirrored} of them mirrored` : ""}: ${outcomesInWords(kicks)}.`;
}

function fromWhere({ spot, field }: Sketch): string {
  const gap = metres(distance(spot, theirGoal(field)));
  return `${capitalised(placeInWords(spot, field))}, ${gap} from our goal.`;
}

function howLong(sketch: Sketch): string {
  const { kicks, endings: [ending], runTime, roles } = sketch;
  const waits = kicks.flatMap(({ wait }) => wait ?? []);
  const anyRuns = roles.some((role) => runLength(sketch, role) !== null);
  return [
    waits.length === 0
      ? "The logs do not show the build-up."
      : `${spreadOf(waits, seconds)} from the command to the kick.`,
    anyRuns && `The runs begin ${seconds(runTime!)} before the kick.`,
    ending && `The ball travels for ${seconds(ending.flightTime)}.`,
  ].filter(Boolean).join(" ");
}

function toWhom(sketch: Sketch): string {
  return sketch.endings.slice(0, LISTED_ENDINGS).map(({ receiver, share, reception }) => {
    if (receiver === null) return `A shot at our goal (${percent(share)}).`;
    const run = runLength(sketch, receiver);
    const how = run === null ? "" : `runs ${metres(run)} and `;
    return `${receiver.letter} (${percent(share)}), which ${how}takes the ball ` +
      `${placeInWords(reception, sketch.field)}.`;
  }).join(" ") || "Not known.";
}

function playCard(sketch: Sketch, plays: readonly Sketch[], total: number): Content {
  const name = `Play ${sketch.play}`;
  const covers = threatsOf(sketch).map((ending) => coverPoint(sketch, ending));
  return tag(
    "article.card",
    sketchPicture(sketch, name, covers),
    tag(
      "div",
      tag("h3", tag("span", name), titleOf(sketch)),
      facts({
        "How often": howOften(sketch, total),
        "From where": fromWhere(sketch),
        "How long": howLong(sketch),
        "To whom": toWhom(sketch),
      }),
      tag("p.advice", tag("b", "How to stop it"), adviceOn(sketch, plays)),
    ),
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
      "Each picture is the average of a play's latest kicks, with the single kicks faint behind " +
        "it. Letters are roles, which any robot may fill.",
      plays[0]!.field.league === "ssl" &&
        ` The advice is for defenders that reach ${speed} m/s at ${acceleration} m/s².`,
    ),
    legend(...KICK_KEYS, ...ROBOT_KEYS, "cover"),
    plays.map((sketch) => playCard(sketch, plays, total)),
  ];
}

function outlierFigure(sketch: Sketch): Content {
  const { number, episode, intent } = sketch.kicks[0]!;
  const name = `Kick ${number}`;
  const aim = intent ? ` to ${targetInWords(intent.receiver)}` : "";
  const story = `Robot ${episode.kicker}${aim}: ${OUTCOME_WORDS[episode.outcome]}`;
  return tag(
    "figure",
    sketchPicture(sketch, name, []),
    tag("figcaption", tag("b", name), ` ${titleOf(sketch)}`, tag("span", story)),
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
