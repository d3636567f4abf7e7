/** All of the opponent's free kicks at a glance, whether or not they make up plays. */
import { distance } from "../../core/vec.ts";
import { counted, targetInWords } from "../../core/words.ts";
import type { Field } from "../../game/field.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import { sceneAt } from "../../kicks/tracks.ts";
import { type Content, facts, findingsBox, tag } from "../markup.ts";
import { medianOf, metres, seconds, spreadOf } from "../phrases.ts";
import { aimInWords, isReceived, tallyInWords, thirdsTable } from "./kick_figures.ts";
import { KICK_KEYS, legend, overviewPicture } from "./picture.ts";
import type { SketchedKick } from "./sketch.ts";

/** How far receivers move while the ball travels, which says whether marking them is enough. */
function leadFinding(kicks: readonly RecordedKick[]): string | null {
  const leads = kicks.filter(isReceived).flatMap(({ tracks, kick, receiver, reception }) => {
    const sample = tracks.times.findLastIndex((time) => time <= kick);
    if (sample < 0) return [];
    const player = sceneAt(tracks, sample).attackers.find(({ id }) => id === receiver);
    return player ? distance(player.position, reception!) : [];
  });
  return leads.length === 0 ? null : `Over ${counted(leads.length, "pass", "passes")}, the ` +
    `receiver took the ball ${spreadOf(leads, metres)} from where it was at the kick.`;
}

/** `accuracy` is a sentence on how well these kicks are forecast. */
export function overviewSection(
  field: Field,
  sketched: readonly SketchedKick[],
  accuracy: string | null,
): Content {
  const waits = new Map<RecordedKick, number | null>(
    sketched.map(({ episode, wait }) => [episode, wait]),
  );
  const kicks = [...waits.keys()];
  return tag(
    "div.card",
    tag(
      "figure",
      overviewPicture(field, "Every free kick, from its spot to its end", kicks),
      legend(...KICK_KEYS),
      tag(
        "p.note",
        "Their free kicks. In every picture they attack our goal on the right, and a crowded " +
          "one draws only the latest kicks. A target is known only for a shot, and for a pass " +
          "that was received. The wait runs from the referee's command to the kick. A figure " +
          "with a range in brackets is a median.",
      ),
    ),
    tag(
      "div",
      thirdsTable(field, kicks, {
        "Median wait": (some) => medianOf(some.flatMap((kick) => waits.get(kick) ?? []), seconds),
      }),
      facts({
        "Taken by": tallyInWords(kicks.map(({ kicker }) => targetInWords(kicker))),
        "Target": tallyInWords(kicks.map(aimInWords)),
      }),
      findingsBox("In short", [leadFinding(kicks), accuracy].filter((text) => text !== null)),
    ),
  );
}
