import { setTimeout as sleep } from "node:timers/promises";
import { steadyClock } from "../src/core/clock.ts";
import { Refusal } from "../src/core/refusal.ts";
import { startRadio } from "./radio.ts";
import type { Radio, RadioOptions } from "./radio_types.ts";

// Tuning
/** Seconds: long enough for a board that restarts when its port is opened. */
const ANSWER_PATIENCE = 2.5;
const POLL_MILLISECONDS = 20;

export interface DongleCheck {
  /** `silent` is normal for a one-way dongle. */
  readonly outcome: "answers" | "silent" | "failed";
  /** One sentence, which names the remedy where one is needed. */
  readonly text: string;
}

/** Opens the link as a match would and waits for an answer. It submits no plan, so only stops go. */
export async function checkDongle(options: RadioOptions): Promise<DongleCheck> {
  let radio: Radio;
  try {
    radio = await startRadio(options);
  } catch (error) {
    if (error instanceof Refusal) return { outcome: "failed", text: error.message };
    throw error;
  }
  const deadline = steadyClock() + ANSWER_PATIENCE;
  while (!radio.status().answering && steadyClock() < deadline) await sleep(POLL_MILLISECONDS);
  const { answering, fault } = radio.status();
  await radio.close();

  if (fault !== null) return { outcome: "failed", text: fault };
  const capacity = `${radio.teamSize} robots at ${Math.round(1 / radio.period)} Hz`;
  if (answering) {
    return { outcome: "answers", text: `The dongle answers; it can drive ${capacity}.` };
  }
  return {
    outcome: "silent",
    text: "The port opens but nothing answers; unless the dongle is one-way, " +
      "check the codec and the baud rate.",
  };
}
