/** The source as a parser sees it, so that comments and strings count for nothing. */
import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./cli.ts";

type Node = Deno.lint.Node;

export interface SourceFile {
  /** Each file that it imports or re-exports, with the names that it takes; `*` for all. */
  readonly imports: { path: string; names: string[] }[];
  /** The names that it declares and exports. */
  readonly exports: { name: string; isType: boolean }[];
  /** The names that it passes on from other files. */
  readonly reexports: string[];
  /** The types that its declarations mention, outside the bodies of functions. */
  readonly publicTypes: Set<string>;
  /** Module constants that hold a number, each with the kind that heads its paragraph. */
  readonly constants: { name: string; kind: string | null }[];
}

const HEADING = /^\/\/ (Rules|Measured|Tuning|Format|Limits)\b/gm;
const NOT_A_CONSTANT = /^(?:export )?(?:async )?(?:function|class|interface|type)\b/m;

const nameOf = (node: Deno.lint.Identifier | Deno.lint.StringLiteral) =>
  node.type === "Identifier" ? node.name : node.value;

function ancestorsOf(node: Node): Node[] {
  return "parent" in node && node.parent ? [node.parent, ...ancestorsOf(node.parent)] : [];
}

/** A heading holds until the next one, or until something other than a constant is declared. */
function kindAbove(text: string, position: number): string | null {
  const run = text.slice(0, position).split(NOT_A_CONSTANT).at(-1)!;
  return [...run.matchAll(HEADING)].at(-1)?.[1] ?? null;
}

/** `(await import(path)).name` takes one name, and any other dynamic import takes all. */
function namesTakenBy({ parent }: Deno.lint.ImportExpression): string[] {
  const use = parent.type === "AwaitExpression" ? parent.parent : null;
  const takesOne = use?.type === "MemberExpression" && use.property.type === "Identifier";
  return takesOne ? [(use.property as Deno.lint.Identifier).name] : ["*"];
}

export function parseSource(path: string, text: string): SourceFile {
  const file: SourceFile = {
    imports: [],
    exports: [],
    reexports: [],
    publicTypes: new Set(),
    constants: [],
  };
  const take = (specifier: unknown, names: string[]) => {
    if (typeof specifier !== "string" || !specifier.startsWith(".")) return;
    file.imports.push({ path: join(dirname(path), specifier), names });
  };
  const imported = new Set<string>();
  const visitor: Deno.lint.LintVisitor = {
    ImportDeclaration({ source, specifiers }) {
      for (const { local } of specifiers) imported.add(local.name);
      const names = specifiers.map((one) =>
        one.type === "ImportSpecifier"
          ? nameOf(one.imported)
          : one.type === "ImportDefaultSpecifier"
          ? "default"
          : "*"
      );
      take(source.value, names);
    },
    ImportExpression(node) {
      if (node.source.type === "Literal") take(node.source.value, namesTakenBy(node));
    },
    ExportAllDeclaration: ({ source }) => take(source.value, ["*"]),
    ExportNamedDeclaration({ source, specifiers, declaration }) {
      take(source?.value, specifiers.map(({ local }) => nameOf(local)));
      for (const { local, exported } of specifiers) {
        if (source || imported.has(nameOf(local))) file.reexports.push(nameOf(exported));
        else file.exports.push({ name: nameOf(exported), isType: false });
      }
      if (!declaration) return;
      const declared = declaration.type === "VariableDeclaration"
        ? declaration.declarations
        : [declaration];
      const isType = /^TS(Interface|TypeAlias)/.test(declaration.type);
      for (const { id } of declared) {
        if (id?.type === "Identifier") file.exports.push({ name: id.name, isType });
      }
    },
    Identifier(node) {
      const above = ancestorsOf(node).map(({ type }) => type);
      const mentioned = /^TS(TypeReference|TypeQuery|InterfaceHeritage|ClassImpl)/.test(above[0]!);
      if (mentioned && !above.includes("BlockStatement")) file.publicTypes.add(node.name);
    },
    Literal(node) {
      if (typeof node.value !== "number" && typeof node.value !== "bigint") return;
      const above = ancestorsOf(node);
      if (above.some(({ type }) => /Function|Class|TSLiteralType/.test(type))) return;
      const id = above.findLast((one) => one.type === "VariableDeclarator")?.id;
      if (id?.type !== "Identifier" || !/^[A-Z][A-Z_0-9]*$/.test(id.name)) return;
      if (file.constants.at(-1)?.name === id.name) return;
      file.constants.push({ name: id.name, kind: kindAbove(text, id.range[0]) });
    },
  };
  Deno.lint.runPlugin({ name: "source", rules: { read: { create: () => visitor } } }, path, text);
  return file;
}

/** By path from the repository's root. */
export function readSources(...patterns: string[]): Map<string, SourceFile> {
  return new Map(
    globSync(patterns, { cwd: ROOT }).map((path) => [
      path,
      parseSource(path, Deno.readTextFileSync(join(ROOT, path))),
    ]),
  );
}
