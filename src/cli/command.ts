/** What a subcommand is, and the one place where arguments are parsed. */
import { parseArgs } from "node:util";
import { expandHome } from "../config/home.ts";
import { type Given, type Setting, type SettingTable, text, toggle } from "../config/setting.ts";
import { Refusal } from "../core/refusal.ts";

interface Syntax {
  /** What follows the command's name, such as `LOG --team NAME`. */
  readonly usage: string;
  /** The name of the files that it takes, and whether several are allowed. */
  readonly files: { readonly name: string; readonly several: boolean } | null;
  readonly flags: SettingTable;
}

interface CommandSpec<Flags extends SettingTable> extends Syntax {
  readonly flags: Flags;
  run(flags: Given<Flags>, files: string[]): Promise<void>;
}

export type Command = (name: string, summary: string, args: string[]) => Promise<void>;

export const JSON_FLAG = { json: toggle("print only JSON, one object a line") };
export const CONFIG_FLAG = { config: text("FILE", "TOML settings, which flags override") };

function helpText(name: string, summary: string, spec: Syntax): string {
  const lines = Object.entries(spec.flags).map(([flag, { placeholder, help, onByDefault }]) => {
    const shown = `--${onByDefault ? "no-" : ""}${flag} ${placeholder ?? ""}`.trimEnd();
    return `  ${shown.padEnd(26)} ${help}`;
  });
  const usage = `Usage: forestall ${name} ${spec.usage}`;
  return [usage, "", summary, "", "Options, with defaults in brackets:", ...lines].join("\n");
}

/** The remedy for a name that is not known: the one that it resembles, if there is one. */
export async function hint(given: string, names: readonly string[], prefix = ""): Promise<string> {
  // Loaded only after a mistake, as a CommonJS package adds 20 ms to the start.
  const { closest, distance } = await import("fastest-levenshtein");
  const begun = names.find((name) => name.startsWith(given));
  const nearest = begun ?? closest(given.toLowerCase(), names);
  const alike = begun !== undefined || distance(given.toLowerCase(), nearest) <= given.length / 2;
  return alike ? `did you mean ${prefix}${nearest}?` : "see --help for those that there are.";
}

async function valueOf(
  flag: string,
  setting: Setting<unknown>,
  given: string | undefined,
): Promise<unknown> {
  if (given === undefined || given.startsWith("--")) {
    throw new Refusal(`--${flag} needs a value; write --${flag} ${setting.placeholder}.`);
  }
  const { z } = await import("zod");
  const checked = setting.schema(z).safeParse(given);
  if (checked.success) return checked.data;
  throw new Refusal(`--${flag} is "${given}", but must be ${setting.expected}.`);
}

async function parse(
  args: string[],
  spec: Syntax,
): Promise<{ values: Record<string, unknown>; files: string[] }> {
  const settings = new Map(Object.entries(spec.flags));
  const options = Object.fromEntries([...settings].map(([flag, { placeholder }]) => (
    [flag, { type: placeholder === null ? "boolean" : "string" }] as const
  )));
  // Not strict, so that each mistake gets a sentence of ours.
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
  const values: Record<string, unknown> = {};
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const flag = token.name.replace(/^no-/, "");
    const setting = settings.get(flag);
    const negated = token.rawName.startsWith("--no-");
    if (setting === undefined || (negated && setting.placeholder !== null)) {
      const offSwitches = [...settings.keys()].filter((flag) => settings.get(flag)!.onByDefault);
      const known = [...settings.keys(), ...offSwitches.map((flag) => `no-${flag}`)];
      const remedy = await hint(token.name, known, "--");
      throw new Refusal(`There is no option ${token.rawName}; ${remedy}`);
    }
    if (setting.placeholder === null && token.value !== undefined) {
      throw new Refusal(`${token.rawName} takes no value; write it alone.`);
    }
    values[flag] = setting.placeholder === null
      ? !negated
      : await valueOf(flag, setting, token.value);
  }
  return { values, files: positionals.map(expandHome) };
}

function checkFiles(name: string, files: string[], spec: Syntax): void {
  const usage = `write: forestall ${name} ${spec.usage}`;
  if (spec.files !== null && files.length === 0) {
    throw new Refusal(`No ${spec.files.name} was given; ${usage}`);
  }
  const extra = spec.files?.several ? undefined : files[spec.files ? 1 : 0];
  if (extra !== undefined) {
    throw new Refusal(`"${extra}" is not expected; quote a name that has spaces, and ${usage}`);
  }
}

export function defineCommand<Flags extends SettingTable>(spec: CommandSpec<Flags>): Command {
  return async (name, summary, args) => {
    if (args.includes("--help") || args.includes("-h")) {
      return console.log(helpText(name, summary, spec));
    }
    // `deno task NAME -- ARGS` passes the dashes on.
    const { values, files } = await parse(args[0] === "--" ? args.slice(1) : args, spec);
    checkFiles(name, files, spec);
    await spec.run(values as Given<Flags>, files);
  };
}

export function requiredFlag<Value>(
  value: Value | undefined,
  flag: string,
  meaning: string,
): Value {
  if (value === undefined) throw new Refusal(`${meaning} is missing; give ${flag}.`);
  return value;
}
