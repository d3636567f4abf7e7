/** The one schedule on which a log's packets and ticks follow each other. */
import { toLogTime } from "../../league/logs/log_layout.ts";
import type { Datagram } from "../../league/messages.ts";
import { CLOCK_STEP } from "../world.ts";

// Tuning
export const DEFAULT_TICK_PERIOD = 0.01;
/** A longer silence between two records, in seconds, gets no ticks. */
const LONGEST_TICKED_GAP = 0.5;

// Limits
/** Joined logs that are remembered, so that a second copy of one is known. */
const MOST_STRETCHES = 64;

/** A run of records whose clock never steps back. */
interface Stretch {
  readonly first: number;
  last: number;
}

/**
 * Ticks fall on whole multiples of the period, after every packet received by then, and only
 * between records. So a log that is cut gives the same ticks as far as it goes.
 */
export class LogTicks {
  readonly #period: number;
  readonly #stretches: Stretch[] = [];
  #current: Stretch | null = null;
  /** Set while passing over a second copy of `#current`. */
  #copying = false;
  #next = 0;

  constructor(period: number = DEFAULT_TICK_PERIOD) {
    this.#period = period;
  }

  /** Yields each packet to take in, and each tick's time. Feed it the log's batches in order. */
  *feed(batch: readonly Datagram[]): Generator<Datagram | number> {
    for (const datagram of batch) {
      const { received } = datagram;
      if (this.#isCopy(received)) continue;
      const current = this.#current;
      if (current === null || received < current.last - CLOCK_STEP) {
        this.#begin(received);
      } else if (received > current.last) {
        if (received - current.last > LONGEST_TICKED_GAP) this.#next = this.#firstTick(received);
        while (this.#timeOf(this.#next) < received) yield this.#timeOf(this.#next++);
        current.last = received;
      }
      yield datagram;
    }
  }

  /** The last tick, where one falls exactly on the last record. */
  *finish(): Generator<number> {
    if (this.#timeOf(this.#next) === this.#current?.last) yield this.#timeOf(this.#next++);
  }

  /** Rounded as a log's own times are, so that a record on the grid compares equal. */
  #timeOf(tick: number): number {
    return toLogTime(tick * this.#period);
  }

  #firstTick(time: number): number {
    const below = Math.floor(time / this.#period);
    return this.#timeOf(below) < time ? below + 1 : below;
  }

  #begin(time: number): void {
    this.#current = { first: time, last: time };
    if (this.#stretches.push(this.#current) > MOST_STRETCHES) this.#stretches.shift();
    this.#next = this.#firstTick(time);
  }

  /** A log that was joined to itself steps back to a stretch that has already been played. */
  #isCopy(time: number): boolean {
    const current = this.#current;
    if (current === null) return false;
    // A record with no time cannot be placed, unless the whole log counts from zero.
    if (time === 0 && current.first > 0) return true;
    if (!this.#copying && time >= current.last - CLOCK_STEP) return false;
    const played = this.#stretches.findLast(({ first, last }) =>
      this.#copying ? time >= first - CLOCK_STEP && time <= last : time === first
    );
    this.#copying = played !== undefined;
    return this.#copying;
  }
}
