import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { detectLogFormat } from "../../src/league/logs/log_format.ts";
import { readRcg } from "../../src/league/sim2d/rcg.ts";
import { assertRefused, readAll, withFile } from "./support.ts";

const read = (content: Uint8Array | string, name = "game.rcg") =>
  withFile(content, name, (path) => readAll(readRcg, path));

/** A keeper who points and has a focus, an opponent, and a player who is not connected. */
function show(cycle: number, counters: string, groups = "(v h 180) (fp 0 0) (s 8000 1 1 130555)") {
  return `(show ${cycle} ((b) 10 -5 1 0.5) ` +
    `((l 1) 0 0x9 -49.5 2 -0.25 1e-1 90 -30 4.5 -2 ${groups} (f l 2) (c ${counters} 0 1 75 1 1 0 0 1)) ` +
    `((r 7) 3 0x1 25 0 0 0 -180 0 ${groups} (c 0 0 0 0 1 49 1 0 0 0 1)) ` +
    `((r 8) 0 0 24 -37 0 0 0 0 ${groups} (c 0 0 0 0 0 0 0 0 0 0 0)))`;
}

const lines = [
  "ULG6",
  '(server_param (goal_width 14.02)(coach_msg_file ""))',
  "(playmode 1 free_kick_r)",
  "(team 1 Robô null 2 0)",
  show(1, "0 1 73"),
  show(1, "0 1 74"),
  '(msg 2 1 "(show 9)")',
  "(playmode 2 play_on)",
  "(team 2 Robô Right 2 1 0 0 1 0)",
  show(2, "0 2 74"),
  show(3, "1 2 74"),
  show(4, "1 2 74"),
];
const text = lines.join("\n") + "\n";

Deno.test("a frame comes out in SI units, with y up and the left team yellow", async () => {
  const { items, warnings } = await read(text);
  assert.deepEqual(warnings, []);
  const still = { x: 0, y: 0 };
  assert.deepEqual(items[0], {
    time: 0,
    cycle: 1,
    playMode: "free_kick",
    playModeTeam: "blue",
    ball: { position: { x: 10, y: 5 }, velocity: { x: 10, y: -5 } },
    yellow: {
      name: "Robô",
      score: 2,
      players: [{
        id: 1,
        keeper: true,
        position: { x: -49.5, y: -2 },
        velocity: { x: -2.5, y: -1 },
        heading: -Math.PI / 2,
        action: "turn",
      }],
    },
    blue: {
      name: "",
      score: 0,
      players: [{
        id: 7,
        keeper: false,
        position: { x: 25, y: 0 },
        velocity: still,
        heading: Math.PI,
        action: "noop",
      }],
    },
  });
  const { playMode, playModeTeam, blue } = items[2]!;
  assert.deepEqual([playMode, playModeTeam, blue.name, blue.score], ["play_on", null, "Right", 1]);
});

Deno.test("the action is the counter that has risen by the next frame", async () => {
  const actions = (await read(text)).items.map(({ yellow }) => yellow.players[0]!.action);
  assert.deepEqual(actions, ["turn", "dash", "kick", "noop", null]);
});

Deno.test("time runs on while the cycle stands still", async () => {
  const { items } = await read(text);
  assert.deepEqual(items.slice(0, 3).map((f) => [f.cycle, f.time]), [[1, 0], [1, 0.1], [2, 0.2]]);
});

Deno.test("older versions, gzip, Windows line ends and a byte-order mark read alike", async () => {
  const expected = await read(text);
  const variants = [
    text.replace("ULG6", "ULG5").replaceAll(" (fp 0 0)", ""),
    text.replace("ULG6", "ULG4").replaceAll("(fp 0 0) (s 8000 1 1 130555)", "(s 4000 1 1)"),
    "\ufeff" + text.replaceAll("\n", "\r\n"),
    text.trimEnd(),
    gzipSync(text),
  ];
  for (const variant of variants) assert.deepEqual(await read(variant, "game.log"), expected);
});

Deno.test("a cut-off log gives its whole frames and one warning", async () => {
  for (const cut of [2, 3, 30, 150, lines.at(-1)!.length - 2]) {
    const { items, warnings } = await read(text.slice(0, -cut));
    assert.equal(items.length, 4);
    assert.match(warnings.join("\n"), /^Skipped line 12 of .*$/);
  }
  const { items, warnings } = await read(gzipSync(text).subarray(0, -8));
  assert.equal(items.length, 5);
  assert.match(warnings.join("\n"), /^.*stopped at line 12.*$/);
});

Deno.test("a damaged frame is skipped, and no action is read across it", async () => {
  for (const junk of ["nan", "1e99", ""]) {
    const damaged = lines.with(9, lines[9]!.replace("-49.5", junk));
    const { items, warnings } = await read(damaged.join("\n"));
    const actions = items.map(({ yellow }) => yellow.players[0]!.action);
    assert.deepEqual(actions, ["turn", null, "noop", null]);
    assert.match(warnings[0]!, /line 10 /);
  }
});

Deno.test("binary, JSON and newer logs are refused by name", async () => {
  const refusals = [
    ["ULG\x03\0\x05", "a.log", /binary \.rcg/],
    ["ULG\x02\0\x01", "a.log", /binary \.rcg/],
    ["\0\x01\x02", "a.rcg", /binary \.rcg/],
    ['[\n{"version":"18.0.0"},', "a.log", /JSON \.rcg/],
    ['ULG6\n[{"type":"header"}', "a.log", /JSON \.rcg/],
    ['{"a": 1}', "a.rcg.gz", /JSON \.rcg/],
    ['{"a": 1}', "a.json", /not a league log/],
    ["ULG7\n", "a.rcg", /version 7/],
  ] as const;
  for (const [content, name, pattern] of refusals) {
    await assertRefused(withFile(gzipSync(content), name, detectLogFormat), pattern);
  }
});

Deno.test("an overlong line or a flood of damaged ones is refused, with the limit stated", async () => {
  await assertRefused(read(text + "(".repeat(2_000_000)), /limit of 1000000 characters/);
  await assertRefused(read(text + "x\n".repeat(2000)), /limit of 1000 damaged lines, from line 13/);
});
