import assert from "node:assert/strict";
import * as fc from "fast-check";
import { sum } from "../../src/core/statistics.ts";
import { advance, bearing, distance, fromAngle, scale, vec } from "../../src/core/vec.ts";
import { type Forecast, namedOption, reasonInWords } from "../../src/forecast/forecast.ts";
import { Forecaster } from "../../src/forecast/forecaster.ts";
import { DEFAULT_BALL_MODEL } from "../../src/game/ball_model.ts";
import type { PartialEpisode } from "../../src/kicks/episode.ts";
import { replayEpisode } from "../../src/kicks/tracks.ts";
import { assertNear } from "../support/assert.ts";
import {
  ballTowards,
  drawnKick,
  KICKER,
  kickerFacing,
  modelFrom,
  partialOf,
  player,
  sceneWith,
  sketches,
  SPOT,
  TEAMMATES,
} from "./free_kicks.ts";

const GOAL = vec(6, 0);

function unaided(partial: PartialEpisode) {
  return new Forecaster(null).forecast(partial, []);
}

function chanceOf({ options }: Forecast, id: number | null) {
  return options.find(({ receiver }) => receiver === id)!.probability;
}

Deno.test("with no model, the teammate that a striking kicker faces is named", () => {
  for (const [id, place] of Object.entries(TEAMMATES)) {
    const forecast = unaided(partialOf(sceneWith(kickerFacing(place))));
    assert.equal(forecast.kicker, KICKER);
    assert.equal(namedOption(forecast)?.receiver, Number(id));
    assertNear(distance(forecast.options[0]!.reception, place), 0, 0.01);
  }
});

Deno.test("a kicker that strikes towards the goal is forecast to shoot", () => {
  const named = namedOption(unaided(partialOf(sceneWith(kickerFacing(GOAL)))));
  assert.equal(named?.receiver, null);
  assertNear(distance(named!.reception, GOAL), 0, 0.01);
});

Deno.test("a kicker that waits facing the goal gives little away, and is not expected to shoot", () => {
  const forecast = unaided(partialOf(sceneWith(kickerFacing(GOAL, 0.25))));
  assert.ok(forecast.confidence < 0.6 && chanceOf(forecast, null) < 0.2);
});

Deno.test("a kicker in mid-turn points past the teammate that it faces", () => {
  const still = kickerFacing(TEAMMATES[3], 0.2);
  const velocity = scale(fromAngle(still.heading - Math.PI / 2), 0.2 * 2.2);
  const forecast = unaided(partialOf(sceneWith({ ...still, velocity, turnRate: 2.2 })));
  assert.ok(chanceOf(forecast, 2) > 3 * chanceOf(unaided(partialOf(sceneWith(still))), 2));
});

Deno.test("a pass to a runner is expected where the runner is going", () => {
  const ahead = vec(2, 0);
  const runner = player(1, vec(0.4, 0), { velocity: vec(2, 0) });
  const attackers = [kickerFacing(ahead), runner, player(2, vec(-2, -2))];
  const named = namedOption(unaided(partialOf(sceneWith(attackers[0]!, { attackers }))))!;
  assert.equal(named.receiver, 1);
  assertNear(distance(named.reception, ahead), 0, 0.2);
});

Deno.test("a marker makes a pass less likely, and a defender near the ball makes it a chip", () => {
  const passWith = (...gaps: number[]) => {
    const way = fromAngle(bearing(SPOT, TEAMMATES[3]));
    const defenders = gaps.map((gap) => player(7, advance(SPOT, way, gap)));
    const { options } = unaided(partialOf(sceneWith(kickerFacing(GOAL, 1), { defenders })));
    return options.find(({ receiver }) => receiver === 3)!;
  };
  assert.ok(passWith(3.7).probability < passWith().probability);
  const { chip, landing, reception } = passWith(0.7);
  assert.ok(chip > 0.5 && chip > passWith().chip + 0.1);
  assert.ok(
    distance(SPOT, landing) > 1 && distance(landing, reception) > 1,
    "it lands, and bounces on",
  );
});

Deno.test("the qualitative model's dash raises a teammate, and its kick brings the kick nearer", () => {
  const partial = partialOf(sceneWith(kickerFacing(GOAL, 0.9)));
  const actions = partial.now.attackers.map(({ id }) => ({
    id,
    action: id === 2 ? "dash" as const : "noop" as const,
    probabilities: { turn: 0, dash: Number(id === 2), kick: 0, noop: Number(id !== 2) },
    kickSoon: Number(id === KICKER),
  }));
  const [plain, told] = [unaided(partial), new Forecaster(null).forecast(partial, actions)];
  assert.ok(chanceOf(told, 2) > chanceOf(plain, 2));
  assert.ok(told.kickTime < plain.kickTime);
});

Deno.test("the pose of a robot that places the ball is not read", () => {
  const forecast = unaided(partialOf(sceneWith(kickerFacing(TEAMMATES[1])), { start: null }));
  assert.equal(forecast.start, null);
  assert.ok(forecast.reasons.every(({ cue }) => !["heading", "approach", "turning"].includes(cue)));
});

Deno.test("time since the command does not move the expected kick", () => {
  const scene = sceneWith(kickerFacing(TEAMMATES[2], 0.2));
  const [soon, late] = [0.1, 4].map((ago) =>
    unaided(partialOf(scene, { start: scene.time - ago }))
  );
  assert.equal(soon!.kickTime, late!.kickTime);
  assert.deepEqual(soon!.options, late!.options);
});

Deno.test("points come back in vision's frame", () => {
  const forecast = unaided(partialOf(sceneWith(kickerFacing(TEAMMATES[2])), { turned: true }));
  assert.deepEqual(forecast.spot, scale(SPOT, -1));
  assertNear(distance(forecast.options[0]!.reception, scale(TEAMMATES[2], -1)), 0, 0.01);
});

Deno.test("reasons come weightiest first, and read as words", () => {
  const { reasons } = unaided(partialOf(sceneWith(kickerFacing(TEAMMATES[2]))));
  assert.deepEqual(reasons, reasons.toSorted((a, b) => b.weight - a.weight));
  assertNear(sum(reasons.map(({ weight }) => weight)), 0.95, 0.051);
  assert.match(reasonInWords(reasons[0]!), /^The kicker faces robot 2 \(\d+%\)$/);
});

Deno.test("after the kick the forecast follows the ball, whatever was expected", () => {
  const kicker = kickerFacing(TEAMMATES[1]);
  const flying = partialOf(
    sceneWith(kicker, { time: 101.3, ball: ballTowards(TEAMMATES[3], 1, 0.3) }),
    { kick: 101.05, samples: [sceneWith(kicker)] },
  );
  const watching = new Forecaster(null);
  watching.forecast(partialOf(sceneWith(kicker)), []);
  const forecast = watching.forecast(flying, []);
  assert.deepEqual([forecast.kickTime, forecast.reasons[0]!.cue], [101.05, "ball"]);
  assert.deepEqual([namedOption(forecast)?.receiver, forecast.options[0]!.chip], [3, 1]);
  assertNear(forecast.options[0]!.receptionTime, 102.1, 0.1);
  assert.deepEqual(unaided(flying), forecast, "the same for a forecaster that joins late");
});

Deno.test("a kicked ball arrives when the field's own ball model says", () => {
  const kicker = kickerFacing(TEAMMATES[3]);
  const now = sceneWith(kicker, { time: 101.3, ball: ballTowards(TEAMMATES[3], 1) });
  const gap = distance(SPOT, TEAMMATES[3]) - 1;
  for (const rollDeceleration of [0.2, 1.5]) {
    const ballModel = { ...DEFAULT_BALL_MODEL, rollDeceleration };
    const { options } = unaided(partialOf(now, { kick: 101.05, ballModel }));
    const time = options[0]!.receptionTime - now.time;
    assertNear(4 * time - rollDeceleration * time ** 2 / 2, gap, 1e-6);
  }
});

Deno.test("a ball that is heading for nobody names nobody", () => {
  const kicker = kickerFacing(TEAMMATES[1]);
  const now = sceneWith(kicker, { time: 101.3, ball: ballTowards(vec(-5, -4.4), 1) });
  assert.ok(unaided(partialOf(now, { kick: 101.05, samples: [sceneWith(kicker)] })).abstains);
});

Deno.test("earlier kicks from the mirrored spot count, with their way of passing", () => {
  const reception = TEAMMATES[1];
  const earlier = [0, 1, 2].map((index) =>
    drawnKick(30 * index, GOAL, reception, { outcome: "pass", receiver: 1, reception, chip: true })
  );
  const mirror = ({ x, y }: { x: number; y: number }) => vec(x, -y);
  const scene = sceneWith(kickerFacing(GOAL, 1));
  const attackers = scene.attackers.map(({ id, position }) => player(id + 5, mirror(position)));
  const partial = partialOf({ ...scene, attackers }, { spot: mirror(SPOT), start: null });
  const forecast = new Forecaster(modelFrom(earlier)).forecast(partial, []);
  assert.equal(namedOption(forecast)?.receiver, 6);
  assert.equal(forecast.reasons.find(({ cue }) => cue === "spot")?.receiver, 6);
  assert.ok(forecast.options[0]!.chip > 0.7);
});

Deno.test("a known play is named, with its paths, before the command", () => {
  const forecaster = new Forecaster(modelFrom(sketches(20)));
  const early = sketches(8, 2).find(({ start, kick }) => kick - start < 1)!;
  let forecast!: Forecast;
  for (const partial of replayEpisode(early)) {
    if (partial.start !== null) break;
    forecast = forecaster.forecast(partial, []);
  }
  assert.equal(namedOption(forecast)?.receiver, early.receiver);
  assert.ok(forecast.play!.paths.some(({ robot }) => robot === early.receiver));
});

Deno.test("any scene gives finite options whose probabilities add up to 1", async () => {
  const model = modelFrom(sketches(6));
  const number = fc.oneof(
    fc.constantFrom(0, SPOT.x, SPOT.y, 6),
    fc.double({ min: -7, max: 7, noNaN: true }),
  );
  const point = fc.oneof(fc.constant(SPOT), fc.record({ x: number, y: number }));
  const robots = fc.array(
    fc.record({ position: point, velocity: point, heading: number, turnRate: number }),
    { maxLength: 4 },
  ).map((all) => all.map((robot, id) => ({ ...robot, id })));
  const ball = fc.option(fc.record({ position: point, velocity: point, height: number }));
  const scenes = fc.record({ time: fc.constant(101), ball, attackers: robots, defenders: robots });
  const restarts = fc.constantFrom("freeKick", "kickoff", "penalty", null);
  await fc.assert(
    fc.property(
      scenes,
      point,
      restarts,
      fc.boolean(),
      fc.boolean(),
      (scene, spot, restart, kicked, known) => {
        const partial = partialOf(scene, { spot, restart, kick: kicked ? 100.9 : null });
        const { options, kickTime, reasons, confidence, abstains } = new Forecaster(
          known ? model : null,
        ).forecast(
          partial,
          [],
        );
        assertNear(sum(options.map(({ probability }) => probability)), 1, 1e-9);
        assert.ok(confidence >= 0 && confidence <= (abstains ? 0.1 : 1));
        const numbers = options.flatMap((
          o,
        ) => [o.reception.x, o.reception.y, o.receptionTime, o.chip, o.landing.x]);
        assert.ok([kickTime, ...numbers, ...reasons.map((r) => r.weight)].every(Number.isFinite));
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});

Deno.test("a kicker with no teammate in sight is not forecast to shoot for want of a choice", () => {
  const kicker = kickerFacing(TEAMMATES[1]);
  const forecast = unaided(partialOf(sceneWith(kicker, { attackers: [kicker] })));
  assert.deepEqual([forecast.options.length, namedOption(forecast)], [1, null]);
  assert.equal(forecast.confidence, 0);
});
