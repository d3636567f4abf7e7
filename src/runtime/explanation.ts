/** Gathers what the stages say of a tick. Only a page asks for it, so a tick pays nothing. */
import { counted } from "../core/words.ts";
import {
  drawForecast,
  forecastInWords,
  type ForecastShape,
  type ForecastWords,
} from "../forecast/explanation.ts";
import { otherColour } from "../game/colour.ts";
import type { Model } from "../model/model.ts";
import {
  drawMoves,
  moveInWords,
  type MoveShape,
  type MoveWords,
} from "../relations/explanation.ts";
import { counterInWords, type CounterShape, drawCounter } from "../team/explanation.ts";
import type { MatchStatus } from "./match.ts";
import type { Tick } from "./pipeline.ts";

export type TickShape = ForecastShape | CounterShape | MoveShape;

export interface TickWords {
  readonly model: string;
  readonly moves: readonly MoveWords[];
  readonly call: (ForecastWords & { readonly counter: string }) | null;
}

export function drawTick({ world, colour, forecast, counter, actions }: Tick): TickShape[] {
  if (colour === null) return [];
  const opponents = world.robots[otherColour(colour)];
  return [
    ...forecast ? drawForecast(forecast, opponents) : [],
    ...drawCounter(counter, world.robots[colour]),
    ...drawMoves(actions, opponents),
  ];
}

function modelInWords(model: Model | null): string {
  if (model === null) return "no model";
  const { playbook, episodes, otherKicks } = model;
  const kicks = counted(episodes.length + otherKicks.length, "kick");
  return `${kicks}, ${counted(playbook.plays.length, "play")}`;
}

export function tickInWords({ tick, model }: MatchStatus): TickWords {
  return {
    model: modelInWords(model),
    moves: tick?.actions.map(moveInWords) ?? [],
    call: !tick?.forecast ? null : {
      ...forecastInWords(tick.forecast),
      counter: counterInWords(tick.counter),
    },
  };
}
