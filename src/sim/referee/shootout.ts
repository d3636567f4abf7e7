/** The count of a shoot-out: whose turn it is, and when it is over. */
import { type Colour, otherColour } from "../../game/colour.ts";
import { RULES } from "../../game/rulebook.ts";

// Limits
/** Attempts each, after which two teams that never part are left level. */
const MOST_ATTEMPTS = 15;

export class Shootout {
  readonly goals: Record<Colour, number> = { yellow: 0, blue: 0 };
  readonly #attempts: Record<Colour, number> = { yellow: 0, blue: 0 };
  readonly #first: Colour;

  constructor(first: Colour) {
    this.#first = first;
  }

  /** The team that shoots next; null once one of them cannot be caught. */
  get shooter(): Colour | null {
    const first = this.#first, second = otherColour(first);
    const { goals } = this;
    const attempts = this.#attempts;
    const rounds = Math.max(RULES.shootout.attempts, attempts[first]);
    const best = (team: Colour): number => goals[team] + rounds - attempts[team];
    const decided = goals[first] > best(second) || goals[second] > best(first);
    if (decided || attempts[second] >= MOST_ATTEMPTS) return null;
    return attempts[first] > attempts[second] ? second : first;
  }

  note(team: Colour, scored: boolean): void {
    this.#attempts[team]++;
    if (scored) this.goals[team]++;
  }
}
