import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { KickScan } from "../../src/kicks/log_episodes.ts";
import { distinctKicks, isSameKick } from "../../src/kicks/same_kick.ts";
import { scriptedLog } from "../../src/sim/scripted_log.ts";
import { sslFrames } from "../../src/world/logs/frames.ts";
import { LogTicks } from "../../src/world/logs/log_ticks.ts";
import { World } from "../../src/world/world.ts";
import { MatchStage } from "../support/match_stage.ts";

const { datagrams } = scriptedLog({ seed: 5, playbookSeed: 5, kicks: 2, division: "B" });

function kicksIn(packets) {
  const kicks = [];
  const scan = new KickScan({ onTick: ({ finished }) => kicks.push(...finished) });
  scan.see(sslFrames(new World(), new LogTicks().feed(packets)));
  scan.finish();
  return kicks;
}

/** As a version 1 model holds it. */
function uncounted(kick) {
  return { ...kick, commandCounter: null };
}

Deno.test("a kick is the same from a recorder with another clock and other losses", () => {
  const first = kicksIn(datagrams);
  assert.ok(first.length >= 2);
  for (const offset of [0.004, 3600.023]) {
    const random = new Random(1);
    const second = kicksIn(
      datagrams.filter(() => !random.chance(0.02))
        .map((datagram) => ({
          ...datagram,
          received: datagram.received + offset + random.next() * 0.002,
        })),
    );
    assert.equal(second.length, first.length);
    assert.deepEqual(distinctKicks([...first, ...second]), first);
    assert.ok(second.every((kick, index) => isSameKick(uncounted(first[index]), kick)));
  }
});

Deno.test("a play that is repeated is another kick", () => {
  const stage = new MatchStage();
  for (const defender of [0, 0, 0.05]) {
    stage.stand("blue", 3, { x: 4, y: defender });
    stage.freeKick();
    stage.kick();
    stage.run(2);
  }
  const [first, exact, nearly] = stage.episodes();
  assert.ok(!isSameKick(first, exact));
  assert.ok(!isSameKick(uncounted(first), uncounted(nearly)));
});
