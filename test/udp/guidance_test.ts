/** The pose, the field-frame velocity, the target and our colour, as a codec gets them. */
import assert from "node:assert/strict";
import type { CodecCommand } from "../../firmware-protocol/codec_types.ts";
import { isStop } from "../../firmware-protocol/values.ts";
import { Mailbox } from "../../hardware/mailbox.ts";
import { length, rotate, vec } from "../../src/core/vec.ts";
import type { Plan, PlannedCommand } from "../../src/game/plan.ts";
import { driving, planAt } from "../hardware/plans.ts";
import { rig } from "../hardware/rig.ts";

const pose = { x: 1, y: -2, heading: 1.5 };
const guidance = { pose, facing: Math.PI / 2, target: { x: 1, y: 3, heading: 0, speed: 9 } };

function given(wish: Partial<PlannedCommand>, plan: Partial<Plan> = {}, unseen = 0.02) {
  const { run, batches } = rig();
  run(0.1, (now) => ({ commands: [driving(1, now - unseen, { guidance, ...wish })], ...plan }));
  return batches.at(-1)!.commands.find(({ id }) => id === 1) as CodecCommand;
}

Deno.test("in play a codec gets the pose with its age, the velocity in vision's frame and the target", () => {
  const { pose: seen, fieldVelocity, target } = given({ forward: 2, left: 1 });
  const { age, ...place } = seen!;
  assert.deepEqual(place, pose);
  assert.ok(Math.abs(age - 0.025) < 1e-3, `${age}`);
  assert.ok(Math.hypot(fieldVelocity.x + 1, fieldVelocity.y - 2) < 1e-9);
  assert.deepEqual(target, { ...guidance.target, speed: 3 });
});

Deno.test("a robot that the gate limits has that limit in the field's frame too, and no target", () => {
  const limited = [
    given({ forward: 8 }),
    given({ turn: 50 }),
    given({ forward: 2 }, { permit: "slow" }),
    given({ forward: 1 }, { permit: "slow" }),
  ];
  assert.deepEqual(limited.map(({ target }) => target), [null, null, null, null]);
  const speeds = limited.map(({ fieldVelocity }) => length(fieldVelocity).toFixed(2));
  assert.deepEqual(speeds, ["3.00", "2.00", "1.45", "1.00"]);
  assert.deepEqual(limited[0]!.fieldVelocity, rotate(vec(3, 0), guidance.facing));
});

Deno.test("nothing in the field's frame moves a robot that the gate stops, or that has no sound pose", () => {
  const stopped = {
    halt: given({}, { permit: "halt" }),
    noReferee: given({}, { refereeReceived: null }),
    notANumber: given({ turn: NaN }),
    unseen: given({}, {}, 0.4),
    badPose: given({ guidance: { ...guidance, facing: NaN } }),
    noPose: given({ guidance: undefined }),
  };
  for (const [cause, { fieldVelocity, target }] of Object.entries(stopped)) {
    assert.deepEqual([fieldVelocity, target], [vec(0, 0), null], cause);
  }
  assert.equal(stopped.halt.pose!.x, pose.x);
  assert.equal(stopped.unseen.pose, null);
});

Deno.test("a codec is told our colour, and robots are stopped in the one that they were driven in", () => {
  const { run, batches } = rig();
  for (const colour of [null, "yellow", "blue", null] as const) run(0.1, () => ({ colour }));
  const story = batches.map(({ colour, commands }) =>
    `${colour} ${commands.every(isStop) ? "stop" : "go"}`
  );
  assert.deepEqual(
    story.filter((line, at) => line !== story[at - 1]),
    ["null stop", "yellow go", "yellow stop", "blue go", "blue stop"],
  );
});

Deno.test("guidance reaches the radio's thread whole", () => {
  const mailbox = new Mailbox();
  const commands = [{ guidance }, { guidance: { ...guidance, target: null } }, {}];
  const plan = planAt(5, { commands: commands.map((changes, id) => driving(id, 5, changes)) });
  mailbox.post(plan, 5);
  assert.deepEqual(mailbox.take(), plan);
});
