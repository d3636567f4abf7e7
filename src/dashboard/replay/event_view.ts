/** A match's events as the timeline, the list and the pitch show them. */
import { percent, pointInWords, targetInWords } from "../../core/words.ts";
import { OUTCOME_WORDS } from "../../kicks/outcome_words.ts";
import type { KickEvent, MatchEvent } from "../../runtime/story/events.ts";
import type { OutcomeShape } from "../pitch_view.ts";
import { shownSentence } from "../shown_text.ts";
import type { FrameIndex, PlacedEvent } from "./frame_index.ts";

// Tuning
/** Seconds before a kick from which its outcome stands beside the forecast. */
const OUTCOME_LEAD = 2.5;
/** Seconds by which the axis and the clock may disagree about how far off a kick is. */
const AXIS_SLACK = 0.5;

export interface EventView {
  /** A `gap` is a stretch in which nothing was recorded. */
  readonly kind: MatchEvent["kind"] | "gap";
  readonly ours: boolean | null;
  readonly isRestart: boolean;
  /** A kick's, as the review numbers it. */
  readonly number: number | null;
  /** On the index's axis: the event, and the moment to show first. */
  readonly position: number;
  readonly from: number;
  readonly clock: string;
  readonly text: string;
  readonly detail: string;
  /** Whether the forecast named it; null where there is nothing to judge. */
  readonly right: boolean | null;
}

function detailOf({ spot, ours, call, kicker }: KickEvent): string {
  const from = `from ${pointInWords(spot)}`;
  if (ours !== false) return from;
  if (call === null) return `${from} · no forecast`;
  const by = call.kicker === kicker ? "" : ` from robot ${call.kicker}`;
  return `${from} · forecast ${targetInWords(call.receiver)}${by} (${percent(call.probability)})`;
}

export function eventView({ event, position, from }: PlacedEvent, index: FrameIndex): EventView {
  const kick = event.kind === "kick" ? event : null;
  return {
    kind: event.kind === "fault" && event.cause === "log" ? "gap" : event.kind,
    ours: event.ours,
    isRestart: Boolean(kick?.restart),
    number: kick?.number ?? null,
    position,
    from,
    clock: index.clockAt(index.frameAt(position)),
    text: shownSentence(event.text),
    detail: kick ? detailOf(kick) : "",
    right: kick?.call?.right ?? null,
  };
}

/** The next kick if it is near, and then the one that is under way. */
export function kicksAround(frame: number, { times, positions, events }: FrameIndex): KickEvent[] {
  const time = times[frame]!, here = positions[frame]!;
  const near = events.flatMap(({ event, position }) =>
    event.kind === "kick" && time >= Math.min(event.from, event.time - OUTCOME_LEAD) &&
      time <= event.until &&
      // A clock that steps back says the same time in another part of the match.
      Math.abs(position - here) <= Math.abs(event.time - time) + AXIS_SLACK
      ? [event]
      : []
  );
  return [near.find((kick) => kick.time > time), near.findLast((kick) => kick.time <= time)]
    .filter((kick) => kick !== undefined);
}

export function drawOutcome({ number, spot, end, outcome }: KickEvent): OutcomeShape[] {
  if (end === null) return [];
  const text = `#${number} ${OUTCOME_WORDS[outcome]}`;
  return [
    { form: "line", kind: "happened", points: [spot, end] },
    { form: "label", kind: "happened", at: end, text, clearOf: spot },
  ];
}

export function outcomeInWords({ number, time, text }: KickEvent, now: number): string {
  const when = time > now ? `in ${(time - now).toFixed(1)} s` : "under way";
  return shownSentence(`#${number}, ${when}: ${text}`);
}
