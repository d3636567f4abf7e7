import type { VisionLateness } from "../../game/state.ts";
import { Threshold } from "../hysteresis.ts";
import { LAGS } from "../motion/lag.ts";

// Tuning
/** Robots are slowed from a loop delay of `high` seconds, and until it is back under `low`. */
const TOO_LATE = { high: 0.39, low: 0.36 };
/** m/s. Slow enough to stop for what the picture does not show yet, and fast enough to measure. */
const SLOW_SPEED = 0.6;
/** A steady speed shows no lag, so it dips to this many m/s, for `time` seconds in each `period`. */
const DIP = { speed: 0.15, time: 0.35, period: 1.3 };
/** A lag is put down to late packets if their timestamps showed this share of it. */
const STAMPED_SHARE = 0.5;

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
  /** The most that the timestamps have shown or suggested since they were last on time. */
  #worst = 0;

  /** Whether the late packets that explain the `measured` lag have just ended, which outdates it. */
  hasCaughtUp({ shown, suspected }: VisionLateness, measured: number | null): boolean {
    const worst = this.#worst;
    const stamped = Math.max(shown, suspected);
    this.#worst = stamped > 0 ? Math.max(worst, stamped) : 0;
    return stamped === 0 && worst > 0 && worst > STAMPED_SHARE * (measured ?? 0);
  }

  /** `usual` is the part of the loop delay that the radio and the world allow for. */
  update(
    lateness: VisionLateness,
    measured: number | null,
    usual: number,
    time: number,
  ): Slowdown | null {
    // A suspicion may be no more than a badly set clock, which only driving can show.
    const delay = usual + Math.max(lateness.shown, measured ?? lateness.suspected);
    if (!this.#slow.update(delay)) return null;
    if (lateness.shown > LAGS.highest) return { delay, topSpeed: 0 };
    const dips = lateness.shown === 0 && time % DIP.period < DIP.time;
    return { delay, topSpeed: dips ? DIP.speed : SLOW_SPEED };
  }
}
