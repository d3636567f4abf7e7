import { setTimeout as sleep } from "node:timers/promises";
import { steadyClock } from "../src/core/clock.ts";
import { Refusal } from "../src/core/refusal.ts";
import type { Colour } from "../src/game/colour.ts";
import { startRadio } from "./radio.ts";
import type { Radio, RadioOptions } from "./radio_types.ts";

// Tuning
/** Seconds: long enough for a board that restarts when its port is opened. */
const ANSWER_PATIENCE = 2.5;
const POLL_MILLISECONDS = 20;

const PEERS = {
  serial: "dongle",
  emulator: "dongle",
  udp: "peer",
  simulator: "simulator",
} as const;

const SILENCE_IN_WORDS = {
  dongle: "The port opens but nothing answers; unless the dongle is one-way, " +
    "check the codec and the baud rate.",
  peer: "Stops were sent, but this codec reads no answers, so only a robot that moves can show " +
    'that they arrive; try one with "drive".',
  simulator: "The simulator does not answer; start it, and check the address given with --sim.",
};

export interface DongleCheck extends Pick<Radio, "cautions"> {
  /** `silent` is normal for a one-way dongle. */
  readonly outcome: "answers" | "silent" | "failed";
  /** One sentence, which names the remedy where one is needed. */
  readonly text: string;
}

/**
 * Opens the link as a match would, sends only stops, and waits for an answer. Our colour picks a
 * simulator's port.
 */
export async function checkDongle(
  options: RadioOptions,
  colour: Colour | null = null,
): Promise<DongleCheck> {
  let radio: Radio;
  try {
    radio = await startRadio(options);
  } catch (error) {
    if (error instanceof Refusal) return { outcome: "failed", text: error.message, cautions: [] };
    throw error;
  }
  const unheard = { visionReceived: null, refereeReceived: null };
  radio.submit({ decided: steadyClock(), permit: "halt", colour, ...unheard, commands: [] });
  const deadline = steadyClock() + ANSWER_PATIENCE;
  while (!radio.status().answering && steadyClock() < deadline) await sleep(POLL_MILLISECONDS);
  const { answering, connected, fault } = radio.status();
  await radio.close();

  const { cautions } = radio;
  if (fault !== null) return { outcome: "failed", text: fault, cautions };
  const peer = PEERS[options.link.kind];
  if (answering) {
    const capacity = `${radio.teamSize} robots at ${Math.round(1 / radio.period)} Hz`;
    return { outcome: "answers", text: `The ${peer} answers; it can drive ${capacity}.`, cautions };
  }
  const text = connected
    ? SILENCE_IN_WORDS[peer]
    : "The simulator's port follows our colour, which is not known; mend that first.";
  return { outcome: "silent", text, cautions };
}
