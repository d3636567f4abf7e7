/** `spar` with a team's own policies and settings, and its recordings. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadCodec } from "../../firmware-protocol/codec.ts";
import { sparSettings } from "../../src/cli/spar_settings.ts";
import { loadSettings } from "../../src/config/config_file.ts";
import { DEFAULT_SPAR_OPTIONS, planSpar, spar } from "../../src/evaluation/spar/spar.ts";
import { playSparMatch } from "../../src/evaluation/spar/spar_match.ts";
import { formatSpar } from "../../src/evaluation/spar/spar_text.ts";
import { readEpisodes } from "../../src/kicks/log_episodes.ts";
import { recentKicks } from "../../src/runtime/learning/carried_kicks.ts";
import { matchOptionsOf, scheduleOf } from "../../src/runtime/match_options.ts";
import { journalPathFor, repeatsCommands } from "../../src/runtime/recording/journal.ts";
import { LogRun } from "../../src/runtime/replay/log_run.ts";
import { EMULATED_OPPONENT } from "../../src/sim/arena.ts";
import { DEMO_MODEL, DEMO_VENUE } from "../../src/sim/live.ts";
import { loadPolicy } from "../../src/team/load_policy.ts";
import { assertRefused, ROOT, scratchFolder, task } from "../support/cli.ts";

const EXAMPLE = join(ROOT, "examples/protect_a_lead.ts");

/** How many of the journal's ticks a replay with these settings does not repeat. */
async function unrepeated(log: string, flags) {
  const settings = await loadSettings(flags);
  const codec = await loadCodec(settings.codec ?? "forestall", { channel: null });
  const options = {
    match: await matchOptionsOf(settings),
    radio: { ...scheduleOf(settings), codec },
  };
  let left = Deno.readTextFileSync(journalPathFor(log)).trim().split("\n").length - 1;
  assert.ok(left > 100);
  await new LogRun({ path: log, ...options }, { onNotice() {}, onFreeKick() {} }).play({
    onTick(tick, recorded) {
      if (recorded && repeatsCommands(tick, recorded)) left--;
    },
  });
  return left;
}

Deno.test("a spar with our own settings is recorded", async (t) => {
  using scratch = scratchFolder();
  const config = scratch.file("team.toml"), record = scratch.file("it's here");
  Deno.writeTextFileSync(
    config,
    `team = "Alpha"\ncodec = "ibis"\nvision-delay = 0.04\nport = "/dev/null"
    model = "${fileURLToPath(DEMO_MODEL)}"\n[limits]\nacceleration = 3.5\n[robot.2]\nspeed = 1`,
  );
  const own = await sparSettings({ config }, () => {});
  const options = { ...DEMO_VENUE, ...own, kicks: 1, robots: 4 };
  const result = await spar({ ...options, record });
  const [{ log, config: kept, model }] = result.recordings;

  await t.step("and replayed tick for tick, only with those settings", async () => {
    assert.equal(await unrepeated(log, { config, model }), 0);
    assert.equal(await unrepeated(log, { config: kept }), 0);
    assert.ok(await unrepeated(log, { config, "vision-delay": 0.01 }) > 0);
    assert.match(formatSpar(result), /seed 5: deno task replay '.*it'\\''s here.*\.log' --config/);
  });

  await t.step("as a log with kicks, none of which a real match takes over", async () => {
    const { episodes } = await readEpisodes(log);
    assert.deepEqual(episodes.map(({ team }) => team), [EMULATED_OPPONENT]);
    const { kick } = episodes[0];
    for (const { name } of Deno.readDirSync(record)) Deno.utimeSync(join(record, name), kick, kick);
    assert.deepEqual(await recentKicks(record, kick), []);
  });

  await t.step("beside what is there, and with no forecast too", async () => {
    const before = Deno.readFileSync(log);
    const [blind] = (await spar({ ...options, record, forecasts: false })).recordings;
    assert.deepEqual(Deno.readFileSync(log), before);
    assert.equal(await unrepeated(blind.log, { config: blind.config }), 0);
  });

  await t.step("and our emulated robots are as quick as the settings say", async () => {
    const [{ emulator }] = await planSpar({ ...DEFAULT_SPAR_OPTIONS, ...options });
    assert.equal(emulator.ourRobots!.limits!.acceleration, 3.5);
  });
});

Deno.test("the settings' model is passed over, with a notice, where it does not fit", async () => {
  using scratch = scratchFolder();
  const config = scratch.file("team.toml");
  for (const model of [fileURLToPath(DEMO_MODEL), "missing.msgpack"]) {
    Deno.writeTextFileSync(config, `division = "A"\nmodel = "${model}"`);
    const notices: string[] = [];
    const own = await sparSettings({ config }, (text) => notices.push(text));
    assert.deepEqual([own.division, own.model], ["A", "learn"]);
    assert.match(notices.join(), /model is not used/);
  }
});

Deno.test("a folder that cannot be recorded into is refused before play", async () => {
  assertRefused(await task("spar", "--record", join(ROOT, "mod.ts/here")), /Cannot record into/);
});

Deno.test("a seed gives its match, whatever the policies remember or draw by lot", async () => {
  using scratch = scratchFolder();
  const policy = scratch.file("policy.ts");
  Deno.writeTextFileSync(scratch.file("memory.ts"), "export const memory = { calls: 0 };");
  Deno.writeTextFileSync(
    policy,
    `import { memory } from "./memory.ts";
    import { kickBall } from "@forestall/forestall";
    let calls = 0;
    export default { calls: 0, decide(situation) {
      if (++calls !== ++memory.calls) throw new Error("shared with the other side");
      const strike = { target: { x: 4, y: Math.sin(calls + this.calls++) + Math.random() }, speed: 3 };
      const orders = situation.robots.slice(1, 2).map((robot) => kickBall(situation, robot, strike));
      return { orders, values: { calls: calls === 9 ? NaN : calls } };
    } };`,
  );
  const options = { policy, opponent: { name: "same", policy }, halfLength: 1, robots: 2 };
  const record = scratch.file("matches");
  const both = await spar({ ...options, record, matches: 2, threads: 1 });
  const alone = await spar({ ...options, record, seed: 2 });
  const journal = ({ log }) => Deno.readTextFileSync(journalPathFor(log));
  assert.ok(journal(both.recordings[1]) === journal(alone.recordings[0]));
  assert.deepEqual([both.fault, both.opponentFault], [null, null]);
  assert.match(formatSpar(both), /left out \(the value "calls"/);
});

Deno.test("the example policy draws, plots, and guards a lead", async () => {
  const example = await loadPolicy(EXAMPLE);
  const decide = (situation) => example.decide({ ...situation, score: { ours: 1, theirs: 0 } });
  const emulator = { ...DEMO_VENUE, opponent: "chaser", halfLength: 2, robots: 3 } as const;
  const shown = new Set<string>();
  const { fault, drawingFlaw } = playSparMatch(
    { emulator, model: null, forecasts: true, policy: { decide } },
    ({ decision }) => {
      for (const { role } of decision?.orders ?? []) shown.add(role);
      for (const { layer } of decision?.drawings ?? []) shown.add(layer);
      for (const name in decision?.values) shown.add(name);
    },
  );
  assert.deepEqual([fault, drawingFlaw], [null, null]);
  const wanted = ["guards the lead", "keeper", "threat", "guard", "lead", "pass probability"];
  assert.deepEqual(wanted.filter((name) => !shown.has(name)), []);
});
