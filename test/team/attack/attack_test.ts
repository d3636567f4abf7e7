import assert from "node:assert/strict";
import { Random } from "../../../src/core/random.ts";
import {
  advance,
  distance,
  distanceToSegment,
  towards,
  type Vec,
  vec,
  ZERO,
} from "../../../src/core/vec.ts";
import { DEFAULT_BALL_MODEL } from "../../../src/game/ball_model.ts";
import { DIVISION_FIELDS } from "../../../src/game/field.ts";
import { CONTACT_DISTANCE, DEFAULT_ROBOT_LIMITS } from "../../../src/game/robot.ts";
import { EmulatedTeam } from "../../../src/sim/opponents/emulated_team.ts";
import { Attack } from "../../../src/team/attack/attack.ts";
import { FirstTouch } from "../../../src/team/attack/first_touch.ts";
import { ShotLines } from "../../../src/team/attack/shots.ts";
import { BasePolicy } from "../../../src/team/base/base_policy.ts";
import type { Policy, Situation } from "../../../src/team/policy.ts";
import { Rig } from "../rig.ts";

const field = DIVISION_FIELDS.B;
const THEIR_KEEPER = vec(4.3, 0);

/** Everyone stands. Our first robot is at the ball, and robot 0 keeps goal. */
function scene(ball: Vec, ours: Record<number, Vec>, theirs: Vec[]): Situation {
  const standing = (position: Vec, id: number) => (
    { id, position, velocity: ZERO, heading: 0, turnRate: 0, lastSeen: 0 }
  );
  return {
    time: 0,
    field,
    ballModel: DEFAULT_BALL_MODEL,
    phase: "play",
    ours: false,
    since: 0,
    deadline: null,
    ballInPlay: true,
    next: null,
    spot: null,
    ball: { position: ball, velocity: ZERO, rollSpeed: 0, height: 0, landing: null, lastSeen: 0 },
    robots: Object.entries(ours).map(([id, place]) => (
      { ...standing(place, +id), limits: DEFAULT_ROBOT_LIMITS, hasBall: false, canKick: true }
    )),
    covers: [],
    opponents: theirs.map(standing),
    keeper: 0,
    opponentKeeper: 0,
    score: { ours: 0, theirs: 0 },
    clock: { stage: "firstHalf", timeLeft: null },
    barred: null,
    surplus: 0,
    forecast: null,
  };
}

/** The kick that the first robot settles on. */
function chosen(situation: Situation) {
  const attack = new Attack();
  const choose = (time: number) =>
    attack.choose({ ...situation, time }, situation.robots[0]!, situation.ball!.position);
  for (let time = 0; time < 0.3; time += 0.06) choose(time);
  return choose(0.36);
}

Deno.test("a blocker shuts the goal at every angle, down to a corner's", () => {
  for (const from of [vec(4.3, 2.8), vec(4.3, -2.8), vec(4, 2.8), vec(3, -2.8), vec(0, 0)]) {
    const blocker = advance(from, towards(from, vec(4.5, 0)), 0.7);
    const best = (opponents: Vec[]) => {
      const lines = new ShotLines(scene(from, {}, opponents), {
        from,
        warning: 0,
        spread: 0.025,
        chase: 3,
      });
      return Math.max(lines.best(1).chance, lines.best(-1).chance);
    };
    assert.ok(best([]) > 0.1, `open from ${from.x}, ${from.y}`);
    assert.ok(best([blocker]) < best([]) / 3, `blocked from ${from.x}, ${from.y}`);
  }
});

Deno.test("no flat kick goes into an opponent that stands near the ball", () => {
  const random = new Random(1);
  const somewhere = () => vec(random.between(-3, 3), random.between(-2.7, 2.7));
  for (let round = 0; round < 100; round++) {
    const [ball, mate] = [somewhere(), somewhere()];
    const blockers = [THEIR_KEEPER, mate].map((aim) => advance(ball, towards(ball, aim), 0.6));
    const ours = { 1: vec(ball.x - 0.15, ball.y), 2: mate };
    const { name, strike } = chosen(scene(ball, ours, [THEIR_KEEPER, ...blockers]));
    const miss = Math.min(...blockers.map((at) => distanceToSegment(at, ball, strike.target)));
    assert.ok(strike.chip || miss > CONTACT_DISTANCE, `${name} in round ${round}`);
  }
});

Deno.test("a marker in the lane is chipped, and a free lane is played flat", () => {
  const ours = { 1: vec(-1.15, 0), 2: vec(1.8, 0) };
  const keeper = [THEIR_KEEPER];
  const free = chosen(scene(vec(-1, 0), ours, keeper));
  assert.deepEqual([free.receiver, free.strike.chip], [2, false]);
  const wall = [-0.4, -0.2, 0, 0.2, 0.4].map((y) => vec(-0.4, y));
  const marked = chosen(scene(vec(-1, 0), ours, [...keeper, ...wall]));
  assert.deepEqual([marked.receiver, marked.strike.chip], [2, true]);
});

Deno.test("a free robot runs at the goal rather than pass back", () => {
  const ours = { 1: vec(-0.15, 1), 2: vec(-2, 0) };
  const { receiver, strike } = chosen(scene(vec(0, 1), ours, [THEIR_KEEPER, vec(3.3, 0.3)]));
  assert.equal(receiver, 1);
  assert.ok(strike.target.x > 1);
});

Deno.test("the ball is stopped first once first-time kicks stray, and not while they fly true", () => {
  const cushionsAfter = (error: number) => {
    const touch = new FirstTouch();
    const strike = { target: vec(4.5, 0), speed: 6 };
    const still = scene(ZERO, {}, []);
    const moving = (position: Vec, velocity: Vec) => (
      { ...still, ball: { ...still.ball!, position, velocity } }
    );
    for (let kicks = 0; kicks < 3; kicks++) {
      touch.expect(moving(vec(0.2, 0.2), vec(-2, -2)), ZERO, strike);
      touch.observe(moving(vec(1, -error), vec(5, -5 * error)));
    }
    return touch.cushions;
  };
  assert.deepEqual([cushionsAfter(0.05), cushionsAfter(0.3)], [false, true]);
});

Deno.test("the ball is not played across our goal, even to the only free teammate", () => {
  for (const [id, ball] of [[0, vec(-4.1, 0.7)], [1, vec(-3.1, 1.6)], [1, vec(-4, 1.8)]] as const) {
    const ours = { [id]: vec(ball.x - 0.1, ball.y + 0.1), 2: vec(-3, -2.2) };
    const { target } = chosen(scene(ball, ours, [THEIR_KEEPER, vec(-1, 1.5), vec(0, 0.5)])).strike;
    const crossing = ball.x + (target.x - ball.x) * ball.y / (ball.y - target.y);
    assert.ok(target.y > 0 || crossing > -2, `from ${ball.x}, ${ball.y}`);
  }
});

Deno.test("the keeper clears away from an opponent that could shoot first time", () => {
  for (const lurker of [vec(-2, 0), vec(-1.8, 0.7), vec(-1.8, -0.7)]) {
    const ball = vec(-4, 0);
    const { target } = chosen(scene(ball, { 0: vec(-4.15, 0) }, [THEIR_KEEPER, lurker])).strike;
    assert.ok(distanceToSegment(lurker, ball, target) > 1);
  }
});

/** Returns a function that runs the rig with the base policy playing the opponents. */
function opposed(rig: Rig) {
  const options = { policy: new BasePolicy(), trusted: true, period: 0.04 };
  const opponents = new EmulatedTeam(rig.pitch, rig.referee, "yellow", options);
  return (seconds: number, done?: () => boolean) =>
    rig.run(seconds, () => {
      opponents.step();
      return done?.();
    });
}

Deno.test("a corner goes past the blocker to a teammate", () => {
  const corner = vec(4.3, 2.8);
  const robots = [vec(-4.3, 0), vec(4.2, 3.1), vec(-3, 0), vec(2.5, 1), vec(2.8, -1)];
  const rig = new Rig({ robots, ball: corner, opponents: [vec(4.4, 0.4), vec(4.35, 2.1)] });
  rig.referee.issue("freeKick", "blue");
  assert.ok(rig.run(9, () => rig.pitch.lastTouch !== null));
  const kicker = rig.pitch.lastTouch!.robot;
  assert.ok(rig.run(3, () => rig.pitch.lastTouch!.robot !== kicker));
  assert.equal(rig.pitch.lastTouch!.robot.colour, "blue");
});

Deno.test("with noisy headings and every lane marked, the first touch is a kick, in time", () => {
  const spot = vec(1, -4.3);
  const robots = [vec(-5.8, 0), vec(0.4, -4.4), vec(-3, 0), vec(2, -2)];
  const opponents = [vec(5.8, 0), vec(1.6, -3.8), vec(1.4, -3.2), vec(-1, -2)];
  const rig = new Rig({ division: "A", robots, ball: spot, opponents });
  const random = new Random(1);
  rig.edit = (world) => {
    const blue = world.robots.blue.map((robot) => (
      { ...robot, heading: robot.heading + random.normal(0.05) }
    ));
    return { ...world, robots: { ...world.robots, blue } };
  };
  rig.referee.issue("freeKick", "blue");
  assert.ok(opposed(rig)(4.8, () => rig.pitch.lastTouch !== null));
  assert.ok(rig.pitch.lastTouch!.kick);
});

Deno.test("a penalty beats our own keeper", () => {
  const robots = [vec(-4.3, 0), vec(-1.9, 0)];
  const rig = new Rig({ robots, ball: vec(-1.5, 0), opponents: [vec(4.45, 0)] });
  const { ball } = rig.pitch;
  const run = opposed(rig);
  rig.referee.issue("preparePenalty", "blue");
  run(0.8);
  rig.referee.issue("normalStart");
  assert.ok(run(10, () => {
    const { kick } = rig.referee;
    if (kick?.taken === null && ball.speed > 0) {
      rig.referee.kick = { ...kick, taken: rig.pitch.time };
    }
    return ball.x > 4.5;
  }));
  assert.ok(Math.abs(ball.y) < 0.5);
  assert.deepEqual(rig.fouls, []);
});

for (const ball of [vec(1, 3.278), vec(4.778, 1)]) {
  Deno.test(`a placer that cannot grip kicks the ball off the wall at ${ball.x}, ${ball.y}`, () => {
    const base = new BasePolicy();
    const policy: Policy = {
      decide: (situation) =>
        base.decide(situation).map((order) => (
          { ...order, dribble: false, touch: order.touch ?? order.dribble === true }
        )),
    };
    const rig = new Rig({ robots: [vec(-4.3, 0), advance(ball, ball, -0.15)], ball, policy });
    rig.referee.spot = vec(2.5, 2.8);
    rig.referee.issue("placement", "blue");
    const [x, y] = [
      field.length / 2 + field.goalLineMargin,
      field.width / 2 + field.touchLineMargin,
    ];
    assert.ok(rig.run(9, () => Math.min(x - rig.pitch.ball.x, y - rig.pitch.ball.y) > 0.3));
    assert.ok(distance(rig.pitch.ball, ball) < 2);
  });
}

Deno.test("no pass goes to a robot that is leaving the field after a card", () => {
  const passes = (surplus: number) => {
    const ours = { 0: vec(-4.3, 0), 1: vec(-3.15, 0), 2: vec(0, 1.5) };
    const situation = { ...scene(vec(-3, 0), ours, [THEIR_KEEPER]), surplus };
    const policy = new BasePolicy();
    const roles = [0, 0.06, 0.12, 0.18, 0.24, 0.3]
      .flatMap((time) => policy.decide({ ...situation, time })).map(({ id, role }) =>
        `${id} ${role}`
      );
    assert.equal(roles.includes("2 leaves the field"), surplus > 0);
    return roles.includes("1 passes to our 2");
  };
  assert.deepEqual([passes(0), passes(1)], [true, false]);
});
