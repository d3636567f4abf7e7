import assert from "node:assert/strict";
import { distance, distanceToSegment, vec } from "../../../src/core/vec.ts";
import { distanceToArea } from "../../../src/game/pitch.ts";
import type { WorldState } from "../../../src/game/state.ts";
import type { Situation } from "../../../src/team/policy.ts";
import { Rig } from "../rig.ts";

const at = vec(1, 2), orders = [{ id: 1, target: vec(2, 2), role: "runs" }];
const dot = { form: "point", at };

function playing(decide, more = {}) {
  const rig = new Rig({ robots: 2, policy: { decide }, ...more });
  rig.referee.issue("forceStart");
  return rig;
}

function atOtherEnd(world: WorldState): WorldState {
  const { blue, yellow } = world.game.teams;
  const teams = { blue: { ...blue, goalSide: 1 }, yellow: { ...yellow, goalSide: -1 } } as const;
  return { ...world, game: { ...world.game, teams } };
}

Deno.test("a policy sees the score and the clock", () => {
  let seen: Situation;
  const rig = playing((situation) => (seen = situation, []));
  Object.assign(rig.referee, { stage: "secondHalf", timeLeft: 42 });
  rig.referee.sheets.yellow.score = 3;
  rig.run(0.3);
  assert.deepEqual(seen!.score, { ours: 0, theirs: 3 });
  assert.equal(seen!.clock.stage, "secondHalf");
  assert.ok(Math.abs(seen!.clock.timeLeft! - 42) < 0.5);
});

Deno.test("drawings and targets come out in vision's frame, and go in a halt", () => {
  const drawings = [
    { form: "line", points: [at, vec(3, 1)], layer: "<b>", colour: "red" },
    { form: "circle", at, radius: 0.5 },
    { form: "label", at, text: "<i>" },
  ];
  const values = JSON.parse('{"__proto__": 1, "gap": 2, "none": null}');
  const rig = playing(() => ({ orders, drawings, values }));
  rig.edit = atOtherEnd;
  rig.run(0.2);
  const usual = { at: vec(-1, -2), layer: "policy", colour: "purple" };
  assert.deepEqual(rig.decision.drawings, [
    { form: "line", points: [vec(-1, -2), vec(-3, -1)], layer: "<b>", colour: "red" },
    { form: "circle", radius: 0.5, ...usual },
    { form: "label", text: "<i>", ...usual },
  ]);
  assert.deepEqual(Object.entries(rig.decision.values), [["__proto__", 1], ["gap", 2]]);
  const [keeper, runner] = structuredClone(rig.decision.orders);
  assert.deepEqual([keeper.role, runner.role], ["stands", "runs"]);
  assert.deepEqual([runner.asked, runner.target, runner.path.at(-1)], Array(3).fill(vec(-2, -2)));
  assert.ok(distance(runner.path[0], rig.ours[1]) < 0.1);
  assert.deepEqual(rig.troubles, []);
  rig.referee.issue("halt");
  rig.run(0.1);
  const { decision } = rig;
  assert.deepEqual([decision.orders, decision.drawings, decision.values], [[], [], {}]);
});

Deno.test("an order shows what the rules made of its target, and the way round an opponent", () => {
  const rig = playing(() => [{ id: 1, target: vec(4.2, 0) }], {
    robots: [vec(-4, 0), vec(0, 0)],
    opponents: [vec(1, 0)],
    ball: vec(-2, 2),
  });
  rig.run(0.4);
  const order = rig.decision.orders[1], { path } = order;
  assert.deepEqual([order.role, order.asked], ["", vec(4.2, 0)]);
  assert.ok(distanceToArea(rig.pitch.field, 1, order.target) > 0.09);
  const offPath = (place) =>
    Math.min(...path.slice(1).map((end, index) => distanceToSegment(place, path[index], end)));
  assert.ok(offPath(vec(1, 0)) > 0.17);
  rig.run(0.7, () => assert.ok(offPath(rig.ours[1]) < 0.15));
  assert.deepEqual(order.path, path);
});

Deno.test("a bad drawing, value or role is named and left out, and play goes on", () => {
  const fails = (name: string, rest = {}) =>
    Object.defineProperty(rest, name, { enumerable: true, get: () => assert.fail("no\x1b") });
  const long = "x".repeat(1e6);
  const flawed = (drawing) => ({ drawings: [drawing, dot] });
  const cases = [
    [flawed({ form: "point", at: vec(NaN, 0) }), /drawing 0: a place/, 1],
    [flawed({ form: "point", at: vec(3000, 0) }), /in metres/, 1],
    [flawed({ form: "circle", at, radius: -1 }), /radius/, 1],
    [flawed({ form: "line", points: Array(10_000).fill(at) }), /over 2000 points/, 1],
    [flawed({ form: "line", points: Array(2) }), /a place/, 1],
    [flawed({ form: "label", at, text: 3 }), /label is not text/, 1],
    [flawed({ form: "label", at, text: long }), /over 80 characters/, 2],
    [flawed({ ...dot, colour: "url(x)" }), /colour/, 1],
    [flawed(null), /form/, 1],
    [flawed(fails("at", { form: "point" })), /no\\u001b/, 1],
    [{ drawings: Array(10_000).fill(dot) }, /over 200 drawings/, 200],
    [{ drawings: dot }, /not an array/, 0],
    [fails("drawings"), /drawings: no/, 0],
    [{ values: { bad: NaN, good: 1 } }, /"bad": it is not a finite/, 1],
    [{ values: fails("bad", { good: 1 }) }, /"bad": no/, 1],
    [{ values: { [long]: 1 } }, /over 40 characters/, 1],
    [{ values: { ...Array(100).fill(1) } }, /over 32 values/, 32],
    [{ values: new Map([["gap", 1]]) }, /plain object/, 0],
    [{ orders: [{ ...orders[0], role: 7 }] }, /role is not text/, 0],
    [{ orders: [{ ...orders[0], role: long }] }, /role has over 40/, 0],
  ] as const;
  let answer = {};
  const rig = playing(() => answer);
  for (const [notes, flaw, kept] of cases) {
    answer = Object.assign(notes, { orders: notes.orders ?? orders });
    rig.run(0.03);
    const { fault, troubles, drawings, values } = rig.decision;
    assert.equal(fault, null);
    assert.match(troubles[0].text, flaw);
    assert.equal(drawings.length + Object.keys(values).length, kept, String(flaw));
    assert.ok(JSON.stringify(rig.decision).length < 20_000);
  }
  assert.ok(rig.ours[1].speed > 1);
  answer = { orders };
  rig.run(2);
  assert.deepEqual(rig.troubles, ["notes"]);
  assert.ok(rig.run(3.1, () => rig.troubles.length === 0));
});

Deno.test("the base policy names every robot's role in every phase", () => {
  const rig = new Rig({ opponents: [vec(4.3, 0), vec(-3, 1.5), vec(1, -2)], ball: vec(-1, 1) });
  const roles = new Set<string>();
  for (const command of ["prepareKickoff", "preparePenalty", "placement", "freeKick"] as const) {
    for (const team of ["blue", "yellow"] as const) {
      rig.referee.spot = vec(0, 1);
      rig.referee.issue(command, team);
      rig.run(0.1, () => rig.decision.orders.forEach(({ role }) => roles.add(role)));
    }
  }
  rig.referee.sheets.blue.yellowCards.push(120);
  rig.referee.issue("forceStart");
  rig.run(0.5, () => rig.decision.orders.forEach(({ role }) => roles.add(role)));
  assert.ok(!roles.has("") && !roles.has("stands"));
  const wanted = [
    "keeper",
    "wall",
    "blocks the lane to their 2",
    "places the ball",
    "leaves the field",
  ];
  assert.deepEqual(wanted.filter((role) => !roles.has(role)), []);
});
