import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { Refusal } from "../../src/core/refusal.ts";
import { spar } from "../../src/evaluation/spar/spar.ts";
import { formatSpar } from "../../src/evaluation/spar/spar_text.ts";
import { readModel } from "../../src/model/file/model_file.ts";
import { DEMO_MODEL, DEMO_VENUE } from "../../src/sim/live.ts";
import type { Policy } from "../../src/team/policy.ts";

const demoModel = () => readModel(fileURLToPath(DEMO_MODEL));

Deno.test("short matches give the same result on one thread as on two, with no movement in HALT", async () => {
  const options = { matches: 2, halfLength: 4, opponent: "chaser" } as const;
  const result = await spar({ ...options, threads: 1 });
  assert.deepEqual(await spar({ ...options, threads: 2 }), result);
  assert.deepEqual(result.scores.map(({ seed }) => seed), [1, 2]);
  assert.deepEqual(Object.keys(result.fouls), [
    "halt",
    "stopSpeed",
    "ballDistance",
    "defenceArea",
    "placement",
    "doubleTouch",
    "ballSpeed",
    "dribbling",
    "crash",
  ]);
  assert.equal(result.fouls.halt, 0);
});

Deno.test("with the bundled model, most of the demo opponent's passes are intercepted", async () => {
  const { passes, matches } = await spar({ ...DEMO_VENUE, model: await demoModel(), kicks: 8 });
  assert.equal(matches, 0);
  assert.equal(passes.repeated.attempts + passes.oneOff.attempts, 8);
  assert.ok(passes.repeated.intercepted + passes.oneOff.intercepted >= 6);
});

Deno.test("a policy that throws is reported, and its idle robots stop no pass", async () => {
  const policy: Policy = {
    decide() {
      throw new Error("out of ideas");
    },
  };
  const result = await spar({ policy, model: null, kicks: 2, robots: 1 });
  assert.equal(result.passes.repeated.intercepted, 0);
  assert.match(formatSpar(result), /out of ideas/);
});

Deno.test("impossible options are refused", async () => {
  const impossible = [
    { matches: 0 },
    { matches: 1.5 },
    { seed: NaN },
    { robots: 7 },
    { kicks: 10, opponent: "chaser" },
    { division: "A", model: await demoModel() },
  ] as const;
  for (const options of impossible) await assert.rejects(spar(options), Refusal);
});
