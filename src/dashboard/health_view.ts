/** The health of the inputs, the radio and the loop, each as a figure and a colour. */
import type { RadioStatus } from "../../hardware/radio_types.ts";
import { counted, milliseconds } from "../core/words.ts";
import type { MatchStatus } from "../runtime/match.ts";
import { SLOW_CAMERA } from "../runtime/sessions/inputs.ts";
import type { Stance } from "../runtime/stance.ts";

export type Level = "good" | "warning" | "bad" | "idle";

export interface Gauge {
  readonly level: Level;
  readonly value: string;
  readonly detail: string;
}

// Tuning
/** Seconds by which the slowest frames in a hundred may be late without a warning. */
const TOLERATED_LATENESS = 0.002;

const NO_RADIO: Gauge = { level: "idle", value: "none", detail: "nothing is sent" };

/** Null for an input that is being heard. */
function silenceGauge(seconds: number): Gauge | null {
  if (seconds === 0) return null;
  return seconds === Infinity
    ? { level: "bad", value: "not heard", detail: "" }
    : { level: "bad", value: "silent", detail: `for ${seconds.toFixed(1)} s` };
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

/** A figure that is measured only while robots move is grey while they stand. */
function whileMoving(gauge: Gauge, { radio }: MatchStatus): Gauge {
  return radio?.hold ? { ...gauge, level: "idle", detail: "when last moving" } : gauge;
}

function loopGauge(status: MatchStatus): Gauge {
  const delay = status.tick?.decision?.loopDelay ?? null;
  if (delay === null) {
    const detail = status.silence.vision > 0 ? "no vision" : "not measured yet";
    return { level: "idle", value: "–", detail };
  }
  return whileMoving(
    { level: "good", value: milliseconds(delay), detail: "command to vision" },
    status,
  );
}

function latenessGauge(status: MatchStatus): Gauge {
  if (status.radio === null) return NO_RADIO;
  const { lateness } = status.radio;
  if (lateness.max === 0) return { level: "idle", value: "–", detail: "not measured yet" };
  return whileMoving(timingGauge(lateness, TOLERATED_LATENESS), status);
}

/** By title, in the order shown. A replay has no radio to judge. */
export function gaugesOf(status: MatchStatus, stance: Stance): Record<string, Gauge> {
  const { radio, silence } = status;
  const always = {
    "Vision": silenceGauge(silence.vision) ?? visionGauge(status),
    "Referee": silenceGauge(silence.referee) ?? refereeGauge(status),
    "Tick time": timingGauge(status.tickTime, status.tickTime.allowed),
  };
  return stance === "replay" ? always : {
    ...always,
    "Radio": radio ? radioGauge(radio) : NO_RADIO,
    "Frame lateness": latenessGauge(status),
    "Loop delay": loopGauge(status),
  };
}
