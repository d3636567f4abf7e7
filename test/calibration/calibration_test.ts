import assert from "node:assert/strict";
import { holdOf, limitCommand } from "../../hardware/gate.ts";
import { inRectangle } from "../../src/core/rectangle.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { advance, distance, vec, ZERO } from "../../src/core/vec.ts";
import { DEFAULT_ROBOT_LIMITS, defaultProfile, stopCommand } from "../../src/game/robot.ts";
import { decodeReferee, encodeReferee } from "../../src/league/packets/referee.ts";
import { decodeVision, encodeVision } from "../../src/league/packets/vision.ts";
import { findingsOf } from "../../src/runtime/calibration/findings.ts";
import { leastSquares } from "../../src/runtime/calibration/least_squares.ts";
import { Pilot } from "../../src/runtime/calibration/pilot.ts";
import { PracticeReferee } from "../../src/runtime/operator/practice_referee.ts";
import { NOMINAL_CONDITIONS } from "../../src/sim/conditions.ts";
import {
  CALIBRATED_ID,
  EmulatedCalibration,
} from "../../tools/bench/calibration/emulated_calibration.ts";
import { planAt } from "../hardware/plans.ts";

const LINES = { left: -2, right: 2, bottom: -1.5, top: 1.5 };
const NO_BALL = { faults: [{ kind: "hiddenBall" }] } as const;

/** Where vision shows the robot and the other one, frame by frame. `edit` may change a frame. */
function watch(run, edit = (frame) => frame) {
  const seen = { ours: [], others: [] };
  run.relay = (datagram) => {
    const { detection, geometry } = decodeVision(datagram.bytes);
    for (const robot of [...detection.yellow, ...detection.blue]) {
      seen[robot.id === CALIBRATED_ID ? "ours" : "others"].push(robot);
    }
    const edited = edit(detection);
    return edited && { ...datagram, bytes: encodeVision({ detection: edited, geometry }) };
  };
  return seen;
}

function untilDashing(run) {
  run.run(() => run.calibration.stage.startsWith("dashing"));
  const later = run.emulator.time + 0.8;
  run.run(() => run.emulator.time > later);
  assert.equal(run.radio.status().hold, null);
}

function assertEnds(run, message: RegExp, within: number) {
  const began = run.emulator.time;
  const outcome = run.run();
  assert.ok(outcome instanceof Refusal, JSON.stringify(outcome));
  assert.match(outcome.message, message);
  assert.ok(run.emulator.time - began <= within, `after ${run.emulator.time - began} s`);
  assert.notEqual(run.radio.status().hold, null);
}

function refereeSays(run, kind: string, opponent: string) {
  const referee = new PracticeReferee("Us");
  referee.issue({ kind, team: null }, null, run.emulator.time);
  const datagram = referee.packet({ colour: "blue", side: 1, keeper: 0 }, run.emulator.time);
  const packet = decodeReferee(datagram.bytes);
  const bytes = encodeReferee({ ...packet, yellow: { ...packet.yellow, name: opponent } });
  run.calibration.ingest({ ...datagram, bytes });
}

Deno.test("a drawn robot is measured within the targets, inside the lines and clear of others", () => {
  // Its kicker is already given a wrong line, which the new one must replace and not repeat.
  const profile = { id: CALIBRATED_ID, limits: {}, chipCalibration: null };
  const flatCalibration = { gain: 1.2, offset: 0.2 };
  const run = new EmulatedCalibration(5, {
    radio: { profiles: [{ ...profile, flatCalibration }] },
  });
  const seen = watch(run);
  const errors = run.errorsOf(run.run());
  const most = { duration: 120, delay: 0.015, flat: 0.2, chip: 0.2 };
  for (const [name, error] of Object.entries(errors)) {
    assert.ok(error !== null && error < (most[name] ?? 0.1), `${name}: ${error}`);
  }
  assert.ok(seen.ours.every((place) => inRectangle(LINES, place, 0)));
  assert.ok(seen.ours.every((place) => distance(place, seen.others[0]) > 0.3));
});

Deno.test("a short room gives no top speed and no ball no kick lines, and each says why", () => {
  const area = { left: -1.3, right: 1.3, bottom: -0.6, top: 0.6 };
  const limits = { ...DEFAULT_ROBOT_LIMITS, speed: 2.6, acceleration: 2 };
  const emulator = { ...NO_BALL, ourRobots: { limits } };
  const run = new EmulatedCalibration(2, { emulator, calibration: { area } });
  const seen = watch(run);
  const found = run.run();
  assert.deepEqual([found.speed, found.kickGain, found.rollFriction], [null, null, null]);
  assert.match(found.notes.join(" "), /Top speed: .* too short.*Flat kicks: .*no ball/);
  assert.ok(run.errorsOf(found).acceleration < 0.1);
  assert.ok(seen.ours.every((place) => inRectangle(area, place, -0.1)));
});

Deno.test("a kicker that tops out, or does not follow the strength, gets no line", () => {
  const errors = { delay: 0, acceleration: 0.01, braking: 0.01 };
  const fit = { ...errors, acceleration: 3, braking: 3, response: 0, peak: 1, miss: 0, errors };
  const drive = { forward: fit, sideways: fit, turning: fit, laneLength: 3 };
  const series = (kicker) => ({
    kicks: [2, 4, 6, 6].map((asked) => ({ asked, speed: kicker(asked), error: 0.01 })),
  });
  const kicks = { flat: series((asked) => Math.min(asked, 4.5)), chip: series(() => 3) };
  const found = findingsOf(defaultProfile(3), 1, drive, kicks);
  assert.deepEqual([found.kickGain, found.chipGain], [null, null]);
  assert.match(found.notes.join(" "), /tops out near 4.5 m.*does not follow/);
  // A codec with 16 units to the m/s sent 32 for the first of these, which gave 1 m/s.
  const weak = findingsOf(defaultProfile(3), 16, drive, { ...kicks, flat: series((v) => v - 1) });
  assert.deepEqual([weak.kickGain, weak.kickOffset], [16, 16]);
});

Deno.test("a robot that is deaf or wired wrongly ends the run at its first small moves", () => {
  for (
    const [fault, message] of [
      [{ kind: "deaf" }, /did not move/],
      [{ kind: "reversed", axis: "turn" }, /turn: wrong sign/],
      [{ kind: "reversed", axis: "left" }, /left: wrong sign/],
      [{ kind: "swappedAxes" }, /wrong axis/],
      [{ kind: "slow", share: 0.5 }, /wrong scale/],
    ]
  ) {
    const run = new EmulatedCalibration(1, { emulator: { robotFaults: [fault] } });
    const seen = watch(run);
    assertEnds(run, message, 6);
    assert.ok(distance(seen.ours[0], seen.ours.at(-1)) < 0.3);
  }
});

Deno.test("a radio that nothing answers is blamed only if the robot does not stir", () => {
  for (const [kind, message] of [["deaf", /Nothing answers/], ["swappedAxes", /wrong axis/]]) {
    const run = new EmulatedCalibration(1, { emulator: { robotFaults: [{ kind }] } });
    const status = run.radio.status.bind(run.radio);
    run.radio.status = () => ({ ...status(), answering: false, fault: "Nothing answers." });
    assertEnds(run, message, 6);
  }
});

Deno.test("a robot that dies or turns back on its way ends the run", () => {
  for (const fault of [{ kind: "deaf" }, { kind: "reversed", axis: "forward" }]) {
    const emulator = { robotFaults: [{ ...fault, from: 6.5 }], conditions: NOMINAL_CONDITIONS };
    assertEnds(new EmulatedCalibration(1, { emulator }), /no longer follows/, 8.5);
  }
});

Deno.test("lost vision, a lost robot or a robot in the way stops the robot at once, and ends the run", () => {
  const intrude = (frame) => {
    const ours = [...frame.yellow, ...frame.blue].find(({ id }) => id === CALIBRATED_ID);
    return ours ? { ...frame, blue: [...frame.blue, { ...ours, id: 9, x: ours.x + 0.2 }] } : frame;
  };
  for (
    const [edit, message, within] of [
      [() => null, /Vision has gone silent/, 2],
      [(frame) => ({ ...frame, yellow: [], blue: [] }), /lost from vision/, 0.32],
      [intrude, /another robot in its way/, 0],
    ]
  ) {
    const run = new EmulatedCalibration(1);
    untilDashing(run);
    watch(run, edit);
    const began = run.emulator.time;
    run.run(() => run.radio.status().hold !== null);
    assert.ok(run.emulator.time - began < 0.32);
    assertEnds(run, message, within);
  }
});

Deno.test("a match refuses the run, and a referee's stop or silence ends it", () => {
  const refused = new EmulatedCalibration(1);
  refereeSays(refused, "forceStart", "Them");
  assertEnds(refused, /running a match, Them against Us/, 0);

  for (const kind of ["halt", "stop", null]) {
    const run = new EmulatedCalibration(1);
    untilDashing(run);
    refereeSays(run, "forceStart", "Unknown");
    assert.equal(run.calibration.outcome, null);
    if (kind) refereeSays(run, kind, "Unknown");
    assertEnds(run, kind ? /referee has stopped/ : /referee has gone silent/, kind ? 0 : 0.82);
  }
});

Deno.test("nothing moves until the operator says so, and the operator's stop is sent at once", () => {
  const run = new EmulatedCalibration(1, { calibration: { asks: true } });
  for (let step = 0; step < 300; step++) {
    run.step();
    assert.notEqual(run.radio.status().hold, null);
  }
  assert.match(run.notices[0], /robot 3 will drive .* keep everyone off/);
  run.calibration.proceed();
  untilDashing(run);
  run.calibration.abort("Stopped.");
  assertEnds(run, /Stopped/, 0);
});

Deno.test("a laptop or vision that stalls in a dash repeats it, and the figures stay right", () => {
  const run = new EmulatedCalibration(3, { emulator: NO_BALL });
  run.run(() => run.calibration.stage.startsWith("dashing at 1.2"));
  const { calibration, emulator } = run, began = emulator.time;
  const tick = calibration.tick.bind(calibration);
  calibration.tick = (now) => now - began < 5 && (now - began) % 1.7 > 1.5 || tick(now);
  run.relay = (datagram) => Math.abs(emulator.time - began - 9) < 0.6 ? null : datagram;
  const { delay, acceleration } = run.errorsOf(run.run());
  assert.ok(delay < 0.015 && acceleration < 0.05, `${delay} ${acceleration}`);
});

Deno.test("a long stall ends the run, as someone may have walked on", () => {
  const run = new EmulatedCalibration(1);
  run.run(() => run.calibration.stage.startsWith("checking"));
  for (const until = run.emulator.time + 3.1; run.emulator.time < until;) run.emulator.step();
  assertEnds(run, /laptop has stalled/, 0.02);
});

Deno.test("moves that were cut short without a sign are made again", () => {
  const robotFaults = [[1, 2.2], [10.3, 11]]
    .map(([from, until]) => ({ kind: "slow", share: 0.6, from, until }));
  const run = new EmulatedCalibration(3, { emulator: { ...NO_BALL, robotFaults } });
  const { delay, acceleration } = run.errorsOf(run.run());
  assert.ok(delay < 0.015 && acceleration < 0.05, `${delay} ${acceleration}`);
});

Deno.test("a late robot that is already braking may walk up to another", () => {
  const period = 0.01, late = 40, other = { position: vec(1.41, 0) };
  const robot = { position: vec(-1, 0), velocity: ZERO, heading: 0 };
  const at = (time) => ({ world: { time, ball: null }, robot, others: [other] });
  const pilot = new Pilot(defaultProfile(3), LINES, new Map(), { period, latency: 0 }, at(0));
  Object.assign(pilot, { lag: late * period, acceleration: 2.5 });
  const sent = [];
  for (const move of pilot.walkTo(vec(1, 0), 0)) {
    sent.push(pilot.commandFor(move).forward);
    robot.velocity = vec(sent.at(-1 - late) ?? 0, 0);
    robot.position = advance(robot.position, robot.velocity, period);
    pilot.see(at(sent.length * period));
  }
  assert.ok(distance(robot.position, vec(1, 0)) < 0.05);
  // Nothing that it was told explains this speed.
  robot.velocity = vec(0.7, 0);
  assert.throws(() => pilot.see(at(pilot.now)), /in its way/);
});

Deno.test("a term that hardly matters where a fit starts does not hold up the others", () => {
  const term = { start: 0, low: -10, high: 10 };
  const missesAt = ([a, b]) => [a - 1, 1 + 1e-6 * b + Math.max(0, Math.abs(b) - 0.1)];
  assert.ok(Math.abs(leastSquares([term, term], missesAt).values[0] - 1) < 0.01);
});

Deno.test("the gate calibrates with no referee, but not with a silent one or without vision", () => {
  const holdWith = (changes) => holdOf(planAt(100, changes), "calibration", 100);
  assert.equal(holdWith({ refereeReceived: null }), null);
  assert.equal(holdWith({ refereeReceived: 99 }), "refereeSilent");
  assert.equal(holdWith({ refereeReceived: null, visionReceived: 99 }), "visionSilent");
  const unseen = { ...stopCommand(3), forward: 1, lastSeen: 99 };
  assert.equal(limitCommand(unseen, DEFAULT_ROBOT_LIMITS, "play", "calibration", 100).forward, 0);
});
