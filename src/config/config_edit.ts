/** Changes values in a settings file, and leaves every other character where it was. */
import { isDeepStrictEqual } from "node:util";
import { parse } from "smol-toml";
import { type AST, parseTOML } from "toml-eslint-parser";
import { withPlainSpaces } from "./config_file.ts";

/** A key with the tables that it is in, such as `["robot", "3", "speed"]`. */
export type KeyPath = readonly string[];

/** A table as the file spells it: under a heading, in braces, or the file's top. */
interface Block {
  readonly path: KeyPath;
  readonly node: AST.TOMLTopLevelTable | AST.TOMLTable | AST.TOMLInlineTable;
  readonly entries: readonly { readonly path: KeyPath; readonly node: AST.TOMLKeyValue }[];
}

function namesOf({ keys }: AST.TOMLKey): string[] {
  return keys.map((key) => key.type === "TOMLBare" ? key.name : key.value);
}

/** `[robot.03]` is robot 3. */
function beginsWith(path: KeyPath, start: KeyPath): boolean {
  return start.every((name, at) => name === path[at] || Number(name) === Number(path[at]));
}

function blocksIn(node: Block["node"], path: KeyPath): Block[] {
  const children: readonly (AST.TOMLKeyValue | AST.TOMLTable)[] = node.body;
  const pathOf = (child: typeof children[number]): KeyPath => [...path, ...namesOf(child.key)];
  const entries = children.filter((child) => child.type === "TOMLKeyValue")
    .map((child) => ({ path: pathOf(child), node: child }));
  const inner = children.flatMap((child) => {
    const table = child.type === "TOMLTable" ? child : child.value;
    const isTable = table.type === "TOMLTable" || table.type === "TOMLInlineTable";
    return isTable ? blocksIn(table, pathOf(child)) : [];
  });
  return [{ path, node, entries }, ...inner];
}

/** What replaces which characters. */
type Splice = readonly [from: number, to: number, text: string];

function spliceFor(toml: string, path: KeyPath, value: string): Splice {
  const blocks = blocksIn(parseTOML(toml, { tomlVersion: "1.1" }).body[0], []);
  const old = blocks.flatMap(({ entries }) => entries).find((entry) =>
    beginsWith(entry.path, path)
  );
  if (old) return [...old.node.value.range, value];

  const newline = /\r?\n/.exec(toml)?.[0] ?? "\n";
  const endOfLine = (from: number): number => from + toml.slice(from).search(/\r?\n|$/);
  const table = path.slice(0, -1);
  const block = blocks.filter((each) => beginsWith(table, each.path))
    .reduce((a, b) => b.path.length > a.path.length ? b : a);
  const sibling = block.entries.findLast((entry) => beginsWith(entry.path, table));
  const names = [...sibling?.path.slice(0, table.length) ?? table, path.at(-1)!];
  const line = `${names.slice(block.path.length).join(".")} = ${value}`;
  const { node } = block;
  if (node.type === "TOMLInlineTable") {
    const at = node.body.at(-1)?.range[1] ?? node.range[0] + 1;
    return [at, at, node.body.length > 0 ? `, ${line}` : line];
  }
  if (sibling) {
    const [start, end] = sibling.node.range;
    const indent = toml.slice(toml.lastIndexOf("\n", start) + 1, start);
    return [endOfLine(end), endOfLine(end), newline + indent + line];
  }
  if (block.path.length < table.length) {
    const gap = toml.trim() === "" ? "" : toml.endsWith("\n") ? newline : newline + newline;
    const added = `${gap}[${table.join(".")}]${newline}${path.at(-1)} = ${value}${newline}`;
    return [toml.length, toml.length, added];
  }
  if (node.type === "TOMLTable") {
    const at = endOfLine(node.key.range[1]);
    return [at, at, newline + line];
  }
  // The first key goes below a comment that stands apart at the top, and above a table's own.
  const at = /^(?:[ \t]*#.*\r?\n)+[ \t]*\r?\n/.exec(toml)?.[0].length ?? 0;
  return [at, at, line + newline + (toml.length > at ? newline : "")];
}

/** Every value of a document that is not a table, by its dotted key. */
function valuesIn(table: object, prefix = ""): [string, unknown][] {
  return Object.entries(table).flatMap(([name, value]) =>
    typeof value === "object" && !Array.isArray(value)
      ? valuesIn(value, `${prefix}${Number(name) >= 0 ? Number(name) : name}.`)
      : [[prefix + name, value]]
  );
}

/** `text` must be valid settings. Throws rather than return a file that says anything else. */
export function withValue(text: string, path: KeyPath, value: number | string): string {
  const mark = text.startsWith("\ufeff") ? "\ufeff" : "";
  const body = text.slice(mark.length);
  const [from, to, added] = spliceFor(withPlainSpaces(body), path, JSON.stringify(value));
  const edited = body.slice(0, from) + added + body.slice(to);
  const meaning = (toml: string) => new Map(valuesIn(parse(withPlainSpaces(toml))));
  if (!isDeepStrictEqual(meaning(edited), meaning(body).set(path.join("."), value))) {
    throw new Error(`"${path.join(".")}" cannot be set without changing something else`);
  }
  return mark + edited;
}
