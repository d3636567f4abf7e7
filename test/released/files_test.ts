/** Files that release 0.1.0 wrote or read. Its model is opened in `test/model/fixture_test.ts`. */
import assert from "node:assert/strict";
import { crc32, gunzipSync } from "node:zlib";
import { loadSettings } from "../../src/config/config_file.ts";
import { readEpisodes } from "../../src/kicks/log_episodes.ts";
import { readLog } from "../../src/league/logs/log_reader.ts";
import { journalLine } from "../../src/runtime/recording/journal.ts";
import { replayed } from "../cli/live.ts";
import { scratchFolder } from "../support/cli.ts";
import { MODEL, RECORDING, released, TEAM } from "./fixtures.ts";

const loopback = (port: number) => ({ host: "127.0.0.1", port });

Deno.test("a released recording opens with every packet, and its free kick", async () => {
  const packets = (await Array.fromAsync(readLog(RECORDING, { onWarning: assert.fail }))).flat();
  const checksum = packets.reduce((sum, { bytes }) => crc32(bytes, sum), 0);
  const count = (name: string) => packets.filter(({ stream }) => stream === name).length;
  assert.deepEqual([count("vision"), count("referee"), checksum], [759, 253, 894361619]);
  const { episodes } = await readEpisodes(RECORDING);
  assert.deepEqual(
    episodes.map(({ team, outcome, receiver }) => [team, outcome, receiver]),
    [["Sparring Partner", "pass", 3]],
  );
});

Deno.test("a released journal is followed tick by tick: times, stops, feedback and swaps", async () => {
  using scratch = scratchFolder();
  const journal = String(gunzipSync(Deno.readFileSync(released("dry_run.journal.jsonl.gz"))));
  Deno.writeTextFileSync(scratch.file("dry_run.journal.jsonl"), journal);
  Deno.copyFileSync(RECORDING, scratch.file("dry_run.log.gz"));
  const ticks = await replayed(scratch.file("dry_run.log.gz"), TEAM, MODEL);

  // The commands are left out, since the team's play may improve.
  const facts = (line: string) => {
    const { time, held, swap, feedback, permit } = JSON.parse(line);
    return { time, held, swapped: swap !== undefined, feedback, permit };
  };
  const recorded = journal.trim().split("\n").slice(1).map(facts);
  const count = (key: "held" | "swapped" | "feedback") => recorded.filter((one) => one[key]).length;
  assert.deepEqual([count("held"), count("swapped"), count("feedback")], [33, 2, 34]);
  assert.deepEqual(ticks.map((tick) => facts(journalLine(tick, 0))), recorded.slice(0, 623));
  assert.ok(ticks.some(({ decision }) => decision?.counter.length), "the kick is countered");
});

Deno.test("a released settings file opens with the value of every key", async () => {
  assert.deepEqual(await loadSettings({ config: released("every_key.toml") }), {
    team: "RobôCIn",
    model: released("models"),
    learn: false,
    policy: released("line.ts"),
    colour: "yellow",
    side: "left",
    keeper: 2,
    division: "A",
    source: "tracker",
    "vision-delay": 0.025,
    vision: loopback(11006),
    referee: loopback(11003),
    tracker: loopback(11010),
    interface: "lo",
    "referee-sender": "127.0.0.2",
    port: "/dev/serial/by-id/usb-our-dongle",
    baud: 230400,
    channel: 7,
    codec: released("my_codec.ts"),
    rate: 50,
    latency: 0.006,
    ids: [1, 2, 3, 5],
    "team-size": 4,
    dashboard: false,
    "dashboard-port": 8800,
    sim: loopback(11301),
    advise: loopback(11100),
    record: false,
    recordings: released("kept"),
    duration: 90,
    limits: {
      speed: 2.5,
      acceleration: 2.25,
      "turn-rate": 8,
      "turn-acceleration": 25,
      "kick-speed": 5.5,
      "chip-speed": 4,
      "kick-gain": 1.2,
      "kick-offset": 0.3,
      "chip-gain": 1.4,
      "chip-offset": -0.2,
    },
    robot: new Map([[3, {
      speed: 1.5,
      acceleration: 1.25,
      "turn-rate": 6,
      "turn-acceleration": 20,
      "kick-speed": 4.5,
      "chip-speed": 0,
      "kick-gain": 1.1,
      "kick-offset": 0.1,
      "chip-gain": 0.9,
      "chip-offset": 0.4,
    }]]),
  });
});

Deno.test("the released manual's settings file opens whole", async () => {
  assert.deepEqual(await loadSettings({ config: released("manual.toml") }), {
    team: "RobôCIn",
    port: "/dev/serial/by-id/usb-our-dongle",
    model: released("models"),
    ids: [0, 1, 2, 3, 4, 5],
    limits: { speed: 2.5, acceleration: 2.5 },
    robot: new Map([[3, { speed: 1.5, "chip-speed": 0, "kick-gain": 1.1 }]]),
  });
});
