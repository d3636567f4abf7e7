import assert from "node:assert/strict";
import * as fc from "fast-check";
import { loadCodec } from "../../firmware-protocol/codec.ts";
import { forestallCodec } from "../../firmware-protocol/forestall.ts";
import { isStop } from "../../firmware-protocol/values.ts";
import { defaultProfile, type RobotCommand } from "../../src/game/robot.ts";
import { SEEDED, wildCommands } from "../firmware-protocol/samples.ts";
import { assertNear } from "../support/assert.ts";
import { driving, planAt, range } from "./plans.ts";
import { rig, START } from "./rig.ts";

const allStop = (batch: { commands: readonly RobotCommand[] }) => batch.commands.every(isStop);
const builtIn = (name: string) => loadCodec(name, { channel: null });
const halt = () => ({ permit: "halt" } as const);

Deno.test("each plan leaves one latency after its tick, and arrives when promised", () => {
  const { radio, frames, run, since } = rig({ latency: 0.025 });
  run(1);
  const moving = since(START).filter((batch) => !allStop(batch));
  assert.equal(moving.length, 97);
  moving.forEach(({ time }, tick) => assertNear(time, START + tick * 0.01 + 0.025, 1e-6));
  assertNear(frames.at(-1)!.time, START + 0.95 + radio.effectDelay(11), 1e-6);
  assert.equal(radio.status().missedDeadlines, 0);
});

Deno.test("every robot gets stops before the first plan, and when it is not in the plan", () => {
  const { batches, run } = rig();
  run(0.1, () => null);
  assert.ok(batches.length >= 9 && batches.every((b) => allStop(b) && b.commands.length === 16));
  run(0.1, (now) => ({ commands: [driving(4, now), driving(99, now)] }));
  const stopped = batches.at(-1)!.commands.filter(isStop).map(({ id }) => id);
  assert.deepEqual(stopped, range(16).filter((id) => id !== 4));
});

for (const name of ["forestall", "rocos", "utama"]) {
  Deno.test(`${name}: HALT skips the latency, and stops every robot within two periods`, async () => {
    const { radio, frames, now, run, since } = rig({ codec: await builtIn(name), latency: 0.045 });
    run(1.5);
    assert.ok(!allStop(since(now() - 0.1)[0]!));
    const halted = now();
    run(2 * radio.period, halt);
    radio.advance(now());
    const stopped = since(halted).flatMap((batch) => batch.commands.map(({ id }) => id));
    assert.equal(new Set(stopped).size, radio.robots.length);
    assert.ok(frames.at(-1)!.time > since(halted)[0]!.time);
    run(0.2, halt);
    assert.ok(since(halted).every(allStop));
  });

  Deno.test(`${name}: the defaults carry a full team on time, with the line's gaps`, async () => {
    const codec = await builtIn(name);
    const { radio, frames, run } = rig({ codec });
    run(1, halt);
    run(1);
    const missed = radio.status().missedDeadlines;
    run(3);
    assert.equal(radio.teamSize, name === "utama" ? 6 : 11);
    assert.equal(radio.status().missedDeadlines, missed);
    frames.slice(1).forEach(({ time, bytes }, index) =>
      assert.ok(time - bytes.length / 11520 > frames[index]!.time + codec.frameGap - 1e-6)
    );
  });
}

Deno.test("silent inputs stop the robots in time, and play resumes when they return", () => {
  const faults = [
    [0.25, (last: number) => ({ visionReceived: last })],
    [1, (last: number) => ({ refereeReceived: last })],
    [0.1, () => null],
  ] as const;
  for (const [limit, fault] of faults) {
    const { radio, batches, now, run, since } = rig();
    run(0.2);
    const last = now() - radio.period;
    run(1.5, () => fault(last));
    assert.ok(since(last + limit - radio.period).every(allStop));
    assert.ok(since(last + limit).length > 40);
    run(0.35);
    assert.ok(!allStop(batches.at(-1)!));
  }
});

Deno.test("after a stall, plans made from packets that waited move no robot", () => {
  for (const [stall, catchingUp] of [[0.1, 0.1], [8, 0.25]] as const) {
    const { batches, now, run, since } = rig();
    run(0.2);
    run(stall, () => null);
    const woke = now();
    run(catchingUp);
    assert.ok(since(woke).length > 5 && since(woke).every(allStop));
    run(0.1);
    assert.ok(!allStop(batches.at(-1)!));
  }
});

Deno.test("the referee's STOP binds plans that were already waiting", () => {
  const { now, run, since } = rig({ latency: 0.045 });
  run(0.2, (time) => ({ commands: [driving(0, time, { kickSpeed: 5 })] }));
  const stopped = now();
  run(0.1, () => ({ permit: "slow" }));
  const first = since(stopped)[0]!.commands[0]!;
  assert.deepEqual([first.forward, first.kickSpeed], [1.45, 0]);
});

Deno.test("no sequence of inputs moves a robot under HALT, or with a stale input", async () => {
  const age = fc.oneof({ weight: 9, arbitrary: fc.constant(0) }, fc.constantFrom(2, NaN, -9, 0.19));
  const step = fc.record({
    wait: fc.integer({ min: 1, max: 90 }),
    permit: fc.constantFrom("play", "play", "slow", "halt"),
    vision: age,
    referee: age,
    commands: wildCommands(),
  });
  let moved = 0;
  await fc.assert(
    fc.property(fc.array(step, { maxLength: 20 }), fc.nat(50), (steps, latency) => {
      const { radio, since } = rig({ latency: latency / 1000 });
      let now = START;
      for (const { wait, permit, vision, referee, commands } of steps) {
        radio.advance(now);
        const before = since(START).length;
        radio.submit(planAt(now, {
          permit,
          visionReceived: now - vision,
          refereeReceived: now - referee,
          commands: commands.map((command) => ({ ...command, lastSeen: now })),
        }));
        radio.advance(now + wait / 1000);
        for (const { time } of since(START).slice(before).filter((batch) => !allStop(batch))) {
          const elapsed = time - now;
          assert.ok(permit !== "halt" && elapsed < 0.1);
          assert.ok(
            vision >= 0 && vision + elapsed < 0.25 && referee >= 0 && referee + elapsed < 1,
          );
          moved++;
        }
        now += wait / 1000;
      }
    }),
    SEEDED,
  );
  assert.ok(moved > 100, "the gate was often open");
});

Deno.test("closing sends every robot its stops, whatever is submitted afterwards", async () => {
  const { radio, now, run, since } = rig({ codec: await builtIn("rocos") });
  run(1);
  const closed = now() - radio.period;
  await radio.close();
  run(0.2);
  assert.ok(since(closed).every(allStop));
  const ids = since(closed).flatMap((batch) => batch.commands.map(({ id }) => id));
  for (const id of range(16)) assert.ok(ids.filter((i) => i === id).length >= (id < 11 ? 3 : 1));
});

Deno.test("on a full line a robot that leaves the plan is stopped first, and none is forgotten", async () => {
  const { now, run, since } = rig({ codec: await builtIn("rocos"), rate: 75 });
  const team = (ids: number[]) => (time: number) => ({
    commands: ids.map((id) => driving(id, time)),
  });
  run(1, team([0, 1, 2, 3, 4, 5]));
  const swapped = now();
  run(1.2, team([0, 1, 2, 3, 4, 9]));
  const first = since(swapped + 0.004)[0]!.commands[0]!;
  assert.ok(first.id === 5 && isStop(first));
  assert.equal(new Set(since(swapped).flatMap((b) => b.commands.map(({ id }) => id))).size, 16);
});

Deno.test("a kick is calibrated for its robot, in the codec's own units", async () => {
  const calibrated = { ...defaultProfile(0), flatCalibration: { gain: 20, offset: -3 } };
  const { frames, run } = rig({ codec: await builtIn("rocos"), ids: [0], profiles: [calibrated] });
  const powerFor = (changes: object) => {
    run(1, (now) => ({ commands: [driving(0, now, changes)] }));
    return frames.at(-1)!.bytes[8];
  };
  assert.equal(powerFor({ kickSpeed: 4 }), 77);
  assert.equal(powerFor({ kickSpeed: 50 }), 121, "the gate's limit comes first");
  assert.equal(powerFor({ kickSpeed: 2, chip: true }), 32);
  assert.equal(powerFor({}), 0);
});

Deno.test("a codec that cannot chip is never asked to", () => {
  const { batches, run } = rig({ codec: { ...forestallCodec({ channel: null }), canChip: false } });
  run(0.1, (now) => ({ commands: [driving(0, now, { kickSpeed: 3, chip: true })] }));
  const { kickSpeed, forward } = batches.at(-1)!.commands[0]!;
  assert.deepEqual([kickSpeed, forward], [0, 2]);
});

Deno.test("a codec that throws is replaced by stops and reported, and may recover", () => {
  let broken = false;
  const encode = (commands: readonly RobotCommand[]) => {
    if (broken) throw new Error("out of cheese");
    return [Uint8Array.of(commands.every(isStop) ? 0 : 1)];
  };
  const { ping: _, ...quiet } = forestallCodec({ channel: null });
  const { radio, frames, run } = rig({ codec: { ...quiet, encode } });
  run(0.1);
  broken = true;
  const before = frames.length;
  run(0.5);
  assert.ok(frames.length > before + 40);
  assert.ok(frames.slice(before + 1).every(({ bytes }) => bytes[0] === 0));
  assert.equal(radio.status().hold, "codecFault");
  assert.match(radio.status().fault!, /out of cheese/);
  broken = false;
  run(1.1);
  assert.equal(frames.at(-1)!.bytes[0], 1);
});

Deno.test("a long gap in a log is skipped, and play goes on after it", () => {
  const { radio, batches, run } = rig();
  run(0.1);
  for (const tick of range(40)) radio.submit(planAt(START + 1e7 + tick / 100));
  assert.ok(batches.length < 300 && !allStop(batches.at(-1)!));
});

for (
  const [cause, change] of [["a HALT", halt()], ["a change of colour", {
    colour: "yellow",
  }]] as const
) {
  Deno.test(`plans that were waiting at ${cause} never leave, however short it is`, () => {
    const { now, run, since } = rig({ latency: 0.045 });
    const at = (forward: number, time: number) => ({ commands: [driving(0, time, { forward })] });
    const colour = "colour" in change ? change : {};
    run(0.2, (time) => at(1, time));
    const changed = now();
    run(0.01, (time) => ({ ...at(2, time), ...change }));
    run(0.2, (time) => ({ ...at(2, time), ...colour }));
    const speeds = since(changed + 1e-4).map(({ commands }) => commands[0]!.forward);
    assert.deepEqual(new Set(speeds.filter(Boolean)), new Set([2]));
  });
}

Deno.test("a plan made under STOP stays slow and unarmed, though play resumes while it waits", () => {
  const { now, run, since } = rig({ latency: 0.045 });
  run(0.2, (time) => ({ permit: "slow", commands: [driving(0, time, { kickSpeed: 5 })] }));
  const resumed = now();
  run(0.1);
  const first = since(resumed)[0]!.commands[0]!;
  assert.deepEqual([first.forward, first.kickSpeed], [1.45, 0]);
});

Deno.test("a calibration's offset neither arms an idle kicker nor makes a kick negative", () => {
  for (const [offset, kickSpeed] of [[2, 0], [-2, 1]] as const) {
    const profiles = [{ ...defaultProfile(0), flatCalibration: { gain: 1, offset } }];
    const { batches, run } = rig({ profiles });
    run(0.1, (now) => ({ commands: [driving(0, now, { kickSpeed })] }));
    const sent = batches.at(-1)!.commands[0]!;
    assert.deepEqual([sent.forward, sent.kickSpeed], [2, 0]);
  }
});
