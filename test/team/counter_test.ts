import assert from "node:assert/strict";
import { distance, distanceToSegment, scale, towards, type Vec, vec } from "../../src/core/vec.ts";
import type { Forecast } from "../../src/forecast/forecast.ts";
import { kickSpeedFor } from "../../src/game/ball_model.ts";
import type { Policy } from "../../src/team/policy.ts";
import { Rig } from "./rig.ts";

const SPOT = vec(-1, 2.8);
/** Open places that no opponent stands near, so that marking alone would not cover them. */
const WING = vec(2.5, 1);
const MIDDLE = vec(-1, -1);
const OPPONENTS = [vec(4.3, 0), vec(-0.85, 2.95), vec(3.5, 2.8), vec(-3, -2.5)];
const IDLE: Policy = { decide: () => [] };

function expect(
  rig: Rig,
  wait: number,
  passes: [Vec, number][],
  rest: Partial<Forecast> = {},
  chip = 0,
) {
  const { time } = rig.pitch;
  const options = passes.map(([reception, probability], index) => ({
    receiver: 2 + index,
    probability,
    reception,
    receptionTime: time + wait + 1,
    chip,
    landing: reception,
  }));
  rig.forecast = {
    time,
    restart: "freeKick",
    start: null,
    kicked: false,
    kickerProbability: 1,
    confidence: options[0]!.probability,
    spot: SPOT,
    kicker: 1,
    kickTime: time + wait,
    play: null,
    options,
    abstains: false,
    reasons: [],
    ...rest,
  };
}

function stoppage(options = {}) {
  const rig = new Rig({ ball: SPOT, opponents: OPPONENTS, ...options });
  rig.referee.spot = SPOT;
  rig.referee.next = { kind: "freeKick", team: "yellow" };
  rig.referee.issue("stop");
  rig.run(0.2);
  return rig;
}

function onLane({ ours }: Rig, to: Vec) {
  return ours.slice(1).filter((robot) => distanceToSegment(robot, SPOT, to) < 0.12);
}

for (const [name, policy] of [["the base policy", undefined], ["a team's own", IDLE]] as const) {
  Deno.test(`over ${name}, two robots take their places in the stoppage and win a sure pass`, () => {
    const rig = stoppage({ policy });
    expect(rig, 5, [[WING, 1]]);
    rig.run(5);
    assert.equal(onLane(rig, WING).length, 2);
    rig.referee.issue("freeKick", "yellow");
    rig.run(0.3);
    const { ball } = rig.pitch;
    // The real pass goes a little wide of the forecast.
    const kick = scale(towards(SPOT, vec(2.4, 0.7)), kickSpeedFor(ball.model, 4, 2.8));
    ball.strike(kick.x, kick.y);
    rig.referee.phase = "play";
    assert.ok(rig.run(1.5, () => rig.pitch.lastTouch !== null));
    assert.equal(rig.pitch.lastTouch!.robot.colour, "blue");
    assert.deepEqual(rig.fouls, []);
  });
}

Deno.test("an unsure forecast has both likely passes covered, and the shot still blocked", () => {
  const rig = stoppage();
  expect(rig, 5, [[WING, 0.55], [MIDDLE, 0.45]]);
  rig.run(5);
  assert.deepEqual(new Set(rig.decision.counter.map(({ receiver }) => receiver)), new Set([2, 3]));
  for (const lane of [WING, MIDDLE, vec(-4.5, 0)]) assert.ok(onLane(rig, lane).length > 0);
});

Deno.test("the only robot that blocks the shot is never taken", () => {
  const rig = stoppage({ robots: 2 });
  expect(rig, 5, [[MIDDLE, 1]]);
  rig.run(4, () => assert.deepEqual(rig.decision.counter, []));
  assert.equal(onLane(rig, vec(-4.5, 0)).length, 1);
});

Deno.test("a robot that a team's own policy has in front of the goal is left there", () => {
  const guard = vec(-1.7, 2.24);
  const rig = stoppage({ robots: [vec(-4.2, 0), guard, vec(-3, -1.5)], policy: IDLE });
  expect(rig, 5, [[vec(-1.5, 0.5), 1]]);
  rig.run(1);
  assert.deepEqual(rig.decision.counter.map(({ robot }) => robot), [2]);
});

for (const phase of ["forceStart", "placement"] as const) {
  Deno.test(`the robot that a team's own policy sends to the ball is left to it, in ${phase}`, () => {
    const policy: Policy = {
      decide: ({ robots }) =>
        robots.filter(({ id }) => id === 1).map(({ id }) => ({ id, target: SPOT })),
    };
    // Robot 1 stands on the pass's line, and robot 2 is nearer the ball.
    const robots = [vec(-4.2, 0), vec(1.8, 1.4), vec(-1, 1.6), vec(1, 0.5)];
    const rig = stoppage({ robots, policy });
    rig.referee.issue(phase, phase === "placement" ? "blue" : undefined);
    rig.referee.next = { kind: "freeKick", team: "yellow" };
    rig.run(0.1);
    expect(rig, 2, [[WING, 1]]);
    rig.run(0.1);
    const taken = rig.decision.counter.map(({ robot }) => robot);
    assert.ok(taken.includes(3) && !taken.includes(1), `${taken}`);
  });
}

Deno.test("a chip is met at the receiver, even by a robot that stands near the ball's line", () => {
  const rig = stoppage({ robots: [vec(-4.2, 0), vec(-1, 1.8), vec(-3.5, 2.5)], policy: IDLE });
  expect(rig, 0.5, [[MIDDLE, 1]], {}, 1);
  rig.referee.issue("freeKick", "yellow");
  expect(rig, 1.5, [[MIDDLE, 1]], {}, 1);
  rig.run(0.1);
  assert.ok(distance(rig.decision.counter[0]!.point, MIDDLE) < 0.7);
});

Deno.test("no robot is sent to a pass that it cannot reach in time", () => {
  const rig = stoppage({ robots: [vec(-4.2, 0), vec(-3, -2), vec(-2, -2.5)], policy: IDLE });
  expect(rig, 0.2, [[WING, 1]]);
  rig.run(0.1, () => assert.deepEqual(rig.decision.counter, []));
});

Deno.test("the cover follows a changed forecast, and ends when the forecast abstains", () => {
  const rig = stoppage();
  for (const reception of [WING, MIDDLE]) {
    expect(rig, 5, [[reception, 1]]);
    rig.run(0.1);
    assert.ok(distanceToSegment(rig.decision.counter[0]!.point, SPOT, reception) < 0.1);
  }
  expect(rig, 5, [[MIDDLE, 1]], { abstains: true, confidence: 0 });
  rig.run(0.01);
  assert.deepEqual(rig.decision.counter, []);
});

Deno.test("a very short pass is covered from no nearer than the rules allow", () => {
  const rig = stoppage();
  expect(rig, 5, [[vec(-0.2, 2.4), 1]]);
  rig.run(4);
  rig.referee.issue("freeKick", "yellow");
  rig.run(1);
  assert.ok(rig.decision.counter.length > 0);
  assert.deepEqual(rig.fouls, []);
});

Deno.test("another robot takes over the cover of one that is dead", () => {
  const rig = stoppage({ policy: IDLE });
  expect(rig, 8, [[WING, 0.7]]);
  rig.run(0.1);
  const dead = rig.decision.counter[0]!.robot;
  rig.robotFaults.add({ kind: "deaf", robot: dead });
  assert.ok(
    rig.run(6, () => onLane(rig, WING).some(({ id, speed }) => id !== dead && speed < 0.2)),
  );
});

Deno.test("a policy gets every forecast, and a penalty is left to the keeper", () => {
  let told: Forecast | null = null;
  const rig = stoppage({ policy: { decide: ({ forecast }) => (told = forecast, []) } });
  rig.referee.issue("preparePenalty", "yellow");
  rig.run(0.1);
  expect(rig, 5, [[WING, 1]], { restart: "penalty" });
  rig.run(0.1, () => assert.deepEqual(rig.decision.counter, []));
  assert.deepEqual(told, rig.forecast);
});

Deno.test("a forecast that wavers with noise does not move the covers", () => {
  const rig = stoppage();
  const covered = () => rig.decision.counter.map(({ robot, receiver }) => [robot, receiver]).sort();
  const far = vec(-3, -2);
  expect(rig, 5, [[WING, 0.31], [MIDDLE, 0.2], [far, 0.19]]);
  rig.run(2);
  const before = covered();
  assert.ok(before.length >= 2);
  expect(rig, 5, [[WING, 0.29], [MIDDLE, 0.18], [far, 0.21]], { abstains: true });
  rig.run(0.1, () => assert.deepEqual(covered(), before));
});
