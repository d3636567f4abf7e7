/** This match's free kicks, predicted against actual. */
import type { Vec } from "../core/vec.ts";
import { counted, percent } from "../core/words.ts";
import { type Forecast, type KickOption, namedOption } from "../forecast/forecast.ts";
import { intentOf } from "../forecast/intent.ts";
import { turnPoint } from "../game/attack_frame.ts";
import type { Episode, Outcome, RecordedKick } from "../kicks/episode.ts";
import { OUTCOME_WORDS } from "../kicks/outcome_words.ts";
import type { Tick } from "./pipeline.ts";
import { COUNTER_WORDS, type Stance } from "./stance.ts";

// Tuning
/** A forecast is judged as it stood this many seconds before the kick. */
export const JUDGED_LEAD = 0.25;
/** Seconds of forecasts kept, which covers a kick that is noticed late. */
const FORECAST_MEMORY = 3;
/** Twice what a side takes in a game. The tally counts them all. */
const SHOWN_KICKS = 40;

/** One free kick by the opponent. Points are in vision's frame. */
export interface LedgerEntry {
  readonly team: string;
  readonly start: number;
  readonly spot: Vec;
  readonly play: number | null;
  /** Null for an abstention. */
  readonly predicted:
    | Pick<KickOption, "receiver" | "probability"> & Pick<Forecast, "kicker">
    | null;
  readonly kicker: number;
  readonly countered: boolean;
  readonly outcome: Outcome;
  /** Who got the ball or, for a pass that failed, whom it was aimed at. Null for a shot. */
  readonly meantFor: { readonly receiver: number | null } | null;
}

/** All that is kept of a forecast. Whole ones, kept for seconds, would fill the old heap. */
interface Call extends Pick<LedgerEntry, "play" | "predicted"> {
  readonly time: number;
}

interface WatchedKick {
  readonly key: string;
  readonly forecasts: Call[];
  start: number | null;
  countered: boolean;
  counted: boolean;
}

function entryOf(episode: Episode, { forecasts, countered }: WatchedKick): LedgerEntry {
  const judged = forecasts.findLast(({ time }) => time <= episode.kick - JUDGED_LEAD);
  return {
    team: episode.team,
    start: episode.start,
    spot: turnPoint(episode.spot, episode.turned),
    play: judged?.play ?? null,
    predicted: judged?.predicted ?? null,
    kicker: episode.kicker,
    countered,
    outcome: episode.outcome,
    meantFor: intentOf(episode),
  };
}

/** Of the opponent's kicks of every kind. */
export interface Interceptions {
  readonly kicks: number;
  readonly intercepted: number;
}

export class KickLedger {
  readonly entries: LedgerEntry[] = [];
  /** Free kicks taken by either team. */
  episodes = 0;
  /** The opponent's free kicks against which the counter action ran. */
  counters = 0;
  interceptions: Interceptions = { kicks: 0, intercepted: 0 };
  /** Oldest first. An episode can be reported after the next one's lead-in has begun. */
  #watches: WatchedKick[] = [];

  /** Returns those of `finished` that the opponent took, after entering them. */
  close(finished: readonly Episode[]): Episode[] {
    this.episodes += finished.length;
    return finished.filter((episode) => {
      const watch = this.#watches.find(({ start }) => start === episode.start);
      if (watch) this.entries.push(entryOf(episode, watch));
      return watch !== undefined;
    });
  }

  countTheirs(finished: readonly RecordedKick[]): void {
    const { kicks, intercepted } = this.interceptions;
    const stopped = finished.filter(({ outcome }) => outcome === "intercepted").length;
    this.interceptions = { kicks: kicks + finished.length, intercepted: intercepted + stopped };
  }

  follow({ freeKick, forecast, counter }: Tick): void {
    if (freeKick === null || forecast === null) return;
    if (this.#watches.at(-1)?.key !== freeKick.key) {
      const { key } = freeKick;
      const fresh = { key, forecasts: [], start: null, countered: false, counted: false };
      this.#watches = [...this.#watches.filter(({ start }) => start !== null).slice(-1), fresh];
    }
    const watch = this.#watches.at(-1)!;
    watch.start = freeKick.start;
    // Before a free kick has ended, the forecast may have turned to the kick after it.
    watch.countered ||= counter.length > 0 && forecast.restart === "freeKick";
    // A lead-in may come to nothing, so it counts only once the referee has given the kick.
    if (watch.countered && watch.start !== null && !watch.counted) {
      watch.counted = true;
      this.counters++;
    }
    if (freeKick.kick !== null) return;
    const { time, play, kicker } = forecast, named = namedOption(forecast);
    const predicted = named && { kicker, receiver: named.receiver, probability: named.probability };
    watch.forecasts.push({ time, play: play?.id ?? null, predicted });
    while (watch.forecasts[0]!.time < time - FORECAST_MEMORY) watch.forecasts.shift();
  }
}

export interface LedgerWords {
  readonly tally: string;
  readonly interceptions: string;
  /** Latest first. */
  readonly kicks: readonly {
    readonly number: number;
    readonly play: string;
    readonly predicted: string;
    readonly actual: string;
    readonly outcome: string;
    readonly right: boolean | null;
    readonly counter: string;
  }[];
}

/** Null where it is not known whom the kick was meant for. Right is both kicker and target named. */
export function wasRight(
  { predicted, kicker, meantFor }: Pick<LedgerEntry, "predicted" | "kicker" | "meantFor">,
): boolean | null {
  return meantFor && predicted?.kicker === kicker && predicted.receiver === meantFor.receiver;
}

export function ledgerInWords(
  entries: readonly LedgerEntry[],
  { kicks, intercepted }: Interceptions,
  stance: Stance,
): LedgerWords {
  const verdicts = entries.map(wasRight).filter((right) => right !== null);
  const right = verdicts.filter(Boolean).length;
  const shown = entries.slice(-SHOWN_KICKS);
  return {
    tally: verdicts.length === 0
      ? ""
      : `${right} of ${verdicts.length} named ${JUDGED_LEAD} s ahead`,
    interceptions: `${counted(intercepted, "interception")} in ${
      counted(kicks, "kick")
    } of theirs, open play included`,
    kicks: shown.map((entry, at) => {
      const { play, predicted, kicker, meantFor, outcome, countered } = entry;
      const by = predicted?.kicker === kicker ? "" : ` from ${predicted?.kicker}`;
      return {
        number: entries.length - shown.length + at + 1,
        play: `${play ?? "new"}`,
        predicted: predicted
          ? `${predicted.receiver ?? "goal"}${by} (${percent(predicted.probability)})`
          : "no call",
        actual: meantFor ? `${meantFor.receiver ?? "goal"}` : "unclear",
        right: predicted && wasRight(entry),
        outcome: OUTCOME_WORDS[outcome],
        counter: countered ? COUNTER_WORDS[stance] : "none",
      };
    }).reverse(),
  };
}
