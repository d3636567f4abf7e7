/** How much later than usual one camera's frames arrive, as far as their times show it. */
import type { DetectionFrame } from "../../league/messages.ts";

export type Stamp = Pick<DetectionFrame, "frameNumber" | "captured" | "sent">;

// Tuning
/** Seconds. Less is jitter, or the usual work on a frame. */
const NOTICEABLE = 0.1;
/** Two times that are further apart than this many seconds come from different clocks. */
const LONGEST_DELAY = 3;
/** Frames count as late only if all were, for this many seconds. A burst after a stall is not. */
const WINDOW = 0.2;
/** Seconds a second by which the clocks may part: while being adjusted, and by drift alone. */
const SLEW = 0.005;
const DRIFT = 0.0002;
/** Seconds that a camera's clock must lose against its frame count in a window to have been set. */
const SETBACK = 0.04;
/** The weight of the newest window in the frame period. */
const PERIOD_GAIN = 0.1;
/** A longer period comes from a clock that jumped ahead. */
const LONGEST_PERIOD = 0.05;

// Format
/** A Unix time of this century is larger. */
const LEAST_UNIX_TIME = 9e8;

function asDelay(seconds: number): number {
  return seconds >= NOTICEABLE && seconds <= LONGEST_DELAY ? seconds : 0;
}

function ifSameClock(age: number): number {
  return Math.abs(age) <= LONGEST_DELAY ? age : Infinity;
}

/** A simulator's time stands still or runs slow with the simulation, and nothing is late for it. */
function isSimulated({ captured, sent }: Stamp): boolean {
  return captured === sent && captured < LEAST_UNIX_TIME;
}

interface Window {
  readonly opened: number;
  readonly first: Stamp;
  /** The least of `received - captured`, and of `sent - captured`. */
  age: number;
  processing: number;
}

export class CameraDelay {
  /** Seconds that the packets prove. */
  shown = 0;
  /** The last window's least age, which includes the gap between the two clocks. */
  #age = Infinity;
  /** The age of a frame that is on time. */
  #usualAge = Infinity;
  /** Seconds from one frame number to the next; 0 until it is known. */
  #period = 0;
  #window: Window | null = null;

  see(frame: Stamp, received: number): void {
    const age = received - frame.captured;
    const processing = frame.sent - frame.captured;
    const window = this.#window ??= { opened: received, first: frame, age, processing };
    window.age = Math.min(window.age, age);
    window.processing = Math.min(window.processing, processing);
    if (received - window.opened < WINDOW) return;
    this.#judge(window, frame, received);
    this.#window = { opened: received, first: frame, age, processing };
  }

  /**
   * Seconds by which the camera's clock is behind ours, or behind one that is `offset` behind ours.
   * That is lateness only if the clocks agree, which no packet says.
   */
  suspected(offset: number): number {
    return asDelay(Math.min(ifSameClock(this.#age), ifSameClock(this.#age - offset)));
  }

  #judge({ opened, first, age, processing }: Window, last: Stamp, received: number): void {
    const frames = last.frameNumber - first.frameNumber;
    const elapsed = last.captured - first.captured;
    const span = received - opened;
    const rise = age - this.#usualAge;
    this.#age = age;
    this.#usualAge = Math.min(age, this.#usualAge + span * (rise < NOTICEABLE ? SLEW : DRIFT));
    // A frame that is fresh by our own clock is on time, whatever came before it.
    const fresh = age >= 0 && age < NOTICEABLE;
    if (fresh || rise > LONGEST_DELAY || isSimulated(last)) this.#usualAge = age;
    this.shown = Math.max(asDelay(age - this.#usualAge), asDelay(processing));

    if (frames <= 0 || elapsed <= 0) {
      // After a restart, the earlier frames say nothing about the new ones.
      this.#usualAge = Infinity;
      return;
    }
    // Frames that are held up keep their spacing. A clock that is set back loses time against them.
    if (frames * this.#period - elapsed > SETBACK) this.#usualAge += Math.max(0, span - elapsed);
    const period = Math.min(elapsed / frames, LONGEST_PERIOD);
    this.#period += (period - this.#period) * (this.#period === 0 ? 1 : PERIOD_GAIN);
  }
}
