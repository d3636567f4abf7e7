import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { CODEC_NAMES, loadCodec } from "../../firmware-protocol/codec.ts";
import { encodeFrame, FrameReader } from "../../firmware-protocol/framing.ts";
import { encodeMessage, type Message, MessageReader } from "../../firmware-protocol/messages.ts";
import type { Random } from "../../src/core/random.ts";
import { ROBOT_ID_COUNT, type RobotCommand, stopCommand } from "../../src/game/robot.ts";
import { join, mutate, pick, split } from "./mutate.ts";
import { assertAllFinite, type FuzzCase } from "./target.ts";

function randomCommand(random: Random, id: number): RobotCommand {
  return random.chance(0.2) ? stopCommand(id) : {
    id,
    forward: random.normal(4),
    left: random.normal(4),
    turn: random.normal(10),
    kickSpeed: random.between(0, 12),
    chip: random.chance(0.5),
    dribbler: random.next(),
    charge: random.chance(0.5),
  };
}

function randomFrame(random: Random): Uint8Array {
  const [sequence, channel] = [random.below(256), random.below(256)];
  const ids = random.shuffled([...Array(ROBOT_ID_COUNT).keys()]);
  const commands = ids.slice(random.below(ids.length + 1)).map((id) => randomCommand(random, id));
  const robot = { id: ids[0]!, battery: 15, hasBall: true, kickerCharge: random.next() };
  return encodeMessage(pick<Message>(random, [
    { type: "commands", sequence, channel, stamp: random.below(2 ** 16), period: 10, commands },
    { type: pick(random, ["hello", "welcome"] as const), channel },
    { type: "receipt", sequence },
    { type: "feedback", robot },
  ]));
}

function randomFrames(random: Random): Uint8Array[] {
  return Array.from({ length: 1 + random.below(5) }, () => randomFrame(random));
}

/** A damaged message under a sound checksum, which noise alone would never get past. */
function forgedFrame(random: Random): Uint8Array {
  const [body] = new FrameReader().push(randomFrame(random));
  return encodeFrame(mutate(random, body!));
}

/** Sound, damaged and forged frames, one after another. */
export function hostileLine(random: Random): Uint8Array {
  const damaged = mutate(random, join(randomFrames(random)));
  return join([damaged, forgedFrame(random), forgedFrame(random), randomFrame(random)]);
}

/**
 * Noise never becomes a message that was not sent, and the next whole frame is read. No codec
 * throws on anything that a dongle might say.
 */
export function serial(): FuzzCase {
  return async (random) => {
    const frames = randomFrames(random);
    const last = randomFrame(random);
    const sent = new MessageReader().push(join([...frames, last]));
    const reader = new MessageReader();
    const line = join([mutate(random, join(frames)), last]);
    const read = split(random, line).flatMap((piece) => reader.push(piece));
    for (const message of read) {
      assert.ok(sent.some((each) => isDeepStrictEqual(each, message)), "noise became a message");
    }
    assert.deepEqual(read.at(-1), sent.at(-1));

    const codec = await loadCodec(pick(random, CODEC_NAMES), { channel: null });
    for (const piece of split(random, hostileLine(random))) {
      assertAllFinite(codec.decode?.(piece, 0));
    }
  };
}
