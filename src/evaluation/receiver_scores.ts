/** How well the receiver and the reception point are forecast, by time before the kick. */
import { mean, median } from "../core/statistics.ts";
import { distance } from "../core/vec.ts";
import { CueReader } from "../forecast/cues/reading.ts";
import { type Forecast, namedOption } from "../forecast/forecast.ts";
import { forecastFrom } from "../forecast/forecaster.ts";
import { probesOf, standsFor } from "../forecast/probes.ts";
import { PRIOR_WEIGHTS } from "../forecast/weights/weights.ts";
import { type Scene, turnPoint } from "../game/attack_frame.ts";
import { type Episode, isFreeKick } from "../kicks/episode.ts";
import type { KickNews } from "../kicks/episode_detector.ts";
import { ActionPredictor } from "../relations/action_predictor.ts";
import type { HeldOutKick } from "./held_out.ts";
import { type Guess, RECEIVER_BASELINES } from "./receiver_baselines.ts";

// Tuning
/** Seconds before the kick. */
const LEADS: readonly number[] = [2, 1.5, 1, 0.75, 0.5, 0.25, 0.1];
/** The lower ends of the bands of confidence. */
const BANDS = [0, 0.3, 0.5, 0.7, 0.9];
/** Seconds of ticks kept: the longest lead, and the longest time from a kick to its end. */
const TICKS_KEPT = 20;

/** A measure for each baseline, by name; null with no cases. */
export type Baselines = Readonly<Record<string, number | null>>;

/** The cases given a probability from `from` up to the next band's. */
export interface CalibrationBand {
  readonly from: number;
  readonly cases: number;
  /** The mean probability given, and the share that came true. */
  readonly predicted: number;
  readonly observed: number;
}

/** Shares run from 0 to 1, and are null with no cases. */
export interface ReceiverScore {
  readonly lead: number;
  /** Completed passes that the logs show this long before the kick. */
  readonly cases: number;
  /** The share in which the receiver was named. An abstention is a miss. */
  readonly top1: number | null;
  /** The share in which it was among the three likeliest options, named or not. */
  readonly top3: number | null;
  readonly baselines: Baselines;
  readonly top3Baselines: Baselines;
  readonly abstentions: number;
  /** The median, in metres, for the likeliest option. */
  readonly receptionError: number | null;
  readonly receptionBaselines: Baselines;
  readonly shots: { readonly cases: number; readonly named: number };
  /** Of the likeliest option, over passes and shots. */
  readonly calibration: readonly CalibrationBand[];
}

interface Case {
  readonly lead: number;
  readonly episode: Episode;
  readonly forecast: Forecast;
  readonly guesses: Readonly<Record<string, Guess>>;
}

function casesOf({ episode, model }: HeldOutKick, ticks: readonly Scene[] | undefined): Case[] {
  if (episode.outcome !== "pass" && episode.outcome !== "shot") return [];
  const reader = new CueReader(model);
  const predictor = model?.actions ? new ActionPredictor(model.actions) : null;
  return Array.from(probesOf(episode, LEADS, predictor, ticks), ({ lead, partial, actions }) => {
    const reading = reader.read(partial, actions);
    const forecast = forecastFrom(partial, reading, model?.weights ?? PRIOR_WEIGHTS);
    const guesses = eachBaseline((name) => RECEIVER_BASELINES[name]!(reading));
    return { lead, episode, forecast, guesses };
  });
}

function eachBaseline<Value>(measure: (name: string) => Value): Record<string, Value> {
  return Object.fromEntries(Object.keys(RECEIVER_BASELINES).map((name) => [name, measure(name)]));
}

export function shareOf<Item>(
  items: readonly Item[],
  test: (item: Item) => boolean,
): number | null {
  return items.length === 0 ? null : items.filter(test).length / items.length;
}

function medianError(cases: readonly Case[], guess: (item: Case) => Guess): number | null {
  const errors = cases.flatMap((item) => {
    const { reception } = guess(item);
    return reception && item.episode.reception ? [distance(reception, item.episode.reception)] : [];
  });
  return errors.length === 0 ? null : median(errors);
}

function asGuess({ forecast: { options }, episode }: Case): Guess {
  return {
    ranking: options.map(({ receiver }) => receiver),
    reception: turnPoint(options[0]!.reception, episode.turned),
  };
}

function isNamed({ forecast, episode }: Case): boolean {
  return namedOption(forecast)?.receiver === episode.receiver;
}

function withinTop(count: number, { ranking }: Guess, { receiver }: Episode): boolean {
  return ranking.slice(0, count).includes(receiver);
}

function calibrationOf(cases: readonly Case[]): CalibrationBand[] {
  const confidence = ({ forecast }: Case): number => forecast.options[0]!.probability;
  const bands = Map.groupBy(cases, (item) => BANDS.findLast((from) => confidence(item) >= from)!);
  return [...bands].sort(([a], [b]) => a - b).map(([from, band]) => ({
    from,
    cases: band.length,
    predicted: mean(band.map(confidence)),
    observed: shareOf(band, (item) => withinTop(1, asGuess(item), item.episode))!,
  }));
}

function scoreAt(lead: number, cases: readonly Case[]): ReceiverScore {
  const passes = cases.filter(({ episode }) => episode.outcome === "pass");
  const shots = cases.filter(({ episode }) => episode.outcome === "shot");
  const baselinesWithin = (count: number): Baselines =>
    eachBaseline((name) =>
      shareOf(passes, ({ guesses, episode }) => withinTop(count, guesses[name]!, episode))
    );
  return {
    lead,
    cases: passes.length,
    top1: shareOf(passes, isNamed),
    top3: shareOf(passes, (item) => withinTop(3, asGuess(item), item.episode)),
    baselines: baselinesWithin(1),
    top3Baselines: baselinesWithin(3),
    abstentions: passes.filter(({ forecast }) => forecast.abstains).length,
    receptionError: medianError(passes, asGuess),
    receptionBaselines: eachBaseline((name) => medianError(passes, (item) => item.guesses[name]!)),
    shots: { cases: shots.length, named: shots.filter(isNamed).length },
    calibration: calibrationOf(cases),
  };
}

/** `ticks` holds, by episode id, scenes from the very ticks that the leads fall on. */
export function scoreReceivers(
  kicks: readonly HeldOutKick[],
  ticks: ReadonlyMap<string, readonly Scene[]> = new Map(),
): ReceiverScore[] {
  const cases = kicks.flatMap((kick) => casesOf(kick, ticks.get(kick.episode.id)));
  return LEADS.map((lead) => scoreAt(lead, cases.filter((item) => item.lead === lead)));
}

/** Keeps the very ticks that the leads fall on, since an episode's samples are further apart. */
export class LeadSceneRecorder {
  /** By the episode's id. */
  readonly byEpisode: Map<string, Scene[]> = new Map();
  readonly #kickOf: (episode: Episode) => number;
  #key: string | null = null;
  #recent: Scene[] = [];

  /** `kickOf` gives the time that the leads count back from. */
  constructor(kickOf: (episode: Episode) => number) {
    this.#kickOf = kickOf;
  }

  see({ current, finished }: KickNews): void {
    for (const episode of finished.filter(isFreeKick)) {
      const kick = this.#kickOf(episode);
      const at = (lead: number): Scene | [] =>
        this.#recent.findLast((scene) => standsFor(scene, kick - lead)) ?? [];
      this.byEpisode.set(episode.id, LEADS.flatMap(at));
    }
    if (current === null) return;
    if (current.key !== this.#key) this.#recent = [];
    this.#key = current.key;
    this.#recent.push(current.now);
    if (current.now.time - this.#recent[0]!.time > TICKS_KEPT) this.#recent.shift();
  }
}
