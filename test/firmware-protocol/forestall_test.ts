import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { forestallCodec } from "../../firmware-protocol/forestall.ts";
import { encodeFrame } from "../../firmware-protocol/framing.ts";
import { LateFilter } from "../../firmware-protocol/late_filter.ts";
import {
  type CommandsMessage,
  encodeMessage,
  MessageReader,
  stampOf,
} from "../../firmware-protocol/messages.ts";
import { clamp } from "../../src/core/vec.ts";
import { stopCommand } from "../../src/game/robot.ts";
import { assertNear } from "../support/assert.ts";
import { anyMessage, command, CONTEXT, fromHex, hex, SEEDED, wildCommands } from "./samples.ts";

const codec = (channel: number | null = null) => forestallCodec({ channel });
const decode = (...frames: Uint8Array[]) => new MessageReader().push(Buffer.concat(frames));

Deno.test("the specification's example frames are what the code writes and reads", () => {
  const text = Deno.readTextFileSync(new URL("../../firmware-protocol/README.md", import.meta.url));
  const examples = [...text.matchAll(/```json\n([^`]+)```\s+```hex\n([^`]+)```/g)];
  const types = examples.map(([, json, bytes]) => {
    const message = JSON.parse(json!);
    message.commands &&= message.commands.map((part: { id: number }) => ({
      ...stopCommand(part.id),
      ...part,
    }));
    assert.equal(hex(encodeMessage(message)), hex(fromHex(bytes!)));
    assert.deepEqual(decode(fromHex(bytes!)), [message]);
    return message.type;
  });
  assert.deepEqual(
    new Set(types),
    new Set(["hello", "welcome", "commands", "receipt", "feedback"]),
  );
});

Deno.test("eleven robots at 100 Hz use at most 85% of 115200 baud", () => {
  const commands = Array.from({ length: 16 }, (_, id) => command(id, id < 11 ? 3 : 0));
  const bits = 10 * Buffer.concat(codec().encode(commands, CONTEXT)).length;
  assert.ok(bits * 100 <= 0.85 * 115200);
});

Deno.test("any command decodes to its clamped self: nothing wraps and NaN is zero", async () => {
  await fc.assert(
    fc.property(wildCommands(), (commands) => {
      const [message] = decode(...codec().encode(commands, CONTEXT)) as CommandsMessage[];
      assert.equal(message!.commands.length, commands.length);
      for (const sent of commands) {
        const got = message!.commands.find(({ id }) => id === sent.id)!;
        assertNear(got.forward, clamp(sent.forward || 0, -8.19, 8.19), 0.002);
        assertNear(got.left, clamp(sent.left || 0, -8.19, 8.19), 0.002);
        assertNear(got.turn, clamp(sent.turn || 0, -20.47, 20.47), 0.01);
        assertNear(got.kickSpeed, clamp(sent.kickSpeed || 0, 0, 10.2), 0.0201);
        assertNear(got.dribbler, clamp(sent.dribbler || 0, 0, 1), 0.034);
        assert.equal(got.charge, sent.charge);
      }
    }),
    SEEDED,
  );
});

Deno.test("noise and lost bytes give no wrong message, and the next frame is read", async () => {
  const damage = fc.record({
    at: fc.nat(),
    lost: fc.nat(20),
    noise: fc.uint8Array({ maxLength: 200, size: "max" }),
  });
  await fc.assert(
    fc.property(anyMessage, anyMessage, damage, (first, second, { at, lost, noise }) => {
      const [whole, next] = [encodeMessage(first), encodeMessage(second)];
      const damaged = [...whole].toSpliced(at % whole.length, lost, ...noise);
      const reader = new MessageReader();
      const got = [...damaged, ...next].flatMap((byte) => reader.push(Uint8Array.of(byte)));
      assert.deepEqual(got, got.length === 1 ? decode(next) : decode(whole, next));
    }),
    { ...SEEDED, numRuns: 500 },
  );
});

Deno.test("no single flipped bit in a full frame is decoded", () => {
  const commands = Array.from({ length: 11 }, (_, id) => command(id, id / 4, -1, 2));
  const frame = codec().encode(commands, CONTEXT)[0]!;
  for (let bit = 0; bit < frame.length * 8; bit++) {
    assert.deepEqual(decode(frame.with(bit >> 3, frame[bit >> 3]! ^ 1 << bit % 8)), []);
  }
});

Deno.test("a frame that both stops and moves one robot is dropped", () => {
  const header = { sequence: 1, channel: 0, stamp: 0, period: 10 };
  const commands = [command(2, 1), stopCommand(2)];
  assert.deepEqual(decode(encodeMessage({ type: "commands", ...header, commands })), []);
});

Deno.test("the handshake reports a dongle on another channel or version", () => {
  const replyTo = (frame: Uint8Array) => JSON.stringify(codec(5).decode!(frame, 0));
  assert.equal(replyTo(encodeMessage({ type: "welcome", channel: 5 })), '[{"kind":"answer"}]');
  assert.match(replyTo(encodeMessage({ type: "welcome", channel: 2 })), /cannot use channel 5/);
  assert.match(replyTo(encodeFrame(Uint8Array.of(0x22, 5))), /speaks version 2/);
});

Deno.test("receipts from a dongle on another channel keep that fault in view", () => {
  const laptop = codec(5);
  const receipt = () => laptop.decode!(encodeMessage({ type: "receipt", sequence: 0 }), 0)[0]!.kind;
  laptop.decode!(encodeMessage({ type: "welcome", channel: 2 }), 0);
  assert.equal(receipt(), "error");
  laptop.setUp!();
  assert.equal(receipt(), "answer");
});

Deno.test("receipts are counted across the wrap of the sequence number", () => {
  const laptop = codec();
  for (let sent = 0; sent < 260; sent++) laptop.encode([], CONTEXT);
  assert.equal(laptop.unconfirmed!(), 0, "a one-way dongle owes nothing");
  laptop.decode!(encodeMessage({ type: "receipt", sequence: 255 }), 0);
  assert.equal(laptop.unconfirmed!(), 5);
  laptop.setUp!();
  assert.equal(laptop.unconfirmed!(), 0);
});

Deno.test("a dongle finds buffered frames late, whatever its own clock reads", () => {
  const filter = new LateFilter();
  const isLate = (sent: number, journey: number) =>
    filter.isLate({ stamp: stampOf(sent), period: 10 }, sent * 1.0001 + 1234.5 + journey);
  for (let time = 0; time < 600; time += 0.01) assert.equal(isLate(time, 0.008), false);
  assert.equal(isLate(600, 0.035), true);
  assert.equal(isLate(600.01, 40), true);
  assert.equal(isLate(600.02, 0.02), false);
});

Deno.test("a dongle follows a laptop whose clock has changed within three seconds", () => {
  const filter = new LateFilter();
  filter.isLate({ stamp: 0, period: 10 }, 0);
  const late = Array.from(
    { length: 400 },
    (_, index) => filter.isLate({ stamp: 20000 + 10 * index, period: 10 }, index / 100),
  );
  assert.equal(late.indexOf(false), 300);
  assert.equal(late.lastIndexOf(true), 299);
});
