/** Gathers what the stages say of a tick. Only a page asks for it, so a tick pays nothing. */
import { length } from "../core/vec.ts";
import { counted, pointInWords } from "../core/words.ts";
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
import {
  type CounterShape,
  coverInWords,
  drawCounter,
  drawOrders,
  orderInWords,
  type OrderShape,
} from "../team/explanation.ts";
import type { MatchStatus } from "./match.ts";
import type { Tick } from "./pipeline.ts";
import { COUNTER_WORDS, type Stance } from "./stance.ts";

export type TickShape = ForecastShape | CounterShape | MoveShape | OrderShape;

/** Figures to plot, each with its name. */
export type NamedValues = readonly (readonly [name: string, value: number | null])[];

export interface OrderWords {
  readonly role: string;
  readonly order: string;
}

export interface TickWords {
  readonly model: string;
  readonly moves: readonly MoveWords[];
  readonly call: (ForecastWords & { readonly counter: string }) | null;
}

export function drawTick(tick: Tick): TickShape[] {
  const { world, colour, forecast, counter, actions, decision } = tick;
  if (colour === null) return [];
  const opponents = world.robots[otherColour(colour)];
  return [
    ...forecast ? drawForecast(forecast, opponents) : [],
    ...drawCounter(counter, world.robots[colour]),
    ...drawMoves(actions, opponents),
    ...drawOrders(decision?.orders ?? [], world.robots[colour]),
  ];
}

function modelInWords(model: Model | null): string {
  if (model === null) return "no model";
  const { playbook, episodes, otherKicks } = model;
  const kicks = counted(episodes.length + otherKicks.length, "kick");
  return `${kicks}, ${counted(playbook.plays.length, "play")}`;
}

function counterInWords({ counter }: Tick, stance: Stance): string {
  const covers = counter.map(coverInWords).join(", ");
  return covers && `Counter ${COUNTER_WORDS[stance]}: ${covers}`;
}

export function tickInWords({ tick, model }: MatchStatus, stance: Stance): TickWords {
  return {
    model: modelInWords(model),
    moves: tick?.actions.map(moveInWords) ?? [],
    call: !tick?.forecast ? null : {
      ...forecastInWords(tick.forecast),
      counter: counterInWords(tick, stance),
    },
  };
}

/** What one of our robots is told to do. With no radio, that is the advice. */
export function robotInWords(id: number, { decision, counter, plan }: Tick): OrderWords {
  const order = decision?.orders.find((one) => one.id === id);
  if (order) return { role: order.role, order: orderInWords(order) };
  const advice = counter.find(({ robot }) => robot === id);
  if (advice) return { role: COUNTER_WORDS.advising, order: `to ${pointInWords(advice.point)}` };
  if (decision?.offField.includes(id)) return { role: "", order: "off the field" };
  return { role: "", order: decision && plan.permit === "halt" ? "stands" : "no order" };
}

/** The policy's own values come first. */
export function namedValues({ world: { ball }, forecast, decision }: Tick): NamedValues {
  return [
    ...Object.entries(decision?.values ?? {}),
    ["Forecast confidence", forecast?.confidence ?? null],
    ["Ball speed (m/s)", ball && length(ball.velocity)],
  ];
}
