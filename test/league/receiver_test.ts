import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { isMulticast, parseAddress } from "../../src/league/address.ts";
import type { Datagram } from "../../src/league/messages.ts";
import { listen } from "../../src/league/receiver.ts";
import { until } from "../support/until.ts";
import { assertRefused } from "./support.ts";

const options = {
  stream: "vision" as const,
  address: { host: "127.0.0.1", port: 0 },
  clock: () => 12.3456789,
  onDatagram: () => {},
};

Deno.test("an address is a host and a port, multicast or not", () => {
  const parse = (text: string) => parseAddress(text, { host: "10.0.0.1", port: 7 });
  assert.deepEqual(parse("localhost:10301"), { host: "localhost", port: 10301 });
  const hosts = ["224.5.23.2", "239.0.0.1", "127.0.0.1", "255.255.255.255", "224.lab"];
  assert.deepEqual(
    hosts.map((host) => isMulticast(parse(`${host}:1`))),
    [true, true, false, false, false],
  );
  for (
    const text of ["", "10006", "a:", ":1", "a:0", "a:65536", "224.5.23:1", "[::1]:1", "a b:1"]
  ) {
    assert.throws(() => parse(text), { name: "Refusal", message: /HOST:PORT.*10.0.0.1:7/ }, text);
  }
});

Deno.test("a unicast datagram keeps its own bytes, with its sender and a time in whole microseconds", async () => {
  const heard: Datagram[] = [];
  const listener = await listen({ ...options, onDatagram: (datagram) => heard.push(datagram) });
  const sender = createSocket("udp4");
  await once(sender.bind(0, "127.0.0.1"), "listening");
  for (const byte of [7, 8]) {
    const packet = new Uint8Array(8192).fill(byte);
    await new Promise((done) => sender.send(packet, listener.port, "127.0.0.1", done));
  }
  await until(() => heard.length === 2);
  const { bytes, ...rest } = heard[0]!;
  assert.deepEqual(new Uint8Array(bytes.buffer), new Uint8Array(8192).fill(7));
  assert.deepEqual(rest, { stream: "vision", received: 12.345679, sender: "127.0.0.1" });
  assert.equal(listener.describe(), `127.0.0.1:${listener.port}`);
  sender.close();
  await listener.close();
  await listener.close();
});

Deno.test("a port that another program holds exclusively is a clear error", async () => {
  const holder = createSocket("udp4");
  await once(holder.bind(0, "127.0.0.1"), "listening");
  const address = { host: "127.0.0.1", port: holder.address().port };
  await assertRefused(listen({ ...options, address }), /vision on 127.0.0.1:\d+: another program/);
  holder.close();
});

Deno.test("an interface that does not exist is an error that lists those that do", async () => {
  const listInterfaces = () => [{ name: "lo", address: "127.0.0.1" }];
  await assertRefused(
    listen({ ...options, interfaceName: "eth7", listInterfaces }),
    /eth7.*: lo\./,
  );
});

/** Runs a command with no route out of the machine, and three interfaces of its own. */
async function inNamespace(...command: string[]) {
  const setUp = `PATH=$PATH:/usr/sbin:/sbin; ip link set lo up &&
    ip link add wifi type veth peer name field && ip link set wifi up && ip link set field up &&
    ip address add 10.1.0.1/24 dev wifi && ip address add 10.2.0.1/24 dev field && exec "$@"`;
  const args = ["-rn", "sh", "-c", setUp, "sh", ...command];
  return await new Deno.Command("unshare", { args }).output();
}

const hasNamespaces = await inNamespace("true").then(({ success }) => success, () => false);

Deno.test({
  name: "multicast works on every interface and on shared ports" +
    (hasNamespaces ? "" : " (skipped: needs `unshare -rn` and `ip`)"),
  ignore: !hasNamespaces,
  fn: async () => {
    const cases = fileURLToPath(new URL("multicast_cases.ts", import.meta.url));
    const run = await inNamespace(Deno.execPath(), "test", "-A", "--no-check", cases);
    assert.ok(run.success, await new Blob([run.stdout, run.stderr]).text());
  },
});
