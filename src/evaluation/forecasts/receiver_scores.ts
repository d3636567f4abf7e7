/** How well the kicker, its target and the reception point are forecast, by time before the kick. */
import { mean, median } from "../../core/statistics.ts";
import { distance } from "../../core/vec.ts";
import type { Scene } from "../../game/attack_frame.ts";
import type { HeldOutKick } from "../held_out.ts";
import { FREE_KICK_BASELINES, type Guess, OPEN_PLAY_BASELINES } from "./baselines.ts";
import { type Call, LEADS, storedCalls } from "./calls.ts";

// Tuning
/** The lower ends of the bands of confidence. */
const BANDS = [0, 0.3, 0.5, 0.7, 0.9];
/** The least probability that is scored, so that one case cannot make the log loss infinite. */
const LEAST_PROBABILITY = 1e-3;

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

/** Shares run from 0 to 1. They and the other measures are null with no cases. */
export interface ReceiverScore {
  readonly lead: number;
  /** Completed passes, and in open play shots too, that the logs show this long before the kick. */
  readonly cases: number;
  /** The share in which the kicker and its target were named. An abstention is a miss. */
  readonly top1: number | null;
  /** The share with the kicker right, and the target among the three likeliest, named or not. */
  readonly top3: number | null;
  /** The share with the kicker right. The baselines are told it. */
  readonly kicker: number | null;
  readonly baselines: Baselines;
  readonly top3Baselines: Baselines;
  /** Those with no forecast of this kick included. */
  readonly abstentions: number;
  /** The mean of -ln of the probability given to the true kicker and target. */
  readonly logLoss: number | null;
  readonly logLossBaselines: Baselines;
  /** The median over passes, in metres, for the likeliest option. */
  readonly receptionError: number | null;
  readonly receptionBaselines: Baselines;
  readonly shots: { readonly cases: number; readonly named: number };
  /** Of the forecast's confidence, over passes and shots. */
  readonly calibration: readonly CalibrationBand[];
}

type Guesser = (call: Call) => Guess | undefined;

export function shareOf<Item>(
  items: readonly Item[],
  test: (item: Item) => boolean,
): number | null {
  return items.length === 0 ? null : items.filter(test).length / items.length;
}

function isShot({ truth }: Call): boolean {
  return truth.receiver === null;
}

function hasKicker({ forecast, truth }: Call): boolean {
  return forecast?.kicker === truth.kicker;
}

function forecastGuess(call: Call): Guess {
  const options = call.forecast?.options ?? [];
  return {
    ranking: hasKicker(call) ? options.map(({ receiver }) => receiver) : [],
    reception: options[0]?.reception ?? null,
  };
}

function isWithin(count: number, guess: Guesser, call: Call): boolean {
  return guess(call)?.ranking.slice(0, count).includes(call.truth.receiver) ?? false;
}

function abstains({ forecast }: Call): boolean {
  return forecast?.abstains ?? true;
}

function isNamed(call: Call): boolean {
  return !abstains(call) && isWithin(1, forecastGuess, call);
}

/** What a forecast leaves for other kickers is shared evenly among them and their targets. */
function probabilityGiven(call: Call): number {
  const { forecast, truth, players } = call;
  if (forecast === null) return 1 / players ** 2;
  const { kickerProbability, options } = forecast;
  if (!hasKicker(call)) return (1 - kickerProbability) / ((players - 1) * players);
  const option = options.find(({ receiver }) => receiver === truth.receiver);
  return kickerProbability * (option?.probability ?? 0);
}

function logLossOf(calls: readonly Call[], probability: (call: Call) => number): number | null {
  const losses = calls.map((call) => -Math.log(Math.max(probability(call), LEAST_PROBABILITY)));
  return losses.length === 0 ? null : mean(losses);
}

function medianError(calls: readonly Call[], guess: Guesser): number | null {
  const errors = calls.flatMap((call) => {
    const reception = guess(call)?.reception;
    return reception && call.truth.reception ? [distance(reception, call.truth.reception)] : [];
  });
  return errors.length === 0 ? null : median(errors);
}

export function calibrationOf(calls: readonly Call[]): CalibrationBand[] {
  const confidence = ({ forecast }: Call): number => forecast!.confidence;
  const bands = Map.groupBy(
    calls.filter(({ forecast }) => forecast?.options.length),
    (call) => BANDS.findLast((from) => confidence(call) >= from)!,
  );
  return [...bands].sort(([a], [b]) => a - b).map(([from, band]) => ({
    from,
    cases: band.length,
    predicted: mean(band.map(confidence)),
    observed: shareOf(band, (call) => isWithin(1, forecastGuess, call))!,
  }));
}

/** `scored` are those of the lead's calls that make its cases. */
function scoreAt(
  lead: number,
  calls: readonly Call[],
  scored: readonly Call[],
  baselines: readonly string[],
): ReceiverScore {
  const eachBaseline = (measure: (guess: Guesser) => number | null): Baselines =>
    Object.fromEntries(baselines.map((name) => [name, measure(({ guesses }) => guesses[name])]));
  const within = (count: number) => (guess: Guesser): number | null =>
    shareOf(scored, (call) => isWithin(count, guess, call));
  const shots = calls.filter(isShot);
  return {
    lead,
    cases: scored.length,
    top1: shareOf(scored, isNamed),
    top3: within(3)(forecastGuess),
    kicker: shareOf(scored, hasKicker),
    baselines: eachBaseline(within(1)),
    top3Baselines: eachBaseline(within(3)),
    abstentions: scored.filter(abstains).length,
    logLoss: logLossOf(scored, probabilityGiven),
    logLossBaselines: { "even odds": logLossOf(scored, ({ players }) => 1 / players) },
    receptionError: medianError(scored, forecastGuess),
    receptionBaselines: eachBaseline((guess) => medianError(scored, guess)),
    shots: { cases: shots.length, named: shots.filter(isNamed).length },
    calibration: calibrationOf(calls),
  };
}

function callsAt(lead: number, restart: "freeKick" | null, calls: readonly Call[]): Call[] {
  return calls.filter((call) => call.lead === lead && call.truth.restart === restart);
}

/** Shots from a free kick are few, and are counted apart. */
export function scoreFreeKicks(calls: readonly Call[]): ReceiverScore[] {
  return LEADS.map((lead) => {
    const all = callsAt(lead, "freeKick", calls);
    const passes = all.filter((call) => !isShot(call));
    return scoreAt(lead, all, passes, Object.keys(FREE_KICK_BASELINES));
  });
}

export function scoreOpenPlay(calls: readonly Call[]): ReceiverScore[] {
  return LEADS.map((lead) => {
    const all = callsAt(lead, null, calls);
    return scoreAt(lead, all, all, Object.keys(OPEN_PLAY_BASELINES));
  });
}

/** Scores free kicks from their own tracks; see `storedCalls`. */
export function scoreReceivers(
  kicks: readonly HeldOutKick[],
  ticks?: ReadonlyMap<string, readonly Scene[]>,
): ReceiverScore[] {
  return scoreFreeKicks(storedCalls(kicks, ticks));
}
