/** A forecast as JSON: what `predict` prints, the advisor sends and the journal keeps. */
import { type Point, pointOf, rounded } from "../core/point.ts";
import { type Forecast, namedOption } from "../forecast/forecast.ts";
import { RESTART_WORDS } from "../kicks/outcome_words.ts";

// Format
/** The first release's messages, which were all of free kicks, had no version. */
const MESSAGE_VERSION = 2;

export interface ForecastMessage {
  readonly version: number;
  readonly time: number;
  readonly restart: string | null;
  readonly start: number | null;
  readonly kicked: boolean;
  readonly play: number | null;
  readonly receiver: number | null;
  readonly reception: Point | null;
  readonly confidence: number;
  readonly abstains: boolean;
  readonly spot: Point | null;
  readonly kicker: number | null;
  readonly kickerProbability: number;
  readonly kickTime: number | null;
  readonly options: readonly {
    readonly receiver: number | null;
    readonly probability: number;
    readonly reception: Point;
    readonly receptionTime: number;
    readonly chip: number;
    readonly landing: Point;
  }[];
  readonly reasons: readonly {
    readonly cue: string;
    readonly weight: number;
    readonly receiver: number | null;
    readonly probability: number;
  }[];
}

/** Says that there is nothing to forecast. */
export function idleMessage(time: number): ForecastMessage {
  return {
    version: MESSAGE_VERSION,
    time,
    restart: null,
    start: null,
    kicked: false,
    play: null,
    receiver: null,
    reception: null,
    confidence: 0,
    abstains: true,
    spot: null,
    kicker: null,
    kickerProbability: 0,
    kickTime: null,
    options: [],
    reasons: [],
  };
}

export function forecastMessage(forecast: Forecast): ForecastMessage {
  const named = namedOption(forecast);
  return {
    version: MESSAGE_VERSION,
    time: forecast.time,
    restart: forecast.restart && RESTART_WORDS[forecast.restart],
    start: forecast.start,
    kicked: forecast.kicked,
    play: forecast.play?.id ?? null,
    receiver: named?.receiver ?? null,
    reception: named && pointOf(named.reception),
    confidence: rounded(forecast.confidence),
    abstains: named === null,
    spot: pointOf(forecast.spot),
    kicker: forecast.kicker,
    kickerProbability: rounded(forecast.kickerProbability),
    kickTime: rounded(forecast.kickTime),
    options: forecast.options.map((option) => ({
      receiver: option.receiver,
      probability: rounded(option.probability),
      reception: pointOf(option.reception),
      receptionTime: rounded(option.receptionTime),
      chip: rounded(option.chip),
      landing: pointOf(option.landing),
    })),
    reasons: forecast.reasons.map(({ cue, weight, receiver, probability }) => ({
      cue,
      weight: rounded(weight),
      receiver,
      probability: rounded(probability),
    })),
  };
}
