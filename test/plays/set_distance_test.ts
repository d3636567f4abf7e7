import assert from "node:assert/strict";
import * as fc from "fast-check";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import { packScenes } from "../../src/kicks/tracks.ts";
import { trajectorySetOf } from "../../src/plays/distance/active_agents.ts";
import { SetComparer } from "../../src/plays/distance/set_distance.ts";
import { runUpOf } from "../../src/plays/templates/run_up.ts";
import { assertNear } from "../support/assert.ts";
import { packSet, plainSetDistance } from "../support/plain_distance.ts";

const SEEDED = { seed: 7, numRuns: 300 };
const comparer = new SetComparer();
const compare = (a, b) => comparer.compare(packSet(a), packSet(b));

const between = (low, high) =>
  fc.integer({ min: low * 100, max: high * 100 }).map((hundredths) => hundredths / 100);
const place = fc.record({ x: between(-1, 1), y: between(-1, 1) });

function sets(points) {
  const point = fc.record({
    x: between(-1, 1),
    y: between(-1, 1),
    time: between(0, 1),
    weight: between(0, 1),
  });
  const agent = fc.record({
    points: fc.array(point, { minLength: points, maxLength: points }),
    penalty: between(0.1, 2),
  });
  const agents = fc.array(agent, { maxLength: 6 });
  return fc.record({ spot: place, receiver: fc.integer({ min: -1, max: 5 }), agents })
    .map((set) => ({ ...set, receiver: Math.min(set.receiver, set.agents.length - 1) }));
}
const pairs = fc.integer({ min: 1, max: 33 }).chain((count) => fc.tuple(sets(count), sets(count)));

function mirror({ spot, receiver, agents }) {
  const flip = (point) => ({ ...point, y: -point.y });
  return {
    spot: flip(spot),
    receiver,
    agents: agents.map((agent) => ({ ...agent, points: agent.points.map(flip) })),
  };
}

Deno.test("the pruned SIMD distance equals the plain one, for any sizes of set", async () => {
  await fc.assert(
    fc.property(pairs, ([a, b]) => {
      assertNear(compare(a, b).distance ** 2, plainSetDistance(a, b) ** 2, 1e-5);
    }),
    SEEDED,
  );
});

Deno.test("the distance is the same both ways round, mirrored, and in any order of robots", async () => {
  await fc.assert(
    fc.property(pairs, ([a, b]) => {
      const squared = compare(a, b).distance ** 2;
      assertNear(compare(b, a).distance ** 2, squared, 1e-5);
      assertNear(compare(a, mirror(b)).distance ** 2, squared, 1e-5);
      const receiver = b.receiver < 0 ? -1 : b.agents.length - 1 - b.receiver;
      assertNear(
        compare(a, { ...b, receiver, agents: b.agents.toReversed() }).distance ** 2,
        squared,
        1e-5,
      );
      assertNear(compare(a, mirror(a)).distance, 0, 1e-3);
    }),
    SEEDED,
  );
});

const line = (y, penalty) => ({
  points: [0, 1, 2].map((x) => ({ x, y, time: 0, weight: 1 })),
  penalty,
});
const setOf = (...agents) => ({ spot: { x: 0, y: 4 }, receiver: -1, agents });

Deno.test("parallel runs are as far apart as their offset, as a share of the penalties", () => {
  assertNear(compare(setOf(line(1, 1)), setOf(line(1.5, 1))).distance, 0.5 / Math.SQRT2, 1e-6);
});

Deno.test("a run with no counterpart costs its penalty, so small sets attract nothing", () => {
  const both = setOf(line(1, 1), line(3, 1));
  assertNear(compare(setOf(line(1, 1)), both).distance, Math.sqrt(1 / 3), 1e-6);
  assert.equal(compare(setOf(), both).distance, 1);
});

Deno.test("the comparison says when the match is a mirror image", () => {
  const set = setOf(line(1, 1));
  assert.equal(compare(set, set).side, 1);
  assert.equal(compare(set, mirror(set)).side, -1);
});

/** Robot 0 keeps goal and robot 1 kicks. Each route gives a place for the seconds to the kick. */
function setFrom(...routes) {
  const all = [() => ({ x: -5.8, y: 0 }), () => ({ x: 2, y: 4.1 }), ...routes];
  const scenes = Array.from({ length: 81 }, (_, sample) => ({
    time: sample / 20,
    ball: null,
    defenders: [],
    attackers: all.map((route, id) => ({
      id,
      position: route(4 - sample / 20),
      velocity: { x: 0, y: 0 },
      heading: 0,
      turnRate: 0,
    })),
  }));
  return trajectorySetOf(runUpOf({
    field: DIVISION_FIELDS.A,
    spot: { x: 2, y: 4 },
    keeper: 0,
    kicker: 1,
    receiver: null,
    start: 0,
    kick: 4,
    tracks: packScenes(scenes),
  }));
}

Deno.test("attackers are active if they are forward or run, and not if they stand at the back", () => {
  assert.equal(setFrom(() => ({ x: -4, y: 0 })).trajectories.length, 0);
  assert.equal(setFrom(() => ({ x: 3, y: 0 })).trajectories.length, 1);
  assert.equal(setFrom((lead) => ({ x: -4, y: lead })).trajectories.length, 1);
});

Deno.test("a run differs from its reverse, and hardly from itself at another pace", () => {
  const run = (seconds, way) =>
    setFrom((lead) => ({ x: 3, y: way * (Math.min(lead / seconds, 1) * 2 - 1) }));
  assert.ok(comparer.compare(run(2, 1), run(2, -1)).distance > 0.8);
  assert.ok(comparer.compare(run(2, 1), run(2.4, 1)).distance < 0.2);
});
