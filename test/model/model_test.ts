import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { distance, vec } from "../../src/core/vec.ts";
import { Forecaster } from "../../src/forecast/forecaster.ts";
import { intentOf } from "../../src/forecast/intent.ts";
import { PRIOR_WEIGHTS } from "../../src/forecast/weights/weights.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import { addEpisodes, learnModel } from "../../src/model/model.ts";
import {
  drawnKick,
  kickerFacing,
  modelFrom,
  partialOf,
  sceneWith,
  sketches,
  TEAMMATES,
} from "../forecast/free_kicks.ts";
import { assertNear } from "../support/assert.ts";

const GOAL = vec(6, 0);

/** Passes to teammates drawn at random, by a kicker that first shows the truth or a decoy. */
function passes(feints: boolean) {
  const random = new Random(1);
  return Array.from({ length: 20 }, (_, index) => {
    const [receiver, decoy] = random.shuffled([1, 2, 3, 4] as const);
    const reception = TEAMMATES[receiver!];
    const shown = feints ? TEAMMATES[decoy!] : reception;
    return drawnKick(30 * index, shown, reception, {
      outcome: "pass",
      receiver: receiver!,
      reception,
    });
  });
}

Deno.test("a waiting kicker's pose is trusted if it has been honest, and not if it has feinted", () => {
  const confidence = (feints: boolean, gap: number) =>
    new Forecaster(modelFrom(passes(feints)))
      .forecast(partialOf(sceneWith(kickerFacing(TEAMMATES[2], gap))), [])
      .options.find(({ receiver }) => receiver === 2)!.probability;
  assert.ok(confidence(false, 0.25) > 0.9);
  assert.ok(confidence(true, 0.25) < 0.4);
  assert.ok(confidence(true, 0.11) > 0.9, "its pose as it strikes is still believed");
});

Deno.test("plays are weighed on left-out kicks, so those that foretell nothing lose weight", () => {
  const random = new Random(2);
  const episodes = sketches(24).map((episode) => {
    const others = episode.tracks.attackers.filter(({ id }) => id !== episode.kicker);
    return { ...episode, receiver: random.shuffled(others)[0]!.id };
  });
  assert.ok(modelFrom(episodes).weights.setup.play < 0.4);
  assert.ok(modelFrom(sketches(24)).weights.setup.play >= PRIOR_WEIGHTS.setup.play);
});

Deno.test("adding kicks one by one gives the playbook of learning them at once", () => {
  const episodes = sketches(12);
  const added = episodes.slice(1).reduce(
    (model, episode) => addEpisodes(model, [episode]),
    modelFrom(episodes.slice(0, 1)),
  );
  assert.deepEqual(added.playbook, modelFrom(episodes).playbook);
  assert.deepEqual(added.trials.map(({ episode }) => episode), episodes.map(({ id }) => id));
});

Deno.test("a kick that is known already, or from another field, is not learned", () => {
  const [first, second, third] = sketches(3);
  const model = modelFrom([first!, second!, first!]);
  assert.equal(model.episodes.length, 2);
  assert.equal(
    addEpisodes(model, [{ ...second! }, { ...third!, field: DIVISION_FIELDS.A }]),
    model,
  );
  assert.equal(addEpisodes(model, [third!, third!]).episodes.length, 3);
});

Deno.test("a model can be sent to another thread, and an empty one forecasts like none", () => {
  const model = modelFrom(sketches(5));
  assert.deepEqual(structuredClone(model), model);
  const empty = learnModel({ team: "New", field: DIVISION_FIELDS.A, episodes: [] });
  const partial = partialOf(sceneWith(kickerFacing(TEAMMATES[2])));
  const [aided, unaided] = [empty, null].map((one) => new Forecaster(one).forecast(partial, []));
  assertNear(aided!.options[0]!.probability, unaided!.options[0]!.probability, 1e-6);
});

Deno.test("a pass that was cut out counts for the teammate on its line", () => {
  const intent = intentOf(drawnKick(0, GOAL, TEAMMATES[3], { outcome: "intercepted" }))!;
  assert.equal(intent.receiver, 3);
  assertNear(distance(intent.reception, TEAMMATES[3]), 0, 0.01);
});

Deno.test("a blocked kick at the goal counts as a shot, and one to nobody as nothing", () => {
  assert.equal(intentOf(drawnKick(0, GOAL, GOAL, { outcome: "intercepted" }))!.receiver, null);
  assert.equal(intentOf(drawnKick(0, GOAL, vec(-5, -4.4), { outcome: "out" })), null);
});
