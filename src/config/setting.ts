/** The kinds of value that a flag or a key of the configuration file can take. */
import { resolve } from "node:path";
import type { z } from "zod";
import type { Rectangle } from "../core/rectangle.ts";
import { ROBOT_ID_COUNT } from "../game/robot.ts";
import { type Address, formatAddress, parseAddress } from "../league/address.ts";
import { expandHome } from "./home.ts";

type Zod = typeof z;
type Schema<Value> = (z: Zod) => z.ZodType<Value>;

export interface Setting<Value> {
  /** Stands for the value in help; null for a switch. */
  readonly placeholder: string | null;
  readonly help: string;
  /** What a good value is, to follow "must be". */
  readonly expected: string;
  /** Takes a flag's text or a TOML value. It is handed zod, which loads only if there is a value. */
  readonly schema: Schema<Value>;
  /** Marks a switch that is on unless it is given as false. Help shows it as `--no-NAME`. */
  readonly onByDefault?: true;
  /** For a path: the value as seen from anywhere, when it was written in a file in `folder`. */
  readonly locate?: (value: string, folder: string) => string;
}

export type SettingTable = Readonly<Record<string, Setting<unknown>>>;

/** The values that were given; defaults belong to the code that uses them. */
export type Given<Table extends SettingTable> = {
  readonly [Name in keyof Table]?: Table[Name] extends Setting<infer Value> ? Value : never;
};

type CamelCase<Name> = Name extends `${infer Head}-${infer Tail}`
  ? `${Head}${Capitalize<CamelCase<Tail>>}`
  : Name;

/** What was given of the settings in `table`, under their names in code: `turnRate` for `turn-rate`. */
export function asOptions<Table extends SettingTable>(
  table: Table,
  given: Given<Table>,
): { [Name in keyof Given<Table> as CamelCase<Name>]: Given<Table>[Name] } {
  const entries = Object.entries(given).filter(([name]) => name in table).map((
    [name, value],
  ) => [name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()), value]);
  return Object.fromEntries(entries);
}

export function toggle(help: string): Setting<boolean> {
  return { placeholder: null, help, expected: "true or false", schema: (z) => z.boolean() };
}

/** `help` says what turning it off does. */
export function offSwitch(help: string): Setting<boolean> {
  return { ...toggle(help), onByDefault: true };
}

/** Where the placeholder stands for a path, the value may begin with `~`. */
export function text(placeholder: string, help: string): Setting<string> {
  const expand = /FILE|DIR|FOLDER|PATH/.test(placeholder) ? expandHome : String;
  const schema: Schema<string> = (z) => z.string().regex(/\S/).transform(expand);
  return { placeholder, help, expected: "text that is not empty", schema };
}

/** A file or a folder, or one of the lower-case `names` that stand for something built in. */
export function filePath(
  placeholder: string,
  help: string,
  names: readonly string[] = [],
): Setting<string> {
  const locate = (value: string, folder: string): string =>
    names.includes(value.toLowerCase()) ? value : resolve(folder, value);
  return { ...text(placeholder, help), locate };
}

function numeric(z: Zod, schema: z.ZodNumber): z.ZodType<number> {
  const decimal = z.string().trim().regex(/^[+-]?(\d+\.?\d*|\.\d+)$/).transform(Number);
  return z.union([z.number(), decimal]).pipe(schema);
}

export function amount(
  placeholder: string,
  help: string,
  [low, high]: readonly [number, number],
): Setting<number> {
  const schema: Schema<number> = (z) => numeric(z, z.number().min(low).max(high));
  return { placeholder, help, expected: `a number from ${low} to ${high}`, schema };
}

export function count(
  placeholder: string,
  help: string,
  [low, high]: readonly [number, number],
): Setting<number> {
  const schema: Schema<number> = (z) => numeric(z, z.number().int().min(low).max(high));
  return { placeholder, help, expected: `a whole number from ${low} to ${high}`, schema };
}

export function robotId(help: string): Setting<number> {
  return count("ID", help, [0, ROBOT_ID_COUNT - 1]);
}

export function robotIds(help: string): Setting<number[]> {
  const list: Schema<number[]> = (z) =>
    z.preprocess(
      (value) => typeof value === "string" ? value.split(",") : value,
      z.array(robotId(help).schema(z)).min(1),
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
    schema: (z) => z.string().transform(spelt).pipe(z.enum(words)),
  };
}

function areaSchema(z: Zod): z.ZodType<Rectangle> {
  const metres = numeric(z, z.number());
  const corners = z.preprocess((value) => {
    if (typeof value !== "string") return value;
    const [, length, width] = /^([\d.]+)x([\d.]+)$/i.exec(value.trim()) ?? [];
    return width ? [-length! / 2, -width / 2, +length! / 2, +width / 2] : value.split(",");
  }, z.tuple([metres, metres, metres, metres]));
  return corners.transform(([x1, y1, x2, y2]) => ({
    left: Math.min(x1, x2),
    right: Math.max(x1, x2),
    bottom: Math.min(y1, y2),
    top: Math.max(y1, y2),
  }));
}

/** Two opposite corners, or a size around the centre spot. */
export function floorArea(help: string): Setting<Rectangle> {
  const expected = "two opposite corners in metres, as in -4.5,-3,0,3, or a size, as in 4x3";
  return { placeholder: "X,Y,X,Y", help, expected, schema: areaSchema };
}

export function address(help: string, example: Address): Setting<Address> {
  const schema: Schema<Address> = (z) =>
    z.string().transform((text) => parseAddress(text, example));
  const expected = `an address written HOST:PORT, such as ${formatAddress(example)}`;
  return { placeholder: "HOST:PORT", help, expected, schema };
}
