import assert from "node:assert/strict";
import { forestallCodec } from "../../firmware-protocol/forestall.ts";
import {
  RadioEmulator,
  type RadioEmulatorOptions,
} from "../../hardware/emulated/radio_emulator.ts";
import { Random } from "../../src/core/random.ts";
import { command, CONTEXT } from "../firmware-protocol/samples.ts";
import { assertNear } from "../support/assert.ts";
import { range } from "./plans.ts";

function pair(options: Partial<RadioEmulatorOptions>) {
  const codec = forestallCodec({ channel: 4 });
  const emulator = new RadioEmulator({ random: new Random(1), delay: 0, loss: 0, ...options });
  const send = (forward: number, now: number, arrives = now) =>
    emulator.write(codec.encode([command(2, forward)], { ...CONTEXT, now })[0]!, arrives);
  return { codec, emulator, send, speed: (now: number) => emulator.commandFor(2, now).forward };
}

Deno.test("an emulated robot obeys after the radio's delay, and stops 250 ms after silence", () => {
  const { send, speed } = pair({ delay: 0.02 });
  send(1, 0);
  assert.deepEqual([0.019, 0.021, 0.269, 0.271].map(speed), [0, 1, 1, 0]);
});

Deno.test("an emulated robot misses its share of frames", () => {
  const { send, speed } = pair({ loss: 0.2 });
  const missed = range(2000).filter((frame) => {
    send((frame + 1) / 500, frame / 100);
    return speed(frame / 100) !== (frame + 1) / 500;
  });
  assertNear(missed.length / 2000, 0.2, 0.03);
});

Deno.test("the emulated dongle answers the handshake and passes feedback on", () => {
  const { codec, emulator } = pair({ delay: 0.02 });
  const report = { id: 2, battery: 15.5, hasBall: true, kickerCharge: null };
  emulator.write(codec.setUp!()[0]!.frame, 0);
  emulator.report({ ...report, received: 0 });
  assert.deepEqual(codec.decode!(emulator.read(0), 0), [{ kind: "answer" }]);
  assert.deepEqual(codec.decode!(emulator.read(1), 1), [
    { kind: "feedback", feedback: { ...report, received: 1 } },
  ]);
});

Deno.test("of frames that waited in a buffer, the emulated dongle obeys only the stops", () => {
  const { send, speed } = pair({ dropsLateFrames: true });
  send(1, 0);
  send(2, 0.01, 0.1);
  assert.equal(speed(0.1), 1);
  send(0, 0.02, 0.1);
  assert.equal(speed(0.1), 0);
});
