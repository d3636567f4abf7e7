import { normalised, sum } from "../core/statistics.ts";
import { turnPoint } from "../game/attack_frame.ts";
import type { PartialEpisode } from "../kicks/episode.ts";
import type { PlayMatch } from "../plays/match.ts";
import type { ActionPrediction } from "../relations/actions.ts";
import { CUES } from "./cues/cues.ts";
import { indexOfLargest } from "./cues/odds.ts";
import { CueReader, type CueReading, type KnownKicks } from "./cues/reading.ts";
import { type Delivery, deliveryTo, timeToKick } from "./delivery.ts";
import { flightOf } from "./flight.ts";
import type { Forecast, KickOption, MatchedPlay, Reason } from "./forecast.ts";
import { receiverOf, type Target } from "./kick_setup.ts";
import { cueScores, pool, PRIOR_WEIGHTS, type Weights, weightsAt } from "./weights/weights.ts";

// Tuning
/** No option is named unless it is at least this likely. */
const LEAST_NAMED = 0.3;
/** A cue with less than this share of the evidence is not worth giving as a reason. */
const LEAST_REASON = 0.02;
/** After the kick, what was expected before it only decides between targets on the ball's line. */
const HINDSIGHT_FLOOR = 0.1;

function optionsOf(
  { turned }: PartialEpisode,
  targets: readonly Target[],
  probabilities: ArrayLike<number>,
  deliveries: readonly Delivery[],
  leaves: number,
): Pick<Forecast, "options" | "abstains" | "confidence"> {
  const options = deliveries.map(({ reception, flightTime, chip }, index): KickOption => ({
    receiver: receiverOf(targets[index]!),
    probability: probabilities[index]!,
    reception: turnPoint(reception, turned),
    receptionTime: leaves + flightTime,
    chip,
    landing: turnPoint(reception, turned),
  })).sort((a, b) => b.probability - a.probability);
  // With no teammate in sight the goal is the only option, which is no evidence for a shot.
  const confidence = options.length === 1 ? 0 : options[0]!.probability;
  return { options, confidence, abstains: confidence < LEAST_NAMED };
}

/** A cue's part is its weight times how far its favourite stands out. */
function reasonsOf({ evidence, setup: { targets } }: CueReading, weights: number[]): Reason[] {
  const reasons = CUES.map((cue, index) => {
    const scores = cueScores(evidence, index);
    const favourite = indexOfLargest(scores);
    return {
      cue,
      weight: weights[index]! * (scores[favourite]! - sum(scores) / targets.length),
      receiver: receiverOf(targets[favourite]!),
      probability: Math.exp(scores[favourite]!),
    };
  });
  const total = sum(reasons.map(({ weight }) => weight));
  return reasons.filter(({ weight }) => weight > LEAST_REASON * total)
    .map((reason) => ({ ...reason, weight: reason.weight / total }))
    .sort((a, b) => b.weight - a.weight);
}

function matchedPlay(match: PlayMatch | null, turned: boolean): MatchedPlay | null {
  if (match === null || match.play === null) return null;
  const paths = match.candidates.find(({ play }) => play === match.play)?.paths ?? [];
  const inVision = paths.map(({ robot, points }) => (
    { robot, points: points.map((at) => turnPoint(at, turned)) }
  ));
  return { id: match.play, confidence: match.confidence, paths: inVision };
}

/** The forecast, before the kick, that these weights make of what the cues said. */
export function forecastFrom(
  partial: PartialEpisode,
  reading: CueReading,
  weights: Weights,
): Forecast {
  const { setup: { targets, kicker }, evidence, match } = reading;
  const weightsNow = weightsAt(weights, evidence.stages);
  const playTrust = Math.min(weightsNow[CUES.indexOf("play")]! / PRIOR_WEIGHTS.setup.play, 1);
  const kickTime = partial.kick ?? partial.now.time + timeToKick(reading, playTrust);
  const deliveries = targets.map((target) => deliveryTo(reading, target, playTrust));
  return {
    time: partial.now.time,
    restart: "freeKick",
    start: partial.start,
    kicked: false,
    kickerProbability: 1,
    spot: turnPoint(partial.spot, partial.turned),
    kicker: kicker?.id ?? null,
    kickTime,
    play: matchedPlay(match, partial.turned),
    ...optionsOf(partial, targets, pool(evidence, weightsNow), deliveries, kickTime),
    reasons: reasonsOf(reading, weightsNow),
  };
}

function followBall(partial: PartialEpisode, kickTime: number, before: Forecast): Forecast {
  const { time } = partial.now;
  const flight = flightOf(partial, kickTime, before.kicker);
  if (flight === null) return { ...before, time, kickTime };
  const { targets, odds, isStray, deliveries } = flight;
  const expected = (target: Target): number =>
    before.options.find(({ receiver }) => receiver === receiverOf(target))?.probability ?? 0;
  const probabilities = normalised(
    targets.map((target, index) => odds[index]! * (expected(target) + HINDSIGHT_FLOOR)),
  );
  const favourite = indexOfLargest(odds);
  const receiver = receiverOf(targets[favourite]!);
  return {
    ...before,
    time,
    kickTime,
    ...optionsOf(partial, targets, probabilities, deliveries, time),
    ...(isStray && { abstains: true }),
    reasons: [{ cue: "ball", weight: 1, receiver, probability: odds[favourite]! / sum(odds) }],
  };
}

/** Forecasts an opponent's free kicks, one tick at a time. With no model it reads the field alone. */
export class Forecaster {
  readonly #reader: CueReader;
  readonly #weights: Weights;
  #lastBeforeKick: { readonly key: string; readonly forecast: Forecast } | null = null;

  constructor(model: (KnownKicks & { readonly weights: Weights }) | null) {
    this.#reader = new CueReader(model);
    this.#weights = model?.weights ?? PRIOR_WEIGHTS;
  }

  forecast(partial: PartialEpisode, actions: readonly ActionPrediction[]): Forecast {
    const { key, kick } = partial;
    if (kick === null || this.#lastBeforeKick?.key !== key) {
      const seen = kick === null ? partial : untilKick(partial, kick);
      const reading = this.#reader.read(seen, actions);
      this.#lastBeforeKick = { key, forecast: forecastFrom(seen, reading, this.#weights) };
    }
    const { forecast } = this.#lastBeforeKick;
    return kick === null
      ? forecast
      : followBall(partial, kick, { ...forecast, start: partial.start, kicked: true });
  }
}

/** For a free kick that is first asked about when the ball is already on its way. */
function untilKick(partial: PartialEpisode, kick: number): PartialEpisode {
  const samples = partial.samples.filter(({ time }) => time <= kick);
  return { ...partial, kick: null, samples, now: samples.at(-1) ?? partial.now };
}
