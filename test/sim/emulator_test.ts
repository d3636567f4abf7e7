import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { forestallCodec } from "../../firmware-protocol/forestall.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { distance } from "../../src/core/vec.ts";
import { stopCommand } from "../../src/game/robot.ts";
import type { RobotDetection } from "../../src/league/messages.ts";
import { decodeReferee } from "../../src/league/packets/referee.ts";
import { decodeVision } from "../../src/league/packets/vision.ts";
import { Emulator } from "../../src/sim/emulator.ts";
import { startEmulator } from "../../src/sim/live.ts";
import { assertNear } from "../support/assert.ts";

const codec = forestallCodec({ channel: null });

function forwardFrame(now: number) {
  const command = { ...stopCommand(1), forward: 1 };
  return codec.encode([command], { now, period: 0.01, kicksAllowed: false })[0]!;
}

Deno.test("bytes at the dongle move a robot in vision, until they cease and it times out", () => {
  const emulator = new Emulator({ programme: "freeKicks", robots: 2 });
  const { colour } = emulator.result();
  const seen: RobotDetection[] = [];
  const replies = [];
  for (let step = 0; step < 300; step++) {
    if (step < 80) emulator.write(forwardFrame(emulator.time));
    for (const { stream, bytes } of emulator.step()) {
      const robots = stream === "vision" ? decodeVision(bytes).detection![colour] : [];
      seen.push(...robots.filter(({ id }) => id === 1));
    }
    replies.push(...codec.decode!(emulator.read(), emulator.time));
  }
  assertNear(distance(seen[0]!, seen.at(-1)!), 1, 0.3, "the distance driven");
  assert.ok(distance(seen.at(-30)!, seen.at(-1)!) < 0.01);
  assert.ok(replies.some((reply) => reply.kind === "feedback" && reply.feedback.id === 1));
});

async function listener() {
  const socket = createSocket("udp4");
  socket.bind(0, "127.0.0.1");
  await once(socket, "listening");
  return socket;
}

Deno.test("the live emulator sends league packets, answers the laptop and captures its bytes", async () => {
  const sockets = await Promise.all([listener(), listener(), listener()]);
  const [vision, referee, laptop] = sockets;
  const capture = await Deno.makeTempFile();
  const emulator = await startEmulator({
    visionPort: vision.address().port,
    refereePort: referee.address().port,
    team: "Our Team",
    capture,
  });
  try {
    assert.notEqual(decodeVision((await once(vision, "message"))[0]).detection, null);
    const { yellow, blue } = decodeReferee((await once(referee, "message"))[0]);
    assert.ok([yellow.name, blue.name].includes("Our Team"));
    const frame = forwardFrame(0);
    laptop.send(frame, emulator.donglePort, "127.0.0.1");
    await once(laptop, "message");
    await emulator.close();
    assert.deepEqual(await Deno.readFile(capture), new Uint8Array(frame));
  } finally {
    await emulator.close();
    await Promise.all(sockets.map((socket) => once(socket.close(), "close")));
    await Deno.remove(capture);
  }
});

Deno.test("a capture file that cannot be written is refused before anything starts", async () => {
  const capture = await Deno.makeTempDir();
  await assert.rejects(startEmulator({ visionPort: 0, refereePort: 0, capture }), Refusal);
  await Deno.remove(capture);
});
