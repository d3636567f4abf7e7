import assert from "node:assert/strict";
import { bytesOf, robotAddresses } from "../../firmware-protocol/frames.ts";
import { ibisCodec } from "../../firmware-protocol/ibis.ts";
import { unguided } from "../../firmware-protocol/values.ts";
import { command, CONTEXT, hex } from "./samples.ts";

/**
 * The first 28 of 64 bytes; the rest are zero. They came from running the encoder of ibis-ssl/crane
 * (MIT licence; commit cd015fe0, `robot_packet.h`) on the same values as below.
 */
const THEIR_FRAMES = [
  "00 01 7F FF 7F FF 7F FF 7F FF 00 00 93 87 7F FF 7F FF 00 00 FF FF 38 02 7F FF 7F FF",
  "00 02 84 D1 76 3A 94 5E 94 5E 00 00 93 87 7F FF 7F FF 00 00 00 14 39 02 7F FF 7F FF",
  "00 03 84 D1 76 3A 94 5E 9E 25 00 00 93 87 83 E7 87 CF 00 00 00 14 31 02 82 57 7C DE",
  "00 04 6E AE 8B AA 05 C4 F3 6C 0A 14 93 87 85 EF 8B B7 00 00 00 32 33 02 7A 22 80 F9",
];

const create = () => ibisCodec({ channel: null });

Deno.test("ibis frames are those of the team's own encoder", () => {
  const pose = { x: 1.2345, y: -2.5004, heading: 0.5, age: 0.02 };
  const commands = [
    unguided(command(0)),
    { ...unguided(command(0)), pose },
    { ...unguided(command(3, 1, 0, 2.0005)), pose, fieldVelocity: { x: 0.6003, y: -0.8004 } },
    {
      ...unguided(command(11, 1, 0, -3.0005, { kickSpeed: 4, chip: true, dribbler: 1 })),
      pose: { x: -4.4321, y: 2.9876, heading: -3, age: 0.05 },
      fieldVelocity: { x: -1.5002, y: 0.2503 },
    },
  ];
  const codec = create();
  assert.deepEqual(
    commands.map((one) => hex(bytesOf(codec.encode([one], CONTEXT)[0]!))),
    THEIR_FRAMES.map((start) => start + " 00".repeat(36)),
  );
});

Deno.test("ibis values clamp where the team's own encoder would wrap", () => {
  const wild = { ...unguided(command(0, 1, 0, NaN)), fieldVelocity: { x: 40, y: -40 } };
  const frame = bytesOf(create().encode([wild], CONTEXT)[0]!);
  assert.equal(hex(frame.subarray(24, 28)), "FF FE 00 00");
  assert.equal(hex(frame.subarray(16, 18)), "7F FF");
});

Deno.test("ibis robots count up from robot 0's address", () => {
  const of = (host: string) => robotAddresses(create(), [11], { host, port: 12345 }).get(11);
  assert.deepEqual(of("192.168.20.100"), { host: "192.168.20.111", port: 12345 });
  assert.deepEqual(of("127.0.0.1"), { host: "127.0.0.1", port: 12356 });
  for (const host of ["192.168.20.250", "robots"]) {
    assert.throws(() => of(host), { name: "Refusal", message: /no address for robot 11/ });
  }
});
