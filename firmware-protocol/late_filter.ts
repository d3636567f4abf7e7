import { type CommandsMessage, stampOf } from "./messages.ts";

// Format
/** A frame may be this many periods slower than the quickest one. */
const PERIODS_ALLOWED = 2;
/** Milliseconds. A frame earlier than this comes from another clock, or has wrapped round. */
const MOST_EARLY = 1000;
/** Allows for the two clocks drifting apart: a millisecond for this many frames. */
const DRIFT_FRAMES = 50;
/** After this many late frames in a row, the sender's clock has been changed. */
const RESTART_FRAMES = 300;

/**
 * Tells a dongle which frames have waited in a buffer. It compares each frame's journey with the
 * quickest so far, so the two clocks need not agree.
 */
export class LateFilter {
  #quickest: number | null = null;
  #lateFrames = 0;
  #timelyFrames = 0;

  isLate(frame: Pick<CommandsMessage, "stamp" | "period">, now: number): boolean {
    const journey = stampOf(now) - frame.stamp;
    if (this.#quickest === null || this.#lateFrames >= RESTART_FRAMES) this.#quickest = journey;
    const lag = (journey - this.#quickest) << 16 >> 16;
    if (lag > PERIODS_ALLOWED * frame.period || lag < -MOST_EARLY) {
      this.#lateFrames++;
      return true;
    }
    this.#lateFrames = 0;
    this.#timelyFrames = (this.#timelyFrames + 1) % DRIFT_FRAMES;
    if (lag <= 0) this.#quickest = journey;
    else if (this.#timelyFrames === 0) this.#quickest++;
    return false;
  }
}
