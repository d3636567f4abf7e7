import assert from "node:assert/strict";
import type { JournalTick } from "../../src/runtime/recording/journal.ts";
import { storyOf, StoryStage } from "./staged.ts";

function inPlay() {
  const stage = new StoryStage();
  stage.stand("blue", 3, { x: 2, y: 2 });
  stage.stand("blue", 4, { x: 0, y: 4.7 });
  stage.command("forceStart");
  stage.run(2.5);
  return stage;
}

Deno.test("each gap is one event with its length, and no robot is blamed for it", () => {
  const stage = inPlay(), { cameras, referee } = stage;
  for (let bout = 0; bout < 3; bout++) {
    stage.cameras = () => [];
    stage.run(bout === 0 ? 2 : 0.5);
    stage.cameras = cameras;
    stage.run(0.2);
  }
  stage.referee = null;
  stage.run(1.5);
  stage.referee = referee;
  stage.run(0.2);
  const broke = stage.time;
  stage.time += 65;
  stage.run(0.5);
  const { of, texts } = storyOf(stage);
  assert.deepEqual(texts("fault"), [
    "Vision was silent for 3.0 s in all, 3 times in 3.4 s.",
    "The referee was silent for 1.5 s.",
    "Nothing was recorded for 1 min 5 s.",
  ]);
  assert.ok(of("fault")[2].from < broke);
});

Deno.test("a dead camera is named, and not the robots that it saw", () => {
  const stage = new StoryStage(), isFar = ({ id }: { id: number }) => id === 3;
  const near = (frame) => ({ ...frame, blue: frame.blue.filter((robot) => !isFar(robot)) });
  const far = (frame) => ({
    ...frame,
    camera: 1,
    balls: [],
    yellow: [],
    blue: frame.blue.filter(isFar),
  });
  stage.stand("blue", 3, { x: -3, y: 2 });
  stage.command("forceStart");
  stage.cameras = (frame) => [near(frame), far(frame)];
  stage.run(2.5);
  stage.cameras = (frame) => [near(frame)];
  stage.run(3);
  const [fault, ...others] = storyOf(stage).of("fault");
  assert.deepEqual(others, []);
  assert.match(fault.text, /^Camera 1 was silent for/);
  assert.ok(Math.abs(fault.length - 3) < 0.4, `${fault.length}`);
});

Deno.test("our robot that vanishes in play has failed, but not one lifted off the margin", () => {
  const stage = inPlay();
  for (const id of [3, 4]) stage.robots.blue.delete(id);
  stage.robots.yellow.delete(0);
  stage.run(3);
  const [fault, ...others] = storyOf(stage).of("fault");
  assert.deepEqual(others, []);
  assert.match(fault.text, /^Robot 3 was missing from vision for (2\.[7-9]|3\.0) s\.$/);
});

Deno.test("a journal shows the stop, the radio, the policy and each robot's troubles", () => {
  const stage = inPlay();
  stage.run(7);
  const report = (id: number, received: number, battery: number) => (
    { id, received, battery, hasBall: false, kickerCharge: 1 }
  );
  const { of } = storyOf(stage, (seconds, time) => ({
    held: seconds > 0.2 && seconds < 0.7,
    radioDown: seconds < 0.2 || (seconds > 3.1 && seconds < 4.1),
    fault: seconds > 2 && seconds < 3 ? "The policy failed, so the robots are stopped: a: b" : null,
    troubles: seconds > 8
      ? [{ kind: "unresponsive", robots: [4] }, { kind: "noKicker", robots: [0] }]
      : [{ kind: "notes", robots: [] }],
    feedback: [report(0, time, 13.2), ...seconds < 5 ? [report(3, time, 16)] : []],
  }));
  const faults = of("fault").sort((a, b) => a.time - b.time);
  assert.deepEqual(faults.map(({ text }) => text.replace(/ for [\d.]+ s/, "")), [
    "Robot 0 had a low battery: 13.2 V at first.",
    "The operator's stop was held.",
    "The policy failed, and the robots stood: a: b.",
    "The radio was down.",
    "Robot 3 sent no reports.",
    "Robot 4 did not follow its commands.",
    "Robot 0 had a kicker that did not fire.",
  ]);
  assert.ok(Math.abs(faults[3].length - 1) < 0.1);
  assert.deepEqual(storyOf(stage).of("fault"), []);
});

Deno.test("a robot that is told to drive and stands is stuck, unless it is held or not reached", () => {
  const stage = inPlay();
  stage.stand("yellow", 1, { x: 2.2, y: 2 });
  stage.robots.blue.set(4, (time) => ({ x: 0, y: 4.7 - time % 100 / 2, heading: 0 }));
  stage.run(3);
  const commands = [0, 3, 4].map((id) => [id, 0.5, 0, 0, 0, 0, 0, 0]);
  const failed = (radioDown: boolean) =>
    storyOf(stage, (seconds) => ({ commands: seconds > 2.5 ? commands : [], radioDown })).of(
      "fault",
    )
      .filter(({ cause }) => cause === "robot").map(({ robot }) => robot);
  assert.deepEqual([failed(false), failed(true)], [[0], []]);
});

Deno.test("a robot that gets only stops is told of, with the guard's reason if there is one", () => {
  const stage = inPlay();
  stage.run(3.5);
  const commands = [[0, 0, 0, 0, 0, 0, 0, 1], ...[3, 4].map((id) => [id, 0, 0, 0, 0, 0, 0, 0])];
  const told = (troubles: JournalTick["troubles"]) =>
    storyOf(stage, () => ({ commands, troubles })).texts("fault").join().replace(
      / for [\d.]+ s/,
      "",
    );
  assert.equal(told([]), "Robot 3 was kept standing while the others played.");
  assert.equal(
    told([{ kind: "unresponsive", robots: [3] }]),
    "Robot 3 did not follow its commands.",
  );
});
