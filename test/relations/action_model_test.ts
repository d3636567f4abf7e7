import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { type ActionModel, actionModelSchema } from "../../src/relations/action_model.ts";
import { ActionPredictor } from "../../src/relations/action_predictor.ts";
import { ActionTrainer } from "../../src/relations/action_trainer.ts";
import { describeRelations } from "../../src/relations/relation_words.ts";
import { addLog, FIELD, play, trained } from "./play.ts";

const models = [trained({ features: 12 }, 2), trained({ kind: "hmm" }, 2)];
const JUNK = [
  null,
  undefined,
  NaN,
  Infinity,
  -1,
  0,
  0.5,
  3,
  5000,
  2 ** 53,
  "",
  "__proto__",
  "sim2d",
  "hmm",
  "action(self)",
  [],
  [[]],
  {},
  new Uint8Array(14),
];

/** A copy with one part, at any depth, replaced or cut short. */
function damaged(model: ActionModel, random: Random): unknown {
  const copy = structuredClone(model);
  let parent = copy as unknown as Record<string, unknown>;
  for (;;) {
    const [key] = random.shuffled(Object.keys(parent));
    const child = parent[key!];
    if (typeof child === "object" && child !== null && random.chance(0.85)) {
      parent = child as Record<string, unknown>;
      continue;
    }
    const shortens = (Array.isArray(child) || child instanceof Uint8Array) && random.chance(0.5);
    parent[key!] = shortens ? child.slice(1) : random.shuffled(JUNK)[0];
    return copy;
  }
}

Deno.test("a trained model passes its schema unchanged", () => {
  for (const model of [...models, trained({ features: 0, window: 10, sectors: 48 }, 1)]) {
    assert.deepEqual(actionModelSchema.parse(structuredClone(model)), model);
  }
});

Deno.test("a damaged model is either rejected or safe to use", () => {
  const random = new Random(1);
  const scenes = play().slice(30, 42);
  let rejected = 0, accepted = 0;
  for (let trial = 0; trial < 400; trial++) {
    const { data } = actionModelSchema.safeParse(damaged(models[trial % 2]!, random));
    if (data === undefined) {
      rejected++;
      continue;
    }
    accepted++;
    describeRelations(data);
    const predictor = new ActionPredictor(data);
    for (const { probabilities, kickSoon } of scenes.flatMap((s) => predictor.predict(s, FIELD))) {
      assert.ok([...Object.values(probabilities), kickSoon].every((p) => p >= 0 && p <= 1));
    }
    if (accepted % 10 === 0) addLog(new ActionTrainer(), 1, { seed: 9 }).train({ previous: data });
  }
  assert.ok(rejected > 200 && accepted > 10);
});

Deno.test("a relation that this release does not know is named as the fault", () => {
  const model = models[0]!;
  const inputs = model.classifier.inputs.map((input) => ({
    ...input,
    relation: "star(self, moon)",
  }));
  const { error } = actionModelSchema.safeParse({
    ...model,
    classifier: { ...model.classifier, inputs },
  });
  assert.match(error!.issues[0]!.message, /relation that this release does not know/);
});

Deno.test("a huge list is rejected for its length, not item by item", () => {
  const { error } = actionModelSchema.safeParse({ ...models[0], selected: Array(1e6).fill(null) });
  assert.deepEqual(error!.issues.map(({ message }) => message), [
    "expected a list of at most 512 items, which is the limit",
  ]);
});
