import assert from "node:assert/strict";
import { playUtama } from "./utama_match.ts";

for (const sensor of [false, true]) {
  Deno.test(`robots that fire at once wait for the ball and their recharge, ${sensor ? "with" : "without"} a sensor`, () => {
    const { kicks, asked } = playUtama(60, { seed: 2, opponent: "chaser", sensor });
    const hits = kicks.filter(({ hit }) => hit).length;
    assert.ok(hits >= 3 && hits >= 0.6 * kicks.length, `${hits} of ${kicks.length} hit the ball`);
    for (const { id, time } of kicks) {
      const tooSoon = asked.filter((wish) =>
        wish.id === id && wish.time > time + 0.1 && wish.time < time + 10
      );
      assert.deepEqual(tooSoon, []);
    }
  });
}
