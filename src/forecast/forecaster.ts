import { normalised, sortFew, sum } from "../core/statistics.ts";
import { turnPoint } from "../game/attack_frame.ts";
import type { PartialEpisode } from "../kicks/episode.ts";
import type { PlayMatch } from "../plays/match.ts";
import type { ActionPrediction } from "../relations/actions.ts";
import { CUES } from "./cues/cues.ts";
import { indexOfLargest } from "./cues/odds.ts";
import { CueReader, type CueReading, type KickInSight, type KnownKicks } from "./cues/reading.ts";
import { type Delivery, deliveryTo, landingFor, timeToKick } from "./delivery.ts";
import type { Prior } from "./fitting/prior.ts";
import { flightOf } from "./flight.ts";
import type { Forecast, KickOption, MatchedPlay, Reason } from "./forecast.ts";
import { type KickSetup, receiverOf, type Target } from "./kick_setup.ts";
import { cueScores, pool, PRIOR_WEIGHTS, type Weights, weightsAt } from "./weights/weights.ts";

// Tuning
/** Nothing is named below this confidence, which is about that of a blind guess among 11. */
const LEAST_NAMED = 0.1;
/** A kick can always be fumbled or mistaken, so every forecast keeps this share for a surprise. */
const SURPRISE = 0.01;
/** A cue with less than this share of the evidence is not worth giving as a reason. */
const LEAST_REASON = 0.02;
/** After the kick, what was expected before it only decides between targets on the ball's line. */
const HINDSIGHT_FLOOR = 0.1;

type Verdict = Pick<Forecast, "options" | "confidence" | "abstains">;

function verdictOf(
  { turned, restart }: PartialEpisode,
  { targets, kickerProbability, isClear }: Pick<
    KickSetup,
    "targets" | "kickerProbability" | "isClear"
  >,
  probabilities: ArrayLike<number>,
  deliveries: readonly Delivery[],
  leaves: number,
): Verdict {
  const options = deliveries.map(({ reception, flightTime, chip, landing }, index): KickOption => ({
    receiver: receiverOf(targets[index]!),
    probability: (1 - SURPRISE) * probabilities[index]! + SURPRISE / targets.length,
    reception: turnPoint(reception, turned),
    receptionTime: leaves + flightTime,
    chip,
    landing: turnPoint(landing, turned),
  }));
  sortFew(options, (a, b) => a.probability > b.probability);
  // With no teammate in sight the goal is the only option, which is no evidence for a shot.
  const isTold = isClear && (options.length > 1 || restart === "penalty");
  const confidence = isTold ? kickerProbability * options[0]!.probability : 0;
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
    .map(({ cue, weight, receiver, probability }) => (
      { cue, weight: weight / total, receiver, probability }
    ))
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
function forecastFrom(
  partial: PartialEpisode,
  reading: CueReading,
  weights: Weights,
): Forecast {
  const { setup, evidence, match } = reading;
  const weightsNow = weightsAt(weights, evidence.stages);
  const playTrust = Math.min(weightsNow[CUES.indexOf("play")]! / PRIOR_WEIGHTS.setup.play, 1);
  const kickTime = partial.now.time + timeToKick(reading, playTrust);
  const deliveries = setup.targets.map((_, index) => deliveryTo(reading, index, playTrust));
  const { options, confidence, abstains } = verdictOf(
    partial,
    setup,
    pool(evidence, weightsNow),
    deliveries,
    kickTime,
  );
  return {
    time: partial.now.time,
    restart: partial.restart,
    start: partial.start,
    kicked: false,
    spot: turnPoint(setup.spot, partial.turned),
    kicker: setup.kicker?.id ?? null,
    kickerProbability: setup.kickerProbability,
    kickTime,
    play: matchedPlay(match, partial.turned),
    options,
    confidence,
    abstains,
    reasons: reasonsOf(reading, weightsNow),
  };
}

/** What was thought of a kick just before it was struck. */
interface Expectation {
  readonly key: string;
  readonly reading: CueReading;
  readonly forecast: Forecast;
}

function followBall(
  partial: PartialEpisode,
  kickTime: number,
  kicker: number | null,
  { reading, forecast: before }: Expectation,
): Forecast {
  const { now: { time }, start, spot, turned } = partial;
  const struck = {
    ...before,
    time,
    start,
    kicked: true,
    spot: turnPoint(spot, turned),
    kicker,
    kickTime,
  };
  const flight = flightOf(partial, kickTime, kicker);
  if (flight === null) return struck;
  const { targets, odds, isStray } = flight;
  const expected = (target: Target): number =>
    before.options.find(({ receiver }) => receiver === receiverOf(target))?.probability ?? 0;
  const probabilities = normalised(
    targets.map((target, index) => odds[index]! * (expected(target) + HINDSIGHT_FLOOR)),
  );
  const deliveries = flight.deliveries.map(({ reception, flightTime, chip }) => (
    { reception, flightTime, chip, landing: landingFor(reading, spot, reception) }
  ));
  const known = { targets, kickerProbability: 1, isClear: !isStray };
  const favourite = indexOfLargest(odds);
  const receiver = receiverOf(targets[favourite]!);
  return {
    ...struck,
    kickerProbability: 1,
    ...verdictOf(partial, known, probabilities, deliveries, time),
    reasons: [{ cue: "ball", weight: 1, receiver, probability: odds[favourite]! / sum(odds) }],
  };
}

/** What the forecast reads of a model. */
export interface KnownOpponent extends KnownKicks {
  /** For free kicks. */
  readonly weights: Weights;
}

/** Forecasts one kick of an opponent at a time. With no model it has the general prior alone. */
export class Forecaster {
  readonly #reader: CueReader;
  readonly #model: KnownOpponent | null;
  /** For the restart in progress, or the kick that is being followed. */
  #expected: Expectation | null = null;

  constructor(model: KnownOpponent | null, prior?: Prior) {
    this.#reader = new CueReader(model, prior);
    this.#model = model;
  }

  /** `kicker` is the robot that was seen to strike the ball, once one has. */
  forecast(
    partial: PartialEpisode,
    actions: readonly ActionPrediction[],
    kicker?: number,
  ): Forecast {
    const { key, kick, restart } = partial;
    if (kick === null) {
      const expected = this.#expect(partial, actions);
      if (restart !== null) this.#expected = expected;
      return expected.forecast;
    }
    if (this.#expected?.key !== key) {
      this.#expected = this.#expect(untilKick(partial, kick), actions);
    }
    return followBall(partial, kick, kicker ?? this.#expected.forecast.kicker, this.#expected);
  }

  /** For a kick that is yet to come. Null in open play with no kicker in sight, at little cost. */
  forecastIfClear(partial: PartialEpisode, actions: readonly ActionPrediction[]): Forecast | null {
    if (partial.restart !== null) return this.forecast(partial, actions);
    const sighted = this.#reader.sight(partial);
    return sighted.setup.isClear ? this.#expect(partial, actions, sighted).forecast : null;
  }

  #expect(
    partial: PartialEpisode,
    actions: readonly ActionPrediction[],
    sighted?: KickInSight,
  ): Expectation {
    const reading = this.#reader.read(partial, actions, sighted);
    const learned = partial.restart === "freeKick" ? this.#model : this.#model?.habits;
    const forecast = forecastFrom(partial, reading, learned?.weights ?? PRIOR_WEIGHTS);
    return { key: partial.key, reading, forecast };
  }
}

/** For a kick that is first asked about when the ball is already on its way. */
function untilKick(partial: PartialEpisode, kick: number): PartialEpisode {
  const samples = partial.samples.filter(({ time }) => time <= kick);
  return { ...partial, kick: null, samples, now: samples.at(-1) ?? partial.now };
}
