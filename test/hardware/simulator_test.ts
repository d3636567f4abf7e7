import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { checkDongle } from "../../hardware/dongle_check.ts";
import { SimulatorLink } from "../../hardware/links/simulator_link.ts";
import { startRadio } from "../../hardware/radio.ts";
import type { Colour } from "../../src/game/colour.ts";
import { stopCommand } from "../../src/game/robot.ts";
import { encodeRobotControl } from "../../src/league/packets/simulator.ts";
import { fromHex, hex } from "../firmware-protocol/samples.ts";
import { until } from "../support/until.ts";
import { driving, planAt, play, range, serialOptions } from "./plans.ts";

/** Robot 3 has the ball. */
const FEEDBACK = fromHex("12 04 08 03 10 01");

/** One team's port. grSim answers every datagram; ER-Force only those that give feedback. */
async function teamPort(kind: "grSim" | "erForce") {
  const socket = createSocket("udp4");
  const packets: string[] = [];
  socket.on("message", (bytes, { port }) => {
    packets.push(hex(bytes));
    if (bytes.length > 0) socket.send(FEEDBACK, port, "127.0.0.1");
    else if (kind === "grSim") socket.send(bytes, port, "127.0.0.1");
  });
  socket.bind(0, "127.0.0.1");
  await once(socket, "listening");
  const close = () => new Promise<void>((resolve) => socket.close(resolve));
  return { port: socket.address().port, packets, [Symbol.asyncDispose]: close };
}

Deno.test("a simulator gets gated commands for every robot, and its feedback comes back", async () => {
  await using ours = await teamPort("erForce");
  const stops = range(16).map(stopCommand);
  const link = { kind: "simulator", host: "127.0.0.1", port: ours.port } as const;
  const radio = await startRadio(serialOptions("", { link }));
  {
    await using _playing = play(
      radio,
      (now) => planAt(now, { commands: [driving(3, now, { forward: 12 })] }),
    );
    const limited = hex(encodeRobotControl(stops.with(3, driving(3, 0, { forward: 3 }))));
    await until(() => ours.packets.includes(limited));
    await until(() => radio.takeFeedback().some(({ id, hasBall }) => id === 3 && hasBall));
  }
  await until(() => ours.packets.length === radio.status().framesSent);
  assert.equal(ours.packets.at(-1), hex(encodeRobotControl(stops)));
});

Deno.test("a port of the user's own falls silent when our colour changes", async () => {
  await using ours = await teamPort("erForce");
  const link = { kind: "simulator", host: "127.0.0.1", port: ours.port } as const;
  const radio = await startRadio(serialOptions("", { link }));
  let colour: Colour = "blue";
  let sent;
  {
    await using _playing = play(radio, (now) => planAt(now, { colour }));
    await until(() => radio.status().hold === null);
    colour = "yellow";
    await until(() => !radio.status().connected);
    assert.match(radio.status().fault!, /restart with the yellow port/);
    sent = radio.status().framesSent;
  }
  assert.equal(radio.status().framesSent, sent);
});

for (const kind of ["grSim", "erForce"] as const) {
  Deno.test(`${kind}: the standard ports follow our colour, and the other team is not commanded`, async () => {
    await using blue = await teamPort(kind);
    await using yellow = await teamPort(kind);
    const link = await SimulatorLink.open("127.0.0.1", blue.port, {
      blue: blue.port,
      yellow: yellow.port,
    });
    assert.equal(link.connection, null);
    for (const [colour, ours, byte] of [["yellow", yellow, 1], ["blue", blue, 2]] as const) {
      link.follow(colour);
      await until(() => {
        while (link.read());
        link.write(Uint8Array.of(byte));
        return ours.packets.filter((packet) => packet !== "").length > 40;
      });
      // Only grSim's swapped time-out needs the other port kept alive.
      if (colour === "yellow") assert.equal(blue.packets.length > 0, kind === "grSim");
    }
    await link.close();
    assert.ok(!blue.packets.includes("01") && !yellow.packets.includes("02"));
  });
}

Deno.test("a simulator's answer to one frame is read before the next few leave", async () => {
  await using ours = await teamPort("erForce");
  const link = { kind: "simulator", host: "127.0.0.1", port: ours.port } as const;
  const radio = await startRadio(serialOptions("", { link }));
  let reports = 0;
  await using _playing = play(radio, (now) => {
    reports += radio.takeFeedback().length;
    return planAt(now);
  });
  await until(() => ours.packets.length >= 90);
  assert.ok(reports >= 25, `${reports} reports for ${ours.packets.length} frames`);
});

Deno.test("checking a simulator sends it only stops", async () => {
  await using ours = await teamPort("erForce");
  const link = { kind: "simulator", host: "127.0.0.1", port: ours.port } as const;
  assert.match((await checkDongle(serialOptions("", { link }), "blue")).text, /simulator answers/);
  const stops = hex(encodeRobotControl(range(16).map(stopCommand)));
  assert.deepEqual(new Set(ours.packets), new Set([stops]));
});
