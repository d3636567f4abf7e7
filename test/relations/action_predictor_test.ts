import assert from "node:assert/strict";
import { sum } from "../../src/core/statistics.ts";
import type { Scene } from "../../src/game/attack_frame.ts";
import { RCG_FIELD } from "../../src/league/sim2d/rcg_frame.ts";
import { ActionPredictor } from "../../src/relations/action_predictor.ts";
import { describeRelations } from "../../src/relations/relation_words.ts";
import { assertNear } from "../support/assert.ts";
import { FIELD, KEEPER, KICKER, play, RUNNER, trained } from "./play.ts";

const models = { trees: trained(), hmm: trained({ kind: "hmm" }) };
const UNSEEN = { seed: 100, start: 1.7e9 };

for (const [kind, model] of Object.entries(models)) {
  const predictions = (scenes: Scene[], predictor = new ActionPredictor(model)) =>
    scenes.map((scene) => predictor.predict(scene, FIELD));

  Deno.test(`${kind}: each robot's next action is named in a new play`, () => {
    const all = predictions(play(UNSEEN));
    const actions = (moment: number) =>
      Object.fromEntries(all[moment]!.map(({ id, action }) => [id, action]));
    assert.deepEqual(actions(15), { [KEEPER]: "noop", [KICKER]: "dash", [RUNNER]: "turn" });
    assert.equal(actions(39)[KICKER], "kick");
    for (const { probabilities } of all.flat()) {
      assertNear(sum(Object.values(probabilities)), 1, 1e-9);
    }
  });

  Deno.test(`${kind}: a kick is expected of the kicker alone, as it nears the ball`, () => {
    const all = predictions(play(UNSEEN));
    assert.ok(all[10]![1]!.kickSoon < 0.2);
    assert.ok(all[38]![1]!.kickSoon > 0.7);
    assert.ok(all[38]![0]!.kickSoon < 0.05);
  });

  Deno.test(`${kind}: calls at 100 Hz give what calls at 20 Hz give`, () => {
    const fast = predictions(play({ ...UNSEEN, rate: 100 })).filter((_, tick) => tick % 5 === 0);
    assert.deepEqual(fast, predictions(play(UNSEEN)));
  });

  Deno.test(`${kind}: a predictor starts afresh when time steps back`, () => {
    const predictor = new ActionPredictor(model);
    predictions(play({ seed: 7, start: 1.8e9 }), predictor);
    assert.deepEqual(predictions(play(UNSEEN), predictor), predictions(play(UNSEEN)));
  });

  Deno.test(`${kind}: a prediction that is asked for later is still that of its moment`, () => {
    const predictor = new ActionPredictor(model);
    const pending = play(UNSEEN).map((scene) => predictor.watch(scene, FIELD));
    assert.deepEqual(pending.reverse().map((ask) => ask()).reverse(), predictions(play(UNSEEN)));
  });

  Deno.test(`${kind}: a change of ids changes no prediction`, () => {
    const renamed = play(UNSEEN).map((scene) => (
      {
        ...scene,
        attackers: scene.attackers.map((robot) => ({ ...robot, id: 15 - robot.id })).reverse(),
      }
    ));
    const restored = predictions(renamed).map((all) =>
      all.map((p) => ({ ...p, id: 15 - p.id })).reverse()
    );
    assert.deepEqual(restored, predictions(play(UNSEEN)));
  });

  Deno.test(`${kind}: the ball and robots may come and go`, () => {
    const scenes = play(UNSEEN).map((scene, index) => ({
      ...scene,
      ball: index % 3 === 0 ? null : scene.ball,
      attackers: scene.attackers.slice(index % 4),
      defenders: scene.defenders.slice(index % 2),
    }));
    predictions(scenes).forEach((all, index) => {
      assert.deepEqual(all.map(({ id }) => id), scenes[index]!.attackers.map(({ id }) => id));
      assert.ok(all.every(({ kickSoon }) => kickSoon >= 0 && kickSoon <= 1));
    });
  });
}

Deno.test("the time since a gap does not move the chance of a kick", () => {
  const scenes = play(UNSEEN).slice(0, 36);
  const lastChance = (from: number) => {
    const predictor = new ActionPredictor(models.trees);
    return scenes.slice(from).map((scene) => predictor.predict(scene, FIELD)).at(-1)![1]!.kickSoon;
  };
  for (const from of [20, 28, 35]) assert.equal(lastChance(from), lastChance(0));
});

Deno.test("a model says nothing on another league's field", () => {
  assert.deepEqual(new ActionPredictor(models.trees).predict(play()[0]!, RCG_FIELD), []);
});

Deno.test("the relations are put in words, the most informative first", () => {
  const described = describeRelations(models.trees);
  assert.match(described.find(({ about }) => about === "kickSoon")!.text, /ball/);
  described.forEach(({ text, information }, index) => {
    assert.doesNotMatch(text, /undefined|self|NaN/);
    assert.ok(information > 0 && information <= (described[index - 1]?.information ?? Infinity));
  });
});
