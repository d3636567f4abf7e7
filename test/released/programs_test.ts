/** The programs in the manual of release 0.1.0, against today's code. */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import { globSync } from "node:fs";
import { join } from "node:path";
import { InlineRadio, LogTicks, Pipeline, type Policy, readLog } from "../../mod.ts";
import { distance } from "../../src/core/vec.ts";
import line from "../fixtures/v0.1.0/line.ts";
import create from "../fixtures/v0.1.0/my_codec.ts";
import shootOnSight from "../fixtures/v0.1.0/shoot_on_sight.ts";
import { jsonLines, ROOT, run, scratchFolder, task } from "../support/cli.ts";
import { MODEL, RECORDING, released, TEAM } from "./fixtures.ts";

const CONFIG = ["--config", join(ROOT, "deno.json")];

Deno.test("the released programs type-check, and every released export is still there", async () => {
  const programs = globSync(released("*.ts"));
  assert.equal(programs.length, 5);
  const { code, stderr } = await run(Deno.execPath(), { args: ["check", ...CONFIG, ...programs] });
  assert.equal(code, 0, stderr);
  assert.equal(Object.values(await import(released("exports.ts"))).filter(Boolean).length, 28);
});

Deno.test("the released library example prints forecasts, from outside the clone", async () => {
  using scratch = scratchFolder();
  Deno.copyFileSync(released("library.ts"), scratch.file("library.ts"));
  const { code, stdout, stderr } = await run(Deno.execPath(), {
    args: ["run", "--allow-read", ...CONFIG, "library.ts", RECORDING, TEAM, MODEL],
    cwd: scratch.path,
  });
  assert.equal(code, 0, stderr);
  const lines = stdout.trim().split("\n");
  assert.ok(lines.length > 100, `${lines.length} forecasts`);
  for (const text of lines) assert.match(text, /^\d{10}(\.\d+)? (\d+|null) (0\.\d+|1)$/);
  assert.ok(lines.some((text) => text.split(" ")[1] === "3"), "the receiver is named");
});

for (const name of ["line.ts", "shoot_on_sight.ts"]) {
  Deno.test(`the released policy ${name} spars without a fault`, async () => {
    const match = ["--opponent", "chaser", "--half-length", "3", "--json"];
    const [{ matches, fault }] = jsonLines(
      await task("spar", "--policy", released(name), ...match),
    );
    assert.deepEqual([matches, fault], [1, null]);
  });
}

Deno.test("the released codec loads from its file in a replay", async () => {
  const flags = ["--team", TEAM, "--fast", "--no-dashboard", "--no-learn", "--json"];
  const codec = ["--codec", released("my_codec.ts")];
  const [{ ticks, framesSent }] = jsonLines(await task("replay", RECORDING, ...flags, ...codec));
  assert.ok(ticks > 300 && framesSent >= ticks, `${framesSent} frames in ${ticks} ticks`);
});

/** The recording, played through the library by a policy and the released codec. */
async function playWith(policy: Policy) {
  const frames: Uint8Array[] = [];
  const radio = new InlineRadio({
    codec: create({ channel: 2 }),
    write: (frame) => frames.push(frame),
  });
  const pipeline = new Pipeline({ team: TEAM, radio, model: null, policy });
  const grid = new LogTicks(radio.period);
  for (const step of grid.feed((await Array.fromAsync(readLog(RECORDING))).flat())) {
    if (typeof step !== "number") pipeline.ingest(step);
    else assert.equal(pipeline.tick(step).decision?.fault ?? null, null);
  }
  return frames;
}

Deno.test("the released policy's orders leave as the released codec's frames", async () => {
  const frames = await playWith(line);
  assert.ok(frames.every((frame) => frame[0] === 0xa5 && frame[1]! >> 4 === 2));
  assert.ok(frames.some((frame) => frame[2] !== 0), "a robot is driven");
});

Deno.test("the released example still sends its shooter at a ball in the other half", async () => {
  let shots = 0;
  await playWith({
    decide(situation) {
      // The recorded ball lies in our half.
      const ball = situation.ball && { ...situation.ball, position: { x: 1, y: 0 } };
      const orders = shootOnSight.decide({ ...situation, ball, phase: "play" });
      if (ball && orders[0] && distance(orders[0].target, ball.position) < 0.5) shots++;
      return orders;
    },
  });
  assert.ok(shots > 100, `${shots} ticks`);
});

Deno.test("the released dongle in C answers the frames of protocol 1", {
  ignore: spawnSync("cc", ["--version"]).status !== 0,
}, () => {
  using scratch = scratchFolder();
  const reference = join(ROOT, "firmware-protocol/c");
  const built = spawnSync("cc", [
    ...["-std=c99", "-Werror", "-I", reference, "-I", released("."), "-o", scratch.file("dongle")],
    ...[join(import.meta.dirname!, "board.c"), join(reference, "forestall.c")],
  ]);
  assert.equal(built.status, 0, String(built.stderr));
  const bytes = (...frames: string[]) => Buffer.from(frames.join(""), "hex");
  const hello = "000711081CDBB9DD00";
  const commands = "000713020803F20A030130110FA03E8320BF64E897E0FB5322E7583800";
  const { stdout, stderr } = spawnSync(scratch.file("dongle"), { input: bytes(hello, commands) });
  const [welcome, receipt] = ["0007120837F6EA1E00", "000714028179A48600"];
  assert.deepEqual([stdout, String(stderr)], [bytes(welcome, receipt), "2\n"]);
});
