import assert from "node:assert/strict";
import { inRectangle } from "../../src/core/rectangle.ts";
import type { WorldState } from "../../src/game/state.ts";
import type { Datagram, VisionPacket } from "../../src/league/messages.ts";
import { decodeVision, encodeVision } from "../../src/league/packets/vision.ts";
import { Arena, DEFAULT_EMULATOR_OPTIONS } from "../../src/sim/arena.ts";
import { type PacketFault, PacketFaults } from "../../src/sim/packet_faults.ts";
import { World } from "../../src/world/world.ts";
import { assertNear } from "../support/assert.ts";

const START = 1_800_000_000;
/** Four seconds at a venue with four cameras. Camera 3 hangs above +x and +y. */
const venue = new Arena({ ...DEFAULT_EMULATOR_OPTIONS, division: "A", startTime: START });
const STEPS = Array.from({ length: 400 }, () => ({ sent: venue.step(), now: venue.physics.time }));

type Edit = (packet: VisionPacket, time: number) => VisionPacket[];

function watch(list: PacketFault[], edit?: Edit) {
  const world = new World();
  const faults = new PacketFaults(list, START);
  const states: WorldState[] = [];
  const warnings: string[] = [];
  const edited = (datagram: Datagram) =>
    !edit || datagram.stream !== "vision"
      ? [datagram]
      : edit(decodeVision(datagram.bytes), datagram.received - START)
        .map((packet) => ({ ...datagram, bytes: encodeVision(packet) }));
  for (const [step, { sent, now }] of STEPS.entries()) {
    for (const datagram of faults.pass(sent.flatMap(edited), now)) world.ingest(datagram);
    if (step % 10 !== 9) continue;
    states.push(world.snapshot(now));
    warnings.push(world.health(now).warnings.join());
  }
  const index = (time: number) => Math.round(time * 10) - 1;
  return {
    states,
    at: (time: number) => states[index(time)]!,
    warningsAt: (time: number) => warnings[index(time)]!,
  };
}

const retimed = (shift: (time: number) => number, sentToo = true): Edit => (packet, time) => {
  const frame = packet.detection!;
  const captured = frame.captured + shift(time);
  return [{
    ...packet,
    detection: { ...frame, captured, sent: frame.sent + (sentToo ? shift(time) : 0) },
  }];
};
const isDark = ({ dark }: WorldState, x: number, y: number) =>
  dark.some((area) => inRectangle(area, { x, y }, 0));

Deno.test("vision that falls 0.4 s behind is late, from one camera or all, until it catches up", () => {
  for (const which of [{}, { camera: 2 }]) {
    const { at } = watch([{ kind: "lateVision", delay: 0.4, from: 1, until: 3, ...which }]);
    assert.equal(at(1).visionLateness.shown, 0);
    assertNear(at(2).visionLateness.shown, 0.4, 0.02);
    assertNear(at(3).visionLateness.shown, 0.4, 0.02);
    assert.equal(at(4).visionLateness.shown, 0);
  }
});

Deno.test("a restart of vision that cures its lateness clears it, whatever its new clock", () => {
  const { at } = watch([
    { kind: "lateVision", delay: 0.4, from: 0.5, until: 2 },
    { kind: "deadCamera", from: 2, until: 3 },
    { kind: "cameraClock", offset: -3, from: 3 },
  ]);
  assertNear(at(2).visionLateness.shown, 0.4, 0.02);
  assert.equal(at(4).visionLateness.shown, 0);
});

Deno.test("lateness that builds up frame by frame is seen", () => {
  const queue = Array.from({ length: 20 }, (_, step): PacketFault => (
    { kind: "lateVision", delay: 0.02, from: 0.5 + step / 10 }
  ));
  assertNear(watch(queue).at(4).visionLateness.shown, 0.4, 0.03);
});

Deno.test("vision that is late from the start shows it where its own times do", () => {
  const { at } = watch([{ kind: "lateVision", delay: 0.4, stamped: true }]);
  assertNear(at(1).visionLateness.shown, 0.4, 0.02);
});

Deno.test("a camera clock that is behind ours and the referee's is only suspected", () => {
  const synchronised: PacketFault = { kind: "cameraClock", offset: START };
  assert.deepEqual(watch([synchronised]).at(4).visionLateness, { shown: 0, suspected: 0 });
  const { shown, suspected } =
    watch([synchronised, { kind: "lateVision", delay: 0.4 }]).at(4).visionLateness;
  assert.equal(shown, 0);
  assertNear(suspected, 0.4, 0.02);
});

Deno.test("a clock that is offset, jumps, is nudged or is simulated is not lateness", () => {
  const jumps = [-3600, -2, -0.4, -0.15, 0.4].map((offset) =>
    watch([{ kind: "cameraClock", offset, from: 1.5, until: 3 }])
  );
  const simulated: Edit = ({ detection, geometry }) => {
    const slow = detection!.captured * 0.7;
    return [{ geometry, detection: { ...detection!, captured: slow, sent: slow } }];
  };
  const runs = [
    ...jumps,
    watch([{ kind: "cameraClock", offset: -0.4 }]),
    watch([{ kind: "deadCamera", from: 1, until: 2 }, {
      kind: "cameraClock",
      offset: -0.4,
      from: 1.5,
    }]),
    watch([], retimed((time) => -0.6 * Math.min(1, Math.max(0, time - 2)))),
    watch([], retimed(() => -500, false)),
    watch([], simulated),
  ];
  runs.forEach(({ states }, run) => {
    for (const { visionLateness } of states) {
      assert.deepEqual(visionLateness, { shown: 0, suspected: 0 }, `run ${run}`);
    }
  });
});

Deno.test("a dead camera is named, its quarter is dark, and its return clears both", () => {
  const { at, warningsAt } = watch([{ kind: "deadCamera", camera: 3, from: 1, until: 3 }]);
  assert.deepEqual([at(1).dark, warningsAt(1)], [[], ""]);
  assert.match(warningsAt(1.7), /^Camera 3 sends nothing, so robots keep out/);
  for (const [x, y] of [[0.6, 0.6], [3, 2], [6.5, 4.7]] as const) {
    assert.ok(isDark(at(1.7), x, y));
    assert.ok(!isDark(at(1.7), -x, y) && !isDark(at(1.7), x, -y) && !isDark(at(1.7), -x, -y));
  }
  assert.deepEqual([at(3.2).dark, warningsAt(3.2)], [[], ""]);
});

Deno.test("a camera that was dead before we started is known from the geometry", () => {
  const { at, warningsAt } = watch([{ kind: "deadCamera", camera: 3 }]);
  assert.match(warningsAt(1), /Camera 3/);
  assert.ok(isDark(at(1), 3, 2));
});

Deno.test("with no calibrations, the places where a camera found robots give its area", () => {
  const bare: Edit = ({ detection, geometry }) => [
    { detection, geometry: geometry && { ...geometry, cameras: [] } },
  ];
  const { at } = watch([{ kind: "deadCamera", camera: 3, from: 2 }], bare);
  assert.ok(isDark(at(3), 3, 3) && !isDark(at(3), -3, 3) && !isDark(at(3), 3, -3));
});

Deno.test("an area that another camera covers is not dark", () => {
  const doubled: Edit = ({ detection, geometry }) => [
    {
      detection,
      geometry: geometry &&
        { ...geometry, cameras: [...geometry.cameras, { camera: 7, x: 3.3, y: 2, height: 4 }] },
    },
    ...(detection!.camera === 3
      ? [{ detection: { ...detection!, camera: 7 }, geometry: null }]
      : []),
  ];
  const { at, warningsAt } = watch([{ kind: "deadCamera", camera: 3, from: 1 }], doubled);
  assert.match(warningsAt(3), /^Camera 3 sends nothing; /);
  assert.deepEqual(at(3).dark, []);
});

Deno.test("no camera is blamed for a pause in all vision, a stray frame or an unused calibration", () => {
  const untidy: Edit = ({ detection, geometry }) => [
    {
      detection,
      geometry: geometry &&
        { ...geometry, cameras: [...geometry.cameras, { camera: 5, x: 0, y: 1.25, height: 3.5 }] },
    },
    ...(detection!.frameNumber === 9
      ? [{ detection: { ...detection!, camera: 6 }, geometry: null }]
      : []),
  ];
  const { states, warningsAt } = watch([{ kind: "deadCamera", from: 1, until: 2 }], untidy);
  for (const { time, dark } of states) assert.deepEqual([dark, warningsAt(time - START)], [[], ""]);
});

Deno.test("the emulator can take the ball out of vision", () => {
  const { at } = watch([{ kind: "hiddenBall", from: 0.5 }]);
  assert.ok(at(4).ball === null || at(4).ball!.lastSeen < START + 0.51);
  assert.ok(watch([]).at(4).ball!.lastSeen > START + 3.9);
});
