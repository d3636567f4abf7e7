import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { mean } from "../../src/core/statistics.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import type { Datagram } from "../../src/league/messages.ts";
import { decodeVision } from "../../src/league/packets/vision.ts";
import { Cameras } from "../../src/sim/physics/cameras.ts";
import { assertNear } from "../support/assert.ts";
import { robotAt, stage } from "./stage.ts";

function film({ physics }: ReturnType<typeof stage>, steps: number) {
  const cameras = new Cameras(physics, new Random(1));
  const datagrams: Datagram[] = [];
  for (let step = 0; step < steps; step++) {
    physics.step();
    cameras.step(datagrams);
  }
  return datagrams.map(({ bytes, received }) => {
    const { detection, geometry } = decodeVision(bytes);
    return { ...detection!, geometry, received };
  });
}

Deno.test("two cameras see a robot at their seam, each with its own offset and some misses", () => {
  const frames = film(stage(robotAt("blue", 3, 0.1, 2)), 1000);
  const places = [0, 1].map((camera) => {
    const own = frames.filter((frame) => frame.camera === camera);
    const seen = own.flatMap((frame) => frame.blue);
    assertNear(own.length, 600, 3, "frames in ten seconds");
    assertNear(seen.length / own.length, 0.98, 0.015, "the share seen");
    return { x: mean(seen.map(({ x }) => x)) - 0.1, y: mean(seen.map(({ y }) => y)) - 2 };
  });
  for (const { x, y } of places) assertNear(Math.hypot(x, y), 0.02, 0.001, "the offset");
  assert.notEqual(places[0]!.x.toFixed(3), places[1]!.x.toFixed(3));
});

Deno.test("packets arrive in order and show where the ball was 35 ms before", () => {
  const scene = stage();
  scene.ball.place({ x: 1, y: -2.5 });
  scene.ball.roll(0, 5);
  const frames = film(scene, 50);
  assert.ok(frames.every((frame, index) => frame.received >= (frames[index - 1]?.received ?? 0)));
  const last = frames.findLast(({ balls }) => balls.length > 0)!;
  const age = (scene.ball.y - last.balls[0]!.y) / scene.ball.speed;
  assertNear(last.received - (scene.physics.time - age), 0.035, 0.008);
});

Deno.test("a robot hides the ball that lies behind it, as seen from the camera", () => {
  const seenShare = (robotY: number) => {
    const scene = stage(robotAt("blue", 1, 2.25, robotY));
    scene.ball.place({ x: 2.25, y: 2.8 });
    const frames = film(scene, 200).filter(({ camera }) => camera === 1);
    return frames.filter(({ balls }) => balls.length > 0).length / frames.length;
  };
  assert.ok(seenShare(2.68) < 0.05);
  assert.ok(seenShare(2.92) > 0.85);
});

Deno.test("a chipped ball is reported further from the camera than it is", () => {
  const scene = stage();
  scene.ball.place({ x: 2.25, y: 2 });
  scene.ball.strike(0, 0, Math.sqrt(2 * 9.81));
  const frames = film(scene, 90);
  const { height } = frames.find(({ geometry }) => geometry)!.geometry!.cameras[1]!;
  const furthest = Math.max(...frames.flatMap(({ balls }) => balls.map(({ y }) => y)));
  assertNear(furthest, 2 * height / (height - 1), 0.04);
});

Deno.test("geometry packets give the field, the cameras and the ball model", () => {
  const scene = stage();
  const { field, cameras, ballModel } = film(scene, 10).find(({ geometry }) => geometry)!.geometry!;
  assert.deepEqual(field, DIVISION_FIELDS.B);
  assert.equal(cameras.length, 2);
  assertNear(ballModel!.slideDeceleration, scene.ball.model.slideDeceleration, 1e-6);
});

Deno.test("false balls appear now and then at a dribbler", () => {
  const scene = stage(...[1, 2, 3, 4].map((id) => robotAt("blue", id, 2, id / 2)));
  scene.ball.lifted = true;
  const balls = film(scene, 6000).flatMap((frame) => frame.balls);
  assert.ok(balls.length >= 3 && balls.length <= 25);
  assert.ok(balls.every(({ x }) => Math.abs(x - 2.1) < 0.03));
});
