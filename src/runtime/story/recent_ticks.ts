/** The little of the last seconds that is needed to look back from an event. */
import { minBy } from "../../core/statistics.ts";
import { vec } from "../../core/vec.ts";
import type { Tick } from "../pipeline.ts";
import type { JournalTick } from "../recording/journal.ts";
import { isVisionSilent } from "../scout.ts";
import type { NamedKick } from "./events.ts";

// Tuning
/** Seconds kept, which covers the longest pass and its set-up. */
const MEMORY = 12;
/** Seconds after a gap before the tracks are worth showing. */
const SETTLING = 0.1;
/** A tick stands for the moments up to this many seconds after it. */
const TICK_LIFE = 0.1;
/** Seconds before an event at which its set-up is best shown, and at most. */
const SET_UP = { best: 0.75, earliest: 1.2 };

/** A forecast of a kick that is yet to be struck. */
export interface Prediction {
  readonly kicker: number | null;
  readonly abstains: boolean;
  /** Likeliest first. */
  readonly options: readonly Omit<NamedKick, "kicker">[];
}

/** In our own recordings it is what was forecast then, and otherwise what is forecast today. */
export function predictionIn(tick: Tick, recorded: JournalTick | null): Prediction | null {
  if (recorded === null) return tick.forecast?.kicked === false ? tick.forecast : null;
  const { forecast } = recorded;
  if (forecast === null || forecast.kicked) return null;
  const options = forecast.options.map(({ receiver, probability, reception }) => (
    { receiver, probability, reception: vec(...reception) }
  ));
  return { kicker: forecast.kicker, abstains: forecast.abstains, options };
}

interface Glimpse {
  readonly time: number;
  /** Whether the tracks have settled since the last gap. */
  readonly steady: boolean;
  readonly robots: number;
  /** Of the forecast that a replay shows. */
  readonly expectedKicker: number | null;
  readonly named: NamedKick | null;
}

export class RecentTicks {
  /** Only ticks with robots in view. */
  #glimpses: Glimpse[] = [];
  #inViewSince = -Infinity;

  see(tick: Tick, recorded: JournalTick | null): void {
    const { world, forecast } = tick, { time, robots } = world;
    const inView = robots.yellow.length + robots.blue.length;
    if (isVisionSilent(world) || inView === 0) return;
    const last = this.#glimpses.at(-1)?.time ?? -Infinity;
    if (time < last) this.#glimpses = [];
    if (Math.abs(time - last) > TICK_LIFE) this.#inViewSince = time;
    const prediction = predictionIn(tick, recorded);
    const option = prediction?.abstains === false ? prediction.options[0] : undefined;
    this.#glimpses.push({
      time,
      steady: time - this.#inViewSince >= SETTLING,
      robots: inView,
      expectedKicker: forecast?.kicked === false ? forecast.kicker : null,
      named: option === undefined ? null : {
        kicker: prediction!.kicker,
        receiver: option.receiver,
        probability: option.probability,
        reception: option.reception,
      },
    });
    if (this.#glimpses[0]!.time < time - 2 * MEMORY) {
      this.#glimpses = this.#glimpses.filter((glimpse) => glimpse.time >= time - MEMORY);
    }
  }

  /** Null for an abstention, and in a gap. */
  namedAt(time: number): NamedKick | null {
    const glimpse = this.#glimpses.findLast((glimpse) => glimpse.time <= time);
    return glimpse && time - glimpse.time <= TICK_LIFE ? glimpse.named : null;
  }

  /** The tick that best shows how something came about. For a moment in a gap, the nearest. */
  setUpOf(time: number): number {
    const cost = (glimpse: Glimpse): number =>
      Math.abs(time - SET_UP.best - glimpse.time) + (glimpse.steady ? 0 : SETTLING);
    const near = this.#shortlyBefore(time);
    return minBy(near.length > 0 ? near : this.#glimpses, cost)?.time ?? time;
  }

  /** As `setUpOf`, but with this robot's kick forecast, if it was `after` its team's last. */
  forecastOf(kicker: number, time: number, after: number): number {
    const near = this.#shortlyBefore(time)
      .filter((glimpse) => glimpse.steady && glimpse.time > after);
    const forecast = near.filter(({ expectedKicker }) => expectedKicker !== null);
    const fitting = forecast.filter(({ expectedKicker }) => expectedKicker === kicker);
    const best = minBy(
      [fitting, forecast].find(({ length }) => length > 0) ?? [],
      (glimpse) => Math.abs(time - SET_UP.best - glimpse.time),
    );
    return best?.time ?? this.setUpOf(time);
  }

  /** After a gap the cameras come back one by one, so ticks that lack robots are passed over. */
  #shortlyBefore(moment: number): Glimpse[] {
    const near = this.#glimpses.filter(({ time }) =>
      time < moment && time >= moment - SET_UP.earliest
    );
    const most = Math.max(...near.map(({ robots }) => robots));
    return near.filter(({ robots }) => robots >= most - 1);
  }
}
