import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { Refusal } from "../../src/core/refusal.ts";
import { spar } from "../../src/evaluation/spar/spar.ts";
import { formatSpar } from "../../src/evaluation/spar/spar_text.ts";
import { readModel } from "../../src/model/file/model_file.ts";
import { DEMO_MODEL, DEMO_VENUE } from "../../src/sim/live.ts";
import type { Policy } from "../../src/team/policy.ts";
import { task } from "../support/cli.ts";

const demoModel = () => readModel(fileURLToPath(DEMO_MODEL));

Deno.test("short matches give the same result on one thread as on two, with no movement in HALT", async () => {
  const options = { matches: 2, halfLength: 4, opponent: "chaser" } as const;
  const result = await spar({ ...options, threads: 1 });
  assert.deepEqual(await spar({ ...options, threads: 2 }), result);
  assert.deepEqual(result.scores.map(({ seed }) => seed), [1, 2]);
  assert.notDeepEqual(result.conditions[0]!.ball, result.conditions[1]!.ball);
  assert.match(formatSpar(result), /seed 2: robots are .* rolls at/);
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
    "tooManyRobots",
  ]);
  assert.equal(result.fouls.halt, 0);
});

Deno.test("with the bundled model, most of the demo opponent's passes are intercepted", async () => {
  const { passes, matches } = await spar({
    ...DEMO_VENUE,
    model: await demoModel(),
    kicks: 8,
    nominal: true,
  });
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

Deno.test("an opponent's policy that throws is reported as the opponent's fault, not ours", async () => {
  const policy: Policy = {
    decide() {
      throw new Error("out of ideas");
    },
  };
  const opponent = { name: "theirs.ts", policy };
  const result = await spar({ opponent, halfLength: 2, robots: 2 });
  assert.equal(result.fault, null);
  assert.match(formatSpar(result), /opponent's side: .*out of ideas/);
  await assert.rejects(spar({ opponent, kicks: 1 }), /theirs\.ts has none/);
});

Deno.test("one policy file plays both sides, each with its own state", async () => {
  const file = await Deno.makeTempFile({ suffix: ".js" });
  // It fails if it is ever shown another team than the one that it first saw.
  await Deno.writeTextFile(
    file,
    `let isFull;
    export default { decide({ robots }) {
      if (robots.length > 0 && (isFull ??= robots.length > 2) !== robots.length > 2) throw new Error("shared");
      return [];
    } };`,
  );
  try {
    const flags = ["--policy", file, "--opponent", file, "--robots", "2", "--half-length", "1"];
    const { opponent, matches, fault, opponentFault, conditions } = JSON.parse(
      (await task("spar", ...flags, "--lag", "0.2", "--json")).stdout,
    );
    assert.deepEqual(conditions[0].lag, { delay: 0.2, response: 0 });
    assert.deepEqual([opponent, matches, fault, opponentFault], [file, 1, null, null]);
  } finally {
    await Deno.remove(file);
  }
});

Deno.test("an opponent that is neither built in nor a policy file is refused", async () => {
  assert.match(
    (await task("spar", "--opponent", "chasr")).stderr,
    /no opponent named chasr.*chaser/,
  );
  assert.match((await task("spar", "--opponent", "missing.ts")).stderr, /missing\.ts did not load/);
});
