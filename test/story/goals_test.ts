import assert from "node:assert/strict";
import { standingGoals } from "../../src/runtime/story/events.ts";
import { storyOf, StoryStage } from "./staged.ts";

function begun(wasps = 0, herons = 0) {
  const stage = new StoryStage();
  const { yellow, blue } = stage.referee!;
  stage.referee = {
    ...stage.referee!,
    yellow: { ...yellow, score: wasps },
    blue: { ...blue, score: herons },
  };
  stage.run(0.2);
  return stage;
}

Deno.test("a goal is timed by the ball, tied to its kick, and adds to the score on the board", () => {
  const stage = begun(2, 1), struck = stage.shoot();
  stage.run(2);
  stage.sheet("yellow", { score: 3 });
  const { of } = storyOf(stage), [goal, ...others] = of("goal"), [kick] = of("kick");
  assert.deepEqual(others, []);
  assert.equal(goal.text, "Goal for Wasps, by robot 1: 1–3.");
  assert.deepEqual([goal.ours, goal.seen, goal.kick, goal.from], [false, true, 1, kick.from]);
  assert.ok(goal.time - struck > 0.9 && goal.time - struck < 1.6, `${goal.time - struck}`);
});

Deno.test("a goal that is taken back does not stand, and a slip of the operator's is not told", () => {
  const stage = begun();
  stage.shoot();
  for (const score of [1, 0]) stage.sheet("blue", { score });
  for (const score of [1, 0]) stage.sheet("yellow", { score });
  stage.playOn();
  const early = storyOf(stage);
  assert.deepEqual(early.of("goal"), []);
  assert.deepEqual(early.texts("foul"), ["The referee took back a goal for Wasps."]);

  stage.shoot();
  stage.sheet("yellow", { score: 1 });
  stage.playOn();
  stage.sheet("yellow", { score: 0 });
  const { of, story } = storyOf(stage);
  assert.deepEqual(of("goal").map(({ kick }) => kick), [2]);
  assert.deepEqual(standingGoals(story.events), []);
  assert.deepEqual(story.result?.score, { ours: 0, theirs: 0 });
});

Deno.test("goals in a gap are counted, and said to be unseen", () => {
  const stage = begun();
  stage.time += 60;
  stage.sheet("blue", { score: 2 });
  assert.deepEqual(storyOf(stage).texts("goal"), [
    "Goal for Herons, which vision does not show: 1–0.",
    "Goal for Herons, which vision does not show: 2–0.",
  ]);
});

Deno.test("a change of colours is no goal, and after one the goal is still the right team's", () => {
  const stage = begun(2, 0), { yellow, blue } = stage.referee!;
  stage.referee = { ...stage.referee!, yellow: blue, blue: yellow, stage: "shootout" };
  stage.shoot();
  stage.sheet("yellow", { score: 1 });
  const { texts } = storyOf(stage);
  assert.deepEqual(texts("goal"), ["Shoot-out goal for Herons, by robot 1: 1–2."]);
  assert.deepEqual(texts("foul"), []);
});

Deno.test("a second controller, or a restarted one that is told the score, adds no goal", () => {
  const stage = begun(1, 0), idle = { ...stage.referee!.yellow, score: 0 };
  const second = (yellow = stage.referee!.yellow) =>
    stage.sendReferee({ ...stage.referee!, source: "second", yellow });
  stage.run(0.3, () => second(idle));
  stage.shoot();
  stage.sheet("yellow", { score: 2 });
  stage.run(0.3, second);
  stage.time += 1;
  stage.referee = { ...stage.referee!, source: "restarted", yellow: idle };
  for (const score of [0, 1, 2]) stage.sheet("yellow", { score });
  const { texts } = storyOf(stage);
  assert.deepEqual(texts("goal"), ["Goal for Wasps, by robot 1: 0–2."]);
  assert.deepEqual(texts("foul"), []);
});

Deno.test("the next match of the same teams takes no goal back", () => {
  const stage = begun();
  stage.sheet("blue", { score: 1 });
  stage.referee = { ...stage.referee!, stage: "firstHalfPre" };
  for (const score of [0, 1]) stage.sheet("blue", { score });
  const { story, texts } = storyOf(stage);
  assert.deepEqual([standingGoals(story.events).length, texts("foul")], [2, []]);
});
