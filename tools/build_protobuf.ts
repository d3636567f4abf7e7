/**
 * Generates the league's readers and writers from `src/league/proto/`, with pbf's compiler. With
 * `--check`, fails if a committed file is not its source's.
 *
 * The `.proto` files hold only what Forestall uses, under its own names:
 * - A packet without a `required` field is refused. An absent `optional` field reads as null,
 *   or as NaN where that is its `default`.
 * - Any other `default` marks a field that the league requires and Forestall has no use for. It is
 *   always written with that value, and never read.
 *
 * pbf takes an absent field for 0, leaves zeros out, and ignores `required` and wire types. Robot 0
 * and HALT are real values, so its output is amended here.
 */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compileRaw, type ProtoField } from "pbf/compile";
import { resolve } from "pbf/resolve";

const LEAGUE = join(import.meta.dirname!, "../src/league");

const FILES: Record<string, { noRead?: true; noWrite?: true }> = {
  vision: {},
  legacy_field: { noWrite: true },
  tracker: {},
  referee: {},
  referee_record: {},
  team_port: {},
  simulator_command: {},
  simulator_answer: { noWrite: true },
  advice: {},
};

type Field = ProtoField & { tag: number; required: boolean };
type Message = { name: string; fields: Field[] };

// Format
const WIRE_TYPES = { varint: 0, double: 1, delimited: 2, float: 5 };

/** What starts a field on the wire: its number and its wire type. A list may be packed or not. */
function keysOf({ type, tag, options }: Field): number[] {
  const kind = /^([us]?int(32|64)|bool)$/.test(type) ? "varint" : type;
  const own = WIRE_TYPES[kind as keyof typeof WIRE_TYPES] ?? WIRE_TYPES.delimited;
  return (options.packed ? [own, WIRE_TYPES.delimited] : [own]).map((wire) => tag << 3 | wire);
}

const isUsed = (field: Field): boolean => (field.options.default ?? "nan") === "nan";
const whenAbsent = (field: Field): string =>
  field.repeated ? "[]" : field.options.default ? "NaN" : "null";
const camelCase = (name: string): string => name.replace(/_(.)/g, (_, c) => c.toUpperCase());
const inWords = (name: string): string => name.replace(/[A-Z]/g, (c) => ` ${c.toLowerCase()}`);

/** One message's code. The others are emptied, as the compiler needs only their names. */
function compile({ name, fields }: Message, all: Message[], options: object, part: RegExp): string {
  const empty = all.map((other) => ({ name: other.name, fields: [] }));
  const messages = [{ name, fields }, ...empty.filter((other) => other.name !== name)];
  return compileRaw({ syntax: 2, messages }, { dev: true, ...options }).match(part)![0];
}

function typeOf({ name, fields }: Message, all: Message[]): string {
  const used = fields.filter(isUsed);
  const optional = used.filter((field) => !field.required && whenAbsent(field) === "null");
  return compile({ name, fields: used }, all, { dts: true }, /^export interface.*?^}/ms).replace(
    /(\w+): ([\w[\]]+).*;/g,
    (_, key, type) => `${key}: ${type}${optional.some((f) => f.name === key) ? " | null" : ""};`,
  );
}

function readerOf({ name, fields }: Message, all: Message[]): string {
  const used = fields.filter(isUsed);
  const keyed = used.flatMap((field) => keysOf(field).map((tag) => ({ ...field, tag })));
  const empty = used.map((field) => `${field.name}: ${whenAbsent(field)}`);
  const checks = used.filter((field) => field.required)
    .map((field) => `requiredField(obj.${field.name}, "${inWords(field.name)}");\n`);
  return compile({ name, fields: keyed }, all, { noWrite: true }, /^export function.*?^}/ms)
    .replace(/\(pbf, end.*/, `(pbf: StrictReader, end: number): ${name} {`)
    .replace(/ *const obj = .*\n/, "")
    .replace("let field;", `const obj: Unchecked<${name}> = {${empty.join(", ")}};\n$&`)
    .replaceAll("pbf.readVarint() + pbf.pos", "pbf.enter()")
    .replace(/}\s+return obj/, `else pbf.skipUnknownField(); } ${checks.join("")} return obj`)
    .replace("return obj", `$& as ${name}`);
}

function writerOf({ name, fields }: Message, all: Message[]): string {
  return compile({ name, fields }, all, { noRead: true }, /^export function.*?^}/ms)
    .replace("(obj, pbf)", `(obj: Written<${name}>, pbf: PbfWriter): void`)
    .replace(/if \((obj\.\w+).*?\) (.*)/g, (_, value, write) => {
      const field = fields.find((field) => `obj.${field.name}` === value)!;
      if (!isUsed(field)) return write.replace(value, field.options.default);
      return field.repeated ? write : `if (${value} != null) ${write}`;
    });
}

function generate(file: string): string {
  const { noRead, noWrite } = FILES[file]!;
  const messages = resolve(join(LEAGUE, `proto/${file}.proto`)).messages as Message[];
  for (const field of messages.flatMap(({ fields }) => fields)) field.name = camelCase(field.name);
  const makers = [typeOf, ...noRead ? [] : [readerOf], ...noWrite ? [] : [writerOf]];
  const body = messages.flatMap((message) => makers.map((make) => make(message, messages)));
  const used = (names: string[]): string[] => names.filter((name) => body.join().includes(name));
  const types = used(["StrictReader", "Unchecked", "Written"]);
  const input = [
    `// Generated from ../proto/${file}.proto by tools/build_protobuf.ts. Do not edit.`,
    ...used(["PbfWriter"]).map((name) => `import type { ${name} } from "pbf";`),
    ...used(["requiredField"]).map((name) => `import { ${name} } from "../packets/wire.ts";`),
    `import type { ${types} } from "../packets/wire.ts";\n`,
    body.join("\n\n"),
  ].join("\n");
  return execFileSync(Deno.execPath(), ["fmt", "--ext=ts", "-"], { input, cwd: LEAGUE }).toString();
}

const { values } = parseArgs({ options: { check: { type: "boolean" } } });
for (const file of Object.keys(FILES)) {
  const [code, target] = [generate(file), join(LEAGUE, `generated/${file}.ts`)];
  if (!values.check) await Deno.writeTextFile(target, code);
  else if (code !== await Deno.readTextFile(target)) {
    console.error(`${target} is out of date; run \`deno run -A tools/build_protobuf.ts\`.`);
    Deno.exitCode = 1;
  }
}
