/** The replay's index and playhead, on a log that is cut into clips as the league's often are. */
import assert from "node:assert/strict";
import { Indexer, type IndexNews } from "../../src/dashboard/replay/indexer.ts";
import { ROWS_PER_RUN } from "../../src/dashboard/replay/packed_rows.ts";
import { Replay, type ReplayOptions } from "../../src/dashboard/replay/replay.ts";
import { readKicks } from "../../src/kicks/log_episodes.ts";
import { OUTCOME_WORDS } from "../../src/kicks/outcome_words.ts";
import { writeLog } from "../../src/league/logs/log_writer.ts";
import { adviceMessage } from "../../src/runtime/advice/advice_message.ts";
import { LogRun } from "../../src/runtime/replay/log_run.ts";
import { EMULATED_TEAM } from "../../src/sim/arena.ts";
import { scriptedLog } from "../../src/sim/scripted_log.ts";
import { BasePolicy } from "../../src/team/base/base_policy.ts";
import { assertNear } from "../support/assert.ts";
import { scratchFolder } from "../support/cli.ts";

const { datagrams, truth } = scriptedLog({ seed: 1, playbookSeed: 1, kicks: 3, division: "B" });
/** The second and third free kicks lose their run-ups. */
const clips = datagrams.filter(({ received }) =>
  !truth.slice(1).some(({ kick }) => received > kick - 4 && received < kick - 0.8)
);

const news: IndexNews[] = [], advice = [];
let kicks;
{
  using scratch = scratchFolder();
  const path = scratch.file("clips.log");
  await writeLog(path, clips);
  ({ kicks } = await readKicks(path));
  const indexer = new Indexer({ page: true, advisor: true }, (one) => news.push(one));
  const base = new BasePolicy();
  let asked = 0;
  const decide = (situation) => ++asked === 5 ? assert.fail("no plan") : base.decide(situation);
  const match = { team: EMULATED_TEAM, modelFolder: null, learn: false, policy: { decide } };
  const run = new LogRun({ path, match, radio: {}, reading: indexer }, indexer);
  indexer.begin(EMULATED_TEAM, run.match);
  await indexer.report(() =>
    run.play({
      onDatagram: (datagram) => indexer.onDatagram(datagram),
      onTick(tick) {
        indexer.onTick(tick, null);
        if (tick.forecast) advice.push(JSON.stringify(adviceMessage(tick)));
      },
    })
  );
}

function replayOf(given = news, options: Partial<ReplayOptions> = {}, onFreeKick = () => {}) {
  const all = { fast: false, advisor: null, patience: 0, ...options };
  const replay = new Replay(all, { onNotice() {}, onFreeKick });
  for (const one of given) replay.take(one);
  const after = (control: string) => {
    assert.ok(replay.obey(control), control);
    return replay.view();
  };
  return { replay, after };
}

Deno.test("a jump to a kick shows its set-up and forecast, also straight after a gap", () => {
  const { replay, after } = replayOf();
  const listed = replay.events(0).filter(({ kind }) => kind === "kick");
  const freeKicks = [...listed.entries()].filter(([, { isRestart }]) => isRestart);
  assert.equal(freeKicks.length, 3);
  for (const [at, { from, number }] of freeKicks.toReversed()) {
    const { pitch, forecast, squad, replay: { time, outcomes } } = after(`/seek/${from}`);
    assert.ok(time < kicks[at].kick && time > kicks[at].kick - 1.5, `${kicks[at].kick - time} s`);
    assert.equal(pitch!.robots.length, 12);
    assert.match(forecast.call!.circumstances, /kick in about|setting up/);
    assert.match(outcomes[0], new RegExp(`^#${number}, in `));
    assert.ok(squad.every(({ role, order }) => role !== "" && order.startsWith("to (")));
  }
});

Deno.test("the list has every kick with its true outcome, wherever the playhead has been", () => {
  const { replay, after } = replayOf();
  const before = replay.events(0);
  for (const { position } of before) after(`/seek/${position + 0.1}`);
  after("/seek/0");
  assert.deepEqual(replay.events(0), before);
  const listed = before.filter(({ kind }) => kind === "kick");
  assert.deepEqual(listed.map(({ number }) => number), kicks.map((_, at) => at + 1));
  listed.forEach(({ text, detail, clock }, at) => {
    assert.match(text, new RegExp(OUTCOME_WORDS[kicks[at].outcome], "i"));
    assert.match(`${clock} ${detail}`, /^0:\d\d\.\d from \(-?\d\.\d, -?\d\.\d\)/);
  });
  assert.equal(before.filter(({ kind }) => kind === "gap").length, 2);
});

Deno.test("a moment looks the same however it is reached", () => {
  const { replay, after } = replayOf();
  const there = after(`/time/${truth[0].kick}`);
  assertNear(there.replay.time, truth[0].kick, 0.011);
  assertNear(after("/step/1").replay.time - there.replay.time, 0.01, 1e-6);
  assert.deepEqual(after("/step/-1"), there);
  assertNear(there.replay.time - after("/skip/-2").replay.time, 2, 0.011);
  after(`/seek/${replay.index.extent}`);
  assert.deepEqual(after(`/time/${there.replay.time.toFixed(3)}`), there);
  assert.deepEqual(after(`/seek/${there.replay.position.toFixed(3)}`), there);
});

Deno.test("it plays both ways at any speed, and passes over gaps", () => {
  const { replay: { playhead, index }, after } = replayOf();
  after("/speed/2.5");
  playhead.advance(2);
  assertNear(playhead.position, 5, 1e-9);
  after("/speed/0.1");
  after("/back");
  playhead.advance(10);
  assertNear(playhead.position, 4, 1e-9);
  playhead.advance(1000);
  assert.deepEqual([playhead.position, playhead.paused, playhead.ended], [0, true, false]);
  after("/toggle");
  playhead.advance(1e6);
  assert.equal(playhead.ended, true);
  assertNear(index.times.at(-1)! - index.times[0] - index.extent, 6, 0.2);
  assert.equal(after("/toggle").replay.position, 0);
});

Deno.test("it can be used while it is indexed, and a link waits for its moment", () => {
  const cut = news.findIndex(({ kind }) => kind === "run") + 1;
  const { replay, after } = replayOf(news.slice(0, cut));
  assert.equal(after("/seek/0.5").pitch!.robots.length, 12);
  assert.match(after(`/time/${truth[2].kick}`).replay.words, /On the way/);
  for (const one of news.slice(cut)) replay.take(one);
  replay.playhead.advance(1);
  assertNear(replay.view().replay.time, truth[2].kick, 0.011);
  assert.equal(replay.view().replay.words, "Paused");
});

Deno.test("odd controls are turned away, and far ones stop at the ends", () => {
  const { replay, after } = replayOf();
  for (const path of ["/stop", "/release", "/seek/1.2.3", "/seek/NaN", "/constructor"]) {
    assert.equal(replay.obey(path), false, path);
  }
  assert.equal(after("/step/-7").replay.position, 0);
  assert.equal(after("/time/99999999999").replay.position, replay.index.extent);
  assert.equal(after("/time/0").replay.position, 0);
});

Deno.test("unwatched, it gives each tick's advice and each free kick once, and ends", async () => {
  const sent = [];
  let told = 0;
  const advisor = { fault: null, close() {}, send: (one) => Promise.resolve(void sent.push(one)) };
  const { replay } = replayOf(news, { fast: true, advisor }, () => void told++);
  await replay.run(new AbortController().signal);
  assert.ok(advice.length > 100);
  assert.deepEqual(sent.filter(({ spot }) => spot).map((one) => JSON.stringify(one)), advice);
  assert.deepEqual([told, replay.summary.episodes], [3, 3]);
});

Deno.test("events keep their own places when the clock steps back", () => {
  const runs = news.filter((one) => one.kind === "run" && one.run.times.length === ROWS_PER_RUN);
  const { replay, after } = replayOf([...runs, ...runs]);
  const kicks = replay.events(0).filter(({ kind }) => kind === "kick");
  assert.ok(kicks.length >= 4);
  assert.ok(kicks.every(({ position }, at) => position > (kicks[at - 1]?.position ?? 0)));
  const clocks = kicks.map(({ clock }) => clock);
  assert.deepEqual(clocks, [...new Set(clocks)].sort());
  assert.equal(after(`/seek/${kicks[0].position + 0.1}`).replay.outcomes.length, 1);
});

Deno.test("a refusal is not replaced by the end of its thread", async () => {
  const { replay } = replayOf(["No team.", "It ended."].map((text) => ({ kind: "refused", text })));
  await assert.rejects(replay.opened(), { message: "No team." });
});

Deno.test("a policy's first failure is told, however fast the replay", () => {
  const told = news.filter(({ kind }) => kind === "notice").map(({ text }) => text);
  assert.equal(told.filter((text) => /^Warning, at 0:\d\d\.\d: .*no plan/.test(text)).length, 1);
});
