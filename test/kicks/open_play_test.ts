import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { advance, bearing, distance, lerp, towards } from "../../src/core/vec.ts";
import {
  ballDistanceAfter,
  ballTimeToCover,
  DEFAULT_BALL_MODEL,
  kickedRun,
} from "../../src/game/ball_model.ts";
import { OPEN_LEAD_IN, SAMPLE_PERIOD } from "../../src/kicks/episode.ts";
import { assertNear } from "../support/assert.ts";
import { dataTest } from "../support/data.ts";
import { KICKER, MatchStage, RECEIVER, RECEPTION, SPOT } from "../support/match_stage.ts";
import { grsimCollision } from "./grsim_stage.ts";
import { scoreKicks } from "./scored_kicks.ts";

const GOAL = { x: 6.15, y: 0.7 };

function openPlay() {
  const stage = new MatchStage();
  stage.lineUp("yellow", KICKER);
  stage.await("yellow", RECEIVER);
  stage.command("forceStart");
  stage.run(OPEN_LEAD_IN + 0.2);
  return stage;
}

/** A pass to the reception point, from where it goes on towards `target` after `hold` seconds. */
function passOn(stage, target, speed, hold) {
  stage.kick();
  const pass = stage.ball;
  const flight = ballTimeToCover(
    DEFAULT_BALL_MODEL,
    kickedRun(DEFAULT_BALL_MODEL, 4),
    distance(SPOT, RECEPTION),
  );
  const leaves = stage.time + flight + hold;
  const covered = (time) =>
    ballDistanceAfter(DEFAULT_BALL_MODEL, kickedRun(DEFAULT_BALL_MODEL, speed), time - leaves);
  stage.ball = (time) =>
    time < leaves
      ? pass(time)
      : lerp(RECEPTION, target, Math.min(1, covered(time) / distance(RECEPTION, target)));
  return leaves;
}

for (const hidden of [0, 0.25]) {
  for (const hold of [0, 0.6]) {
    Deno.test(`a pass and a shot ${hold} s later are found, with the ball hidden within ${hidden} m of robots`, () => {
      const stage = openPlay();
      stage.stand(
        "yellow",
        RECEIVER,
        advance(RECEPTION, towards(RECEPTION, GOAL), -0.095),
        bearing(RECEPTION, GOAL),
      );
      stage.cameras = (frame) => [{
        ...frame,
        balls: frame.balls.filter((ball) =>
          frame.yellow.every((robot) => distance(robot, ball) > hidden)
        ),
      }];
      const passed = stage.time, shot = passOn(stage, GOAL, 6, hold);
      stage.run(3.5);
      const kicks = stage.kicks();
      assert.deepEqual(
        kicks.map((
          { kicker, restart, start, outcome, receiver, oneTouch },
        ) => [kicker, restart, start, outcome, receiver, oneTouch]),
        [[KICKER, null, null, "pass", RECEIVER, false], [
          RECEIVER,
          null,
          null,
          "shot",
          null,
          hold === 0,
        ]],
      );
      assertNear(kicks[0].kick, passed, 0.03, "pass");
      assertNear(kicks[1].kick, shot, 0.03, "shot");
      assertNear(kicks[0].speed, 4, 0.3, "pass's speed");
      assertNear(kicks[1].speed, 6, 0.4, "shot's speed");
      assertNear(distance(kicks[1].spot, RECEPTION), 0, 0.05, "spot");
      assertNear(kicks[1].tracks.times[0], shot - OPEN_LEAD_IN, 2 * SAMPLE_PERIOD, "lead-in");
    });
  }
}

Deno.test("a chip over a teammate that faces its way is one kick, with its speed in three dimensions", () => {
  const stage = openPlay();
  stage.stand("yellow", 3, lerp(SPOT, RECEPTION, 0.25), bearing(SPOT, RECEPTION));
  stage.chip(3);
  stage.run(3);
  const kicks = stage.kicks();
  assert.deepEqual(kicks.map(({ chip, receiver }) => [chip, receiver]), [[true, RECEIVER]]);
  assertNear(kicks[0].speed, 3 * Math.SQRT2, 0.3);
});

Deno.test("a kick is found although the ball was thought to be hidden at another robot", () => {
  const stage = openPlay();
  const lost = { x: 2.2, y: -2.8 };
  stage.stand("blue", 3, { x: lost.x - 0.1, y: lost.y });
  stage.ball = () => lost;
  stage.run(1);
  stage.ball = () => null;
  stage.run(1);
  stage.kick();
  stage.run(2);
  assert.deepEqual(stage.kicks().map(({ kicker, receiver }) => [kicker, receiver]), [[
    KICKER,
    RECEIVER,
  ]]);
});

Deno.test("a ball that bounces back off a defender was not kicked by it", () => {
  const stage = openPlay();
  stage.robots.yellow.delete(RECEIVER);
  stage.await("blue", 3);
  passOn(stage, lerp(SPOT, RECEPTION, 0.3), 1.4, 0);
  stage.run(3);
  assert.deepEqual(stage.kicks().map(({ outcome }) => outcome), ["intercepted"]);
});

Deno.test("a fast dribble is no kick, and nor is a kick during a stoppage", () => {
  const dribble = openPlay();
  const start = dribble.time, way = towards(SPOT, RECEPTION);
  dribble.ball = (time) => advance(SPOT, way, Math.min(1.5 * (time - start) ** 2, 2.5));
  dribble.robots.yellow.set(
    KICKER,
    (time) => ({ ...advance(dribble.ball(time), way, -0.1), heading: bearing(SPOT, RECEPTION) }),
  );
  dribble.run(2);
  assert.deepEqual(dribble.kicks(), []);

  const placing = openPlay();
  placing.command("placement", "yellow", { designatedPosition: RECEPTION });
  placing.kick();
  placing.run(2);
  assert.deepEqual(placing.kicks(), []);
});

for (const [prepare, restart] of [["prepareKickoff", "kickoff"], ["preparePenalty", "penalty"]]) {
  Deno.test(`a ${restart} is one kick, with its restart and the time of its command`, () => {
    const stage = new MatchStage();
    stage.lineUp("yellow", KICKER, GOAL);
    stage.command(prepare, "yellow");
    stage.run(0.5);
    stage.command("normalStart");
    const start = stage.run(0.5)[0].time;
    stage.kick(6, GOAL);
    stage.run(2.5);
    assert.deepEqual(stage.kicks().map((kick) => [kick.restart, kick.start, kick.outcome]), [[
      restart,
      start,
      "shot",
    ]]);
  });
}

Deno.test("with grSim's ball, a pass that dies on, rebounds from or glances off a defender is intercepted", () => {
  const random = new Random(1);
  for (const rebound of [0, 0.7]) {
    for (const glance of [0, 0.7, -1.15, 1.25]) {
      for (const [speed, direction, after] of [[3.5, 1.9, 1], [6, 2.9, 2.2]]) {
        const collision = { speed, direction, after, glance, rebound };
        const [episode] = grsimCollision(collision, random).episodes();
        assert.equal(episode.outcome, "intercepted", JSON.stringify(collision));
      }
    }
  }
});

dataTest(
  "Sumatra's kicks are found, with the ball hidden near robots and frames lost",
  async () => {
    const { labelled, found, passes, receivers } = await scoreKicks(["sumatra/sumatra-b3"], {
      degrade: true,
    });
    assert.ok(found >= 0.9 * labelled, `${found} of ${labelled} kicks`);
    assert.ok(receivers >= 0.93 * passes, `${receivers} of ${passes} receivers`);
  },
);

Deno.test("a chip into the goal is a shot, though the whistle comes before it is known to be in", () => {
  const stage = openPlay();
  stage.chip(4, GOAL);
  // To a referee that takes it for a flat ball, a chip seems further on than it is.
  while (stage.ball(stage.time).x < GOAL.x - 0.6) stage.run(0.02);
  stage.command("stop");
  stage.run(2);
  assert.deepEqual(stage.kicks().map(({ chip, outcome }) => [chip, outcome]), [[true, "shot"]]);
});
