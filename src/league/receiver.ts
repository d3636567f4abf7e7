import { createSocket, type Socket } from "node:dgram";
import { once } from "node:events";
import type { Clock } from "../core/clock.ts";
import { printable } from "../core/names.ts";
import { messageOf, Refusal } from "../core/refusal.ts";
import { type Address, formatAddress, isMulticast } from "./address.ts";
import { toLogTime } from "./logs/log_layout.ts";
import type { Datagram, Stream } from "./messages.ts";

export interface NetworkInterface {
  readonly name: string;
  /** IPv4. */
  readonly address: string;
}

export interface ListenOptions {
  readonly stream: Stream;
  /** Port 0 takes any free one. */
  readonly address: Address;
  /** The interface, by name or address, on which to join a multicast group; by default, all. */
  readonly interfaceName?: string | null | undefined;
  readonly clock: Clock;
  /** Its `received` is in whole microseconds, as a log keeps it. */
  readonly onDatagram: (datagram: Datagram) => void;
  readonly listInterfaces?: () => readonly NetworkInterface[];
}

export interface Listener {
  readonly port: number;
  /** The names of the interfaces on which the group is joined; none for a unicast address. */
  readonly interfaces: readonly string[];
  /** Where it listens, in words, for a message about a silent stream. */
  describe(): string;
  close(): Promise<void>;
}

// Tuning
/** How often to look for new interfaces: the field's cable is often plugged in late. */
const RESCAN_MILLISECONDS = 1000;

function systemInterfaces(): NetworkInterface[] {
  return Deno.networkInterfaces().filter(({ family }) => family === "IPv4");
}

/** Listens for one stream, on a port that other programs can share. */
export async function listen(options: ListenOptions): Promise<Listener> {
  const { stream, clock, onDatagram, listInterfaces = systemInterfaces } = options;
  const wanted = options.interfaceName ?? null;
  const isWanted = ({ name, address }: NetworkInterface): boolean =>
    wanted === null || wanted === name || wanted === address;
  if (wanted !== null && !listInterfaces().some(isWanted)) {
    const names = new Set(listInterfaces().map(({ name }) => name));
    throw new Refusal(
      `No network interface "${printable(wanted)}" has an IPv4 address; ` +
        `choose one of: ${[...names].join(", ") || "none is up"}.`,
    );
  }

  const socket = await bind(stream, options.address);
  const address = { host: options.address.host, port: socket.address().port };
  socket.on("message", (message, { address: sender }) => {
    // Each message is a view of a 64 kB buffer, which whoever kept it would keep too.
    onDatagram({ stream, bytes: new Uint8Array(message), received: toLogTime(clock()), sender });
  });
  // A failed receive loses one packet, and the silence checks report a lasting failure.
  socket.on("error", () => {});

  const joined = new Set<string>();
  const joinAll = (): void => {
    for (const each of listInterfaces().filter(isWanted)) {
      if (join(socket, address, each)) joined.add(each.name);
    }
  };
  if (isMulticast(address)) joinAll();
  const rescan = isMulticast(address) ? setInterval(joinAll, RESCAN_MILLISECONDS) : undefined;

  let closed: Promise<void> | undefined;
  return {
    port: address.port,
    get interfaces(): string[] {
      return [...joined];
    },
    describe: () =>
      formatAddress(address) +
      (isMulticast(address) ? ` on ${[...joined].join(", ") || "no interface"}` : ""),
    close: () => {
      clearInterval(rescan);
      return closed ??= new Promise((done) => socket.close(done));
    },
  };
}

async function bind(stream: Stream, address: Address): Promise<Socket> {
  const socket = createSocket({ type: "udp4", reuseAddr: true });
  // Binding to the group keeps out another field's group on the same port. Windows forbids it.
  const host = isMulticast(address) && Deno.build.os === "windows" ? "0.0.0.0" : address.host;
  try {
    await once(socket.bind(address.port, host), "listening");
    return socket;
  } catch (error) {
    socket.close();
    throw new Refusal(
      `Cannot listen for ${stream} on ${formatAddress(address)}: ${bindProblem(error)}.`,
    );
  }
}

function bindProblem(error: unknown): string {
  switch (error instanceof Error && "code" in error ? error.code : null) {
    case "EADDRINUSE":
      return "another program holds the port without sharing it; close it or use another port";
    case "EADDRNOTAVAIL":
      return "that address is not this computer's; give a multicast group, a local address or 0.0.0.0";
    case "EACCES":
      return "the port needs privileges; use one above 1023";
    default:
      return `${printable(messageOf(error))}; check the address`;
  }
}

/**
 * Joining twice fails harmlessly. It is still tried each time, because a replugged adapter comes
 * back under its old name without its groups.
 */
function join(socket: Socket, group: Address, { address }: NetworkInterface): boolean {
  try {
    socket.addMembership(group.host, address);
    return true;
  } catch {
    return false;
  }
}
