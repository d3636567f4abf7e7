import type { RadioFrame } from "../../firmware-protocol/codec_types.ts";
import { addresseeOf, bytesOf, frameFor } from "../../firmware-protocol/frames.ts";
import { LOOPBACK } from "../../src/league/address.ts";
import type { OpenLink } from "./link.ts";
import { UdpPeer } from "./udp_peer.ts";

// Format
const NO_ROBOT = 0xff;

/** Where robots have hosts of their own, a first byte says whose each datagram is. */
export function inEnvelope(frame: RadioFrame): Uint8Array {
  return Uint8Array.of(addresseeOf(frame) ?? NO_ROBOT, ...bytesOf(frame));
}

export function outOfEnvelope(datagram: Uint8Array): RadioFrame {
  const bytes = new Uint8Array(datagram.subarray(1));
  return datagram[0] === NO_ROBOT ? bytes : { robot: datagram[0]!, bytes };
}

/** The dry run's link. It knows one port on loopback, and none of the addresses that a codec names. */
export class EmulatorLink implements OpenLink {
  readonly connection = 0;
  sender: number | null = null;
  readonly #peer: UdpPeer;
  readonly #envelopes: boolean;

  static async open(port: number, envelopes: boolean): Promise<EmulatorLink> {
    return new EmulatorLink(await UdpPeer.open({ host: LOOPBACK, port }), envelopes);
  }

  private constructor(peer: UdpPeer, envelopes: boolean) {
    this.#peer = peer;
    this.#envelopes = envelopes;
  }

  get fault(): string | null {
    return this.#peer.fault;
  }

  write(bytes: Uint8Array, robot: number | null = null): boolean {
    this.#peer.write(this.#envelopes ? inEnvelope(frameFor(robot, bytes)) : bytes);
    return true;
  }

  read(): Uint8Array | null {
    const datagram = this.#peer.read();
    if (datagram === null || !this.#envelopes) return datagram;
    const frame = outOfEnvelope(datagram);
    this.sender = addresseeOf(frame);
    return bytesOf(frame);
  }

  flush(): Promise<void> {
    return this.#peer.flush();
  }

  close(): Promise<void> {
    return this.#peer.close();
  }
}
