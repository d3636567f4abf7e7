import assert from "node:assert/strict";
import { encodeMessage } from "../../firmware-protocol/messages.ts";
import { UdpLink } from "../../hardware/links/udp_link.ts";
import { startRadio } from "../../hardware/radio.ts";
import { linkOf } from "../../src/runtime/match_options.ts";
import { play, serialOptions } from "../hardware/plans.ts";
import { ROOT } from "../support/cli.ts";
import { loopbackSocket } from "../support/loopback.ts";
import { isAllStop, isMoving } from "../support/pty.ts";
import { until } from "../support/until.ts";
import { BaseStation } from "./base_station.ts";

const HOST = "127.0.0.1";
const optionsFor = (port: string) => serialOptions("", { link: linkOf({ port })! });
const refusal = (message: RegExp) => ({ name: "Refusal", message });

function report(id: number) {
  const robot = { id, battery: 15, hasBall: true, kickerCharge: 1 };
  return encodeMessage({ type: "feedback", robot });
}

Deno.test("a port is a path or a UDP address, and a bad address is refused", async () => {
  assert.deepEqual(linkOf({ port: "UDP://base.local:10010/" }), {
    kind: "udp",
    host: "base.local",
    port: 10010,
    baud: null,
  });
  assert.equal(linkOf({ port: "/dev/serial/by-path/pci-0000:00:14.0-usb-0:1" })!.kind, "serial");
  const bad = ["udp://", "udp://host", "udp://:5", "udp://1.2.3:5", "udp://host:0", "udp:host:5"];
  for (const port of [...bad, "udp://host:70000", "tcp://host:5", "127.0.0.1:5", "udp://[::1]:5"]) {
    assert.throws(() => linkOf({ port }), refusal(/write it as udp:\/\/HOST:PORT/), port);
  }
  // Refused before any socket is opened.
  for (const host of ["224.5.23.2", "255.255.255.255", "0.0.0.0"]) {
    await assert.rejects(UdpLink.open({ host, port: 5 }), refusal(/not the address of one host/));
  }
});

Deno.test("a base station is driven, missed, tried again and left with stops", async (test) => {
  using base = await BaseStation.open({ answers: true });
  base.unplug();
  const radio = await startRadio(optionsFor(base.path));
  {
    await using _playing = play(radio);

    await test.step("one that refuses from the start is named, and then driven", async () => {
      await until(() => radio.status().fault?.includes(`Nothing answers at ${HOST}:${base.port}`));
      base.plugIn();
      await base.next(isMoving);
      await until(() => radio.status().answering && radio.status().fault === null);
    });

    await test.step("only its own feedback is heard", async () => {
      await using stranger = await loopbackSocket();
      await new Promise((sent) => stranger.socket.send(report(7), base.sender!.port, HOST, sent));
      base.write(report(3));
      const heard: number[] = [];
      await until(() => heard.push(...radio.takeFeedback().map(({ id }) => id)));
      assert.deepEqual(heard, [3]);
    });

    await test.step("a second program cannot drive it too", async () => {
      await assert.rejects(UdpLink.open({ host: "localhost", port: base.port }), refusal(/busy/));
    });

    await test.step("one that goes away gets a stop first when it is back", async () => {
      base.unplug();
      await until(() => radio.status().silent);
      assert.match(radio.status().fault!, /Nothing answers/);
      const from = base.frames.length;
      base.plugIn();
      await base.next(isMoving, from);
      assert.ok(isAllStop(base.frames[from]!));
    });
  }
  await until(() => base.frames.slice(-3).every(isAllStop), "the last stops");
});

Deno.test("after kill -9 the stops still come, from the same port", async () => {
  using base = await BaseStation.open();
  const args = ["run", "-A", `${ROOT}/test/hardware/driver.ts`, base.path, "0"];
  await using driver = new Deno.Command(Deno.execPath(), { args, stdin: "piped" }).spawn();
  const moving = await base.next(isMoving);
  const { port } = base.sender!;
  driver.kill("SIGKILL");
  // Only the standby's stops, encoded at start, have no time stamp.
  await until(() => base.frames.slice(moving).filter(({ stamp }) => stamp === 0).length >= 3);
  assert.ok(base.frames.slice(-3).every(isAllStop));
  assert.equal(base.sender!.port, port);
  await driver.stdin.close();
});

Deno.test("each robot's frames go to its own host, whose answers are known as its own", async () => {
  await using base = await loopbackSocket();
  await using own = await loopbackSocket();
  const got: string[] = [];
  for (const [name, { socket }] of Object.entries({ base, own })) {
    socket.on("message", (bytes, { port }) => {
      got.push(`${name} ${bytes[0]}`);
      socket.send(bytes, port, HOST);
    });
  }
  const robots = new Map([[4, { host: HOST, port: own.port }]]);
  const link = await UdpLink.open({ host: HOST, port: base.port }, { robots });
  // Robot 5 is not ours to drive.
  link.write(Uint8Array.of(3), 5);
  link.write(Uint8Array.of(1));
  link.write(Uint8Array.of(2), 4);
  const senders = new Map<number, number | null>();
  await until(() => {
    const bytes = link.read();
    if (bytes) senders.set(bytes[0]!, link.sender);
    return senders.size === 2;
  });
  await link.close();
  assert.deepEqual(got.sort(), ["base 1", "own 2"]);
  assert.deepEqual([senders.get(1), senders.get(2)], [null, 4]);
});

Deno.test("a datagram that cannot leave takes the link down, until one does", async () => {
  await using base = await loopbackSocket();
  const link = await UdpLink.open({ host: HOST, port: base.port });
  const states = [];
  for (const length of [70_000, 1]) {
    link.write(new Uint8Array(length));
    await link.flush();
    states.push([link.down, link.fault?.startsWith(`Cannot send to ${HOST}:${base.port} (`)]);
  }
  await link.close();
  assert.deepEqual(states, [[true, true], [false, undefined]]);
});
