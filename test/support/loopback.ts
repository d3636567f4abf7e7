import { createSocket } from "node:dgram";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Datagram, Stream } from "../../src/league/messages.ts";

export async function loopbackSocket() {
  const socket = createSocket("udp4");
  await once(socket.bind(0, "127.0.0.1"), "listening");
  return {
    socket,
    port: socket.address().port,
    [Symbol.asyncDispose]: () => new Promise<void>((resolve) => socket.close(resolve)),
  };
}

export type Ports = Partial<Record<Stream, number>>;

export async function freePorts() {
  await using vision = await loopbackSocket();
  await using referee = await loopbackSocket();
  return { vision: vision.port, referee: referee.port };
}

export function addressFlags({ vision, referee }: Ports) {
  return ["--vision", `127.0.0.1:${vision}`, "--referee", `127.0.0.1:${referee}`];
}

/** Sends packets over UDP at their own pace, to each of the listeners. */
export async function broadcast(datagrams: readonly Datagram[], ...listeners: Ports[]) {
  await using sender = await loopbackSocket();
  const offset = performance.now() - datagrams[0]!.received * 1000;
  for (const { stream, bytes, received } of datagrams) {
    const wait = received * 1000 + offset - performance.now();
    if (wait > 1) await sleep(wait);
    for (const ports of listeners) {
      await new Promise((sent) => sender.socket.send(bytes, ports[stream], "127.0.0.1", sent));
    }
  }
}
