import assert from "node:assert/strict";
import { ZERO } from "../../src/core/vec.ts";
import { shownName } from "../../src/dashboard/shown_text.ts";
import { type LedgerEntry, ledgerInWords } from "../../src/runtime/kick_ledger.ts";

function entry(predicted: number | null | "abstained", meantFor: number | null | "unclear") {
  const option = { probability: 0.8, reception: ZERO, receptionTime: 0, kicker: 1 };
  return {
    play: null,
    kicker: 1,
    predicted: predicted === "abstained" ? null : { ...option, receiver: predicted },
    countered: false,
    outcome: "pass",
    meantFor: meantFor === "unclear" ? null : { receiver: meantFor },
  } as LedgerEntry;
}

const inWords = (entries: LedgerEntry[]) =>
  ledgerInWords(entries, { kicks: 0, intercepted: 0 }, "driving");

Deno.test("the tally counts an abstention as a miss, and leaves out an unclear kick", () => {
  const { tally, kicks } = inWords([
    entry(0, 0),
    entry(null, null),
    entry(2, 3),
    entry("abstained", null),
    entry(2, "unclear"),
  ]);
  assert.match(tally, /^2 of 4 named/);
  assert.deepEqual(kicks.map(({ right }) => right).reverse(), [true, true, false, null, null]);
});

Deno.test("the right target from another kicker is a miss, and says so", () => {
  const [{ right, predicted }] = inWords([{ ...entry(2, 2), kicker: 4 }]).kicks;
  assert.deepEqual([right, predicted], [false, "2 from 1 (80%)"]);
});

Deno.test("an update does not grow with the length of the match", () => {
  const view = (count: number) => inWords(Array(count).fill(entry(1, 1)));
  assert.equal(view(900).kicks.length, view(100).kicks.length);
  assert.equal(view(900).kicks[0].number, 900);
});

Deno.test("a name is shown with its control characters spelt out, and at a bounded length", () => {
  assert.equal(shownName("../x\x1b[2J\u202e"), "../x\\u001b[2J\\u202e");
  assert.ok(shownName("x".repeat(60_000)).length < 100);
});
