/** Reads the optional TOML file of settings. */
import { dirname } from "node:path";
import { closest } from "fastest-levenshtein";
import { parse, TomlError } from "smol-toml";
import { z } from "zod";
import { causeOf } from "../core/names.ts";
import { Refusal } from "../core/refusal.ts";
import { type Given, robotId, type SettingTable } from "./setting.ts";
import { LIMIT_SETTINGS, SETTINGS } from "./settings.ts";

export type Limits = Given<typeof LIMIT_SETTINGS>;

export interface Settings extends Given<typeof SETTINGS> {
  /** For every robot. */
  readonly limits?: Limits;
  /** By id; these override `limits`. */
  readonly robot?: ReadonlyMap<number, Limits>;
}

// Limits
const MAX_CONFIG_BYTES = 1_000_000;

const TABLES = ["limits", "robot"];

/** A fault in the file's content. The file's name is added where it is caught. */
class Mistake extends Error {}

function asTable(value: unknown, where: string): Record<string, unknown> {
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return { ...value };
  throw new Mistake(`"${where}" must be a table, written like [limits] or [robot.3]`);
}

function unknownKey(key: string, table: SettingTable, heading: string | null): Mistake {
  if (heading === null && Object.hasOwn(LIMIT_SETTINGS, key)) {
    return new Mistake(`"${key}" belongs in a table; move it below [limits] or [robot.ID]`);
  }
  if (heading !== null && Object.hasOwn(SETTINGS, key)) {
    return new Mistake(`"${key}" does not belong in [${heading}]; move it above the first table`);
  }
  const names = [...Object.keys(table), ...(heading === null ? TABLES : [])];
  const place = heading === null ? "" : ` in [${heading}]`;
  return new Mistake(
    `there is no key "${key}"${place}; did you mean "${closest(key.toLowerCase(), names)}"?`,
  );
}

function checkTable<Table extends SettingTable>(
  values: Record<string, unknown>,
  table: Table,
  heading: string | null,
): Given<Table> {
  return Object.fromEntries(
    Object.entries(values).map(([key, value]) => {
      if (!Object.hasOwn(table, key)) throw unknownKey(key, table, heading);
      const { schema, expected } = table[key]!;
      const checked = schema(z).safeParse(value);
      if (checked.success) return [key, checked.data];
      const name = heading === null ? key : `${heading}.${key}`;
      throw new Mistake(`"${name}" is ${JSON.stringify(value)}, but must be ${expected}`);
    }),
  ) as Given<Table>;
}

function checkLimits(value: unknown, heading: string): Limits {
  return checkTable(asTable(value, heading), LIMIT_SETTINGS, heading);
}

function checkRobots(value: unknown): Map<number, Limits> {
  const { schema, expected } = robotId("");
  const robots = new Map<number, Limits>();
  for (const [key, limits] of Object.entries(asTable(value, "robot"))) {
    const id = schema(z).safeParse(key);
    if (!id.success) throw new Mistake(`the id in [robot.${key}] must be ${expected}`);
    if (robots.has(id.data)) throw new Mistake(`robot ${id.data} has two tables; keep one`);
    robots.set(id.data, checkLimits(limits, `robot.${key}`));
  }
  return robots;
}

/** Paths in the file count from its own folder, so that it works from anywhere. */
function withFullPaths(settings: Settings, folder: string): Settings {
  const table: SettingTable = SETTINGS;
  const paths = Object.entries(settings).flatMap(([key, value]) => {
    const locate = table[key]?.locate;
    return locate ? [[key, locate(value, folder)]] : [];
  });
  return { ...settings, ...Object.fromEntries(paths) };
}

/** With its byte-order mark, if it has one. */
async function readText(path: string): Promise<string> {
  const refuse = (error: unknown): never => {
    throw new Refusal(
      `Cannot read the configuration file ${path} (${causeOf(error)}); check the path.`,
    );
  };
  if ((await Deno.stat(path).catch(refuse)).size > MAX_CONFIG_BYTES) {
    throw new Mistake(`it is larger than ${MAX_CONFIG_BYTES / 1e6} MB; give a TOML settings file`);
  }
  const bytes = await Deno.readFile(path).catch(refuse);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Mistake("it is not UTF-8 text; save it as UTF-8");
  }
}

/** Text pasted from a web page or a chat holds no-break spaces. Those in quotes are the user's. */
export function withPlainSpaces(toml: string): string {
  const quotedOrSpace = /("(?:\\.|[^"\\\n])*"|'.*?'|#.*)|\u00a0/g;
  return toml.replace(quotedOrSpace, (_, quoted?: string) => quoted ?? " ");
}

/** Reads and checks the file at `path`, or `draft` as if it stood there. */
export async function readConfig(
  path: string,
  draft?: string,
): Promise<{ readonly text: string; readonly settings: Settings }> {
  try {
    const text = draft ?? await readText(path);
    const toml = withPlainSpaces(text.replace(/^\ufeff/, ""));
    const { limits = {}, robot = {}, ...plain } = parse(toml);
    const settings = {
      ...checkTable(plain, SETTINGS, null),
      limits: checkLimits(limits, "limits"),
      robot: checkRobots(robot),
    };
    return { text, settings: withFullPaths(settings, dirname(path)) };
  } catch (error) {
    if (error instanceof TomlError) {
      const cause = error.message.split("\n")[0]!.replace("Invalid TOML document: ", "");
      throw new Refusal(
        `${path} is not valid TOML at line ${error.line}, column ${error.column} (${cause}); ` +
          'write each setting as key = value, with text in "straight quotes".',
      );
    }
    if (!(error instanceof Mistake)) throw error;
    throw new Refusal(`In ${path}, ${error.message}${error.message.endsWith("?") ? "" : "."}`);
  }
}

/** Where commands or forecasts go. They exclude each other. */
export const OUTPUTS = ["port", "sim", "advise"] as const;

/** Flags over the configuration file. An output given as a flag replaces the file's. */
export async function loadSettings(
  { config, ...flags }: Settings & { readonly config?: string },
): Promise<Settings> {
  const file = config === undefined ? {} : { ...(await readConfig(config)).settings };
  if (OUTPUTS.some((name) => name in flags)) OUTPUTS.forEach((name) => delete file[name]);
  return { ...file, ...flags };
}
