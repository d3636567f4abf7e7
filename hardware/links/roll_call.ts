import type { Codec, Reply } from "../../firmware-protocol/codec_types.ts";
import { isStop } from "../../firmware-protocol/values.ts";
import type { RobotCommand } from "../../src/game/robot.ts";
import { ANSWER_LIFETIME, SilenceWatch } from "../silence_watch.ts";

/**
 * Who is missing on a link that has no connection to lose, where only silence shows that a host is
 * down or refuses. A robot's id stands for its own host, and null for the link as a whole.
 */
export class RollCall {
  readonly #codec: Codec;
  readonly #placeOf: (robot: number | null) => string;
  /** By address, as robots may share a host. */
  readonly #watches = new Map<string | null, SilenceWatch>();
  readonly #drivenAt = new Map<number, number>();
  #firstSentAt = Infinity;
  #garbledAt = -Infinity;

  constructor(codec: Codec, placeOf: (robot: number | null) => string) {
    this.#codec = codec;
    this.#placeOf = placeOf;
  }

  noteSent(commands: readonly RobotCommand[], now: number): void {
    this.#firstSentAt = Math.min(this.#firstSentAt, now);
    for (const command of commands) if (!isStop(command)) this.#drivenAt.set(command.id, now);
  }

  /** Takes what the codec made of one datagram. */
  hear(sender: number | null, replies: readonly Reply[], now: number): void {
    if (replies.length === 0) this.#garbledAt = now;
    for (const reply of replies) {
      for (const host of new Set([null, this.#hostOf(sender)])) {
        const watch = this.#watches.get(host) ??
          new SilenceWatch(host === null && this.#codec.ping !== undefined);
        this.#watches.set(host, watch);
        watch.hear(reply, now);
      }
    }
  }

  isMissing(who: number | null, now: number): boolean {
    return this.#watches.get(this.#hostOf(who))?.isSilent(now) ??
      now >= this.#firstSentAt + ANSWER_LIFETIME;
  }

  /** `silent` is whether the link is already known to be, as by its receipts. */
  fault(now: number, silent: boolean): string | null {
    if (silent || this.isMissing(null, now)) {
      const place = this.#placeOf(null);
      return now < this.#garbledAt + 2 * ANSWER_LIFETIME
        ? `The answers from ${place} mean nothing to the ${this.#codec.name} codec; ` +
          "check the codec and the address."
        : `Nothing answers at ${place}, which is tried again; check that it is on, and the address.`;
    }
    // A spare that is switched off is no fault, nor are robots that never answer for themselves.
    if (this.#watches.size < 2) return null;
    const missing = [...this.#drivenAt]
      .filter(([id, time]) => now < time + ANSWER_LIFETIME && this.isMissing(id, now))
      .map(([id]) => `robot ${id} at ${this.#placeOf(id)}`);
    return missing.length === 0 ? null : `No answer from ${missing.join(", ")}; check the network.`;
  }

  #hostOf(who: number | null): string | null {
    return who === null ? null : this.#placeOf(who);
  }
}
