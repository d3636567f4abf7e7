import { DEFAULT_LATENCY, type Radio, type RadioOptions } from "../../hardware/radio_types.ts";
import { steadyClock } from "../../src/core/clock.ts";
import type { Plan, PlannedCommand } from "../../src/game/plan.ts";
import { stopCommand } from "../../src/game/robot.ts";

export const range = (count: number) => Array.from({ length: count }, (_, index) => index);

export function driving(id: number, now: number, changes: Partial<PlannedCommand> = {}) {
  return { ...stopCommand(id), forward: 2, charge: true, lastSeen: now, ...changes };
}

/** Eleven robots at speed in open play, with every input fresh. */
export function planAt(now: number, changes: Partial<Plan> = {}): Plan {
  return {
    decided: now,
    permit: "play",
    colour: "blue",
    visionReceived: now,
    refereeReceived: now,
    commands: range(11).map((id) => driving(id, now)),
    ...changes,
  };
}

export function serialOptions(path: string, changes: Partial<RadioOptions> = {}): RadioOptions {
  return {
    link: { kind: "serial", path, baud: null },
    codec: "forestall",
    channel: null,
    rate: null,
    latency: DEFAULT_LATENCY,
    ids: null,
    profiles: [],
    teamSize: null,
    ...changes,
  };
}

/** Submits a plan every period until it is disposed of, and then closes the radio. */
export function play(radio: Radio, plan: (now: number) => Plan = planAt) {
  const timer = setInterval(() => radio.submit(plan(steadyClock())), radio.period * 1000);
  return {
    [Symbol.asyncDispose]() {
      clearInterval(timer);
      return radio.close();
    },
  };
}
