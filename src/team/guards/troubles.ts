/** What the team's guards have found, for the operator. */
import { milliseconds } from "../../core/words.ts";
import type { Slowdown } from "./delay_watch.ts";

export const TROUBLE_KINDS = [
  "late",
  "unresponsive",
  "ballLost",
  "noKicker",
  "offField",
  "notes",
] as const;

export interface Trouble {
  readonly kind: typeof TROUBLE_KINDS[number];
  /** The ids of those that it concerns; empty where it concerns the team. */
  readonly robots: readonly number[];
  /** A sentence. */
  readonly text: string;
}

/** Lists hold robot ids. */
export interface GuardFindings {
  readonly late: Slowdown | null;
  readonly unresponsive: readonly number[];
  readonly ballLost: boolean;
  readonly noKicker: readonly number[];
  /** Robots that are left alone although the team is short of players. */
  readonly offField: readonly number[];
  /** A sentence on a drawing, value or role of the policy's that cannot be shown. */
  readonly noteFlaw: string | null;
}

// Tuning
/** A delay is given to this many seconds, so that its sentence does not change in every tick. */
const DELAY_STEP = 0.05;

function named(ids: readonly number[]): string {
  return `${ids.length === 1 ? "robot" : "robots"} ${ids.join(", ")}`;
}

/** Worst first. */
export function troublesOf(findings: GuardFindings): Trouble[] {
  const { late, unresponsive, ballLost, noKicker, offField, noteFlaw } = findings;
  const troubles: Trouble[] = [];
  const say = (kind: Trouble["kind"], text: string, robots: readonly number[] = []): unknown =>
    troubles.push({ kind, robots, text });
  if (late !== null) {
    const delay = milliseconds(Math.round(late.delay / DELAY_STEP) * DELAY_STEP);
    say(
      "late",
      `Vision shows our commands ${delay} late, so the robots are ` +
        `${
          late.topSpeed === 0 ? "stopped" : "slowed"
        }; check the vision computer, network and radio.`,
    );
  }
  if (unresponsive.length > 0) {
    say(
      "unresponsive",
      `No response from ${named(unresponsive)}: stopped, and tried again gently; ` +
        "check power, radio, ids and colour, and that vision is not a second late.",
      unresponsive,
    );
  }
  if (ballLost) say("ballLost", "Vision has lost the ball, so the team defends, kickers disarmed.");
  if (noKicker.length > 0) {
    say("noKicker", `No kick from ${named(noKicker)}, so others take over.`, noKicker);
  }
  if (offField.length > 0) {
    say(
      "offField",
      `The team is short, with ${named(offField)} off the field and left alone.`,
      offField,
    );
  }
  if (noteFlaw !== null) say("notes", noteFlaw);
  return troubles;
}
