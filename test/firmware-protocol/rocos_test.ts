import assert from "node:assert/strict";
import * as fc from "fast-check";
import { rocosCodec } from "../../firmware-protocol/rocos.ts";
import { clamp } from "../../src/core/vec.ts";
import type { RobotCommand } from "../../src/game/robot.ts";
import { assertNear } from "../support/assert.ts";
import { command, CONTEXT, fromHex, hex, SEEDED, wildCommands } from "./samples.ts";

const codec = rocosCodec({ channel: null });
const encode = (...commands: RobotCommand[]) => codec.encode(commands, CONTEXT);
const power = (raw: number) => raw / codec.kickScale!;
const padded = (start: string, end: string) =>
  `${start}${" 00".repeat(25 - fromHex(`${start} ${end}`).length)} ${end}`;
const onChannel8 = (start: string) => padded(start, "87 00 00 00");

Deno.test("rocos set-up frames match the client's", () => {
  assert.deepEqual(codec.setUp!().map((step) => hex(step.frame)), [
    padded("FF B0 01 02 03", "31"),
    padded("FF B0 04 05 06 18", "1B"),
  ]);
});

Deno.test("rocos command frames match the client's", () => {
  const frames = [
    ...encode(command(0)),
    ...encode(command(3, 1, 0.5, 2)),
    ...encode(command(11, -1.5, -0.25, -3, { dribbler: 1, chip: true, kickSpeed: power(80) })),
    ...encode(
      command(1, 0.5),
      command(2, 0, 0.5),
      command(9, 0, 0, 1),
      command(12, 0, 0, 0, { dribbler: 1, kickSpeed: power(127) }),
    ),
  ];
  assert.deepEqual(
    frames.map(hex),
    [
      "FF 00 01 01",
      "FF 00 08 01 06 48 CA 50",
      "FF 08 00 71 29 60 64 78 50",
      "FF 02 06 01 03 20 00 00 00 01 00 08 C8 00 00 01 00 00 02 28",
      "FF 10 00 31 00 00 00 00 7F",
    ].map(onChannel8),
  );
});

Deno.test("rocos frames carry each robot once, clamped, and never start like a set-up", async () => {
  const signed = (field: number) => (field & 0x200 ? -1 : 1) * (field & 0x1ff);
  const clashes = [[12, 13, 15], [15, 13, 12, 4], [0, 1, 2, 12, 13, 15]];
  await fc.assert(
    fc.property(wildCommands(), (commands) => {
      const ids = encode(...commands).flatMap((frame) => {
        assert.notEqual(frame[1], 0xb0);
        const view = new DataView(frame.buffer);
        const named = commands.filter(({ id }) => view.getUint16(1) >> id & 1);
        return named.sort((a, b) => a.id - b.id).map((sent, slot) => {
          const word = view.getUint32(4 + 6 * slot);
          assertNear(signed(word >> 20) / 100, clamp(sent.forward || 0, -5.11, 5.11), 0.01);
          assertNear(-signed(word >> 10) / 100, clamp(sent.left || 0, -5.11, 5.11), 0.01);
          assertNear(-signed(word) / 40, clamp(sent.turn || 0, -12.775, 12.775), 0.025);
          assertNear(power(frame[8 + 6 * slot]!), clamp(sent.kickSpeed || 0, 0, 8), 0.04);
          return sent.id;
        });
      });
      assert.deepEqual(ids.sort(), commands.map(({ id }) => id).sort());
    }),
    { ...SEEDED, examples: clashes.map((ids) => [ids.map((id) => command(id, 5.2))] as const) },
  );
});

Deno.test("rocos feedback is found after noise, and older robots count from 1", () => {
  const bytes = fromHex(
    `12 FF ${padded("FF 02 04 40", "00")} ${padded("FF 02 04 20", "01 00")} ${
      padded("FF B0", "00")
    }`,
  );
  const replies = [...bytes].flatMap((byte) => codec.decode!(Uint8Array.of(byte), 0));
  assert.deepEqual(
    replies.map((r) => r.kind === "feedback" ? [r.feedback.id, r.feedback.hasBall] : r.kind),
    [[4, true], [3, false], "answer"],
  );
});
