import assert from "node:assert/strict";
import { advance, distance, length, lerp, towards, type Vec } from "../../src/core/vec.ts";
import {
  ballSpeedAfter,
  DEFAULT_BALL_MODEL,
  GRAVITY,
  kickedRun,
} from "../../src/game/ball_model.ts";
import type { WorldState } from "../../src/game/state.ts";
import { assertNear } from "../support/assert.ts";
import {
  EPOCH,
  FRAME,
  KICKER,
  MatchStage,
  RECEIVER,
  RECEPTION,
  SPOT,
} from "../support/match_stage.ts";

function assertBallAt(states: readonly WorldState[], place: Vec, tolerance = 0.02) {
  for (const { ball } of states) assertNear(distance(ball!.position, place), 0, tolerance, "gap");
}

function inPlay() {
  const stage = new MatchStage();
  stage.command("forceStart");
  return stage;
}

Deno.test("a flat kick's speed is right 0.1 s after the kick, and it is never taken for a chip", () => {
  const stage = new MatchStage();
  stage.freeKick();
  const kicked = stage.time;
  stage.kick(4);
  const states = stage.run(1);
  assert.ok(states.every(({ ball }) => ball!.landing === null));
  for (const { time, ball } of states.slice(5)) {
    const speed = ballSpeedAfter(
      DEFAULT_BALL_MODEL,
      kickedRun(DEFAULT_BALL_MODEL, 4),
      time - kicked,
    );
    assertNear(length(ball!.velocity), speed, 0.15, "speed");
    assertNear(ball!.rollSpeed, Math.min(speed, 4 * DEFAULT_BALL_MODEL.rollShare), 0.2, "roll");
  }
});

for (const target of [RECEPTION, { x: -1.5, y: 3 }, { x: -4, y: -2 }, { x: 5, y: -3 }]) {
  Deno.test(`a chip towards ${target.x}, ${target.y} is known, with its landing, within 0.3 s`, () => {
    const stage = new MatchStage();
    stage.freeKick(target);
    const flight = 2 * 3 / GRAVITY;
    const lands = stage.time + flight;
    stage.chip(3, target);
    for (const { time, ball } of stage.run(0.55).slice(17)) {
      const landing = advance(SPOT, towards(SPOT, target), 3 * flight);
      assertNear(distance(ball!.landing!.position, landing), 0, 0.2, "landing place");
      assertNear(ball!.landing!.time, lands, 0.06, "landing time");
      assertNear(distance(ball!.position, stage.ball(time)!), 0, 0.08, "place below the ball");
    }
  });
}

Deno.test("skipped frames and late stamps give a steady speed and no touch", () => {
  const stage = inPlay();
  stage.ball = (time) => ({ x: -5 + 3 * (time - EPOCH) - 0.225 * (time - EPOCH) ** 2, y: 1 });
  stage.stand("blue", 3, { x: -1, y: 1.14 });
  stage.cameras = (frame) => {
    const late = frame.frameNumber % 5 === 0 ? 0.01 : 0;
    const stamp = { captured: frame.captured + late, sent: frame.sent + late };
    return frame.frameNumber % 5 === 4 ? [] : [{ ...frame, ...stamp }];
  };
  for (const { time, ball } of stage.run(3).slice(20)) {
    assertNear(ball!.velocity.x, 3 - 0.45 * (time - EPOCH), 0.15, "speed");
  }
  assert.deepEqual(stage.world.history.touches, []);
});

for (const hidden of [false, true]) {
  const ball = hidden ? "hidden" : "visible";
  Deno.test(`phantom balls, brief or outside the lines, do not put a ${ball} ball in play`, () => {
    const stage = new MatchStage();
    stage.freeKick();
    if (hidden) stage.ball = () => null;
    const outside = { x: 2, y: 4.7 };
    const states = [1, 2, 3].flatMap((frames) => {
      stage.falseBalls = [{ x: 1, y: 1 }, outside];
      const during = stage.run(frames * FRAME);
      stage.falseBalls = [outside];
      return [...during, ...stage.run(0.5)];
    });
    assertBallAt(states, SPOT);
    assert.ok(states.every(({ game }) => !game.ballInPlay));
    stage.kick();
    stage.run(2);
    assert.deepEqual(stage.episodes().map(({ receiver }) => receiver), [RECEIVER]);
  });
}

Deno.test("a surer ball outside the lines is not taken up at the start", () => {
  const stage = new MatchStage();
  stage.falseBalls = [{ x: 2, y: 4.7 }];
  assertBallAt(stage.run(1), SPOT);
});

Deno.test("a lasting phantom on the field is left once the real ball moves", () => {
  const stage = inPlay();
  stage.falseBalls = [{ x: -3, y: 2 }];
  stage.run(1);
  stage.kick();
  stage.run(2);
  assertBallAt(stage.run(1), RECEPTION);
});

Deno.test("a lasting phantom on the field is not taken up after a gap in vision", () => {
  const stage = inPlay();
  stage.run(0.5);
  stage.falseBalls = [{ x: -3, y: 2 }];
  stage.run(1);
  stage.time += 30;
  assertBallAt(stage.run(2), SPOT);
});

Deno.test("a ball hidden for 2 s by the kicker stays put, and its kick is found afterwards", () => {
  const stage = new MatchStage();
  stage.freeKick();
  stage.ball = () => null;
  const states = stage.run(2);
  assertBallAt(states, SPOT);
  assert.ok(states.every(({ game }) => game.phase === "freeKick"));
  const kicked = stage.time;
  stage.kick();
  const flight = stage.ball;
  stage.ball = (time) => distance(flight(time)!, SPOT) < 0.4 ? null : flight(time);
  stage.run(2);
  const [episode] = stage.episodes();
  assertNear(episode!.kick, kicked, 0.04, "kick time");
  assert.deepEqual([episode!.kicker, episode!.receiver], [KICKER, RECEIVER]);
});

for (const reach of [0.1, 0.2, 0.4]) {
  for (const how of ["kick", "chip"] as const) {
    Deno.test(`a ${how} that is hidden from the command until ${reach} m away is known for one`, () => {
      const stage = new MatchStage();
      stage.lineUp("yellow", KICKER);
      stage.await("yellow", RECEIVER);
      stage.run(1);
      stage.ball = () => null;
      stage.command("freeKick", "yellow");
      stage.run(2);
      stage[how]();
      const flight = stage.ball;
      stage.ball = (time) => distance(flight(time)!, SPOT) < reach ? null : flight(time);
      const flew = stage.run(0.5).some(({ ball }) => ball!.landing !== null);
      stage.run(2.5);
      const { chip, kicker, receiver, spot } = stage.episodes()[0]!;
      assert.deepEqual([flew, chip, kicker, receiver], [how === "chip", flew, KICKER, RECEIVER]);
      assertNear(distance(spot, SPOT), 0, 0.01, "spot");
    });
  }
}

Deno.test("a ball that was moved while hidden before the command is not in play once seen", () => {
  const stage = new MatchStage();
  stage.lineUp("yellow", KICKER);
  stage.run(1);
  stage.ball = () => null;
  stage.command("freeKick", "yellow");
  stage.run(0.1);
  stage.ball = () => ({ x: SPOT.x + 0.1, y: SPOT.y });
  assert.ok(stage.run(1).every(({ game }) => !game.ballInPlay));
});

Deno.test("one false sighting beside a hidden ball does not put it in play once it is seen", () => {
  const stage = new MatchStage();
  stage.lineUp("yellow", KICKER);
  stage.run(1);
  stage.ball = () => null;
  stage.run(1);
  stage.command("freeKick", "yellow");
  stage.run(0.05);
  stage.ball = () => SPOT;
  stage.run(0.02);
  stage.ball = () => null;
  stage.run(0.06);
  stage.ball = () => ({ x: SPOT.x + 0.07, y: SPOT.y });
  assert.ok(stage.run(1).every(({ game }) => !game.ballInPlay));
});

Deno.test("a phantom outside the lines that was seen first gives way to the ball at a kicker", () => {
  const stage = new MatchStage();
  stage.lineUp("yellow", KICKER);
  stage.falseBalls = [{ x: 2, y: 4.7 }];
  stage.ball = () => null;
  stage.run(0.5);
  stage.ball = () => SPOT;
  assertBallAt(stage.run(1).slice(6), SPOT);
});

Deno.test("in play, a robot does not stand for ever at a lost ball while another lies in view", () => {
  const stage = inPlay();
  stage.run(0.5);
  stage.falseBalls = [RECEPTION];
  stage.lineUp("yellow", KICKER);
  stage.run(0.5);
  stage.ball = () => null;
  assertBallAt(stage.run(5), SPOT, 0.05);
  assertBallAt(stage.run(2).slice(-1), RECEPTION);
});

Deno.test("a ball hidden at a dribbler moves with its robot", () => {
  const stage = inPlay();
  const behind = { x: SPOT.x - 0.1, y: SPOT.y };
  stage.stand("blue", 3, behind);
  stage.run(1);
  stage.ball = () => null;
  const start = stage.time + 0.1;
  const progress = (time: number) => Math.max(0, time - start);
  stage.robots.blue.set(
    3,
    (time) => ({
      ...lerp(behind, { x: 1, y: -1 }, progress(time)),
      heading: progress(time) * Math.PI / 2,
    }),
  );
  stage.run(1.1);
  assertBallAt([stage.state], { x: 1, y: -0.91 }, 0.03);
});

Deno.test("a ball that a robot only seemed to carry off is back as soon as it is seen", () => {
  const stage = inPlay();
  stage.stand("blue", 3, { x: SPOT.x - 0.1, y: SPOT.y });
  stage.run(1);
  stage.ball = () => null;
  const start = stage.time + 0.1;
  stage.robots.blue.set(
    3,
    (time) => ({ x: SPOT.x - 0.1 - Math.max(0, time - start), y: SPOT.y, heading: 0 }),
  );
  stage.run(0.4);
  stage.ball = () => SPOT;
  const states = stage.run(0.3);
  assertBallAt(states, SPOT);
  assert.ok(states.every(({ ball }) => length(ball!.velocity) < 0.2));
});

Deno.test("a pass that vanishes at a robot stops there and counts as received", () => {
  const stage = new MatchStage();
  stage.freeKick();
  stage.kick();
  const flight = stage.ball;
  stage.ball = (time) => distance(flight(time)!, RECEPTION) < 0.15 ? null : flight(time);
  stage.run(2);
  assertBallAt([stage.state], RECEPTION, 0.03);
  assert.deepEqual(stage.episodes().map(({ receiver }) => receiver), [RECEIVER]);
});

Deno.test("a ball that is moved by hand in a stoppage is picked up within 0.2 s", () => {
  const stage = new MatchStage();
  stage.lineUp("yellow", KICKER);
  stage.run(1);
  stage.ball = () => ({ x: -4, y: 3 });
  stage.run(0.2);
  assertBallAt(stage.run(0.5), { x: -4, y: 3 });
  assert.ok(length(stage.state.ball!.velocity) < 0.1);
});

Deno.test("a spare ball on the field takes over from the old one that lies outside", () => {
  const stage = new MatchStage();
  stage.run(0.5);
  stage.kick(4, { x: 1, y: -4.7 });
  stage.run(2);
  stage.falseBalls = [{ x: -2, y: 1 }];
  stage.run(0.6);
  assertBallAt(stage.run(1), { x: -2, y: 1 });
});

Deno.test("a second ball that runs across the field takes over once the first is lost", () => {
  const stage = inPlay();
  const other = { x: -2, y: 1 };
  stage.falseBalls = [other];
  stage.run(0.2);
  stage.cameras = (frame) => {
    other.x += 0.03;
    return [{ ...frame, balls: [{ ...other, confidence: 1 }] }];
  };
  assertBallAt(stage.run(1).slice(-1), other, 0.15);
});

Deno.test("a handover between cameras that disagree by 60 mm does not put the ball in play", () => {
  const stage = new MatchStage();
  let firstSees = true;
  stage.cameras = (frame) => [
    { ...frame, balls: firstSees ? frame.balls : [] },
    { ...frame, camera: 1, balls: frame.balls.map((ball) => ({ ...ball, x: ball.x + 0.06 })) },
  ];
  stage.freeKick();
  firstSees = false;
  assert.ok(stage.run(1).every(({ game }) => !game.ballInPlay));
});

Deno.test("a camera that first sees the ball when the other loses it does not put it in play", () => {
  const stage = new MatchStage();
  stage.freeKick();
  stage.cameras = (frame) => [
    { ...frame, balls: [] },
    { ...frame, camera: 1, balls: frame.balls.map((ball) => ({ ...ball, x: ball.x + 0.07 })) },
  ];
  assert.ok(stage.run(1).every(({ game }) => !game.ballInPlay));
  stage.kick();
  assert.ok(stage.run(0.1).at(-1)!.game.ballInPlay);
});

Deno.test("a false ball that stays on the kicker's dribbler does not hide the pass", () => {
  const stage = new MatchStage();
  stage.freeKick();
  stage.falseBalls = [SPOT];
  stage.kick();
  stage.run(2);
  assertBallAt([stage.state], RECEPTION);
  assert.deepEqual(stage.episodes().map(({ receiver }) => receiver), [RECEIVER]);
});

Deno.test("a ball that is hidden from long before the command until its kick is still kicked", () => {
  const stage = new MatchStage();
  stage.lineUp("yellow", KICKER);
  stage.await("yellow", RECEIVER);
  stage.run(1);
  stage.ball = () => null;
  stage.run(8);
  stage.command("freeKick", "yellow");
  stage.run(1);
  const kicked = stage.time;
  stage.kick();
  const flight = stage.ball;
  stage.ball = (time) => distance(flight(time)!, SPOT) < 0.1 ? null : flight(time);
  stage.run(2);
  const [episode] = stage.episodes();
  assertNear(episode!.kick, kicked, 0.04, "kick time");
  assert.equal(episode!.receiver, RECEIVER);
});
