/** The ports behind which an emulated dongle can wait. */
import { createSocket, type RemoteInfo, type Socket } from "node:dgram";
import { once } from "node:events";
import type { RadioFrame } from "../../firmware-protocol/codec_types.ts";
import { addresseeOf, bytesOf, frameFor } from "../../firmware-protocol/frames.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { type Address, formatAddress } from "../../src/league/address.ts";
import { PseudoTerminal } from "./pseudo_terminal.ts";

// Tuning
const READ_SIZE = 4096;

export interface DongleEnd {
  /** What to give as `--port`. */
  readonly path: string;
  /** What has arrived since the last call. */
  read(): RadioFrame[];
  write(frame: RadioFrame): void;
  close(): void;
}

export function terminalEnd(): DongleEnd {
  const terminal = new PseudoTerminal();
  return {
    path: terminal.path,
    read: () => [terminal.read(READ_SIZE)].filter((bytes) => bytes.length > 0),
    write: (frame) => terminal.write(bytesOf(frame)),
    close: () => terminal.close(),
  };
}

interface EmulatedHost {
  readonly socket: Socket;
  lastSender: RemoteInfo | null;
}

async function listenAt(address: Address): Promise<Socket> {
  const socket = createSocket("udp4");
  await once(socket.bind(address.port, address.host), "listening").catch(({ code }) => {
    socket.close();
    throw new Refusal(
      `Cannot listen on ${formatAddress(address)} (${code}); ` +
        "give a free port, with a host that is this computer, such as 127.0.0.1.",
    );
  });
  return socket.on("error", () => {});
}

/** Listens at `port` and at each robot's own address. Each answers only whoever last sent to it. */
export async function udpEnd(
  port: Address,
  robots: ReadonlyMap<number, Address>,
): Promise<DongleEnd> {
  const byAddress = new Map<string, EmulatedHost>();
  const byRobot = new Map<number | null, EmulatedHost>();
  const unread: RadioFrame[] = [];
  const close = (): void => byAddress.forEach(({ socket }) => socket.close());
  try {
    for (const [robot, address] of [...robots, [null, port] as const]) {
      const key = formatAddress(address);
      if (!byAddress.has(key)) {
        const host: EmulatedHost = { socket: await listenAt(address), lastSender: null };
        host.socket.on("message", (bytes, sender) => {
          host.lastSender = sender;
          unread.push(frameFor(robot, new Uint8Array(bytes)));
        });
        byAddress.set(key, host);
      }
      byRobot.set(robot, byAddress.get(key)!);
    }
  } catch (error) {
    close();
    throw error;
  }
  return {
    path: `udp://${formatAddress(port)}`,
    read: () => unread.splice(0),
    write(frame) {
      const { socket, lastSender: to } = byRobot.get(addresseeOf(frame)) ?? byRobot.get(null)!;
      if (to) socket.send(bytesOf(frame), to.port, to.address);
    },
    close,
  };
}
