import { steadyClock } from "../../core/clock.ts";
import { toLogTime } from "../../league/logs/log_layout.ts";

/** Calls `onTick` on whole multiples of the period. When it is late, older ticks are skipped. */
export class Metronome {
  readonly #period: number;
  readonly #onTick: (time: number) => void;
  #next: number;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(period: number, onTick: (time: number) => void) {
    this.#period = period;
    this.#onTick = onTick;
    this.#next = Math.ceil(steadyClock() / period);
    this.#sleep();
  }

  /**
   * Runs the tick that fell due before `now`. Called before each packet is taken in, it keeps the
   * order that a log would show, and keeps a flood of packets from starving the timer.
   */
  catchUp(now: number): void {
    if (this.#timeOf(this.#next) >= now) return;
    while (this.#timeOf(this.#next + 1) < now) this.#next++;
    this.#onTick(this.#timeOf(this.#next++));
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#next = Infinity;
  }

  #timeOf(tick: number): number {
    return toLogTime(tick * this.#period);
  }

  #sleep(): void {
    const milliseconds = Math.ceil((this.#timeOf(this.#next) - steadyClock()) * 1000);
    this.#timer = setTimeout(() => {
      this.catchUp(toLogTime(steadyClock()));
      this.#sleep();
    }, Math.max(milliseconds, 0));
  }
}
