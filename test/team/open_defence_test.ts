import assert from "node:assert/strict";
import { advance, distance, scale, towards, type Vec, vec } from "../../src/core/vec.ts";
import type { KickOption } from "../../src/forecast/forecast.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import { inDefenceArea } from "../../src/game/pitch.ts";
import { KICKER_REACH } from "../../src/game/robot.ts";
import { wallPositions } from "../../src/team/base/wall.ts";
import { openGoal } from "../../src/team/danger.ts";
import type { Situation } from "../../src/team/policy.ts";
import { Rig } from "./rig.ts";

const FIELD = DIVISION_FIELDS.B;
const GOAL = vec(-4.5, 0);
const WING = vec(-2.6, 2.3);
/** Where a runner will be. Nobody stands there yet, so marking does not cover it. */
const FAR_POST = vec(-2.9, -1.6);
const OURS = [
  vec(-4.2, 0),
  vec(-2.9, 2),
  vec(-3.3, 0.9),
  vec(-2, 0.6),
  vec(-1.5, -0.6),
  vec(-1, 1),
];

function option(receiver: number | null, probability: number, reception: Vec, chip = 0) {
  return { receiver, probability, reception, chip };
}

/** Their robot 1 has the ball at `spot`, and is forecast to kick it in `wait` seconds. */
function attack(
  spot: Vec,
  wait: number,
  options: Omit<KickOption, "receptionTime" | "landing">[] | null,
  robots = OURS,
) {
  const kicker = advance(spot, towards(GOAL, spot), 0.11);
  const opponents = [vec(4.3, 0), kicker, vec(0.5, -2), vec(1, 2)];
  const rig = new Rig({ ball: spot, robots, opponents });
  rig.referee.issue("forceStart");
  const { time } = rig.pitch;
  rig.forecast = options && {
    time,
    restart: null,
    start: null,
    kicked: false,
    spot,
    kicker: 1,
    kickerProbability: 1,
    kickTime: time + wait,
    play: null,
    options: options.map((option) => ({
      ...option,
      receptionTime: time + wait + 1,
      landing: advance(spot, towards(spot, option.reception), 1.8),
    })),
    confidence: options[0]!.probability,
    abstains: false,
    reasons: [],
  };
  // The kicker shields the ball until then.
  rig.run(wait, () => rig.pitch.ball.place(spot));
  return rig;
}

function winsCross(rig: Rig): boolean {
  const { pitch } = rig;
  const direction = towards(WING, FAR_POST);
  pitch.ball.place(advance(WING, direction, 0.4));
  const kick = scale(direction, 5.5);
  pitch.ball.strike(kick.x, kick.y);
  const before = pitch.lastTouch;
  rig.run(1.2, () => pitch.lastTouch !== before || pitch.ball.y < FAR_POST.y);
  return pitch.lastTouch !== before && pitch.lastTouch!.robot.colour === "blue";
}

Deno.test("a pass across the field is cut out with the forecast, and not without", () => {
  const robots = [OURS[0]!, OURS[1]!, vec(-3.8, 1.3), vec(-1.2, 0), vec(-1.2, -1.2), vec(0, 1)];
  const rig = attack(WING, 1.5, [option(2, 0.8, FAR_POST), option(null, 0.2, GOAL)], robots);
  assert.ok(rig.decision.counter.some(({ job, receiver }) => job === "cut" && receiver === 2));
  assert.ok(winsCross(rig));
  assert.deepEqual(rig.fouls, []);
  assert.ok(!winsCross(attack(WING, 1.5, null, robots)));
});

Deno.test("a chip is waited for where it is low again, or its finisher is blocked", () => {
  const rig = attack(WING, 1.5, [option(2, 1, FAR_POST, 1)]);
  assert.ok(rig.decision.counter.length > 0);
  for (const { point } of rig.decision.counter) assert.ok(distance(point, WING) > 2.2);
});

Deno.test("the keeper leans towards the forecast finisher", () => {
  const keeperY = (options: Parameters<typeof attack>[2]) => attack(WING, 1.5, options).ours[0]!.y;
  assert.ok(keeperY([option(2, 1, FAR_POST)]) < keeperY(null) - 0.1);
});

Deno.test("a sure forecast of a pass leaves the goal as shut to the direct shot as none", () => {
  for (const spot of [vec(-1.8, 0), vec(-2.4, 1.3), vec(-3, -2)]) {
    const open = (options: Parameters<typeof attack>[2]) => {
      const { ours } = attack(spot, 3, options);
      // The robot at the ball can be dribbled past.
      return openGoal(FIELD, spot, ours.filter((robot) => distance(robot, spot) > 0.4)).share;
    };
    const [wrong, none] = [open([option(2, 1, vec(-1, -spot.y - 2))]), open(null)];
    assert.ok(wrong <= none + 0.15 && wrong < 0.4, `${wrong} against ${none}`);
  }
});

Deno.test("most of the goal is shut to a first-time shot by the time that the ball gets to its kicker", () => {
  const [from, to] = [vec(-1, 2), vec(-1.6, -1.6)];
  const openOnArrival = (isForecast: boolean) => {
    const robots = [
      OURS[0]!,
      vec(-3.3, 0.9),
      vec(-3.3, 0.5),
      vec(-2, 0.4),
      vec(-1.3, 2.4),
      vec(1, 0),
    ];
    const rig = attack(from, 0.01, [option(null, 1, GOAL)], robots);
    const { pitch } = rig;
    rig.theirs[2]!.place(advance(to, towards(from, to), 0.1), 2);
    const next = { spot: to, kicker: 2, kickTime: pitch.time + 1.1 };
    rig.forecast = isForecast ? { ...rig.forecast!, ...next } : null;
    const kick = scale(towards(from, to), 5.5);
    pitch.ball.strike(kick.x, kick.y);
    assert.ok(rig.run(2, () => distance(pitch.ball, to) < 0.1));
    return openGoal(FIELD, to, rig.ours).share;
  };
  const [forecast, none] = [openOnArrival(true), openOnArrival(false)];
  assert.ok(forecast < 0.5 && forecast < none - 0.2, `${forecast} against ${none}`);
});

Deno.test("a wall's robots never share a place, round the area's corner too", () => {
  const situation = { field: FIELD, ball: null } as Situation;
  for (let angle = -1.6; angle <= 1.6; angle += 0.05) {
    const threat = vec(GOAL.x + 2.5 * Math.cos(angle), 2.5 * Math.sin(angle));
    for (const count of [2, 3]) {
      const places = wallPositions(situation, threat, count).map(({ target }) => target);
      places.forEach((place, index) => {
        assert.ok(!inDefenceArea(FIELD, -1, place, 0.15));
        if (index > 0) assert.ok(distance(place, places[index - 1]!) > 0.15, `at ${angle}`);
      });
    }
  }
});

/** Their robot 1 carries the ball across the front of our area. */
function dribble(rig: Rig, from: Vec, speed: number, seconds: number): Vec {
  const { pitch } = rig;
  const began = pitch.time;
  let ball = from;
  rig.run(seconds, () => {
    ball = vec(from.x, from.y + speed * (pitch.time - began));
    rig.theirs[1]!.place(vec(ball.x + KICKER_REACH, ball.y), Math.PI);
    pitch.ball.place(ball);
  });
  return ball;
}

for (const hidden of [false, true]) {
  Deno.test(`a lone keeper hides half the goal from a dribbler, its ball ${hidden ? "hidden" : "seen"}`, () => {
    const from = vec(-2.9, -0.5);
    const rig = attack(from, 0.01, null, [OURS[0]!]);
    dribble(rig, from, 0, 1.2);
    if (hidden) {
      const { ball, time } = rig.pitch;
      const stale = {
        position: vec(ball.x, ball.y + 0.3),
        velocity: vec(0, 0),
        lastSeen: time - 1,
      };
      rig.edit = (world) => ({ ...world, ball: { ...world.ball!, ...stale } });
    }
    const ball = dribble(rig, from, 1, 0.65);
    const { share } = openGoal(FIELD, ball, rig.ours);
    assert.ok(share < 0.58, `${share}`);
    assert.ok(inDefenceArea(FIELD, -1, rig.ours[0]!, 0));
  });
}

Deno.test("a ball that an opponent hides until it counts as lost is still defended", () => {
  const rig = attack(WING, 0.01, null);
  const seen = rig.pitch.time;
  rig.edit = (world) => ({ ...world, ball: { ...world.ball!, position: WING, lastSeen: seen } });
  rig.run(8, () => rig.pitch.ball.place(WING));
  assert.ok(rig.troubles.includes("ballLost"));
  assert.ok(openGoal(FIELD, WING, rig.ours).share < 0.2);
});
