import assert from "node:assert/strict";
import { LEAD_IN } from "../../src/kicks/episode.ts";
import { readEpisodes } from "../../src/kicks/log_episodes.ts";
import { writeLog } from "../../src/league/logs/log_writer.ts";
import type { Tick } from "../../src/runtime/pipeline.ts";
import { ReplaySession } from "../../src/runtime/sessions/replay_session.ts";
import { EMULATED_TEAM } from "../../src/sim/arena.ts";
import { scriptedLog } from "../../src/sim/scripted_log.ts";
import { assertNear } from "../support/assert.ts";
import { scratchFolder } from "../support/cli.ts";
import { until } from "../support/until.ts";

const { datagrams } = scriptedLog({ seed: 5, playbookSeed: 2, kicks: 3, division: "B" });

async function replayOf(path: string) {
  await writeLog(path, datagrams);
  const ticks: Tick[] = [];
  const session = new ReplaySession({
    path,
    match: { team: EMULATED_TEAM, modelFolder: null, learn: true },
    radio: {},
    fast: true,
    freeKicks: (await readEpisodes(path)).episodes,
    onTick: (tick) => ticks.push(tick),
  }, { onNotice() {}, onFreeKick() {} });
  return { session, ticks };
}

Deno.test("the same log gives the same commands, and each kick is learned before the next", async () => {
  using scratch = scratchFolder();
  const runs = [await replayOf(scratch.file("a.log")), await replayOf(scratch.file("b.log.gz"))];
  for (const { session } of runs) await session.run();
  const [first, second] = runs.map(({ ticks }) => JSON.stringify(ticks.map(({ plan }) => plan)));
  assert.ok(first === second);
  const { session, ticks } = runs[0];
  const swaps = ticks.filter(({ swapped }) => swapped).map(({ world }) => world.time);
  for (const [index, { end }] of session.freeKicks.slice(0, -1).entries()) {
    assert.ok(swaps.some((time) => time > end && time < session.freeKicks[index + 1].start));
  }
  assert.equal((await session.close()).episodes, 3);
});

Deno.test("a replay pauses, steps, and jumps forwards and back with what it would have learned", async () => {
  using scratch = scratchFolder();
  const { session, ticks } = await replayOf(scratch.file("a.log"));
  session.paused = true;
  const running = session.run();
  for (const index of [2, 1]) {
    session.jump(index);
    await until(() => !session.seeking);
    const { length } = ticks;
    assertNear(ticks.at(-1)!.world.time, session.freeKicks[index].start - LEAD_IN, 0.011);
    session.step();
    await until(() => ticks.length > length);
    assert.equal(ticks.length, length + 1);
    assert.equal(session.status().model!.episodes.length, index);
  }
  session.paused = false;
  await running;
  assert.equal(session.ended, true);
});
