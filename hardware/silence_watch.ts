import type { Reply } from "../firmware-protocol/codec_types.ts";

// Tuning
/** Seconds for which an answer counts, and so the time between pings. */
export const ANSWER_LIFETIME = 1;
/** A dongle talks steadily once it has left no longer gap for this many seconds. */
const STEADY = { gap: 0.25, after: 1 };
/** Seconds without a word after which a dongle that answers only pings has missed two. */
const PING_PATIENCE = 2.5 * ANSWER_LIFETIME;

/**
 * Tells a dongle that has gone silent from one that has nothing to say. Some are one-way, and some
 * speak only at set-up and when a ball sensor changes.
 */
export class SilenceWatch {
  heardAt = -Infinity;
  readonly #pings: boolean;
  /** Kept over a replug, after which the same is expected of it. */
  #answersPings = false;
  #openedAt = -Infinity;
  #run = { from: -Infinity, to: -Infinity };

  constructor(pings: boolean) {
    this.#pings = pings;
  }

  /** Whether a dongle that used to answer has yet to do so since its port was opened again. */
  get awaited(): boolean {
    return this.#answersPings && this.heardAt === -Infinity;
  }

  restart(now: number): void {
    this.heardAt = -Infinity;
    this.#openedAt = now;
  }

  hear(reply: Reply, now: number): void {
    this.heardAt = now;
    this.#answersPings ||= this.#pings && reply.kind === "answer";
    // A robot may report a ball for as long as it holds it, and say nothing otherwise.
    if (reply.kind === "feedback" && reply.feedback.hasBall) return;
    this.#run = { from: now - this.#run.to > STEADY.gap ? now : this.#run.from, to: now };
  }

  isSilent(now: number): boolean {
    const quiet = now - Math.max(this.heardAt, this.#openedAt);
    if (this.#run.to - this.#run.from >= STEADY.after) return quiet >= ANSWER_LIFETIME;
    return this.#answersPings && quiet >= PING_PATIENCE;
  }
}
