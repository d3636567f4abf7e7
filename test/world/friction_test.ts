import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { vec } from "../../src/core/vec.ts";
import { type BallModel, DEFAULT_BALL_MODEL } from "../../src/game/ball_model.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import { readLog } from "../../src/league/logs/log_reader.ts";
import type { Datagram } from "../../src/league/messages.ts";
import { decodeVision, encodeVision } from "../../src/league/packets/vision.ts";
import { Cameras, NOMINAL_CAMERAS } from "../../src/sim/physics/cameras.ts";
import { Physics } from "../../src/sim/physics/physics.ts";
import { World } from "../../src/world/world.ts";
import { assertNear } from "../support/assert.ts";
import { dataPath, dataTest } from "../support/data.ts";

/** The packet with `ballModel` in its geometry, if it has one. */
function stating(ballModel: BallModel | null, datagram: Datagram): Datagram {
  const { detection, geometry } = decodeVision(datagram.bytes);
  if (geometry === null) return datagram;
  return { ...datagram, bytes: encodeVision({ detection, geometry: { ...geometry, ballModel } }) };
}

/** What the world believes after four kicks to and fro. */
function learned(truth: BallModel, stated: BallModel | null): BallModel {
  const physics = new Physics(DIVISION_FIELDS.B, 0, new Random(1), truth);
  const cameras = new Cameras(physics, new Random(2), { ...NOMINAL_CAMERAS, ballNoise: 0.003 });
  const world = new World();
  physics.ball.place(vec(-4, 1));
  for (let step = 0; step < 1000; step++) {
    if (step % 250 === 20) physics.ball.strike(physics.ball.x < -2 ? 3.5 : -3.5, 0);
    physics.step();
    const arrived: Datagram[] = [];
    cameras.step(arrived);
    for (const datagram of arrived) world.ingest(stating(stated, datagram));
  }
  return world.snapshot(physics.time).ballModel;
}

Deno.test("friction is learned from a few kicks, where vision states none or a wrong one", () => {
  const truth = { ...DEFAULT_BALL_MODEL, slideDeceleration: 2.8, rollDeceleration: 0.65 };
  const wrong = { ...DEFAULT_BALL_MODEL, slideDeceleration: 14, verticalKeep: 0.42 };
  for (const stated of [null, wrong]) {
    const model = learned(truth, stated);
    assertNear(model.rollDeceleration, 0.65, 0.05);
    assertNear(model.slideDeceleration, 2.8, 0.25);
    assertNear(model.verticalKeep, (stated ?? DEFAULT_BALL_MODEL).verticalKeep, 1e-6);
  }
});

Deno.test("a friction that is right is left as it is", () => {
  assert.deepEqual(learned(DEFAULT_BALL_MODEL, null), DEFAULT_BALL_MODEL);
});

dataTest("grSim's rolling friction is found without its geometry's figure", async () => {
  const world = new World();
  for await (const batch of readLog(dataPath("league-tools/grsim.log.gz"))) {
    for (const datagram of batch) world.ingest(stating(null, datagram));
  }
  assertNear(world.history.ballModel.rollDeceleration, 0.7, 0.05);
});
