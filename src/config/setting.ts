/** The kinds of value that a flag or a key of the configuration file can take. */
import { closest } from "fastest-levenshtein";
import { z } from "zod";
import { ROBOT_ID_COUNT } from "../game/robot.ts";
import { type Address, parseAddress } from "../league/address.ts";

export interface Setting<Value> {
  /** Stands for the value in help; null for a switch. */
  readonly placeholder: string | null;
  readonly help: string;
  /** What a good value is, to follow "must be". */
  readonly expected: string;
  /** Takes a flag's text or a TOML value. */
  readonly schema: z.ZodType<Value>;
}

export type SettingTable = Readonly<Record<string, Setting<unknown>>>;

/** The values that were given; defaults belong to the code that uses them. */
export type Given<Table extends SettingTable> = {
  readonly [Name in keyof Table]?: Table[Name] extends Setting<infer Value> ? Value : never;
};

export function toggle(help: string): Setting<boolean> {
  return { placeholder: null, help, expected: "true or false", schema: z.boolean() };
}

export function text(placeholder: string, help: string): Setting<string> {
  return { placeholder, help, expected: "text that is not empty", schema: z.string().regex(/\S/) };
}

function numeric(schema: z.ZodNumber): z.ZodType<number> {
  const decimal = z.string().trim().regex(/^[+-]?(\d+\.?\d*|\.\d+)$/).transform(Number);
  return z.union([z.number(), decimal]).pipe(schema);
}

export function amount(
  placeholder: string,
  help: string,
  [low, high]: readonly [number, number],
): Setting<number> {
  const schema = numeric(z.number().min(low).max(high));
  return { placeholder, help, expected: `a number from ${low} to ${high}`, schema };
}

export function count(
  placeholder: string,
  help: string,
  [low, high]: readonly [number, number],
): Setting<number> {
  const schema = numeric(z.number().int().min(low).max(high));
  return { placeholder, help, expected: `a whole number from ${low} to ${high}`, schema };
}

export function robotId(help: string): Setting<number> {
  return count("ID", help, [0, ROBOT_ID_COUNT - 1]);
}

export function robotIds(help: string): Setting<number[]> {
  const list = z.preprocess(
    (value) => typeof value === "string" ? value.split(",") : value,
    z.array(robotId(help).schema).min(1),
  );
  const expected = `a list of robot ids from 0 to ${ROBOT_ID_COUNT - 1}`;
  return { placeholder: "ID,ID", help, expected, schema: list };
}

/** One of the given words, in any case. */
export function choice<const Word extends string>(
  words: readonly Word[],
  help: string,
): Setting<Word> {
  const spelt = (given: string): string =>
    words.find((word) => word.toLowerCase() === given.trim().toLowerCase()) ?? given;
  return {
    placeholder: words.join("|"),
    help,
    expected: `one of ${words.join(", ")}`,
    schema: z.string().transform(spelt).pipe(z.enum(words)),
  };
}

export function address(help: string): Setting<Address> {
  const schema = z.string().transform(parseAddress);
  return { placeholder: "HOST:PORT", help, expected: "an address written HOST:PORT", schema };
}

export function nearestName(given: string, names: readonly string[]): string {
  return closest(given.toLowerCase(), names);
}
