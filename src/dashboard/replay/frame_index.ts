/** The frames of a replay so far, laid along one axis on which gaps in the log take no room. */
import { minBy } from "../../core/statistics.ts";
import { clockInWords } from "../../core/words.ts";
import type { AdviceMessage } from "../../runtime/advice/advice_message.ts";
import type { NamedValues } from "../../runtime/explanation.ts";
import type { MatchEvent } from "../../runtime/story/events.ts";
import type { FrameRun, ReplayFrame } from "./indexer.ts";
import { PackedRows } from "./packed_rows.ts";

// Tuning
/** Seconds of the axis that a gap in the log takes up, as does a clock that steps back. */
const LONGEST_STEP = 0.2;

// Format
/** Seconds by which a time may be short after it was rounded for a page or a link. */
const ROUNDING = 0.001;

export interface PlacedEvent {
  readonly event: MatchEvent;
  /** On the axis: the event, and the moment to show first. */
  readonly position: number;
  readonly from: number;
}

export class FrameIndex {
  readonly id: string = crypto.randomUUID();
  /** Each frame's, on the log's clock. */
  readonly times: number[] = [];
  /** Each frame's place on the axis, in seconds from the first. */
  readonly positions: number[] = [];
  /** Each frame's seconds since the first, which run on where the log's clock steps back. */
  readonly #elapsed: number[] = [];
  readonly frames = new PackedRows<ReplayFrame>();
  readonly values = new PackedRows<NamedValues>();
  readonly advice = new PackedRows<AdviceMessage>();
  /** Only ever appended to. */
  readonly events: PlacedEvent[] = [];
  /** The share of the match that has been indexed, roughly; null where its length is not known. */
  share: number | null = null;
  complete = false;
  /** Why a part of the match may be missing, as a sentence. */
  damage: string | null = null;

  /** The number of the last frame; -1 before the first. */
  get last(): number {
    return this.times.length - 1;
  }

  /** The position of the last frame. */
  get extent(): number {
    return this.positions.at(-1) ?? 0;
  }

  add({ times, frames, values, advice, events }: FrameRun): void {
    for (const time of times) {
      const step = time - (this.times.at(-1) ?? time);
      this.positions.push(this.extent + Math.min(Math.abs(step), LONGEST_STEP));
      this.#elapsed.push((this.#elapsed.at(-1) ?? 0) + Math.max(step, 0));
      this.times.push(time);
    }
    this.frames.add(frames);
    this.values.add(values);
    this.advice.add(advice);
    // Placed now, an event is found near the end, and not where the clock says its time again.
    for (const event of events) {
      const [position, from] = [this.positionOf(event.time), this.positionOf(event.from)];
      this.events.push({ event, position, from });
    }
  }

  /** The frame that is on show at a position; the first or the last where it lies beyond them. */
  frameAt(position: number): number {
    let [low, high] = [0, this.last];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.positions[middle]! <= position + ROUNDING) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** Such as "3:07.4". */
  clockAt(frame: number): string {
    return clockInWords(this.#elapsed[frame] ?? 0, 1);
  }

  /** Of the latest frame that shows a time of the log; in a gap or beyond, of the nearest. */
  positionOf(time: number): number {
    const { times, positions } = this;
    const showing = times.findLastIndex((at) => at <= time + ROUNDING && at > time - LONGEST_STEP);
    const distanceOf = (frame: number): number => Math.abs(times[frame]! - time);
    return positions[showing >= 0 ? showing : minBy([...times.keys()], distanceOf) ?? 0] ?? 0;
  }
}
