/**
 * Takes in a policy's drawings, values and roles. They move no robot, so a bad one stops none: it
 * is left out or cut short, and named.
 */
import { type Drawing, INKS } from "../../core/drawing.ts";
import { printable } from "../../core/names.ts";
import { messageOf } from "../../core/refusal.ts";
import type { Vec } from "../../core/vec.ts";
import { turnPoint } from "../../game/attack_frame.ts";
import type { Order, PolicyAnswer } from "../policy.ts";
import { isNumber, isVec } from "./check_orders.ts";

// Limits
/** In one tick. `points` is for all lines together. */
const MOST = { drawings: 200, points: 2000, values: 32 };
/** In characters. Layers, values and roles have names. */
const LONGEST = { label: 80, name: 40, flaw: 200 };

// Tuning
const USUAL = { layer: "policy", colour: "purple" } as const;
/** Seconds for which a flaw is still named, so that one of a single tick can be read. */
const FLAW_MEMORY = 5;

export interface Notes {
  /** In vision's frame. */
  readonly drawings: readonly Required<Drawing>[];
  readonly values: Readonly<Record<string, number>>;
}

export const NO_NOTES: Notes = { drawings: [], values: {} };

function cut(text: string, longest: number): string {
  return `${text.slice(0, longest - 1).toWellFormed()}…`;
}

/** What it returns are copies, which the policy cannot change. Their text is not escaped. */
export class NoteChecker {
  #now = 0;
  #flaw: { readonly text: string; readonly time: number } | null = null;
  #pointsLeft = 0;

  /** The first thing that has lately been wrong, as a sentence; null for none. */
  flawAt(now: number): string | null {
    const flaw = this.#flaw;
    return flaw !== null && Math.abs(now - flaw.time) < FLAW_MEMORY ? flaw.text : null;
  }

  /** Call it in every tick in which the policy answers, and before `roleOf`. */
  take(answer: PolicyAnswer | readonly Order[], turned: boolean, now: number): Notes {
    this.#now = now;
    if (Array.isArray(answer)) return NO_NOTES;
    const noted = answer as PolicyAnswer;
    return {
      drawings: this.#attempt("drawings", () => this.#drawings(noted.drawings ?? [], turned)) ?? [],
      values: this.#attempt("values", () => this.#values(noted.values ?? {})) ?? {},
    };
  }

  roleOf(order: Order): string {
    try {
      return this.#text("a role", order.role ?? "", LONGEST.name);
    } catch (error) {
      this.#complain(messageOf(error));
      return "";
    }
  }

  #drawings(drawings: readonly Drawing[], turned: boolean): Required<Drawing>[] {
    if (!Array.isArray(drawings)) throw new TypeError("they are not an array");
    if (drawings.length > MOST.drawings) this.#complain(`there are over ${MOST.drawings} drawings`);
    this.#pointsLeft = MOST.points;
    const copies: Required<Drawing>[] = [];
    for (let index = 0; index < Math.min(drawings.length, MOST.drawings); index++) {
      const copy = this.#attempt(`drawing ${index}`, () => this.#drawing(drawings[index], turned));
      if (copy) copies.push(copy);
    }
    return copies;
  }

  #drawing(drawing: Drawing, turned: boolean): Required<Drawing> {
    const layer = this.#text("a layer's name", drawing?.layer ?? USUAL.layer, LONGEST.name);
    const colour = drawing?.colour ?? USUAL.colour;
    if (!INKS.includes(colour)) throw new TypeError(`its colour is none of ${INKS.join(", ")}`);
    const placed = (point: Vec): Vec => {
      const copy = { x: point?.x, y: point?.y };
      if (!isVec(copy)) throw new TypeError("a place in it is not an {x, y} in metres");
      return turnPoint(copy, turned);
    };
    switch (drawing?.form) {
      case "point":
        return { form: "point", at: placed(drawing.at), layer, colour };
      case "circle": {
        const { at, radius } = drawing;
        if (!isNumber(radius, 0)) throw new TypeError("its radius is not a length in metres");
        return { form: "circle", at: placed(at), radius, layer, colour };
      }
      case "label": {
        const text = this.#text("a label", drawing.text, LONGEST.label);
        return { form: "label", at: placed(drawing.at), text, layer, colour };
      }
      case "line": {
        const { points } = drawing;
        if (!Array.isArray(points)) throw new TypeError("its points are not an array");
        if (points.length > this.#pointsLeft) {
          throw new TypeError(`the lines have over ${MOST.points} points in all`);
        }
        this.#pointsLeft -= points.length;
        return { form: "line", points: Array.from(points, placed), layer, colour };
      }
      default:
        throw new TypeError("its form is none of line, point, circle, label");
    }
  }

  #values(values: NonNullable<PolicyAnswer["values"]>): Record<string, number> {
    if (typeof values !== "object" || Symbol.iterator in values) {
      throw new TypeError("they are not a plain object of numbers by name");
    }
    const names = Object.keys(values);
    if (names.length > MOST.values) this.#complain(`there are over ${MOST.values} values`);
    const entries: [string, number][] = [];
    for (const key of names.slice(0, MOST.values)) {
      const name = this.#text("a value's name", key, LONGEST.name);
      this.#attempt(`the value "${name}"`, () => {
        const value = values[key] ?? null;
        if (value === null) return;
        if (!Number.isFinite(value)) throw new TypeError("it is not a finite number");
        entries.push([name, value]);
      });
    }
    // Unlike an assignment, this makes `__proto__` a name like any other.
    return Object.fromEntries(entries);
  }

  #text(what: string, text: string, longest: number): string {
    if (typeof text !== "string") throw new TypeError(`${what} is not text`);
    if (text.length <= longest) return text;
    this.#complain(`${what} has over ${longest} characters`);
    return cut(text, longest);
  }

  /** Reading what a policy returned may run its code, which may throw too. */
  #attempt<Value>(what: string, read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      this.#complain(`${what}: ${messageOf(error)}`);
      return undefined;
    }
  }

  #complain(flaw: string): void {
    if (this.#flaw?.time === this.#now) return;
    const cause = printable(flaw.length > LONGEST.flaw ? cut(flaw, LONGEST.flaw) : flaw);
    const text = `Part of what the policy shows is left out (${cause}); play goes on.`;
    this.#flaw = { text, time: this.#now };
  }
}
