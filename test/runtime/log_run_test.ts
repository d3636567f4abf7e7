import assert from "node:assert/strict";
import { writeLog } from "../../src/league/logs/log_writer.ts";
import { decodeReferee, encodeReferee } from "../../src/league/packets/referee.ts";
import type { Tick } from "../../src/runtime/pipeline.ts";
import { LogRun } from "../../src/runtime/replay/log_run.ts";
import { teamInLog } from "../../src/runtime/replay/team_in_log.ts";
import { EMULATED_TEAM } from "../../src/sim/arena.ts";
import { scriptedLog } from "../../src/sim/scripted_log.ts";
import { scratchFolder } from "../support/cli.ts";

const { datagrams } = scriptedLog({ seed: 5, playbookSeed: 2, kicks: 3, division: "B" });

async function ticksOf(path: string) {
  await writeLog(path, datagrams);
  const ticks: Tick[] = [];
  const match = { team: EMULATED_TEAM, modelFolder: null, learn: true };
  await new LogRun({ path, match, radio: {} }, { onNotice() {}, onFreeKick() {} })
    .play({ onTick: (tick) => ticks.push(tick) });
  return ticks;
}

Deno.test("the same log gives the same commands, and each kick is learned before the next", async () => {
  using scratch = scratchFolder();
  const runs = [await ticksOf(scratch.file("a.log")), await ticksOf(scratch.file("b.log.gz"))];
  const [first, second] = runs.map((ticks) => JSON.stringify(ticks.map(({ plan }) => plan)));
  assert.ok(first === second);
  const swaps = runs[0].filter(({ swapped }) => swapped).map(({ world }) => world.time);
  const kicks = runs[0].flatMap(({ finished }) => finished);
  assert.equal(kicks.length, 3);
  for (const [index, { end }] of kicks.slice(0, -1).entries()) {
    assert.ok(swaps.some((time) => time > end && time < kicks[index + 1].start));
  }
});

Deno.test("a part of a name means the team that plays, not one of the match before", async () => {
  using scratch = scratchFolder();
  const referee = datagrams.find(({ stream }) => stream === "referee")!;
  const packet = decodeReferee(referee.bytes);
  const bytes = encodeReferee({
    ...packet,
    command: { kind: "halt", team: null },
    yellow: { ...packet.yellow, name: "Forest Rangers" },
    blue: { ...packet.blue, name: "Others" },
  });
  const log = scratch.file("a.log");
  await writeLog(log, [{ ...referee, bytes, received: datagrams[0].received - 1 }, ...datagrams]);
  assert.equal(await teamInLog(log, "fores"), EMULATED_TEAM);
  await assert.rejects(teamInLog(log, "nobody"), /choose from .*"Others"/);
});
