/** The health of the inputs, the radio and the loop, each as a figure and a colour. */
import { STALE_AFTER } from "../../hardware/gate.ts";
import { DEFAULT_LATENCY, type RadioStatus } from "../../hardware/radio_types.ts";
import { median } from "../core/statistics.ts";
import { counted, milliseconds } from "../core/words.ts";
import type { MatchStatus } from "../runtime/match.ts";
import { SLOW_CAMERA } from "../runtime/sessions/inputs.ts";

export type Level = "good" | "warning" | "bad" | "idle";

export interface Gauge {
  readonly level: Level;
  readonly value: string;
  readonly detail: string;
}

export interface BatteryView {
  readonly id: number;
  readonly text: string;
  readonly note: "old" | "low" | null;
}

// Tuning
/** Seconds by which the slowest frames in a hundred may be late without a warning. */
const TOLERATED_LATENESS = 0.002;
/** Seconds after which a robot's report no longer counts as current. */
const REPORT_LIFE = 3;
/** Packs differ between teams, so a battery is low when this share under the team's median. */
const LOW_BATTERY_SHARE = 0.07;

const NO_RADIO: Gauge = { level: "idle", value: "none", detail: "nothing is sent" };

/** Null for an input that is being heard. */
function silence({ tick }: MatchStatus, input: "vision" | "referee"): Gauge | null {
  const received = tick?.world[`${input}Received`] ?? null;
  if (tick === null || received === null) return { level: "bad", value: "not heard", detail: "" };
  const age = tick.world.time - received;
  if (age <= STALE_AFTER[input]) return null;
  return { level: "bad", value: "silent", detail: `for ${age.toFixed(1)} s` };
}

function visionGauge({ health: { cameras, malformed } }: MatchStatus): Gauge {
  const rates = cameras.map(({ rate }) => rate).filter((rate) => rate > 0);
  const silent = cameras.filter(({ rate }) => rate === 0).map(({ id }) => id);
  const slowest = Math.min(...rates);
  const bad = malformed.vision + malformed.tracker;
  const source = cameras.length === 0 ? "tracker" : counted(rates.length, "camera");
  return {
    level: silent.length > 0 || slowest < SLOW_CAMERA ? "warning" : "good",
    value: rates.length === 0 ? "heard" : `${Math.round(slowest)} Hz`,
    detail: silent.length > 0
      ? `camera ${silent.join(", ")} silent`
      : source + (bad > 0 ? `, ${bad} malformed` : ""),
  };
}

function refereeGauge({ health: { referees, refereeConflict, malformed } }: MatchStatus): Gauge {
  return {
    level: refereeConflict || referees.length > 1 ? "warning" : "good",
    value: refereeConflict ? "conflict" : "heard",
    detail: counted(referees.length, "controller") +
      (malformed.referee > 0 ? `, ${malformed.referee} malformed` : ""),
  };
}

/** Green only on the dongle's own word: of a one-way dongle nothing is known. */
function radioGauge({ connected, answering, silent, fault, missedDeadlines }: RadioStatus): Gauge {
  const detail = counted(missedDeadlines, "late frame");
  if (!connected) return { level: "bad", value: "disconnected", detail };
  if (silent) return { level: "bad", value: "silent", detail };
  const level = fault !== null ? "warning" : answering ? "good" : "idle";
  return { level, value: answering ? "answering" : "sending", detail };
}

/** Warns where the slowest in a hundred take longer than `limit`. */
function timingGauge({ median, p99 }: { median: number; p99: number }, limit: number): Gauge {
  const level = p99 > limit ? "warning" : "good";
  return { level, value: milliseconds(median), detail: `p99 ${milliseconds(p99)}` };
}

function loopGauge({ tick }: MatchStatus): Gauge {
  const delay = tick?.decision?.loopDelay ?? null;
  return delay === null
    ? { level: "idle", value: "–", detail: "not measured yet" }
    : { level: "good", value: milliseconds(delay), detail: "command to vision" };
}

/** By title, in the order shown. */
export function gaugesOf(status: MatchStatus): Record<string, Gauge> {
  const { radio } = status;
  return {
    "Vision": silence(status, "vision") ?? visionGauge(status),
    "Referee": silence(status, "referee") ?? refereeGauge(status),
    "Radio": radio ? radioGauge(radio) : NO_RADIO,
    "Tick time": timingGauge(status.tickTime, DEFAULT_LATENCY),
    "Frame lateness": radio ? timingGauge(radio.lateness, TOLERATED_LATENESS) : NO_RADIO,
    "Loop delay": loopGauge(status),
  };
}

/** One for each robot that has reported its voltage, in order of id. */
export function batteriesOf({ reports, tick }: MatchStatus): BatteryView[] {
  const now = tick?.world.time ?? 0;
  const known = reports.filter(({ battery }) => battery !== null).sort((a, b) => a.id - b.id);
  const usual = median(known.map(({ battery }) => battery!));
  return known.map(({ id, battery, received }) => {
    const note = now - received > REPORT_LIFE
      ? "old"
      : battery! < usual * (1 - LOW_BATTERY_SHARE)
      ? "low"
      : null;
    return { id, text: `${battery!.toFixed(1)} V`, note };
  });
}
