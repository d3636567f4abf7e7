import assert from "node:assert/strict";
import { distance, vec } from "../../src/core/vec.ts";
import { CUES } from "../../src/forecast/cues/cues.ts";
import { cueScores } from "../../src/forecast/weights/weights.ts";
import { packScenes, replayEpisode } from "../../src/kicks/tracks.ts";
import { addEpisodes, learnModel, type Model } from "../../src/model/model.ts";
import { ActionTrainer } from "../../src/relations/action_trainer.ts";
import { drawnKick, kickerFacing, sceneWith, sketches, SPOT, TEAMMATES } from "./free_kicks.ts";

Deno.test("a replayed lead-in does not know where the ball will be placed", () => {
  const lying = vec(-3, 1);
  const kicker = kickerFacing(TEAMMATES[1]);
  const early = sceneWith(kicker, {
    time: 98,
    ball: { position: lying, velocity: vec(0, 0), height: 0 },
  });
  const tracks = packScenes([
    early,
    sceneWith(kicker, { time: 99, ball: null }),
    sceneWith(kicker),
  ]);
  const spots = [...replayEpisode(drawnKick(100, SPOT, SPOT, { tracks })).map(({ spot }) => spot)];
  assert.deepEqual(spots.map((spot) => distance(spot, lying) === 0), [true, true, false]);
});

Deno.test("the relations are tried only on kicks that the action model has not seen", () => {
  const [unseen, ...episodes] = sketches(9);
  const { team, field } = unseen!;
  const trainer = new ActionTrainer();
  for (const episode of episodes) {
    for (const { now } of replayEpisode(episode)) trainer.add(now, field, null);
    trainer.endSequence();
  }
  const spokenOf = ({ trials }: Model) =>
    trials.filter(({ moments }) =>
      moments.some((moment) => new Set(cueScores(moment, CUES.indexOf("relations"))).size > 1)
    ).map(({ episode }) => episode);
  const model = learnModel({ team, field, episodes, actions: trainer.train() });
  assert.deepEqual(spokenOf(model), []);
  assert.deepEqual(spokenOf(addEpisodes(model, [unseen!])), [unseen!.id]);
});
