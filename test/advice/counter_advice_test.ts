import assert from "node:assert/strict";
import { distance, distanceToSegment, lerp, type Vec, vec } from "../../src/core/vec.ts";
import { RULES } from "../../src/game/rulebook.ts";
import { CounterAdvice } from "../../src/runtime/advice/counter_advice.ts";
import { matchOptionsOf } from "../../src/runtime/match_options.ts";
import type { Cover } from "../../src/team/policy.ts";
import { Rig } from "../team/rig.ts";

const GOAL = vec(-4.5, 0), SPOT = vec(-1.5, 1.5), RECEPTION = vec(-2.5, -2);
const FAR = [vec(4, 2.5), vec(4, -2.5)];
const NEAR_THE_PASS = vec(-1.5, -1);
/** Within easy reach of the pass too. */
const ON_THE_SHOT = lerp(SPOT, GOAL, 0.25);

/** Their free kick is coming, with a sure pass. Our robots stand at `places`, and ignore advice. */
async function advised(places: Vec[], settings = {}, wait = 1.5) {
  const opponents = [vec(4.3, 0), vec(-1.4, 1.65), RECEPTION];
  const rig = new Rig({ robots: places, ball: SPOT, opponents, policy: { decide: () => [] } });
  rig.referee.spot = SPOT;
  rig.referee.next = { kind: "freeKick", team: "yellow" };
  rig.referee.issue("stop");
  const options = await matchOptionsOf({ team: "Us", advise: {}, ...settings });
  const advice = new CounterAdvice(options.advised!);
  const seen = { rig, covers: [] as Cover[], edit: (world) => world };
  rig.edit = (world) => {
    const { time } = world, kickTime = time + wait;
    const pass = { receiver: 2, probability: 1, reception: RECEPTION, landing: RECEPTION, chip: 0 };
    seen.covers = advice.update(seen.edit(world), "blue", {
      ...{ time, restart: "freeKick", start: null, kicked: false, spot: SPOT, kickTime },
      ...{ kicker: 1, kickerProbability: 1, confidence: 1, abstains: false, play: null },
      ...{ options: [{ ...pass, receptionTime: kickTime + 1 }], reasons: [] },
    });
    return world;
  };
  rig.run(0.1);
  return seen;
}

const robotsOf = ({ covers }: { covers: Cover[] }) => covers.map(({ robot }) => robot);

Deno.test("a free robot is sent onto the pass, to be there before the ball", async () => {
  const { covers, rig } = await advised([GOAL, NEAR_THE_PASS, ...FAR]);
  const [{ robot, point, by, job, receiver }] = covers;
  assert.deepEqual([robot, job, receiver], [1, "cut", 2]);
  assert.ok(distanceToSegment(point, SPOT, RECEPTION) < 0.1);
  assert.ok(by > rig.pitch.time + 1.5 && by < rig.pitch.time + 3);
});

Deno.test("the keeper is never advised, whether or not the referee knows which it is", async () => {
  assert.ok(!robotsOf(await advised([NEAR_THE_PASS, ...FAR])).includes(0));
  const unnamed = await advised([FAR[0], NEAR_THE_PASS, FAR[1]]);
  assert.ok(robotsOf(unnamed).includes(1));
  unnamed.edit = ({ game, ...world }) => {
    const teams = { ...game.teams, blue: { ...game.teams.blue, keeper: 9 } };
    return { ...world, game: { ...game, teams } };
  };
  unnamed.rig.run(0.1);
  assert.ok(!robotsOf(unnamed).includes(1));
});

Deno.test("a robot that stands in the way of the direct shot is left there", async () => {
  assert.ok(!robotsOf(await advised([GOAL, ON_THE_SHOT, ...FAR])).includes(1));
  const ignored = await advised([GOAL, vec(-2.4, 0.4), ...FAR]);
  assert.ok(robotsOf(ignored).includes(1));
  ignored.rig.ours[1].place(ON_THE_SHOT, 0);
  ignored.rig.run(0.6);
  ignored.rig.run(0.2, () => assert.ok(!robotsOf(ignored).includes(1), "put there while advised"));
});

Deno.test("the robots and their limits come from the settings", async () => {
  const places = [GOAL, vec(0.3, -0.5), ...FAR];
  const slow = { acceleration: 0.2, speed: 0.3 };
  assert.deepEqual(robotsOf(await advised(places, {}, 1)), [1]);
  assert.deepEqual(robotsOf(await advised(places, { robot: new Map([[1, slow]]) }, 1)), []);
  assert.deepEqual(robotsOf(await advised(places, { ids: [0, 2, 3] }, 1)), []);
});

Deno.test("no point lies in the corridor of a ball placement", async () => {
  const placing = await advised([GOAL, vec(-0.5, -1), ...FAR], {}, 4);
  const carried = lerp(SPOT, RECEPTION, 0.9);
  placing.rig.pitch.ball.place(carried);
  placing.rig.referee.issue("placement", "yellow");
  placing.rig.run(1);
  assert.ok(placing.covers.length > 0);
  for (const { point } of placing.covers) {
    assert.ok(distanceToSegment(point, SPOT, carried) > RULES.ballDistance);
    assert.ok(distance(point, RECEPTION) < 4);
  }
});

Deno.test("there is no advice from late vision, or for a robot that vision has lost", async () => {
  const scene = await advised([GOAL, NEAR_THE_PASS, ...FAR]);
  const after = (edit) => {
    scene.edit = edit;
    scene.rig.run(0.05);
    return robotsOf(scene);
  };
  assert.deepEqual(after((world) => ({ ...world, visionLateness: { shown: 0.3 } })), []);
  assert.ok(after((world) => world).includes(1));
  const unseen = (robot) => robot.id === 1 ? { ...robot, lastSeen: robot.lastSeen - 0.4 } : robot;
  const lost = ({ robots, ...world }) => ({
    ...world,
    robots: { ...robots, blue: robots.blue.map(unseen) },
  });
  assert.ok(!after(lost).includes(1));
});
