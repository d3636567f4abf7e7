/** The papers' methods as mod.ts offers them, and their examples. */
import assert from "node:assert/strict";
import { farPost } from "../../examples/library/corners.ts";
import { cluster, qtc, rcc5, Refusal, setDistance, setDistances, starSector } from "../../mod.ts";
import { pairIndex } from "../../src/plays/distance/set_distance.ts";
import { learnPlaybook } from "../../src/plays/playbook.ts";
import { sketches } from "../forecast/free_kicks.ts";
import { ROOT, run } from "../support/cli.ts";

async function printedBy(example: string) {
  const args = ["run", "--allow-read", `examples/library/${example}.ts`];
  const { code, stdout, stderr } = await run(Deno.execPath(), { args, cwd: ROOT });
  assert.equal(code, 0, stderr);
  return stdout.trimEnd().split("\n");
}

Deno.test("the library's examples run, and print what the geometry says", async () => {
  assert.deepEqual((await printedBy("calculi")).map((line) => line.split(": ")[1]), [
    "pp",
    "po",
    '{"approach":"towards","side":"left","pace":"slower"}',
    '{"approach":"away","side":"left","pace":"faster"}',
    "1",
  ]);
  const [mirrored, swapped, further, other] = (await printedBy("set_distance")).map(parseFloat);
  assert.deepEqual([mirrored, swapped], [0, 0]);
  assert.ok(further > 0.05 && further < 0.3 && other > 0.7, `${further} ${other}`);
  assert.deepEqual(await printedBy("clustering"), [
    "One play: kicks 0, 2, 5",
    "One play: kicks 1, 4",
    "Outliers: 3",
  ]);
});

Deno.test("on episodes, the library's distances and clusters are the playbook's", () => {
  const episodes = sketches(12);
  const { distances, plays, outliers } = learnPlaybook(episodes);
  const table = setDistances(episodes);
  assert.equal(table[3][7], distances[pairIndex(3, 7)]);
  const found = cluster(table);
  assert.ok(plays.length > 0);
  assert.deepEqual([found.clusters, found.outliers], [plays.map((one) => one.episodes), outliers]);
});

Deno.test("the clustering takes any measure, and a play any rate of points", () => {
  const places = [0, 10, 1, 11, 50];
  const table = places.map((a) => places.map((b) => Math.abs(a - b)));
  assert.deepEqual(cluster(table, { cutoff: 1 }).clusters, [[0, 2], [1, 3]]);
  assert.deepEqual(cluster(table, { cutoff: 10 }).clusters, [[0, 1, 2, 3]]);
  const typed = table.map((row) => Float64Array.from(row));
  assert.deepEqual(cluster(typed, { cutoff: 1 }).clusters, [[0, 2], [1, 3]]);
  assert.deepEqual(cluster([]).clusters, []);
  const play = farPost(1);
  const runs = play.runs.map((points) => points.filter((_, at) => at % 2 === 0));
  assert.ok(setDistance(play, { ...play, runs, period: 0.2 }) < 0.01);
  assert.ok(setDistance(play, { ...play, runs }) > 0.1);
});

Deno.test("rectangles that share an edge touch exactly, whatever its decimals", () => {
  const strip = (left: number, right: number) => ({ left, right, bottom: -0.1, top: 0.7 });
  for (let tenths = 2; tenths < 60; tenths++) {
    const edge = tenths / 10, near = strip(0.1, edge);
    assert.equal(rcc5(near, strip(edge, 6.1)), "dr");
    assert.equal(rcc5(near, strip(0.1, 6.1)), "pp");
    assert.equal(rcc5(strip(-Infinity, edge), near), "ppi");
  }
});

Deno.test("input of the wrong form is refused, and never gives an answer", () => {
  const origin = { x: 0, y: 0 };
  const viewer = { position: origin, heading: 0 };
  assert.equal(starSector(viewer, origin), null);
  const calls = [
    () => rcc5({ ...origin, radius: 1 }, { left: 0, right: 1, bottom: 0, top: 1 }),
    () => rcc5(origin, origin),
    () => qtc(origin, origin),
    () => starSector(viewer, [1, 2]),
    () => starSector(viewer, origin, 0),
    () => setDistance(farPost(1), { spot: origin, runs: [[[1, 2]]] }),
    () => setDistance(farPost(1), { ...farPost(1), receiver: 2 }),
    () => setDistance(farPost(1), { ...farPost(1), period: 1 }),
    () => cluster([[0, 1], [NaN, 0]]),
    () => cluster([[0, 1], [1]]),
  ];
  for (const call of calls) assert.throws(call, Refusal, `${call}`);
});
