/** Turns a fault that is found tick after tick, or that comes and goes, into one event. */
import { durationInWords } from "../../core/words.ts";
import type { FaultEvent } from "./events.ts";
import type { RecentTicks } from "./recent_ticks.ts";

export interface FaultKind {
  readonly cause: FaultEvent["cause"];
  /** Seconds that it must last, in all, to be told. */
  readonly least: number;
  /** Seconds without it after which it is over. */
  readonly pause: number;
}

export interface Symptom {
  readonly kind: FaultKind;
  readonly robot?: number;
  /** The sentence, up to its length. It also tells one fault from another. */
  readonly what: string;
  /** Follows the length. The first that is given is kept. */
  readonly detail?: string;
  /** When it began, if it was not found at once. */
  readonly since?: number;
}

interface Spell extends Omit<Symptom, "since"> {
  readonly began: number;
  readonly from: number;
  last: number;
  length: number;
  bouts: number;
}

export class Spells {
  readonly #recent: RecentTicks;
  readonly #tell: (event: FaultEvent) => void;
  readonly #open = new Map<string, Spell>();
  #before = -Infinity;
  #now = -Infinity;

  constructor(recent: RecentTicks, tell: (event: FaultEvent) => void) {
    this.#recent = recent;
    this.#tell = tell;
  }

  /** Begins a round, in which everything that is wrong is noted. */
  advance(now: number): void {
    this.#before = this.#now;
    this.#now = now;
    for (const spell of this.#open.values()) {
      if (spell.last < this.#before && now - spell.last > spell.kind.pause) this.#close(spell);
    }
  }

  note(symptom: Symptom): void {
    const now = this.#now, { what, since = now } = symptom;
    const spell = this.#open.getOrInsertComputed(what, () => {
      const from = this.#recent.setUpOf(since);
      return { ...symptom, began: since, from, last: -Infinity, length: 0, bouts: 0 };
    });
    const goesOn = spell.bouts > 0 && spell.last >= this.#before;
    if (!goesOn) spell.bouts++;
    spell.length += now - (goesOn ? spell.last : Math.max(since, spell.last));
    spell.last = now;
  }

  /** For a gap in the log, or its end, beyond which nothing is known. */
  closeAll(): void {
    for (const spell of this.#open.values()) this.#close(spell);
  }

  #close({ kind, robot, what, detail, began, from, last, length, bouts }: Spell): void {
    this.#open.delete(what);
    if (length < kind.least) return;
    const span = bouts > 1 ? ` in all, ${bouts} times in ${durationInWords(last - began)}` : "";
    const lasting = length > 0 ? ` for ${durationInWords(length)}${span}` : "";
    const { cause } = kind;
    this.#tell({
      kind: "fault",
      time: began,
      from,
      until: last,
      ours: ["robot", "policy", "stop", "radio"].includes(cause) || null,
      text: `${what}${lasting}${detail ? `: ${detail}` : ""}.`,
      cause,
      robot: robot ?? null,
      length,
    });
  }
}
