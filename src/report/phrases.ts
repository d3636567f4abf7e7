/** Places and figures in words. Points are in the opponent's attack frame, so our goal is at +x. */
import { median } from "../core/statistics.ts";
import type { Vec } from "../core/vec.ts";
import { percent } from "../core/words.ts";
import type { Field } from "../game/field.ts";
import { type Markup, tag } from "./markup.ts";

// Tuning
/** Shares of the half-width: the middle reaches to the first, and a wing to the second. */
const MIDDLE = 1 / 3;
const WING = 0.85;
/** A corner lies beyond this share of the half-length. */
const CORNER = 0.85;
const SHADES = 5;

export const THIRDS: readonly string[] = ["their third", "midfield", "our third"];
export const NOT_KNOWN = "–";

export function thirdOf({ x }: Vec, { length }: Field): string {
  return THIRDS[Math.abs(x) < length / 6 ? 1 : x < 0 ? 0 : 2]!;
}

/** Such as "in midfield on their left wing". */
export function placeInWords(point: Vec, field: Field): string {
  const across = Math.abs(point.y) / (field.width / 2);
  const side = point.y > 0 ? "their left" : "their right";
  if (across > WING && Math.abs(point.x) > CORNER * field.length / 2) {
    return `in ${point.x > 0 ? "our" : "their own"} corner on ${side}`;
  }
  const third = thirdOf(point, field);
  if (across < MIDDLE) return `in the centre of ${third}`;
  return across < WING ? `in ${third} on ${side} wing` : `in ${third} by ${side} touch line`;
}

export function metres(value: number): string {
  return `${value.toFixed(1)}\u00a0m`;
}

export function seconds(value: number): string {
  return `${value.toFixed(1)}\u00a0s`;
}

export function medianOf(values: readonly number[], unit: (value: number) => string): string {
  return values.length === 0 ? NOT_KNOWN : unit(median(values));
}

/** The median, with the range where the values differ. */
export function spreadOf(values: readonly number[], unit: (value: number) => string): string {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const range = unit(least) === unit(most)
    ? ""
    : ` (${least.toFixed(1)}\u00a0to\u00a0${most.toFixed(1)})`;
  return medianOf(values, unit) + range;
}

/** Each distinct item with how often it occurs, commonest first. */
export function tally<Item>(items: readonly Item[]): [Item, number][] {
  return [...Map.groupBy(items, (item) => item)]
    .map(([item, group]): [Item, number] => [item, group.length])
    .sort((a, b) => b[1] - a[1]);
}

/** A percentage on a ground that is darker the greater it is. */
export function shaded(share: number | null | undefined): Markup {
  if (typeof share !== "number") return tag("span.share", NOT_KNOWN);
  return tag(`span.share.shade-${Math.round(share * (SHADES - 1))}`, percent(share));
}
