/** A match's events as the timeline, the list and the pitch show them. */
import { clockInWords, percent, pointInWords, targetInWords } from "../../core/words.ts";
import { OUTCOME_WORDS } from "../../kicks/outcome_words.ts";
import type { KickEvent, MatchEvent } from "../../runtime/story/events.ts";
import type { OutcomeShape } from "../pitch_view.ts";
import { shownSentence } from "../shown_text.ts";
import type { FrameIndex } from "./frame_index.ts";

// Tuning
/** Seconds before a kick from which its outcome stands beside the forecast. */
const OUTCOME_LEAD = 2.5;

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

/** Since the log's first tick. */
export function clockAt(time: number, { times }: FrameIndex): string {
  return clockInWords(time - (times[0] ?? time), 1);
}

export function eventView(event: MatchEvent, index: FrameIndex): EventView {
  const positionOf = (time: number): number => index.positions[index.nearestFrame(time)] ?? 0;
  const kick = event.kind === "kick" ? event : null;
  return {
    kind: event.kind === "fault" && event.cause === "log" ? "gap" : event.kind,
    ours: event.ours,
    isRestart: Boolean(kick?.restart),
    number: kick?.number ?? null,
    position: positionOf(event.time),
    from: positionOf(event.from),
    clock: clockAt(event.time, index),
    text: shownSentence(event.text),
    detail: kick ? detailOf(kick) : "",
    right: kick?.call?.right ?? null,
  };
}

/** The kick that is under way at this time, and the next if it is near. */
export function kicksAround(time: number, events: readonly MatchEvent[]): KickEvent[] {
  return events.filter((event): event is KickEvent =>
    event.kind === "kick" && time >= Math.min(event.from, event.time - OUTCOME_LEAD) &&
    time <= event.until
  ).slice(0, 2);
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
