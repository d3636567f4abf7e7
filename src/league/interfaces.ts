/** This computer's network interfaces, and how a socket is tied to one. */
import { Buffer } from "node:buffer";
import type { Socket } from "node:dgram";
import { readdirSync } from "node:fs";

export interface NetworkInterface {
  readonly name: string;
  /** IPv4. */
  readonly address: string;
  readonly netmask?: string;
}

// Format
export const BROADCAST = "255.255.255.255";
const AF_INET = 2;
const SOL_SOCKET = 1;
const SO_BINDTODEVICE = 25;
const SOCKET_ADDRESS_BYTES = 16;

const SYMBOLS = {
  getsockname: { parameters: ["i32", "buffer", "buffer"], result: "i32" },
  setsockopt: { parameters: ["i32", "i32", "i32", "buffer", "u32"], result: "i32" },
  if_nametoindex: { parameters: ["buffer"], result: "u32" },
} as const;

export function systemInterfaces(): NetworkInterface[] {
  return Deno.networkInterfaces().filter(({ family }) => family === "IPv4");
}

/** Null on a link between two computers, which has none. */
export function broadcastAddress(
  { address, netmask = BROADCAST }: NetworkInterface,
): string | null {
  const mask = netmask.split(".").map(Number);
  if (mask[3]! >= 0xfe) return null;
  return address.split(".").map((byte, index) => Number(byte) | ~mask[index]! & 0xff).join(".");
}

/** An address's label, such as `eth0:1`, is no device's name. */
function deviceName(name: string): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(`${name.split(":")[0]}\0`);
}

/**
 * Linux hands a socket its group's packets from every interface on which any program has joined it,
 * unless the socket is tied to a device. `node:dgram` has no call for that.
 */
export class DeviceTie {
  readonly #libc = Deno.dlopen("libc.so.6", SYMBOLS);

  /** A replugged adapter keeps its name but gets a new number, and needs new sockets. */
  numberOf(name: string): number {
    return this.#libc.symbols.if_nametoindex(deviceName(name));
  }

  /** Whether it worked. Linux before 5.7 allows it only to root. */
  tie(socket: Socket, name: string): boolean {
    const { address, port } = socket.address();
    const device = deviceName(name);
    // `node:dgram` hides its descriptor, so it is found by its address.
    return readdirSync("/proc/self/fd").map(Number)
      .filter((fd) => this.#addressOf(fd) === `${address}:${port}`)
      .map((fd) =>
        this.#libc.symbols.setsockopt(fd, SOL_SOCKET, SO_BINDTODEVICE, device, device.length)
      )
      .includes(0);
  }

  close(): void {
    this.#libc.close();
  }

  #addressOf(fd: number): string | null {
    const found = Buffer.alloc(SOCKET_ADDRESS_BYTES);
    const failed = this.#libc.symbols.getsockname(fd, found, Uint32Array.of(found.length)) !== 0;
    if (failed || found.readUInt16LE(0) !== AF_INET) return null;
    return `${found.subarray(4, 8).join(".")}:${found.readUInt16BE(2)}`;
  }
}
