import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { mean, median } from "../../src/core/statistics.ts";
import { bearing, distance, lerp, wrapAngle } from "../../src/core/vec.ts";
import { otherColour } from "../../src/game/colour.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import { distanceToAreas, goalCentre } from "../../src/game/pitch.ts";
import { Arena, DEFAULT_EMULATOR_OPTIONS, type EmulatorOptions } from "../../src/sim/arena.ts";
import { EmulatedTeam } from "../../src/sim/opponents/emulated_team.ts";
import { ScriptedPlaybook } from "../../src/sim/opponents/scripted_plays.ts";
import { scriptedLog } from "../../src/sim/scripted_log.ts";
import { assertNear } from "../support/assert.ts";
import { robotAt, stage } from "./stage.ts";

/** Free kicks against a lone keeper that stands still. */
function unopposed(options: Partial<EmulatorOptions>) {
  return new Arena({ ...DEFAULT_EMULATOR_OPTIONS, programme: "freeKicks", robots: 1, ...options });
}

Deno.test("a playbook has pairs of plays that share a spot and a formation, not a receiver", () => {
  for (let seed = 0; seed < 20; seed++) {
    const field = DIVISION_FIELDS[seed % 2 ? "A" : "B"];
    const { plays } = new ScriptedPlaybook(field, false, new Random(seed));
    assert.ok(plays.length >= 6);
    assert.equal(new Set(plays.map(({ early }) => early)).size, 2);
    for (const play of plays) {
      const twin = plays[play.id! ^ 1]!;
      assert.deepEqual(play.spot, twin.spot);
      assert.deepEqual(play.routes.map(([start]) => start), twin.routes.map(([start]) => start));
      assert.notEqual(play.receiver, twin.receiver);
      assert.ok(play.routes.length >= 2 && play.routes.length <= 4);
      assert.ok(play.routes.every(([, , end]) => distanceToAreas(field, end) > 0.3));
    }
  }
});

Deno.test("from kick to kick the spot, waypoints, timing and side vary, and a tenth are one-offs", () => {
  const random = new Random(1);
  const playbook = new ScriptedPlaybook(DIVISION_FIELDS.A, false, random);
  const kicks = Array.from({ length: 600 }, () => playbook.draw(random));
  assertNear(kicks.filter(({ id }) => id === null).length, 60, 20, "one-offs");
  assertNear(kicks.filter(({ mirrored }) => mirrored).length, 300, 40, "mirrored kicks");
  assert.ok(kicks.every(({ runTime, chip }) => runTime >= 2 && runTime <= 5 && !chip));
  const pairs = kicks.filter(({ id, mirrored }) => id !== null && !mirrored)
    .map((kick) => ({ kick, play: playbook.plays[kick.id!]! }));
  const shifts = pairs.map(({ kick, play }) => distance(kick.spot, play.spot));
  assertNear(Math.max(...shifts), 0.5, 0.02, "the largest shift of the spot");
  const stretches = pairs.map(({ kick, play }) => Math.abs(kick.runTime / play.runTime - 1));
  assertNear(Math.max(...stretches), 0.2, 0.01, "the largest change of timing");
  const errors = pairs.map(({ kick, play }) => kick.routes[0]![2].x - play.routes[0]![2].x);
  assertNear(Math.sqrt(mean(errors.map((error) => error ** 2))), 0.2, 0.03, "waypoint deviation");
});

Deno.test("unopposed, the kicker faces the goal until late and its passes arrive", () => {
  const arena = unopposed({ kicks: 16 });
  const { physics, controller, colour } = arena;
  const goal = goalCentre(physics.field, controller.side(colour));
  const lastFacedGoal = new Map<number, number>();
  const turnTimes: number[] = [];
  while (!arena.finished) {
    arena.step();
    for (const robot of physics.teams[otherColour(colour)]) {
      const off = Math.abs(wrapAngle(robot.heading - bearing(physics.ball, goal)));
      if (off < 0.05) lastFacedGoal.set(robot.id, physics.time);
    }
    const kick = physics.touches.find((touch) => touch.kick && controller.phase === "freeKick");
    if (kick) turnTimes.push(physics.time - lastFacedGoal.get(kick.robot.id)!);
  }
  const { freeKicks, duration, startTime } = arena.result();
  assert.equal(turnTimes.length, 16);
  assert.ok(Math.max(...turnTimes) <= 0.6);
  assert.ok(freeKicks.filter((kick) => kick.firstTouch === kick.receiver).length >= 15);
  assert.ok(freeKicks.some(({ start, kick }) => kick - start < 0.6));
  assert.ok(freeKicks.some(({ start, kick }) => kick - start > 2));
  assert.ok(new Set(freeKicks.map(({ kicker }) => kicker)).size >= 4);
  assert.ok(freeKicks[0]!.start - startTime < 5);
  assertNear(duration / 16, 9, 2, "seconds a kick");
});

Deno.test("the feinting opponent chips, and its chips arrive", () => {
  const { truth } = scriptedLog({
    seed: 4,
    playbookSeed: 4,
    kicks: 12,
    division: "B",
    opponent: "feinting",
  });
  const chips = truth.filter(({ chip }) => chip);
  assert.ok(chips.length >= 2);
  assert.ok(median(chips.map(({ endPlace, reception }) => distance(endPlace, reception))) < 0.5);
});

Deno.test("a blocked lane stops the scripted pass, and the responsive kicker picks another", () => {
  const firstKick = (opponent: "scripted" | "responsive", blocker: { x: number; y: number }) => {
    const arena = unopposed({ kicks: 1, robots: 2, opponent });
    while (!arena.finished) {
      arena.physics.teams[arena.colour][1]!.place(blocker, 0);
      arena.step();
    }
    return arena.result().freeKicks[0]!;
  };
  const { spot, reception, receiver } = firstKick("scripted", { x: 0, y: 3.2 });
  const inLane = lerp(spot, reception, 0.7);
  assert.equal(firstKick("scripted", inLane).outcome, "intercepted");
  assert.notEqual(firstKick("responsive", inLane).receiver, receiver);
});

Deno.test("an opponent's robot drives round robots that stand still, and round the area", () => {
  const runner = robotAt("blue", 1, 4.2, -2.5);
  const standing = [0, 1, 2].map((id) => robotAt("yellow", id, 3.2 + id * 0.3, id * 0.2 + 1.7));
  const { physics, controller } = stage(runner, ...standing);
  const target = { x: 4.2, y: 2.6 };
  // Blue defends +x, so its attack frame is turned.
  const policy = { decide: () => [{ id: 1, target: { x: -4.2, y: -2.6 } }] };
  const team = new EmulatedTeam(physics, controller, "blue", { policy, period: 0.02 });
  controller.issue("forceStart");
  for (let step = 0; step < 700; step++) {
    team.step();
    physics.step();
    assert.ok(physics.collisions.every(({ closingSpeed }) => closingSpeed < 0.5));
    assert.ok(distanceToAreas(physics.field, runner) > 0);
  }
  assert.ok(distance(runner, target) < 0.02);
});

Deno.test("a scripted log repeats bit for bit from its seeds, and differs for another", () => {
  const options = { seed: 3, playbookSeed: 2, kicks: 1, division: "B" } as const;
  assert.deepEqual(scriptedLog(options), scriptedLog(options));
  assert.notDeepEqual(scriptedLog({ ...options, seed: 4 }).truth, scriptedLog(options).truth);
});
