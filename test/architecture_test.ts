import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./support/cli.ts";
import { parseSource, readSources } from "./support/source.ts";

const MOST_FILES = 15;
const ENTRIES = ["mod.ts", "src/cli/main.ts"];

const product = readSources("mod.ts", "{src,hardware,firmware-protocol}/**/*.{ts,js}");
const tools = readSources("{tools,examples}/**/*.ts");
const sources = new Map([...product, ...tools, ...readSources("test/support/**/*.ts")]);
const handWritten = [...product].filter(([path]) => !path.includes("/generated/"));

const importsOf = (path: string) => sources.get(path)?.imports.map((one) => one.path) ?? [];
const layerOf = (path: string) => path.match(/^(src\/)?[^/]+/)![0];

/** The benchmarks share some of the tests' helpers, and only those helpers are reached. */
const reached = new Set([...ENTRIES, ...tools.keys()]);
for (const path of reached) for (const next of importsOf(path)) reached.add(next);

/** The table in the manual: each folder, and the folders that it may import. */
function documentedLayers() {
  const page = Deno.readTextFileSync(join(ROOT, "docs/architecture.md"));
  const rows = [...page.matchAll(/^\| `([\w/-]+)\/` +\|[^|]+\|([^|]+)\|$/gm)];
  const folders = new Map(rows.map(([, folder]) => [folder.replace("src/", ""), folder]));
  return new Map(
    rows.map(([, folder, allowed], index) => [
      folder,
      allowed.trim() === "any above"
        ? [...folders.values()].slice(0, index)
        : allowed.split(",").map((name) => folders.get(name.trim())),
    ]),
  );
}

Deno.test("imports run only in the directions that the architecture page allows", () => {
  const layers = documentedLayers();
  const order = [...layers.keys()];
  const upward = order.flatMap((layer, index) =>
    layers.get(layer)!.filter((other) => order.indexOf(other!) >= index)
  );
  assert.deepEqual(upward, [], "the page lists each folder below those that it imports");
  const strays = [...product.keys()].filter((path) => path !== "mod.ts").flatMap((path) =>
    importsOf(path)
      .filter((to) => ![layerOf(path), ...layers.get(layerOf(path))!].includes(layerOf(to)))
      .map((to) => `${path} imports ${to}`)
  );
  assert.deepEqual(strays, []);
});

Deno.test("no files import each other in a circle", () => {
  const cleared = new Set<string>();
  const visit = (trail: string[]) => {
    for (const next of importsOf(trail.at(-1)!)) {
      assert.ok(!trail.includes(next), [...trail.slice(trail.indexOf(next)), next].join(" > "));
      if (!cleared.has(next)) visit([...trail, next]);
    }
    cleared.add(trail.at(-1)!);
  };
  for (const path of product.keys()) visit([path]);
});

Deno.test("every source file is reached from the library, the command or a tool", () => {
  assert.deepEqual([...product.keys()].filter((path) => !reached.has(path)), []);
});

Deno.test("everything that is exported is imported by more than the tests", () => {
  const taken = new Set(
    [...reached].flatMap((path) => sources.get(path)?.imports ?? [])
      .flatMap(({ path, names }) => names.map((name) => `${name} in ${path}`)),
  );
  const unused = handWritten.flatMap(([path, { exports, reexports, publicTypes }]) => {
    if (ENTRIES.includes(path) || taken.has(`* in ${path}`)) return [];
    // A type in a signature is exported so that callers can name it.
    const declared = exports.filter(({ name, isType }) => !(isType && publicTypes.has(name)));
    return [...declared.map(({ name }) => name), ...reexports].map((name) => `${name} in ${path}`);
  }).filter((name) => !taken.has(name));
  assert.deepEqual(unused, []);
});

Deno.test("no name is exported by two files", () => {
  const all = handWritten.flatMap(([path, { exports }]) =>
    [...new Set(exports.map(({ name }) => name))].map((name) => ({ name, path }))
  );
  const twice = [...Map.groupBy(all, ({ name }) => name)].filter(([, homes]) => homes.length > 1);
  assert.deepEqual(twice.map(([name, homes]) => `${name}: ${homes.map(({ path }) => path)}`), []);
});

Deno.test(`no folder holds more than ${MOST_FILES} files`, () => {
  const files = globSync("{src,hardware,firmware-protocol,tools,test,docs}/**/*.*", { cwd: ROOT });
  const wide = [...Map.groupBy(files, dirname)].filter(([, { length }]) => length > MOST_FILES);
  assert.deepEqual(wide.map(([folder, { length }]) => `${folder} holds ${length}`), []);
});

Deno.test("every numeric constant stands under its kind, and rules only in src/game", () => {
  const strays = handWritten.flatMap(([path, { constants }]) =>
    constants
      .filter(({ kind }) => kind === null || (kind === "Rules" && layerOf(path) !== "src/game"))
      .map(({ name, kind }) => `${name} in ${path} is under ${kind ?? "no heading"}`)
  );
  assert.deepEqual(strays, []);
});

Deno.test("these checks see every form of import, and nothing in a comment or a string", () => {
  const { imports, exports, reexports, constants } = parseSource(
    "src/a/b.ts",
    `import { type A, b as c } from "../d.ts";
export { e } from "./deep/e.js";
// import { f } from "./f.ts";
export const load = async () => (await import("./g.ts")).g + "./h.ts";

// Tuning
/** Seconds. */
export const WAIT = { least: 1, most: 2 };

const NAME = "utf-8";
function between() {}
const BARE = [-3];`,
  );
  assert.deepEqual(imports, [
    { path: "src/d.ts", names: ["A", "b"] },
    { path: "src/a/deep/e.js", names: ["e"] },
    { path: "src/a/g.ts", names: ["g"] },
  ]);
  assert.deepEqual([exports.map(({ name }) => name), reexports], [["load", "WAIT"], ["e"]]);
  assert.deepEqual(constants, [{ name: "WAIT", kind: "Tuning" }, { name: "BARE", kind: null }]);
});
