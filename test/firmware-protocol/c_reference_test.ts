import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import * as fc from "fast-check";
import { encodeFrame } from "../../firmware-protocol/framing.ts";
import { LateFilter } from "../../firmware-protocol/late_filter.ts";
import {
  encodeMessage,
  type ForeignMessage,
  type Message,
  MessageReader,
} from "../../firmware-protocol/messages.ts";
import { isStop } from "../../firmware-protocol/values.ts";
import { Random } from "../../src/core/random.ts";
import { sum } from "../../src/core/statistics.ts";
import { anyMessage, hex, SEEDED } from "./samples.ts";

const hasCompiler = spawnSync("cc", ["--version"]).status === 0;
const STRICT = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wconversion", "-Werror"];

/** The fields in the order and units that harness.c prints them. */
function fieldsOf(messages: (Message | ForeignMessage)[]) {
  const filter = new LateFilter();
  let now = 0;
  return messages.map((message) => {
    switch (message.type) {
      case "foreign":
        return [0, message.version];
      case "hello":
        return [1, message.channel];
      case "welcome":
        return [2, message.channel];
      case "receipt":
        return [4, message.sequence];
      case "feedback": {
        const { id, hasBall, battery, kickerCharge } = message.robot;
        const scaled = [(battery ?? 655.35) * 100, (kickerCharge ?? 2.55) * 100].map(Math.round);
        return [5, id, Number(hasBall !== null), Number(hasBall), ...scaled];
      }
    }
    const { sequence, channel, stamp, period, commands } = message;
    const stops = sum(commands.filter(isStop).map(({ id }) => 1 << id));
    const late = Number(filter.isLate(message, now += 0.01));
    const entries = commands.filter((command) => !isStop(command)).flatMap((command) => [
      command.id,
      ...[command.forward, command.left, command.turn, command.kickSpeed].map((v) => v * 1000),
      command.dribbler * 15,
      Number(command.chip),
      Number(command.charge),
    ]);
    return [3, sequence, channel, stamp, period, stops, late, ...entries.map(Math.round)];
  });
}

Deno.test({
  name: `the C reference agrees with the TypeScript codec${hasCompiler ? "" : " (skipped: no cc)"}`,
  ignore: !hasCompiler,
  async fn(test) {
    const folder = Deno.makeTempDirSync();
    const program = join(folder, "harness");
    const sources = ["harness.c", "../../firmware-protocol/c/forestall.c"];
    const built = spawnSync("cc", [...STRICT, "-o", program, ...sources], {
      cwd: import.meta.dirname!,
    });
    assert.equal(built.status, 0, String(built.stderr));

    const run = (input: Uint8Array, factor = 1) =>
      String(spawnSync(program, [`${factor}`], { input, maxBuffer: 1e8 }).stdout)
        .trim().split("\n").map((line) => JSON.parse(line));
    const agreeOn = (frames: Uint8Array[]) => {
      const stream = Buffer.concat(frames);
      const expected = fieldsOf(new MessageReader().push(stream));
      assert.deepEqual(run(stream).map((line) => line.fields), expected);
      return expected;
    };
    const samples = await fc.sample(anyMessage, { ...SEEDED, numRuns: 1000 });
    // Decoding once puts every value on the wire's own grid.
    const messages = new MessageReader().push(
      Buffer.concat(samples.map(encodeMessage)),
    ) as Message[];
    const frames = messages.map(encodeMessage);

    await test.step("it decodes the same values", () => {
      assert.equal(agreeOn(frames).length, 1000);
    });

    await test.step("it encodes the same bytes, and clamps alike", () => {
      for (const factor of [1, 3, -1000]) {
        const scaled = messages.map((message) =>
          message.type !== "commands" ? message : {
            ...message,
            commands: message.commands.map((command) => ({
              ...command,
              forward: command.forward * factor,
              left: command.left * factor,
              turn: command.turn * factor,
              kickSpeed: command.kickSpeed * factor,
            })),
          }
        );
        assert.deepEqual(
          run(Buffer.concat(frames), factor).map((line) => line.frame),
          scaled.map((message) => hex(encodeMessage(message))),
        );
      }
    });

    await test.step("it drops the same damaged and malformed frames", () => {
      const random = new Random(3);
      const damaged = frames.map((frame) =>
        frame.filter(() => !random.chance(0.005))
          .map((byte) => random.chance(0.005) ? random.below(256) : byte)
      );
      const malformed = frames.map(() => {
        const body = Uint8Array.from({ length: 1 + random.below(23) }, () => random.below(256));
        body[0] = random.below(0x22);
        return encodeFrame(body);
      });
      const kept = agreeOn([...damaged, new Uint8Array(700).fill(1), ...malformed]).length;
      assert.ok(kept > 1000 && kept < 1900, `${kept} of 2000 frames were kept`);
    });

    await test.step("it finds the same frames late", () => {
      const random = new Random(4);
      const stamped = Array.from({ length: 2000 }, (_, index) => {
        const delay = random.below(25) + (index > 500 && index < 1000 ? 5000 : 0);
        const stamp = (60000 + index * 10 - delay) & 0xffff;
        const header = { sequence: 0, channel: 0, stamp, period: 10 };
        return encodeMessage({ type: "commands", ...header, commands: [] });
      });
      assert.deepEqual(new Set(agreeOn(stamped).map((fields) => fields[6])), new Set([0, 1]));
    });
    Deno.removeSync(folder, { recursive: true });
  },
});
