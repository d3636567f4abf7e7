import { createSocket, type Socket } from "node:dgram";
import { once } from "node:events";
import type { Clock } from "../core/clock.ts";
import { printable } from "../core/names.ts";
import { messageOf, Refusal } from "../core/refusal.ts";
import { type Address, formatAddress, isMulticast, LOOPBACK } from "./address.ts";
import {
  BROADCAST,
  broadcastAddress,
  DeviceTie,
  type NetworkInterface,
  systemInterfaces,
} from "./interfaces.ts";
import { toLogTime } from "./logs/log_layout.ts";
import type { Datagram, Stream } from "./messages.ts";

export interface ListenOptions {
  readonly stream: Stream;
  /** Port 0 takes any free one. */
  readonly address: Address;
  /** The only interface to hear, by name or address; by default, all. */
  readonly interfaceName?: string | null | undefined;
  /**
   * Refuses a unicast address on which another program listens. Only one program gets each such
   * packet, and it is the one that came last.
   */
  readonly yields?: boolean | undefined;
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

// Format
const ANY_ADDRESS = "0.0.0.0";

// Tuning
/** How often to look for new interfaces: the field's cable is often plugged in late. */
const RESCAN_MILLISECONDS = 1000;

/** Listens for one stream, on a port that other programs can share. */
export async function listen(options: ListenOptions): Promise<Listener> {
  const { stream, address, interfaceName = null, listInterfaces = systemInterfaces } = options;
  // A dry run needs no permission to look at the network.
  const all = interfaceName === null && address.host === LOOPBACK ? [] : listInterfaces();
  const chosen = all.find(({ name, address }) =>
    interfaceName === name || interfaceName === address
  );
  if (interfaceName !== null && chosen === undefined) {
    const names = new Set(all.map(({ name }) => name));
    throw new Refusal(
      `No network interface "${printable(interfaceName)}" has an IPv4 address; ` +
        `choose one of: ${[...names].join(", ") || "none is up"}.`,
    );
  }
  const broadcasts = [BROADCAST, ...all.map(broadcastAddress)];
  const toAll = isMulticast(address) || broadcasts.includes(address.host);
  if (options.yields && !toAll) await checkUnused(stream, address);
  const sockets = new StreamSockets(options, toAll, chosen?.name ?? null);
  await sockets.open();
  return sockets;
}

/**
 * One socket for the address itself and, where that is meant for all, one for each broadcast
 * address. A single one on 0.0.0.0 would also take other groups, and other programs' unicast.
 */
class StreamSockets implements Listener {
  port: number;
  readonly #options: ListenOptions;
  readonly #toAll: boolean;
  readonly #device: string | null;
  readonly #tie: DeviceTie | null;
  /** By the host that each is bound to. */
  readonly #sockets = new Map<string, Socket>();
  readonly #joined = new Set<string>();
  #deviceNumber: number | undefined;
  #timer: ReturnType<typeof setInterval> | undefined;
  #scanning = Promise.resolve();
  #closed: Promise<void> | undefined;

  constructor(options: ListenOptions, toAll: boolean, device: string | null) {
    this.port = options.address.port;
    this.#options = options;
    this.#toAll = toAll;
    this.#device = device;
    // One of our own addresses already says where its packets come from.
    const open = toAll || options.address.host === ANY_ADDRESS;
    this.#tie = device !== null && open && Deno.build.os === "linux" ? new DeviceTie() : null;
  }

  get interfaces(): string[] {
    return [...this.#joined];
  }

  async open(): Promise<void> {
    try {
      await this.#scan();
    } catch (error) {
      await this.close();
      throw error;
    }
    if (!this.#toAll && this.#tie === null) return;
    // A socket that cannot be opened now is tried again, and the silence checks report it.
    const rescan = (): Promise<void> => this.#scan().catch(() => {});
    this.#timer = setInterval(
      () => this.#scanning = this.#scanning.then(rescan),
      RESCAN_MILLISECONDS,
    );
  }

  describe(): string {
    const address = { host: this.#options.address.host, port: this.port };
    const where = isMulticast(address)
      ? this.interfaces.join(", ") || "no interface"
      : this.#tie && this.#device;
    return formatAddress(address) + (where ? ` on ${where}` : "");
  }

  close(): Promise<void> {
    clearInterval(this.#timer);
    return this.#closed ??= this.#scanning.then(async () => {
      await this.#closeSockets();
      this.#tie?.close();
    });
  }

  async #scan(): Promise<void> {
    const { address, listInterfaces = systemInterfaces } = this.#options;
    const deviceNumber = this.#tie?.numberOf(this.#device!);
    if (deviceNumber !== this.#deviceNumber) await this.#closeSockets();
    this.#deviceNumber = deviceNumber;
    const socket = await this.#socketFor(address.host);
    if (!this.#toAll) return;
    const heard = listInterfaces().filter(({ name }) => name === (this.#device ?? name));
    for (const each of isMulticast(address) ? heard : []) {
      if (join(socket, address, each)) this.#joined.add(each.name);
    }
    for (const host of [BROADCAST, ...heard.map(broadcastAddress)]) {
      // Not every system or interface lets one be bound, and the address itself is still heard.
      if (host !== null) await this.#socketFor(host).catch(() => {});
    }
  }

  async #socketFor(host: string): Promise<Socket> {
    const existing = this.#sockets.get(host);
    if (existing) return existing;
    const { stream, clock, onDatagram } = this.#options;
    const socket = await bind(stream, { host, port: this.port });
    if (this.#tie && !this.#tie.tie(socket, this.#device!)) {
      await closeSocket(socket);
      throw new Refusal(
        `This system will not keep to the interface ${this.#device}; use Linux 5.7 or later, ` +
          "or drop --interface.",
      );
    }
    this.port = socket.address().port;
    this.#sockets.set(host, socket);
    socket.on("message", (message, { address: sender }) => {
      // Each message is a view of a 64 kB buffer, which whoever kept it would keep too.
      onDatagram({ stream, bytes: new Uint8Array(message), received: toLogTime(clock()), sender });
    });
    // A failed receive loses one packet, and the silence checks report a lasting failure.
    socket.on("error", () => {});
    return socket;
  }

  async #closeSockets(): Promise<void> {
    const sockets = [...this.#sockets.values()];
    this.#sockets.clear();
    await Promise.all(sockets.map(closeSocket));
  }
}

function closeSocket(socket: Socket): Promise<void> {
  return new Promise((done) => socket.close(done));
}

/** Binding without sharing fails where anyone listens, and takes no packet from them. */
async function checkUnused(stream: Stream, address: Address): Promise<void> {
  const probe = createSocket("udp4");
  const failure = await once(probe.bind(address.port, address.host), "listening").then(
    () => null,
    (error) => error,
  );
  await closeSocket(probe);
  if (failure?.code !== "EADDRINUSE") return;
  throw new Refusal(
    `Another program, perhaps a match, listens for ${stream} on ${formatAddress(address)} and ` +
      "would lose its packets; end it first, or use a multicast group.",
  );
}

async function bind(stream: Stream, address: Address): Promise<Socket> {
  const socket = createSocket({ type: "udp4", reuseAddr: true });
  // Binding to the group keeps out another field's group on the same port. Windows forbids it.
  const host = isMulticast(address) && Deno.build.os === "windows" ? ANY_ADDRESS : address.host;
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
