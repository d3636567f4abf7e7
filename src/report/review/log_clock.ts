/** Seconds from a log's first tick. They run on where the log's own clock steps back. */
import type { MatchEvent } from "../../runtime/story/events.ts";

export class LogClock {
  /** The first tick, on the log's clock. */
  start = NaN;
  /** At the latest tick. */
  elapsed = 0;
  /** When the log's clock stepped back, as it may where logs were joined. */
  readonly steps: number[] = [];
  readonly #times = new Map<MatchEvent, number>();
  /** What the log's clock would have shown at the first tick, had it not stepped back since. */
  #origin = NaN;
  #latest = -Infinity;

  /** `events` are all so far. What a step back has ended was still timed on the clock before it. */
  see(time: number, events: readonly MatchEvent[]): void {
    if (Number.isNaN(this.start)) this.start = this.#origin = time;
    this.stamp(events);
    if (time < this.#latest) {
      this.steps.push(this.elapsed);
      this.#origin = time - this.elapsed;
    }
    this.#latest = time;
    this.elapsed = time - this.#origin;
  }

  /** Notes the time of each event that is new. */
  stamp(events: readonly MatchEvent[]): void {
    for (let event; (event = events[this.#times.size]);) {
      this.#times.set(event, Math.max(event.time - this.#origin, 0));
    }
  }

  timeOf(event: MatchEvent): number {
    return this.#times.get(event)!;
  }
}
