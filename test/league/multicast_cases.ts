/** Run by receiver_test.ts inside a network namespace with the interfaces lo, wifi and field. */
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { DEFAULT_ADDRESSES } from "../../src/league/address.ts";
import { listen, type ListenOptions } from "../../src/league/receiver.ts";
import { until } from "../support/until.ts";
import { assertRefused } from "./support.ts";

const GROUP = DEFAULT_ADDRESSES.vision;
const WIFI = { name: "wifi", address: "10.1.0.1" };
const FIELD = { name: "field", address: "10.2.0.1" };

assert.deepEqual(
  Deno.networkInterfaces().filter(({ family }) => family === "IPv4").map(({ name }) => name).sort(),
  ["field", "lo", "wifi"],
  "These cases send multicast, so they run only in their own namespace.",
);

async function start(options: Partial<ListenOptions> = {}) {
  const heard: string[] = [];
  const listener = await listen({
    stream: "vision",
    address: GROUP,
    clock: () => 0,
    onDatagram: ({ bytes }) => heard.push(new TextDecoder().decode(bytes)),
    ...options,
  });
  return { heard, listener, [Symbol.asyncDispose]: () => listener.close() };
}

async function send(text: string, from: string, host = GROUP.host) {
  const socket = createSocket("udp4");
  await once(socket.bind(0, from), "listening");
  socket.setMulticastInterface(from);
  socket.setBroadcast(true);
  await new Promise((done) => socket.send(text, GROUP.port, host, done));
  socket.close();
}

async function otherProgram(reuseAddr: boolean, on = FIELD.address) {
  const heard: string[] = [];
  const socket = createSocket({ type: "udp4", reuseAddr }, (bytes) => heard.push(String(bytes)));
  await once(socket.bind(GROUP.port), "listening");
  socket.addMembership(GROUP.host, on);
  return { heard, [Symbol.asyncDispose]: () => new Promise<void>((done) => socket.close(done)) };
}

Deno.test("the group is joined on every interface, though the field's comes last", async () => {
  const gone = { name: "gone", address: "10.3.0.1" };
  await using ours = await start({ listInterfaces: () => [WIFI, gone, FIELD] });
  assert.equal(ours.listener.describe(), "224.5.23.2:10006 on wifi, field");
  await send("a", FIELD.address);
  await until(() => ours.heard.includes("a"));
});

Deno.test("the system's interfaces are the default, loopback included", async () => {
  await using ours = await start();
  assert.deepEqual(ours.listener.interfaces.toSorted(), ["field", "lo", "wifi"]);
  await send("a", "127.0.0.1");
  await until(() => ours.heard.includes("a"));
});

Deno.test("only a named interface is joined", async () => {
  for (const interfaceName of [FIELD.name, FIELD.address]) {
    await using ours = await start({ interfaceName });
    assert.deepEqual(ours.listener.interfaces, ["field"]);
    await send("elsewhere", "127.0.0.1");
    await send("here", FIELD.address);
    await until(() => ours.heard.length > 0);
    assert.equal(ours.heard[0], "here");
  }
});

Deno.test("an interface that comes up later is joined, and the others stay", async () => {
  const interfaces = [WIFI];
  await using ours = await start({ listInterfaces: () => interfaces });
  interfaces.push(FIELD);
  await until(() => ours.listener.interfaces.includes("field"));
  assert.deepEqual(ours.listener.interfaces, ["wifi", "field"]);
});

Deno.test("a sharing program and we both hear every packet, whichever starts first", async () => {
  const starters = [() => otherProgram(true), () => start({ interfaceName: "field" })];
  for (const [startFirst, startSecond] of [starters, starters.toReversed()]) {
    await using first = await startFirst!();
    await using second = await startSecond!();
    for (const text of "abc") await send(text, FIELD.address);
    await until(() => first.heard.join("") === "abc" && second.heard.join("") === "abc");
  }
});

Deno.test("another field's group on the same port is not heard", async () => {
  const host = "224.5.23.9";
  await using theirs = await start({ address: { ...GROUP, host } });
  await using ours = await start();
  await send("theirs", "127.0.0.1", host);
  await send("ours", "127.0.0.1");
  await until(() => ours.heard.length > 0 && theirs.heard.length > 0);
  assert.deepEqual([ours.heard, theirs.heard], [["ours"], ["theirs"]]);
});

Deno.test("a multicast port that is held exclusively is a clear error", async () => {
  await using _holder = await otherProgram(false);
  await assertRefused(start(), /224\.5\.23\.2:10006: another program holds the port/);
});

Deno.test("a unicast address of another computer is a clear error", async () => {
  await assertRefused(start({ address: { ...GROUP, host: "10.2.0.9" } }), /not this computer's/);
});

Deno.test("packets sent to a broadcast address are heard, each once", async () => {
  for (const host of [GROUP.host, "255.255.255.255", "10.2.0.255"]) {
    await using ours = await start({ address: { ...GROUP, host }, interfaceName: "field" });
    await send("subnet", FIELD.address, "10.2.0.255");
    await send("all", FIELD.address, "255.255.255.255");
    await until(() => ours.heard.length >= 2);
    assert.deepEqual(ours.heard.toSorted(), ["all", "subnet"]);
  }
  await using ours = await start();
  await send("wifi", WIFI.address, "10.1.0.255");
  await until(() => ours.heard.includes("wifi"));
});

Deno.test("a named interface keeps the others out, though another program listens on them", async () => {
  for (const host of [GROUP.host, "0.0.0.0"]) {
    await using ours = await start({ address: { ...GROUP, host }, interfaceName: "field" });
    await using other = await otherProgram(true, "127.0.0.1");
    await using _joined = await otherProgram(true);
    await send("elsewhere", "127.0.0.1");
    await send("elsewhere", "127.0.0.1", "255.255.255.255");
    await send("here", FIELD.address);
    await until(() => ours.heard.includes("here") && other.heard.length === 3);
    assert.deepEqual(ours.heard, ["here"]);
  }
});

Deno.test("a listener on a group takes no unicast packet from a match", async () => {
  await using match = await start({ address: { ...GROUP, host: "0.0.0.0" } });
  await using doctor = await start({ yields: true });
  await send("a", FIELD.address, FIELD.address);
  await until(() => match.heard.includes("a"));
  assert.deepEqual(doctor.heard, []);
});

Deno.test("a named adapter is heard again after a replug", async () => {
  const plugIn = () =>
    execSync(`ip link add usb type veth peer name far && ip link set usb up && ip link set far up &&
      ip address add 10.4.0.1/24 dev usb`);
  plugIn();
  await using ours = await start({ interfaceName: "usb" });
  execSync("ip link delete usb");
  plugIn();
  for (let tries = 0; tries < 200 && ours.heard.length === 0; tries++) {
    await send("a", "10.4.0.1");
    await sleep(50);
  }
  assert.equal(ours.heard[0], "a");
});
