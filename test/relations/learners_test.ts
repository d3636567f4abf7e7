import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { logistic, sum } from "../../src/core/statistics.ts";
import { fitForest } from "../../src/relations/learners/boosting.ts";
import { CompiledTrees } from "../../src/relations/learners/forest.ts";
import { countSteps, Hmm } from "../../src/relations/learners/hmm.ts";
import { selectFeatures } from "../../src/relations/selection/selection.ts";
import { assertNear } from "../support/assert.ts";

Deno.test("selection passes over a copy of what it has, and over constants", () => {
  // Four classes of 32 rows. Features: a constant, the class's high bit twice, and a noisy low bit.
  const groups = [0, 1, 2, 3].map((label) => {
    const high = label >= 2 ? -1 : 0, low = label % 2 ? 0x0fffffff : 0xf;
    return {
      label,
      context: 0,
      weight: 1,
      rowCount: 32,
      columns: Uint32Array.of(-1, high, high, low),
    };
  });
  const picks = selectFeatures(groups, 4, 4);
  assert.deepEqual(picks.map(({ feature }) => feature), [1, 3]);
  assert.deepEqual(picks.map(({ favoured }) => favoured), [2, 1]);
  assertNear(picks[0]!.information, 1, 1e-9);
  assertNear(picks[1]!.information, 1 + Math.log2(1 / 8) / 8 + Math.log2(7 / 8) * 7 / 8, 1e-9);
});

Deno.test("selection gives no credit for what the context already tells", () => {
  const groups = [0, 1].map((label) => (
    { label, context: label, weight: 1, rowCount: 32, columns: Uint32Array.of(-label) }
  ));
  assert.deepEqual(selectFeatures(groups, 1, 1), []);
});

const MANY = 1e9;
const TRANSITIONS = [[0.9, 0.1], [0.3, 0.7]], PRIOR = [0.75, 0.25];
/** By state, then symbol. */
const EMISSIONS = [[0.8, 0.2], [0.4, 0.6]];

function twoStateHmm() {
  const steps = [0, 1].flatMap((before) =>
    [0, 1].flatMap((state) =>
      [0, 1].map((symbol) => {
        const chance = PRIOR[before]! * TRANSITIONS[before]![state]! * EMISSIONS[state]![symbol]!;
        return { before, state, symbol, weight: MANY * chance };
      })
    )
  );
  return new Hmm(countSteps(steps, 2));
}

Deno.test("the forward algorithm equals the sum over every path", () => {
  const symbols = [1, 0, 1, 1];
  const ending = [0, 0];
  for (let path = 0; path < 2 ** symbols.length; path++) {
    const states = symbols.map((_, step) => (path >> step) & 1);
    ending[states.at(-1)!]! += states.reduce(
      (chance, state, step) =>
        chance * (step === 0 ? PRIOR : TRANSITIONS[states[step - 1]!]!)[state]! *
        EMISSIONS[state]![symbols[step]!]!,
      1,
    );
  }
  assertNear(twoStateHmm().filter(symbols)[1]!, ending[1]! / sum(ending), 1e-6);
});

Deno.test("an unseen symbol leaves the HMM to its transitions", () => {
  const hmm = twoStateHmm();
  const [zero, one] = hmm.filter([1]);
  assertNear(hmm.filter([1, 99])[1]!, zero! * 0.1 + one! * 0.7, 1e-6);
});

Deno.test("the chance of reaching a state counts each path once", () => {
  assertNear(twoStateHmm().chanceOfReaching([0.5, 0.5], 1, 3), 1 - 0.5 * 0.9 * 0.9, 1e-6);
});

Deno.test("boosted trees learn the odds of an interaction, on values past the 32nd too", () => {
  const random = new Random(1);
  const count = 8000;
  const chanceOf = (a: number, b: number) => a >= 40 && b === 1 ? 0.9 : 0.2;
  const rows = new Uint8Array(2 * count).map((_, cell) => random.below(cell % 2 ? 2 : 49));
  const answers = new Uint8Array(count).map((_, row) =>
    Number(random.chance(chanceOf(rows[2 * row]!, rows[2 * row + 1]!)))
  );
  const effort = { trees: 30, depth: 3, rowsPerTree: 2000, rate: 0.3, caution: 3, gainPerValue: 1 };
  const table = { rows, width: 2, valueCounts: [49, 2] };
  const { bias, trees } = fitForest(
    table,
    answers,
    new Float64Array(count).fill(1),
    effort,
    random,
  );
  for (const [a, b] of [[45, 1], [45, 0], [13, 1]] as const) {
    const scores = Float64Array.of(bias);
    new CompiledTrees(trees).addTo(scores, Uint8Array.of(a, b), 2, 1);
    assertNear(logistic(scores[0]!), chanceOf(a, b), 0.07);
  }
});
