import { vec, ZERO } from "../../src/core/vec.ts";
import {
  ballDistanceAfter,
  ballSpeedAfter,
  ballTimeToCover,
  DEFAULT_BALL_MODEL as model,
  kickedRun,
  kickSpeedFor,
} from "../../src/game/ball_model.ts";
import { timeToArrive } from "../../src/game/travel_time.ts";
import { assertNear } from "../support/assert.ts";
import assert from "node:assert/strict";

function timeToStopAt(gap: number, speed: number, topSpeed: number, acceleration: number) {
  return timeToArrive(ZERO, vec(speed, 0), vec(gap, 0), { speed: topSpeed, acceleration });
}

Deno.test("the ball model gives the published times, speeds and stopping distances", () => {
  for (const [kick, time, speed, stop] of [[3, 1.7, 1.3, 4.9], [6.5, 0.54, 4.67, 22.9]]) {
    const run = kickedRun(model, kick);
    const arrival = ballTimeToCover(model, run, 3);
    assertNear(arrival, time, 0.01);
    assertNear(ballSpeedAfter(model, run, arrival), speed, 0.01);
    assertNear(ballDistanceAfter(model, run, arrival), 3, 1e-9);
    assertNear(ballDistanceAfter(model, run, Infinity), stop, 0.05);
    assertNear(kickSpeedFor(model, 3, speed), kick, 0.01);
  }
  assert.equal(ballTimeToCover(model, kickedRun(model, 3), 5), Infinity);
});

Deno.test("a robot's travel time allows for its top speed and for overshooting", () => {
  assertNear(timeToStopAt(1, 0, 3, 3), 1.15, 0.01);
  assertNear(timeToStopAt(6, 0, 3, 3), 3, 1e-9);
  assertNear(timeToStopAt(0.5, 3, 3, 3), 2.15, 0.01);
  assertNear(timeToStopAt(-1.5, 3, 3, 3), 3, 1e-9);
});
