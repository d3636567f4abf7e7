/** A forecast as JSON: what `predict` prints, the advisor sends and the journal keeps. */
import type { Vec } from "../core/vec.ts";
import { type Forecast, namedOption } from "../forecast/forecast.ts";

export type Point = readonly [x: number, y: number];

export interface ForecastMessage {
  readonly time: number;
  readonly start: number | null;
  readonly play: number | null;
  readonly receiver: number | null;
  readonly reception: Point | null;
  readonly confidence: number;
  readonly abstains: boolean;
  readonly spot: Point;
  readonly kicker: number | null;
  readonly kickTime: number;
  readonly options: readonly {
    readonly receiver: number | null;
    readonly probability: number;
    readonly reception: Point;
    readonly receptionTime: number;
    readonly chip: number;
  }[];
  readonly reasons: readonly {
    readonly cue: string;
    readonly weight: number;
    readonly receiver: number | null;
    readonly probability: number;
  }[];
}

/** Millimetres and milliseconds are finer than anything that vision measures. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000;
}

export function pointOf({ x, y }: Vec): Point {
  return [rounded(x), rounded(y)];
}

export function forecastMessage(forecast: Forecast): ForecastMessage {
  const named = namedOption(forecast);
  return {
    time: forecast.time,
    start: forecast.start,
    play: forecast.play?.id ?? null,
    receiver: named?.receiver ?? null,
    reception: named && pointOf(named.reception),
    confidence: rounded(forecast.options[0]?.probability ?? 0),
    abstains: named === null,
    spot: pointOf(forecast.spot),
    kicker: forecast.kicker,
    kickTime: rounded(forecast.kickTime),
    options: forecast.options.map((option) => ({
      receiver: option.receiver,
      probability: rounded(option.probability),
      reception: pointOf(option.reception),
      receptionTime: rounded(option.receptionTime),
      chip: rounded(option.chip),
    })),
    reasons: forecast.reasons.map(({ cue, weight, receiver, probability }) => ({
      cue,
      weight: rounded(weight),
      receiver,
      probability: rounded(probability),
    })),
  };
}
