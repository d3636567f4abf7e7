/** What the live page says of each robot, and of counters that it did not drive. */
import assert from "node:assert/strict";
import { InlineRadio } from "../../hardware/inline_radio.ts";
import { freeKickInWords } from "../../src/cli/terminal/status_line.ts";
import { liveSource } from "../../src/dashboard/live_view.ts";
import { DEFAULT_ROBOT_LIMITS } from "../../src/game/robot.ts";
import { LogTicks } from "../../src/world/logs/log_ticks.ts";
import { Match } from "../../src/runtime/match.ts";
import { EMULATED_TEAM } from "../../src/sim/arena.ts";
import { scriptedLog } from "../../src/sim/scripted_log.ts";

const { datagrams } = scriptedLog({ seed: 1, playbookSeed: 1, kicks: 1, division: "B" });

function play(radio: InlineRadio | null, feedbackAt = (_time: number, _elapsed: number) => []) {
  const advised = new Map([0, 1, 2, 3, 4, 5].map((id) => [id, DEFAULT_ROBOT_LIMITS]));
  const options = { team: EMULATED_TEAM, modelFolder: null, learn: false, advised };
  const match = new Match(options, radio, null, { onNotice() {}, onFreeKick() {} });
  const status = () => match.status(match.latest!.world.time);
  const source = liveSource({ desk: null, held: false, status });
  const counters = new Set<string>(), kicks = [];
  for (const step of new LogTicks().feed(datagrams)) {
    if (typeof step !== "number") match.pipeline.ingest(step);
    else {
      const tick = match.tick(step, feedbackAt(step, step - datagrams[0].received));
      if (tick.counter.length > 0) counters.add(source.view().forecast.call!.counter);
      kicks.push(...tick.finishedKicks);
    }
  }
  return { view: source.view(), status: status(), counters: [...counters], kicks };
}

Deno.test("every robot has its battery, ball sensor and link, whatever it reports", () => {
  const { view } = play(new InlineRadio(), (received, elapsed) => {
    const report = (id, battery, hasBall) => ({ id, received, battery, hasBall, kickerCharge: 1 });
    const early = elapsed < 1 ? [report(2, 16.1, true), report(9, 16, false)] : [];
    return [report(0, 16.2, true), report(1, null, false), ...early];
  });
  const rows = new Map(
    view.squad.map(({ id, health }) => [
      id,
      Object.values(health!).map(({ text }) => text.replace(/\d+ s/, "N s")),
    ]),
  );
  assert.deepEqual([...rows.keys()], [0, 1, 2, 3, 4, 5, 9]);
  assert.deepEqual(rows.get(0), ["16.2 V", "has the ball", "link up"]);
  assert.deepEqual(rows.get(1), ["? V", "no ball", "link up"]);
  assert.deepEqual(rows.get(2), ["16.1 V old", "ball ?", "silent for N s"]);
  assert.deepEqual(rows.get(3), ["? V", "ball ?", "never reported"]);
  assert.equal(view.squad[3].health!.link.level, "bad");
  assert.equal(view.squad.at(-1)!.order, "not seen");
});

Deno.test("over a one-way radio no robot is blamed for its silence", () => {
  const { view, counters } = play(new InlineRadio());
  assert.deepEqual(view.squad.map(({ health }) => health!.link.level), Array(6).fill("idle"));
  assert.match(counters[0], /^Counter sent: our \d/);
});

Deno.test("an advisor's counters are called advice, and interceptions are counted", () => {
  const { view, status, counters, kicks } = play(null);
  assert.match(counters[0], /^Counter advised: our \d/);
  assert.equal(view.ledger.kicks[0].counter, "advised");
  const line = freeKickInWords(status.freeKicks[0], "advising");
  assert.match(line, new RegExp(`counter advised; .*outcome: ${view.ledger.kicks[0].outcome}`));
  const theirs = kicks.filter(({ team }) => team !== EMULATED_TEAM);
  const stopped = theirs.filter(({ outcome }) => outcome === "intercepted");
  assert.match(
    view.ledger.interceptions,
    new RegExp(`^${stopped.length} interceptions? in ${theirs.length} kick`),
  );
});
