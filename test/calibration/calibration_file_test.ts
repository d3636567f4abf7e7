import assert from "node:assert/strict";
import { join } from "node:path";
import { InlineRadio } from "../../hardware/inline_radio.ts";
import { checkCalibrationFile, saveFindings } from "../../src/cli/calibration_file.ts";
import { withValue } from "../../src/config/config_edit.ts";
import { loadSettings } from "../../src/config/config_file.ts";
import { scheduleOf, worldOptionsOf } from "../../src/runtime/match_options.ts";
import { World } from "../../src/world/world.ts";
import { assertRefused, scratchFolder, task } from "../support/cli.ts";

const FOUND = {
  robot: 3,
  delay: 0.12,
  response: 0.05,
  acceleration: 2.5,
  speed: null,
  kickGain: 1.1,
  kickOffset: -0.2,
  rollFriction: 0.3,
  notes: [],
};

Deno.test("a value is set however the file spells its table, and nothing else changes", () => {
  for (
    const [before, after] of [
      ["", "[robot.3]\nspeed = 2\n"],
      ["# all", "# all\n\n[robot.3]\nspeed = 2\n"],
      ["\ufeff[robot.3]\r\n speed\u00a0=  1.50 # é", "\ufeff[robot.3]\r\n speed\u00a0=  2 # é"],
      ["[robot.03] # 🤖\r\n[limits]", "[robot.03] # 🤖\r\nspeed = 2\r\n[limits]"],
      [
        "[robot.3]\n\tdelay = 0 # a\n\n# four\n[robot.4]\nspeed = 1\n",
        "[robot.3]\n\tdelay = 0 # a\n\tspeed = 2\n\n# four\n[robot.4]\nspeed = 1\n",
      ],
      ['robot."3".delay = 0\nteam = "a"', 'robot."3".delay = 0\nrobot.3.speed = 2\nteam = "a"'],
      ["[robot]\n3 = { delay = 0 } # c", "[robot]\n3 = { delay = 0, speed = 2 } # c"],
      ["robot = { 4 = {} }", "robot = { 4 = {}, 3.speed = 2 }"],
      ["[robot]\n4.speed = 1\n", "[robot]\n4.speed = 1\n\n[robot.3]\nspeed = 2\n"],
      ['team = """\n[robot.3]\n"""\n', 'team = """\n[robot.3]\n"""\n\n[robot.3]\nspeed = 2\n'],
    ]
  ) assert.equal(withValue(before, ["robot", "3", "speed"], 2), after);
  assert.equal(
    withValue("# Ours\n\n# all\n[limits]\n", ["roll-friction"], 1),
    "# Ours\n\nroll-friction = 1\n\n# all\n[limits]\n",
  );
});

Deno.test("what is written reaches the radio and the world, and what was not measured stays", async () => {
  using scratch = scratchFolder();
  const config = join(scratch.path, "team.toml");
  Deno.writeTextFileSync(config, "[robot.3]\nspeed = 1.5 # worn\n");
  await saveFindings(config, config, FOUND, "forestall");
  const settings = await loadSettings({ config });
  const { limits, lag, flatCalibration } = new InlineRadio(scheduleOf(settings)).robots[3];
  assert.deepEqual([limits.speed, limits.acceleration, lag.toFixed(2)], [1.5, 2.5, "0.17"]);
  assert.deepEqual(flatCalibration, { gain: 1.1, offset: -0.2 });
  assert.equal(new World(worldOptionsOf(settings)).snapshot(0).ballModel.rollDeceleration, 0.3);

  const written = Deno.readTextFileSync(config);
  await assert.rejects(
    saveFindings(config, config, { ...FOUND, acceleration: 40 }, "forestall"),
    /Nothing was/,
  );
  assert.equal(Deno.readTextFileSync(config), written);
});

Deno.test("a new file is a copy whose paths still hold, and another codec's file is refused", async () => {
  using scratch = scratchFolder();
  using elsewhere = scratchFolder();
  const [config, out] = [join(scratch.path, "a.toml"), join(elsewhere.path, "b.toml")];
  Deno.writeTextFileSync(config, 'model = "models" # ours\ncodec = "rocos"\n');
  await saveFindings(out, config, FOUND, "rocos");
  assert.equal((await loadSettings({ config: out })).model, join(scratch.path, "models"));
  assert.match(Deno.readTextFileSync(out), /# ours/);
  await checkCalibrationFile(out, config, "rocos");
  await assert.rejects(checkCalibrationFile(out, config, "ibis"), /is for the rocos codec/);
  Deno.writeTextFileSync(out, "Dear diary");
  await assert.rejects(checkCalibrationFile(out, config, "rocos"), /not valid TOML/);
});

Deno.test("kick lines in another codec's units bring that codec into the file", async () => {
  using scratch = scratchFolder();
  const config = scratch.file("team.toml");
  const codecAfter = async (findings, codec) => {
    await saveFindings(config, undefined, findings, codec);
    return (await loadSettings({ config })).codec;
  };
  assert.equal(await codecAfter(FOUND, "forestall"), undefined);
  assert.equal(await codecAfter({ ...FOUND, kickGain: null, chipGain: null }, "rocos"), undefined);
  assert.equal(await codecAfter(FOUND, "rocos"), "rocos");
});

Deno.test("calibrate refuses to move a robot with nobody to ask", async () => {
  assertRefused(await task("calibrate", "--robot", "3", "--port", "udp://127.0.0.1:9"), /--yes/);
});
