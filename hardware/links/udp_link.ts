import { crc32 } from "node:zlib";
import { printable } from "../../src/core/names.ts";
import { messageOf, Refusal } from "../../src/core/refusal.ts";
import { type Address, formatAddress, isMulticast } from "../../src/league/address.ts";
import { BROADCAST } from "../../src/league/interfaces.ts";
import type { OpenLink } from "./link.ts";
import type { PacedFrame, Standby } from "./standby.ts";
import { resolved, UdpPeer } from "./udp_peer.ts";
import { startUdpStandby } from "./udp_standby.ts";

// Tuning
/** Above the league's ports, and below those that systems hand out by themselves. */
const LOCAL_PORTS = { first: 20_000, count: 12_000 };

export interface UdpLinkOptions {
  /** Those that have a host of their own, by id. */
  readonly robots?: ReadonlyMap<number, Address>;
  /** Ours, where the peer expects a certain one. */
  readonly localPort?: number | undefined;
}

async function onePeer(address: Address): Promise<Address> {
  const peer = await resolved(address);
  if (!isMulticast(peer) && ![BROADCAST, "0.0.0.0"].includes(peer.host)) return peer;
  throw new Refusal(
    `${printable(address.host)} is not the address of one host; ` +
      "give that of the base station or the robot.",
  );
}

/**
 * Our port follows from the peer's address. A base station that remembers its sender then knows us
 * after a restart, and the port is a lock: a second program cannot drive the same robots.
 */
async function openLocked(address: Address, chosen: number | undefined): Promise<UdpPeer> {
  const usual = LOCAL_PORTS.first + crc32(formatAddress(address)) % LOCAL_PORTS.count;
  const localPort = chosen ?? (usual === address.port ? usual + 1 : usual);
  return await UdpPeer.open(address, { localPort }).catch((error) => {
    throw new Refusal(
      error.code === "EADDRINUSE"
        ? `The link to ${formatAddress(address)} is busy; ` +
          `close the other program that is using this computer's UDP port ${localPort}.`
        : `Cannot use this computer's UDP port ${localPort} (${messageOf(error)}); ` +
          "give the codec another localPort.",
    );
  });
}

/** A base station, or robots at hosts of their own. Nothing is kept for one that is away. */
export class UdpLink implements OpenLink {
  readonly connection = 0;
  /** Nothing waits here, but the peer's receipts can still show that it has fallen behind. */
  readonly queue = { unsent: (): number => 0, discard: (): void => {} };
  sender: number | null = null;
  /** The first is the one that the user named. */
  readonly #peers: readonly UdpPeer[];
  readonly #robots: ReadonlyMap<number, UdpPeer>;
  #turn = 0;
  #standby: Standby | null = null;

  static async open(address: Address, options: UdpLinkOptions = {}): Promise<UdpLink> {
    const main = await onePeer(address);
    const peers = new Map([[formatAddress(main), await openLocked(main, options.localPort)]]);
    const robots = new Map<number, UdpPeer>();
    try {
      for (const [id, given] of options.robots ?? []) {
        const own = await onePeer(given);
        const peer = peers.get(formatAddress(own)) ?? await UdpPeer.open(own);
        peers.set(formatAddress(own), peer);
        robots.set(id, peer);
      }
    } catch (error) {
      await Promise.all([...peers.values()].map((peer) => peer.close()));
      throw error;
    }
    return new UdpLink([...peers.values()], robots);
  }

  private constructor(peers: readonly UdpPeer[], robots: ReadonlyMap<number, UdpPeer>) {
    this.#peers = peers;
    this.#robots = robots;
  }

  get fault(): string | null {
    return this.#peers.find((peer) => peer.fault !== null)?.fault ?? null;
  }

  get down(): boolean {
    const needed = this.#robots.size > 0 ? [...this.#robots.values()] : this.#peers;
    return needed.every((peer) => peer.fault !== null);
  }

  placeOf(robot: number | null): string {
    return formatAddress(this.#peerOf(robot).address);
  }

  write(frame: Uint8Array, robot: number | null = null): boolean {
    if (this.#reaches(robot)) this.#peerOf(robot).write(frame);
    return true;
  }

  /** Peers take turns, so that one that babbles cannot drown the others. */
  read(): Uint8Array | null {
    for (let tries = this.#peers.length; tries > 0; tries--) {
      const peer = this.#peers[this.#turn = (this.#turn + 1) % this.#peers.length]!;
      const bytes = peer.read();
      if (bytes === null) continue;
      this.sender = [...this.#robots].find(([, own]) => own === peer)?.[0] ?? null;
      return bytes;
    }
    return null;
  }

  async flush(): Promise<void> {
    await Promise.all(this.#peers.map((peer) => peer.flush()));
  }

  sendAtDeath(stops: readonly PacedFrame[]): void {
    const sendable = stops.filter(({ robot }) => this.#reaches(robot));
    this.#standby = startUdpStandby(sendable.map(({ bytes, robot, seconds }) => {
      const { local, address } = this.#peerOf(robot);
      return { from: local, to: address, bytes: [...bytes], seconds };
    }));
  }

  async close(): Promise<void> {
    await Promise.all([this.#standby?.dismiss(), ...this.#peers.map((peer) => peer.close())]);
  }

  /** A frame for a robot that we may not drive has no host here, and must not reach another's. */
  #reaches(robot: number | null): boolean {
    return robot === null || this.#robots.has(robot);
  }

  #peerOf(robot: number | null): UdpPeer {
    return (robot === null ? undefined : this.#robots.get(robot)) ?? this.#peers[0]!;
  }
}
