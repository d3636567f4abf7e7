/** What is too old to be shown as if it were live. The page and the status line share it. */
import { STALE_AFTER } from "../../hardware/gate.ts";
import type { Tick } from "./pipeline.ts";

/** Seconds for which each input has been silent: 0 while it is heard, and Infinity if it never was. */
export type Silence = Readonly<Record<"vision" | "referee", number>>;

/** Judged against `now`, because the latest tick is old too while ticks fail. */
export function silenceOf(tick: Tick | null, now: number): Silence {
  const of = (input: keyof Silence): number => {
    const received = tick?.world[`${input}Received`] ?? null;
    if (received === null) return Infinity;
    return now - received > STALE_AFTER[input] ? now - received : 0;
  };
  return { vision: of("vision"), referee: of("referee") };
}

/** Without vision the tracks only coast, and what is made of them is guesswork. */
export function withoutGuesses(tick: Tick): Tick {
  const decision = tick.decision &&
    { ...tick.decision, counter: [], orders: [], drawings: [], values: {}, loopDelay: null };
  return { ...tick, forecast: null, actions: [], decision, counter: [] };
}
