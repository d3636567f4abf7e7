import assert from "node:assert/strict";
import { distance, distanceToSegment, vec } from "../../src/core/vec.ts";
import { distanceToArea } from "../../src/game/pitch.ts";
import { ROBOT_RADIUS } from "../../src/game/robot.ts";
import { Rig } from "./rig.ts";

const BALL_DISTANCE = 0.5 + ROBOT_RADIUS;

function inTheirGoal({ pitch: { ball, field } }: Rig) {
  return ball.x > field.length / 2 && Math.abs(ball.y) < field.goalWidth / 2;
}

for (const command of ["halt", "timeout"] as const) {
  Deno.test(`robots at speed stand still after a ${command}`, () => {
    const rig = new Rig({ ball: vec(3, 2) });
    rig.referee.issue("forceStart");
    assert.ok(rig.run(2, () => rig.ours.some(({ speed }) => speed > 2)));
    rig.referee.issue(command, command === "timeout" ? "yellow" : null);
    rig.run(0.1);
    rig.run(1.5, () => {
      for (const { forward, left, turn, kickSpeed, dribbler } of rig.decision.commands) {
        assert.deepEqual([forward, left, turn, kickSpeed, dribbler], [0, 0, 0, 0, 0]);
      }
    });
    assert.ok(rig.ours.every(({ speed }) => speed === 0));
  });
}

for (const [division, robots] of [["B", 6], ["A", 11]] as const) {
  Deno.test(`in STOP a Division ${division} team slows, and leaves the ball and their area`, () => {
    const rig = new Rig({ division, robots, ball: vec(2.8, 1) });
    rig.referee.issue("forceStart");
    assert.ok(rig.run(4, () => rig.ours.some((robot) => distance(robot, rig.pitch.ball) < 0.5)));
    rig.pitch.ball.place(vec(2.9, 1.6));
    rig.referee.issue("stop");
    rig.run(4);
    assert.deepEqual(rig.fouls, []);
    assert.ok(rig.ours.every((robot) => distance(robot, rig.pitch.ball) > BALL_DISTANCE));
  });
}

Deno.test("at our kick-off one robot waits by the ball, and plays it only after the start", () => {
  const rig = new Rig({ robots: [vec(-4, 0), vec(1, 1), vec(2, -1), vec(-1, 2)] });
  const { ball } = rig.pitch;
  rig.referee.issue("prepareKickoff", "blue");
  rig.run(4.5);
  assert.equal(rig.pitch.lastTouch, null);
  assert.equal(rig.ours.filter((robot) => distance(robot, ball) < BALL_DISTANCE).length, 1);
  assert.ok(rig.ours.every(({ x }) => x < -ROBOT_RADIUS));
  rig.referee.issue("normalStart");
  assert.ok(rig.run(8, () => ball.speed > 1));
});

Deno.test("at their kick-off we stay in our half and out of the circle", () => {
  const rig = new Rig({ robots: [vec(-4, 0), vec(1, 0.1), vec(2, -1), vec(0.2, 0.2)] });
  rig.referee.issue("prepareKickoff", "yellow");
  rig.run(4);
  rig.referee.issue("normalStart");
  rig.run(2, () => {
    assert.ok(
      rig.ours.every((robot) =>
        robot.x < -ROBOT_RADIUS && distance(robot, vec(0, 0)) > BALL_DISTANCE
      ),
    );
  });
  assert.equal(rig.pitch.lastTouch, null);
});

Deno.test("our penalty is taken forwards by one robot, and beats a keeper that stands", () => {
  const rig = new Rig({ robots: 4, ball: vec(-1.5, 0), opponents: [vec(4.45, 0)] });
  const { ball } = rig.pitch;
  rig.referee.issue("preparePenalty", "blue");
  rig.run(4);
  assert.equal(rig.pitch.lastTouch, null);
  rig.referee.issue("normalStart");
  assert.ok(rig.run(10, () => {
    assert.equal(rig.ours.filter(({ x }) => x > -2.5 - ROBOT_RADIUS).length, 1);
    assert.ok(ball.vx > -0.2 || inTheirGoal(rig));
    return inTheirGoal(rig);
  }));
  assert.deepEqual(rig.fouls, []);
});

Deno.test("at their penalty the keeper is on its line and the rest are behind the ball", () => {
  const rig = new Rig({ robots: 4, ball: vec(1.5, 0), opponents: [vec(4.4, 0), vec(1.7, 0)] });
  rig.referee.issue("preparePenalty", "yellow");
  rig.run(5);
  rig.referee.issue("normalStart");
  rig.run(1);
  const [keeper, ...others] = rig.ours;
  assert.ok(Math.abs(keeper!.x + 4.5) < ROBOT_RADIUS && Math.abs(keeper!.y) < 0.5);
  assert.ok(others.every(({ x }) => x > 2.5 + ROBOT_RADIUS));
});

for (const robots of [1, 2, 6]) {
  Deno.test(`a team of ${robots} takes its free kick in time, and touches it once`, () => {
    const rig = new Rig({ robots, ball: vec(-1, 2.8), opponents: [vec(4.3, 0), vec(-0.3, 2.4)] });
    const { ball } = rig.pitch;
    rig.referee.issue("freeKick", "blue");
    assert.ok(rig.run(10, () => distance(ball, vec(-1, 2.8)) > 0.05));
    const kick = rig.pitch.lastTouch!;
    assert.ok(kick.kick);
    rig.run(4, () => rig.pitch.lastTouch !== kick);
    assert.ok(rig.pitch.lastTouch === kick || rig.pitch.lastTouch!.robot !== kick.robot);
  });
}

Deno.test("at their free kick we block the shot from a legal distance", () => {
  const spot = vec(-2, 1.5);
  const rig = new Rig({ ball: spot, opponents: [vec(4.3, 0), vec(-1.8, 1.6), vec(-3, -2)] });
  rig.referee.issue("stop");
  rig.run(3);
  rig.referee.issue("freeKick", "yellow");
  rig.run(2);
  assert.deepEqual(rig.fouls, []);
  assert.ok(rig.ours.slice(1).some((robot) => distanceToSegment(robot, spot, vec(-4.5, 0)) < 0.08));
});

Deno.test("their placement's corridor is left in time, the keeper's part of it included", () => {
  const rig = new Rig({
    ball: vec(-4.3, -0.7),
    robots: [vec(-4.3, -0.4), vec(-3.2, 0.4), vec(-2, 1.5)],
  });
  rig.referee.spot = vec(-1, 2.8);
  rig.referee.issue("placement", "yellow");
  rig.run(5);
  assert.deepEqual(rig.fouls, []);
});

Deno.test("a robot between their placement's corridor and the wall gets out in time", () => {
  const robots = [vec(-4.2, 0), vec(-4.2, 3.15)];
  const rig = new Rig({ ball: vec(-4.6, 2.5), robots, opponents: [vec(-3.85, 3.1)] });
  rig.referee.spot = vec(-4.3, 2.8);
  rig.referee.issue("placement", "yellow");
  rig.run(3);
  assert.deepEqual(rig.fouls, []);
});

const PLACEMENTS = {
  "the open field": [vec(-3, -2), vec(3.5, 2.8)],
  "against the side wall": [vec(0, 3.275), vec(1, 2.8)],
  "a corner": [vec(-4.775, -3.275), vec(-4.3, -2.8)],
  "beside the goal": [vec(4.775, -0.56), vec(4.3, 2.8)],
  "our keeper's feet": [vec(-4.05, 0.05), vec(-3.5, 2.8)],
} as const;

for (const [place, [ball, spot]] of Object.entries(PLACEMENTS)) {
  Deno.test(`the ball is placed from ${place}, and left alone for a force start`, () => {
    const rig = new Rig({ robots: 3, ball });
    rig.referee.spot = spot;
    rig.referee.next = { kind: "forceStart", team: null };
    rig.referee.issue("placement", "blue");
    const placed = () =>
      distance(rig.pitch.ball, spot) < 0.15 && rig.pitch.ball.speed === 0 &&
      rig.ours.every((robot) => distance(robot, rig.pitch.ball) > BALL_DISTANCE);
    assert.ok(rig.run(30, placed));
  });
}

Deno.test("in open play we score past standing opponents, outside both areas", () => {
  const rig = new Rig({ ball: vec(-1, 1), opponents: [vec(4.3, 0), vec(0, 0.8), vec(2, -0.5)] });
  rig.referee.issue("forceStart");
  assert.ok(rig.run(25, () => {
    for (const robot of rig.ours.slice(1)) {
      for (const side of [-1, 1] as const) {
        assert.ok(distanceToArea(rig.pitch.field, side, robot) > 0.05);
      }
    }
    return inTheirGoal(rig);
  }));
  assert.deepEqual(rig.fouls, []);
});

Deno.test("the keeper saves a shot at the corner", () => {
  const rig = new Rig({ robots: 1, ball: vec(-0.5, 0) });
  rig.referee.issue("forceStart");
  rig.run(1);
  rig.pitch.ball.strike(-6, 0.6);
  assert.ok(rig.run(1.5, () => rig.pitch.lastTouch !== null));
});

for (const ball of [vec(-4, 0.5), vec(-4.44, -0.56), vec(-4.45, 0.2)]) {
  Deno.test(`the keeper clears a ball at ${ball.x}, ${ball.y} within five seconds`, () => {
    const rig = new Rig({ robots: 2, ball });
    const { pitch } = rig;
    rig.referee.issue("forceStart");
    assert.ok(rig.run(5, () => distanceToArea(pitch.field, -1, pitch.ball) > 0));
    assert.ok(pitch.ball.x > -4.5 || Math.abs(pitch.ball.y) > 0.5);
  });
}
