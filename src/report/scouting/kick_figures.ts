/** Counts of kicks. They rest on what `episodes` lists: no failed kick's target is guessed. */
import { distance } from "../../core/vec.ts";
import { capitalised, targetInWords } from "../../core/words.ts";
import type { Field } from "../../game/field.ts";
import { OUTCOMES, type RecordedKick } from "../../kicks/episode.ts";
import { OUTCOME_WORDS } from "../../kicks/outcome_words.ts";
import { type Content, type Markup, table, tag } from "../markup.ts";
import { medianOf, metres, tally, thirdOf, THIRDS } from "../phrases.ts";

export const NO_TARGET = "not known";

export function isReceived({ outcome, reception }: RecordedKick): boolean {
  return outcome === "pass" && reception !== null;
}

export function isShot({ outcome }: RecordedKick): boolean {
  return outcome === "shot";
}

export function aimInWords(kick: RecordedKick): string {
  return isReceived(kick) || isShot(kick) ? targetInWords(kick.receiver) : NO_TARGET;
}

/** Such as "robot 4 (13), robot 3 (11)". */
export function tallyInWords(names: readonly string[]): string {
  const inOrder = names.toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return tally(inOrder).map(([name, count]) => `${name} (${count})`.replaceAll(" ", "\u00a0"))
    .join(", ");
}

type Figure = (kicks: readonly RecordedKick[]) => Content;

export function countOf(test: (kick: RecordedKick) => boolean): Figure {
  return (kicks) => kicks.filter(test).length;
}

/** A column for each third that kicks are taken from. The outcomes add up to the kicks. */
export function thirdsTable(
  field: Field,
  kicks: readonly RecordedKick[],
  more: Readonly<Record<string, Figure>>,
): Markup {
  const byThird = Map.groupBy(kicks, ({ spot }) => thirdOf(spot, field));
  const columns = [...THIRDS.map((third) => byThird.get(third) ?? []), kicks];
  const row = (label: Content, figure: Figure): Content[] => [label, ...columns.map(figure)];
  return table(["From", ...THIRDS.map(capitalised), "All"], [
    row("Kicks", ({ length }) => length),
    ...OUTCOMES.map((outcome) =>
      row(
        tag("span.baseline", capitalised(OUTCOME_WORDS[outcome])),
        countOf((kick) => kick.outcome === outcome),
      )
    ),
    row("Chipped", countOf(({ chip }) => chip)),
    row("Median pass", (some) =>
      medianOf(
        some.filter(isReceived).map(({ spot, reception }) => distance(spot, reception!)),
        metres,
      )),
    ...Object.entries(more).map(([label, figure]) => row(label, figure)),
  ]);
}
