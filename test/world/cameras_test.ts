import assert from "node:assert/strict";
import { Random } from "../../src/core/random.ts";
import { distance, length, wrapAngle } from "../../src/core/vec.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import type { Datagram, DetectionFrame } from "../../src/league/messages.ts";
import { encodeTracker } from "../../src/league/packets/tracker.ts";
import { encodeVision } from "../../src/league/packets/vision.ts";
import { World } from "../../src/world/world.ts";
import { assertNear } from "../support/assert.ts";
import { EPOCH, FRAME, MatchStage, RECEIVER, SPOT } from "../support/match_stage.ts";

const RUNNER = 5;

/** A blue robot that drives along x at 1 m/s. */
function withRunner(stage = new MatchStage()) {
  stage.robots.blue.set(RUNNER, (time) => ({ x: time - EPOCH - 4, y: 3, heading: 0 }));
  return stage;
}

function runnerIn({ robots }: MatchStage["state"]) {
  return robots.blue.find(({ id }) => id === RUNNER);
}

function assertRunnerTracked(states: readonly MatchStage["state"][], tolerance = 0.04) {
  for (const state of states) {
    const { position, velocity } = runnerIn(state)!;
    assertNear(position.x, state.time - EPOCH - 4, tolerance, "x");
    assertNear(velocity.x, 1, 0.15, "speed");
  }
}

function shifted(frame: DetectionFrame, camera: number, dx: number): DetectionFrame {
  const move = <Seen extends { x: number }>(seen: Seen) => ({ ...seen, x: seen.x + dx });
  const { balls, yellow, blue } = frame;
  return {
    ...frame,
    camera,
    balls: balls.map(move),
    yellow: yellow.map(move),
    blue: blue.map(move),
  };
}

function delayed(frame: DetectionFrame, by: number): DetectionFrame {
  return { ...frame, captured: frame.captured + by, sent: frame.sent + by };
}

Deno.test("a robot that starts to turn hard is followed with under 3 degrees of lag", () => {
  const stage = new MatchStage();
  const turning = (time: number) => Math.max(0, time - EPOCH - 1);
  const heading = (time: number) => wrapAngle(15 * turning(time) ** 2);
  stage.robots.blue.set(RUNNER, (time) => ({ x: 0, y: 3, heading: heading(time) }));
  for (const state of stage.run(1.5)) {
    const robot = runnerIn(state)!;
    assertNear(wrapAngle(robot.heading - heading(state.time)), 0, 0.05, "heading error");
    assertNear(robot.turnRate, 30 * turning(state.time), 1, "turn rate");
  }
});

Deno.test("positions are carried forward over the processing time and the stated delay", () => {
  const stage = withRunner(new MatchStage({ visionDelay: 0.03 }));
  stage.cameras = (frame) => [{ ...frame, sent: frame.captured + 0.01 }];
  stage.run(1);
  assertNear(runnerIn(stage.state)!.position.x, stage.time - EPOCH - 4 + 0.04, 0.005);
});

Deno.test("every packet arriving twice, up to 30 ms apart, changes no track", () => {
  const stage = withRunner();
  stage.freeKick();
  stage.kick();
  stage.run(0.5);
  const random = new Random(4);
  const copies = stage.datagrams.map((datagram): Datagram => ({
    ...datagram,
    received: Math.min(stage.time, datagram.received + random.between(0, 0.03)),
  }));
  const world = new World({ visionDelay: 0 });
  [...stage.datagrams, ...copies].sort((a, b) => a.received - b.received)
    .forEach((datagram) => world.ingest(datagram));
  assert.deepEqual(world.snapshot(stage.time), stage.state);
  assert.ok(world.health(stage.time).duplicates > 600);
  assert.deepEqual(world.health(stage.time).warnings, []);
});

Deno.test("a second sender with the same camera id is reported, and not blended in", () => {
  const stage = withRunner();
  stage.run(0.5);
  stage.cameras = (
    frame,
  ) => [{ ...shifted(frame, 0, 0.1), frameNumber: frame.frameNumber + 9000 }, frame];
  assertRunnerTracked(stage.run(2), 0.01);
  assert.match(stage.world.health(stage.time).warnings.join(), /Two senders use camera id 0/);
});

Deno.test("frames lost in a backlog are not taken for a second sender", () => {
  const stage = withRunner();
  stage.run(0.5);
  stage.cameras = (frame) => [{ ...frame, frameNumber: frame.frameNumber + 35 }];
  assertRunnerTracked(stage.run(0.5).slice(20), 0.01);
  assert.doesNotMatch(stage.world.health(stage.time).warnings.join(), /Two senders/);
});

for (const [name, spread] of [["shuffled by up to 15 ms", 0.015], ["identical", 0]] as const) {
  Deno.test(`four cameras with capture times ${name} give steady speeds, and none is dropped`, () => {
    const stage = withRunner();
    const random = new Random(7);
    stage.cameras = (frame) =>
      random.shuffled([0, 1, 2, 3]).map((camera) => {
        const early = random.between(0, spread);
        return delayed(shifted(frame, camera, -early), -early);
      });
    assertRunnerTracked(stage.run(3).slice(20));
    const { cameras } = stage.world.health(stage.time);
    assert.deepEqual(cameras.map(({ rate }) => Math.round(rate)), [60, 60, 60, 60]);
  });
}

Deno.test("vision clocks that start below zero, differ by an hour and reset still line up", () => {
  const stage = withRunner();
  let origin = -5, firstFrame = 0;
  stage.cameras = (frame) => {
    const own = { ...delayed(frame, origin), frameNumber: frame.frameNumber - firstFrame };
    return [{ ...own, blue: [], balls: [] }, { ...delayed(own, 3600), camera: 1, yellow: [] }];
  };
  stage.freeKick();
  origin = EPOCH - stage.time;
  firstFrame = stage.states.length;
  assertRunnerTracked(stage.run(0.5));
  const kicked = stage.time;
  stage.kick();
  stage.run(2);
  const [episode] = stage.episodes();
  assertNear(episode!.kick, kicked, 0.03, "kick time");
  assert.equal(episode!.receiver, RECEIVER);
  assert.deepEqual(stage.world.health(stage.time).warnings, []);
});

for (const jump of [-3600, -0.2, -0.01, 0.2, 3600]) {
  Deno.test(`tracks go on when a camera's clock jumps by ${jump} s`, () => {
    const stage = withRunner();
    stage.run(1);
    stage.cameras = (frame) => [delayed(frame, jump)];
    const states = stage.run(2);
    assert.ok(states.every(({ time, visionReceived }) => visionReceived === time));
    assertRunnerTracked(states.slice(jump === -0.01 ? 10 : 0));
  });
}

Deno.test("a camera that restarts in its first half second is followed again at once", () => {
  const stage = withRunner();
  stage.run(0.4);
  stage.cameras = (frame) => [{ ...frame, frameNumber: frame.frameNumber - 24 }];
  assertRunnerTracked(stage.run(1));
  assert.ok(stage.states.every(({ time, visionReceived }) => time - visionReceived! < 0.1));
});

Deno.test("one id seen 30 mm apart by two cameras is one robot, kept briefly and then dropped", () => {
  const stage = withRunner();
  const empty = { balls: [], yellow: [], blue: [] };
  stage.cameras = (frame) => [frame, shifted(frame, 1, 0.03), { ...frame, ...empty, camera: 2 }];
  assertRunnerTracked(stage.run(1).slice(10));
  stage.cameras = (frame) => [{ ...frame, ...empty }, shifted(frame, 1, 0.03)];
  assertRunnerTracked(stage.run(1));
  const pose = stage.robots.blue.get(RUNNER)!;
  stage.robots.blue.delete(RUNNER);
  assertRunnerTracked(stage.run(0.1), 0.05);
  stage.robots.blue.set(RUNNER, pose);
  assertRunnerTracked(stage.run(0.5));
  stage.robots.blue.delete(RUNNER);
  const lost = stage.time;
  stage.run(0.5);
  assert.equal(runnerIn(stage.state)!.lastSeen, lost);
  assert.equal(length(runnerIn(stage.state)!.velocity), 0);
  stage.run(0.6);
  assert.equal(runnerIn(stage.state), undefined);
});

Deno.test("a misread pattern neither moves a robot nor makes a new one", () => {
  const stage = withRunner();
  stage.run(1);
  const ghost = { x: 2, y: -3, heading: 2, confidence: 1 };
  stage.cameras = (frame) => [{ ...frame, blue: [{ ...ghost, id: RUNNER }, { ...ghost, id: 9 }] }];
  const states = stage.run(2 * FRAME);
  stage.cameras = (frame) => [{ ...frame, blue: [{ ...ghost, id: RUNNER }, ...frame.blue] }];
  states.push(...stage.run(1));
  assertRunnerTracked(states);
  assert.ok(states.every(({ robots }) => robots.blue.length === 2));
});

Deno.test("a robot that is put down elsewhere is found there within 0.1 s", () => {
  const stage = withRunner();
  stage.run(1);
  stage.stand("blue", RUNNER, { x: 3, y: -3 });
  stage.run(0.1);
  assert.ok(distance(runnerIn(stage.state)!.position, { x: 3, y: -3 }) < 0.01);
});

Deno.test("a spare robot outside the walls is not on the field", () => {
  const stage = new MatchStage();
  stage.stand("blue", RUNNER, { x: 0, y: 5.5 });
  stage.run(0.5);
  assert.equal(runnerIn(stage.state), undefined);
});

Deno.test("geometry alone, or one frozen frame sent again, does not count as vision", () => {
  const stage = new MatchStage();
  let frozen: DetectionFrame | undefined;
  stage.cameras = (frame) => [frozen ??= frame];
  stage.run(3);
  assert.equal(stage.state.visionReceived, stage.states[0]!.time);
  assert.equal(stage.world.health(stage.time).cameras[0]!.rate, 0);
});

Deno.test("a camera's rate is right again just after a pause", () => {
  const stage = new MatchStage();
  stage.run(2);
  stage.time += 30;
  stage.run(0.1);
  assertNear(stage.world.health(stage.time).cameras[0]!.rate, 60, 1);
});

Deno.test("missing geometry is reported, and geometry that differs from the settings wins", () => {
  const stage = new MatchStage({ field: DIVISION_FIELDS.A });
  const warnings = () => stage.world.health(stage.time).warnings.join();
  stage.field = null;
  stage.run(10);
  assert.deepEqual(stage.state.field, DIVISION_FIELDS.A);
  assert.match(warnings(), /no field geometry/);
  stage.field = DIVISION_FIELDS.B;
  stage.run(1);
  assert.equal(stage.state.field!.length, 9);
  assert.match(warnings(), /9 by 6 m is used/);
  stage.field = { ...DIVISION_FIELDS.B, length: 0, width: 0 };
  stage.run(1);
  assert.equal(stage.state.field!.length, 9);
  stage.field = { ...DIVISION_FIELDS.A, length: 12.04, width: 9.02 };
  stage.run(1);
  assert.equal(warnings(), "");
});

Deno.test("NaN, absurd values and damaged packets leave the picture finite and the tracks going", () => {
  const stage = withRunner();
  stage.run(1);
  const random = new Random(2);
  const odd = () => [NaN, Infinity, -1e30, 1e9][random.below(4)]!;
  stage.cameras = (frame) => [
    {
      ...shifted(frame, 1, odd()),
      blue: [{ id: RUNNER, x: 0, y: odd(), heading: odd(), confidence: 1 }],
    },
    { ...frame, camera: 2, captured: odd(), sent: odd() },
    frame,
  ];
  const states = stage.run(2, () => {
    for (const stream of ["vision", "referee"] as const) stage.send(stream, Uint8Array.of(10, 200));
  });
  assertRunnerTracked(states);
  assert.ok(states.every(({ ball }) => distance(ball!.position, SPOT) < 0.01));
  const { malformed } = stage.world.health(stage.time);
  assert.ok(malformed.vision >= 120 && malformed.referee === 120);
});

Deno.test("ten times the packet rate keeps the whole lead-in, and endless cameras are not kept", () => {
  const world = new World({ visionDelay: 0 });
  const rate = 600;
  for (let frame = 0; frame <= 6 * rate; frame++) {
    const time = frame / rate;
    const blue = [{ id: RUNNER, x: time - 4, y: 3, heading: 0, confidence: 1 }];
    const stamp = { frameNumber: frame, captured: time, sent: time, balls: [], yellow: [] };
    for (const seen of [{ camera: 0, blue }, { camera: frame + 1, blue: [] }]) {
      const bytes = encodeVision({ detection: { ...stamp, ...seen }, geometry: null });
      world.ingest({ stream: "vision", bytes, received: EPOCH + time, sender: null });
    }
  }
  assertRunnerTracked([world.snapshot(EPOCH + 3), world.snapshot(EPOCH + 6)], 0.01);
  assert.deepEqual(world.history.robotsAt(EPOCH + 0.5).blue, []);
  assert.ok(world.health(EPOCH + 6).cameras.length <= 32);
});

Deno.test("a flood of camera ids that has passed does not shut out a real camera", () => {
  const stage = withRunner();
  stage.field = null;
  stage.cameras = (frame) => [{ ...frame, camera: 100 + frame.frameNumber }];
  stage.run(1);
  stage.cameras = (frame) => [frame];
  assertRunnerTracked(stage.run(2).slice(-60));
});

Deno.test("the tracker stream can stand in for detections, and only one tracker is followed", () => {
  const stage = new MatchStage({ source: "tracker" });
  stage.cameras = (frame) => {
    const team = frame.yellow.map(({ id, x, y, heading }) => ({
      colour: "yellow" as const,
      id,
      position: { x, y },
      heading: heading!,
      velocity: null,
      turnRate: null,
      visibility: 1,
    }));
    const position = stage.ball(stage.time)!;
    const ball = { position, height: 0, velocity: null, verticalSpeed: 0, visibility: 1 };
    const stamp = { frameNumber: frame.frameNumber, timestamp: frame.captured };
    stage.send("tracker", encodeTracker({ ...stamp, source: "one", ball, robots: team }));
    const other = { ...ball, position: { x: 0, y: 0 } };
    stage.send("tracker", encodeTracker({ ...stamp, source: "two", ball: other, robots: [] }));
    return [frame];
  };
  stage.freeKick();
  assert.deepEqual(stage.state.robots.blue, []);
  assert.equal(stage.state.field!.length, 12);
  stage.kick();
  stage.run(2);
  assert.deepEqual(stage.episodes().map(({ receiver }) => receiver), [RECEIVER]);
});
