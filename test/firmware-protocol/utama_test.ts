import assert from "node:assert/strict";
import * as fc from "fast-check";
import { utamaCodec } from "../../firmware-protocol/utama.ts";
import { stopCommand } from "../../src/game/robot.ts";
import { command, CONTEXT, fromHex, hex, SEEDED, wildCommands } from "./samples.ts";

const create = () => utamaCodec({ channel: null });
const kick = command(1, 1, 0, 0, { kickSpeed: 4, charge: true });
const cruise = command(1, 1, 0, 0, { charge: true });

function kicker() {
  const codec = create();
  const byteAt = (now: number, wish = kick, kicksAllowed = true) =>
    codec.encode([wish], { ...CONTEXT, now, kicksAllowed })[0]![10];
  return { codec, byteAt };
}

Deno.test("utama frames match the original's", () => {
  const commands = [
    command(3, 1, 0.5, 2),
    command(5, -0.75, -0.1, -3, { dribbler: 1, kickSpeed: 4 }),
  ];
  assert.deepEqual(create().encode(commands, CONTEXT).map(hex), [
    "AA 03 00 3C 00 38 00 40 00 00 00 55",
    "AA 05 00 BA 66 AE 00 C2 CF FF F0 55",
  ]);
});

Deno.test("utama speeds stay finite and keep their sign", async () => {
  await fc.assert(
    fc.property(wildCommands(5), (commands) => {
      create().encode(commands, CONTEXT).forEach((frame, index) => {
        const { forward, left, turn } = commands[index]!;
        [forward, left, turn].forEach((sent, field) => {
          const got = new DataView(frame.buffer).getFloat16(2 + 2 * field, true);
          assert.ok(Number.isFinite(got) && !(got * sent < 0));
        });
      });
    }),
    SEEDED,
  );
});

Deno.test("a utama kick is held for ten frames, and the next waits ten seconds", () => {
  const { byteAt } = kicker();
  const bytes = Array.from({ length: 12 }, (_, frame) => byteAt(frame / 60, frame ? cruise : kick));
  assert.deepEqual(bytes, [...Array(10).fill(0xf0), 0, 0]);
  assert.equal(byteAt(10), 0);
  assert.equal(byteAt(10.2, { ...kick, chip: true }), 0x0f);
});

Deno.test("a held utama kick ends at a stop, and when the gate forbids kicks", () => {
  for (const [wish, allowed] of [[stopCommand(1), true], [cruise, false]] as const) {
    const { byteAt } = kicker();
    assert.deepEqual([byteAt(0), byteAt(0.02, wish, allowed), byteAt(0.04, cruise)], [0xf0, 0, 0]);
  }
});

Deno.test("a utama robot that reports an empty kicker keeps its kick for the ball", () => {
  const { codec, byteAt } = kicker();
  codec.decode!(fromHex("AA 01 01 00 55"), 0);
  assert.equal(byteAt(0.1), 0);
  assert.deepEqual(codec.decode!(fromHex("55 AA AA 01 02 01"), 0.2), []);
  assert.equal(codec.decode!(fromHex("09 55"), 0.2).length, 1);
  assert.equal(byteAt(0.2), 0xf0);
});
