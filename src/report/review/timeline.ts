/** The whole match in a few rows. Each mark leads to its card. */
import { clockInWords } from "../../core/words.ts";
import type { MatchEvent } from "../../runtime/story/events.ts";
import { type Content, element, type Markup, tag } from "../markup.ts";
import { partyOf } from "./counts.ts";
import type { StudiedMatch } from "./studies.ts";

// Tuning
/** Seconds between the labels of the axis: the first that gives few enough. */
const LABEL_STEPS = [5, 15, 30, 60, 120, 300, 600, 1800, 3600];
const MOST_LABELS = 5;
/** A label nearer the end than this share of the axis would be cut off. */
const LAST_LABEL = 0.93;

/** `anchorOf` gives the id of an event's card or row. */
export function timelineSection(
  { clock }: StudiedMatch,
  rows: Readonly<Record<string, readonly MatchEvent[]>>,
  anchorOf: (event: MatchEvent) => string,
): Content {
  const span = Math.max(clock.elapsed, 1);
  const share = (seconds: number): string => `${(100 * seconds / span).toFixed(2)}%`;
  const mark = (event: MatchEvent): Markup => {
    const { kind, until, text } = event, time = clock.timeOf(event);
    const isLost = kind === "kick" && event.outcome === "intercepted";
    const colour = kind === "fault" ? event.cause : isLost ? "ours" : partyOf(event);
    const width = kind === "fault" ? `;width:${share(until - event.time)}` : "";
    return element("a", {
      class: `${kind} ${colour}`,
      href: `#${anchorOf(event)}`,
      title: `${clockInWords(time)} ${text}`,
      style: `left:${share(time)}${width}`,
      // The cards themselves are in the keyboard's order.
      tabindex: kind === "goal" ? 0 : -1,
    });
  };
  const step = LABEL_STEPS.find((step) => span / step < MOST_LABELS) ?? span / MOST_LABELS;
  const labels = Array.from({ length: Math.ceil(LAST_LABEL * span / step) }, (_, index) =>
    element(
      "span",
      { style: `left:${share(index * step)}` },
      clockInWords(index * step),
    ));
  return [
    tag(
      "ul.timeline",
      Object.entries(rows).map(([name, events]) =>
        tag("li", tag("span", name), tag("div", events.map(mark)))
      ),
      tag("li", tag("span"), tag("div.axis", labels)),
    ),
    tag(
      "p.note",
      tag("span.ours", "Ours"),
      " and ",
      tag("span.theirs", "theirs"),
      ". A pass of theirs that we intercepted has our colour. Times count from the log's first ",
      "tick. To see a moment in the replay, add its ",
      tag("code", "#t="),
      " to the address of the replay's page.",
    ),
  ];
}
