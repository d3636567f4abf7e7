import assert from "node:assert/strict";
import { KickLedger } from "../../src/runtime/kick_ledger.ts";

Deno.test("`counters` counts a free kick once, and no cover of a kick in open play", () => {
  const ledger = new KickLedger();
  const cover = (freeKick: object | null, restart: string | null) => {
    ledger.follow({ freeKick, forecast: { restart }, counter: [{ robot: 1 }] });
    return ledger.counters;
  };
  const taken = { key: "first", start: 1, kick: 2 };
  assert.deepEqual(
    [cover(null, null), cover(taken, null), cover(taken, "freeKick"), cover(taken, "freeKick")],
    [0, 0, 1, 1],
  );
});

Deno.test("interceptions are counted over all of the opponent's kicks", () => {
  const ledger = new KickLedger();
  ledger.countTheirs([{ outcome: "pass" }, { outcome: "intercepted" }]);
  ledger.countTheirs([{ outcome: "shot" }, { outcome: "intercepted" }, { outcome: "out" }]);
  assert.deepEqual(ledger.interceptions, { kicks: 5, intercepted: 2 });
});
