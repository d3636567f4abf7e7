import assert from "node:assert/strict";
import { join } from "node:path";
import { CONFIG_FLAG, defineCommand } from "../../src/cli/command.ts";
import { loadSettings } from "../../src/config/config_file.ts";
import { LIMIT_SETTINGS, SETTINGS } from "../../src/config/settings.ts";
import { InlineRadio } from "../../hardware/inline_radio.ts";
import { DEFAULT_ROBOT_LIMITS } from "../../src/game/robot.ts";
import { scheduleOf } from "../../src/runtime/match_options.ts";
import { ROOT, scratchFolder } from "../support/cli.ts";

const CLEAN = `team = "RobôCIn"
port = "/dev/ttyUSB0"
ids = [0, 3]

[limits]
speed = 2.5

[robot.3]
speed = 1
kick-gain = 18
`;

async function read(content: string | Uint8Array) {
  using scratch = scratchFolder();
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  await Deno.writeFile(scratch.file("team.toml"), bytes);
  return await loadSettings({ config: scratch.file("team.toml") });
}

Deno.test("a robot's own table overrides the team's limits, which override the defaults", async () => {
  const { ids, ...schedule } = scheduleOf(await read(CLEAN));
  const profiles = new InlineRadio(schedule).robots;
  assert.deepEqual(ids, [0, 3]);
  assert.deepEqual(profiles[0].limits, { ...DEFAULT_ROBOT_LIMITS, speed: 2.5 });
  assert.deepEqual(profiles[3].limits, { ...DEFAULT_ROBOT_LIMITS, speed: 1 });
  assert.deepEqual(profiles[3].flatCalibration, { gain: 18, offset: 0 });
  assert.equal(profiles[0].flatCalibration, null);
});

Deno.test("a byte-order mark and Windows line ends change nothing", async () => {
  assert.deepEqual(await read(`\ufeff${CLEAN.replaceAll("\n", "\r\n")}`), await read(CLEAN));
});

Deno.test("pasted no-break spaces count as spaces, except within a name", async () => {
  assert.deepEqual(await read(CLEAN.replaceAll(" ", "\u00a0")), await read(CLEAN));
  assert.equal((await read('team = "A\u00a0B"')).team, "A\u00a0B");
});

Deno.test("each mistake in the file is named, with its remedy", async () => {
  const mistakes: [string | Uint8Array, RegExp][] = [
    ['color = "blue"', /no key "color"; did you mean "colour"\?/],
    ["[limits]\nturn_rate = 3", /no key "turn_rate" in \[limits\]; did you mean "turn-rate"\?/],
    ["[robots.1]\nspeed = 3", /no key "robots"; did you mean "robot"\?/],
    ["[limits]\nspeed = 3000", /"limits.speed" is 3000, but must be a number from 0.1 to 6/],
    ['[limits]\nteam = "x"', /"team" does not belong in \[limits\]; move it above/],
    ["[robot.3]\nspeed = 1\n[robot.03]\nspeed = 2", /robot 3 has two tables/],
    ["speed = 2", /"speed" belongs in a table/],
    ["[robot.16]\nspeed = 1", /\[robot.16\] must be a whole number from 0 to 15/],
    ['vision = "224.5.23.2"', /has no port/],
    ['ids = []\nteam = "x"', /"ids" is \[\], but must be a list/],
    ['team = "a"\nport = /dev/ttyUSB0', /not valid TOML at line 2/],
    ['constructor = "a"', /no key "constructor"/],
    [Uint8Array.of(0xff, 0xfe, 0x74, 0), /not UTF-8/],
    ["#".repeat(1_000_001), /larger than 1 MB/],
  ];
  for (const [content, message] of mistakes) {
    await assert.rejects(read(content), { name: "Refusal", message });
  }
});

Deno.test("flags override the file, and its paths count from its own folder", async () => {
  using scratch = scratchFolder();
  const config = scratch.file("team.toml");
  await Deno.writeTextFile(config, `model = "models"\ncodec = "rocos"\n${CLEAN}`);
  const sim = { host: "127.0.0.1", port: 10301 };
  const settings = await loadSettings({ config, team: "Other", sim });
  assert.equal(settings.team, "Other");
  assert.equal(settings.model, scratch.file("models"));
  assert.equal(settings.codec, "rocos");
  assert.equal(settings.port, undefined, "--sim replaces the file's port");
});

Deno.test("a path may begin with ~, in the file, in a flag and as an argument", async () => {
  const home = Deno.env.get("HOME")!;
  const { team, model, port, policy } = await read(
    'team = "~/us"\nmodel = "~"\nport = "~/dongle"\npolicy = "~draft.ts"',
  );
  assert.deepEqual([team, model, port], ["~/us", home, join(home, "dongle")]);
  assert.match(policy!, /\/~draft\.ts$/);
  let given;
  await defineCommand({
    usage: "",
    files: { name: "log", several: false },
    flags: CONFIG_FLAG,
    run: (flags, files) => Promise.resolve(void (given = [flags.config, ...files])),
  })("try", "", ["--config=~/a", "~/b"]);
  assert.deepEqual(given, [join(home, "a"), join(home, "b")]);
});

Deno.test("the manual's example loads, and the manual names every setting", async () => {
  const page = await Deno.readTextFile(join(ROOT, "docs/configuration.md"));
  assert.ok((await read(page.match(/```toml\n(.*?)```/s)![1])).team);
  const names = Object.keys({ ...SETTINGS, ...LIMIT_SETTINGS });
  assert.deepEqual(names.filter((name) => !page.includes(`\`${name}\``)), []);
});
