import assert from "node:assert/strict";
import { Batteries } from "../../src/runtime/batteries.ts";

/** Each round gives every robot's voltage, a second apart; null for no report. */
function notes(rounds: (number | null)[][], cells: number | null = null) {
  const batteries = new Batteries(cells);
  rounds.forEach((volts, received) =>
    volts.forEach((battery, id) =>
      batteries.hear({ id, received, battery, hasBall: null, kickerCharge: null })
    )
  );
  return batteries.judge(rounds.length).map(({ note }) => note);
}

Deno.test("a battery is marked when it is well under the team's, or its report is old", () => {
  const later = Array(4).fill([16.6, 15, null, 16.6, null]);
  assert.deepEqual(notes([[16.6, 15, 16.2, 16.6, null], ...later]), [null, "low", "old", null]);
});

Deno.test("a whole team that is flat is marked, whatever the size of its packs", () => {
  for (const volts of [12, 13.8]) assert.deepEqual(notes([[volts, volts]]), ["low", "low"]);
  for (const cells of [4, 5, 6]) {
    const after = (volts: number) => notes([[4.2 * cells], [volts * cells]]);
    assert.deepEqual([after(3.7), after(3.4)], [[null], ["low"]], `${cells} cells`);
  }
  assert.deepEqual([notes([[12]], 3), notes([[10]], 3)], [[null], ["low"]]);
});

Deno.test("a surge from braking does not pass for a larger pack", () => {
  assert.deepEqual(notes([[16.8], [18], [16.5]]), [null]);
});
