import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./support/cli.ts";

function read(...patterns: string[]) {
  const paths = globSync(patterns, { cwd: ROOT });
  return new Map(paths.map((path) => [path, Deno.readTextFileSync(join(ROOT, path))]));
}

const product = read("mod.ts", "src/**/*.ts", "hardware/**/*.ts", "firmware-protocol/*.ts");
/** The benchmarks share the tests' helpers. */
const tools = read("tools/**/*.ts", "examples/*.ts", "test/support/*.ts");

function importsOf(path: string) {
  const found = (product.get(path) ?? tools.get(path) ?? "").matchAll(/"(\.\.?\/[^"]+\.ts)"/g);
  return [...found].map(([, specifier]) => join(dirname(path), specifier));
}

const layerOf = (path: string) => path.match(/^(src\/)?[^/]+/)![0];

/** The table in the manual: each folder, and the folders that it may import. */
function documentedLayers() {
  const page = Deno.readTextFileSync(join(ROOT, "docs/architecture.md"));
  const rows = [...page.matchAll(/^\| `([\w/-]+)\/` +\|[^|]+\|([^|]+)\|$/gm)];
  const folders = new Map(rows.map(([, folder]) => [folder.replace("src/", ""), folder]));
  return new Map(
    rows.map(([, folder, allowed]) => [
      folder,
      allowed.split(",").map((name) => folders.get(name.trim())),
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
  const reached = new Set(["mod.ts", "src/cli/main.ts", ...tools.keys()]);
  for (const path of reached) for (const next of importsOf(path)) reached.add(next);
  assert.deepEqual([...product.keys()].filter((path) => !reached.has(path)), []);
});

Deno.test("everything that is exported is used by more than the tests", () => {
  const uses = new Map<string, number>();
  for (const text of [...product.values(), ...tools.values()]) {
    for (const [word] of text.matchAll(/\w+/g)) uses.set(word, (uses.get(word) ?? 0) + 1);
  }
  const declaration = /^export (?:async )?(?:function\*?|const|class|interface|type) (\w+)/gm;
  const unused = [...product].flatMap(([path, text]) =>
    [...text.matchAll(declaration)]
      .filter(([, name]) => uses.get(name) === 1)
      .map(([, name]) => `${name} in ${path}`)
  );
  assert.deepEqual(unused, []);
});
