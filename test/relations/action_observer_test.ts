import assert from "node:assert/strict";
import { scale, vec } from "../../src/core/vec.ts";
import type { Scene } from "../../src/game/attack_frame.ts";
import { RCG_FIELD } from "../../src/league/sim2d/rcg_frame.ts";
import { ActionTrainer } from "../../src/relations/action_trainer.ts";
import { type Action, ACTIONS } from "../../src/relations/actions.ts";
import { casesOf, slotOf } from "../../src/relations/samples/clips.ts";
import { ID, KICKS_SOON, LAST_ACTION, NEXT_ACTION } from "../../src/relations/samples/moment.ts";
import { FIELD, KEEPER, KICKER, play, RUNNER, standing } from "./play.ts";

function rowsOf(trainer: ActionTrainer, id: number) {
  return [...casesOf(trainer.clips)].filter((item) => slotOf(item, ID) === id).map((item) => ({
    time: item.clip.moments[item.index]!.time,
    last: ACTIONS[slotOf(item, LAST_ACTION)],
    next: ACTIONS[slotOf(item, NEXT_ACTION)],
    soon: slotOf(item, KICKS_SOON),
  }));
}

function labelled(scenes: Scene[], id: number) {
  const trainer = new ActionTrainer();
  for (const scene of scenes) trainer.add(scene, FIELD, null);
  return rowsOf(trainer, id);
}

const runs = (names: unknown[]) => names.filter((name, index) => name !== names[index - 1]);

Deno.test("labels follow the motion: a dash, a kick and rest; a turn; standing", () => {
  const next = (id: number) => runs(labelled(play(), id).map((row) => row.next));
  assert.deepEqual(next(KICKER), ["dash", "kick", "noop"]);
  assert.deepEqual(next(RUNNER), ["turn"]);
  assert.deepEqual(next(KEEPER), ["noop"]);
});

Deno.test("a kick is a label before the ball moves, and an input only after", () => {
  const rows = labelled(play(), KICKER);
  const times = (test: (row: typeof rows[0]) => boolean) =>
    rows.filter(test).map(({ time }) => time);
  assert.deepEqual(times(({ next }) => next === "kick"), [1.8, 1.85, 1.9, 1.95, 2]);
  assert.deepEqual(times(({ last }) => last === "kick"), [2.05, 2.1, 2.15, 2.2, 2.25]);
  const soon = times((row) => row.soon === 1);
  assert.deepEqual([soon[0], soon.at(-1)], [1.55, 2]);
});

Deno.test("a ball that rolls past a robot, or is dribbled, is not kicked", () => {
  const scenes = (
    robotSpeed: (time: number) => number,
    ballAt: (time: number) => number,
    ballSpeed: (time: number) => number,
  ) =>
    Array.from({ length: 40 }, (_, tick): Scene => {
      const time = tick / 20;
      const speed = robotSpeed(time);
      return {
        time,
        ball: {
          position: vec(ballAt(time), 0),
          velocity: scale(vec(1, 0), ballSpeed(time)),
          height: 0,
        },
        attackers: [{ ...standing(1, speed * time / 2, 0), velocity: vec(speed, 0) }],
        defenders: [],
      };
    });
  const passing = scenes(() => 0, (time) => 3 * (time - 1), () => 3);
  const dribbled = scenes((time) => 2 * time, (time) => time * time + 0.1, (time) => 2 * time);
  for (const run of [passing, dribbled]) {
    assert.ok(labelled(run, 1).every(({ next }) => next !== "kick"));
  }
});

Deno.test("no label reaches across a gap", () => {
  const rows = labelled(play().filter(({ time }) => time < 1.9 || time > 2.4), KICKER);
  assert.ok(rows.length > 0);
  assert.ok(rows.every(({ next, soon }) => next !== "kick" && soon !== 1));
});

Deno.test("a stated action labels its own frame, and is an input from the next", () => {
  const stated: Action[] = ["dash", "turn", "kick", "dash"];
  const trainer = new ActionTrainer();
  stated.forEach((action, cycle) => {
    const scene = { time: cycle / 10, ball: null, attackers: [standing(1, 0, 0)], defenders: [] };
    trainer.add(scene, RCG_FIELD, new Map([[1, action]]));
  });
  const rows = rowsOf(trainer, 1);
  assert.deepEqual(rows.map(({ next }) => next), stated);
  assert.deepEqual(rows.slice(1).map(({ last }) => last), stated.slice(0, -1));
});
