import type { VisionLateness } from "../../game/state.ts";
import { Threshold } from "../hysteresis.ts";
import { LAGS } from "../motion/lag.ts";

// Tuning
/** Robots are slowed from a loop delay of `high` seconds, and until it is back under `low`. */
const TOO_LATE = { high: 0.39, low: 0.36 };
/** m/s. Slow enough to stop for what the picture does not show yet, and fast enough to measure. */
const SLOW_SPEED = 0.6;

/** What a loop delay that is too long for full speed leaves of it. */
export interface Slowdown {
  readonly delay: number;
  /** 0 where the robots must stand. */
  readonly topSpeed: number;
}

/** The lag to plan for, from what the timestamps prove and what was `measured` on the robots. */
export function lagOf({ shown }: VisionLateness, measured: number | null): number {
  return shown > 0 ? Math.max(shown, measured ?? 0) : measured ?? 0;
}

/** Judges the loop delay, whether it is vision or the robots that are late. */
export class DelayWatch {
  readonly #slow = new Threshold(TOO_LATE.low, TOO_LATE.high);

  /** `usual` is the part of the loop delay that the radio and the world allow for. */
  update(lateness: VisionLateness, measured: number | null, usual: number): Slowdown | null {
    // A suspicion may be no more than a badly set clock, which only driving can show.
    const delay = usual + Math.max(lateness.shown, measured ?? lateness.suspected);
    if (!this.#slow.update(delay)) return null;
    return { delay, topSpeed: lateness.shown > LAGS.highest ? 0 : SLOW_SPEED };
  }
}
