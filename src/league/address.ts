import { isIPv4 } from "node:net";
import { printable } from "../core/names.ts";
import { Refusal } from "../core/refusal.ts";
import type { Stream } from "./messages.ts";

export interface Address {
  /** An IPv4 address, multicast or unicast, or a host name. */
  readonly host: string;
  readonly port: number;
}

export const LOOPBACK = "127.0.0.1";

// Format
export const DEFAULT_ADDRESSES: Readonly<Record<Stream, Address>> = {
  vision: { host: "224.5.23.2", port: 10006 },
  tracker: { host: "224.5.23.2", port: 10010 },
  referee: { host: "224.5.23.1", port: 10003 },
};

/** Where grSim and ER-Force's simulator send vision. */
export const SIMULATED_VISION: Address = { ...DEFAULT_ADDRESSES.vision, port: 10020 };

const MAX_PORT = 65_535;
/** The first byte of a multicast address. */
const MULTICAST = { first: 224, last: 239 };

/** Reads `HOST:PORT`. A refusal gives `example`. */
export function parseAddress(text: string, example: Address): Address {
  return readAddress(text, (problem) =>
    new Refusal(
      `The address "${printable(text)}" ${problem}; write it as HOST:PORT, ` +
        `such as ${formatAddress(example)}.`,
    ));
}

function readAddress(text: string, refusal: (problem: string) => Refusal): Address {
  const [, host, digits] = /^(.*):(\d+)$/.exec(text.trim()) ?? [];
  if (host === undefined) throw refusal("has no port");
  const isName = /^[\w.-]+$/.test(host) && /[a-z]/i.test(host);
  if (!isName && !isIPv4(host)) throw refusal("has neither an IPv4 address nor a host name");
  const port = Number(digits);
  if (port < 1 || port > MAX_PORT) throw refusal(`has a port outside 1 to ${MAX_PORT}`);
  return { host, port };
}

/** Reads `udp://HOST:PORT`. Null for a path, which is any text that does not look like a URL. */
export function parseUdpPort(text: string): Address | null {
  if (!/^\s*(udp:|\w+:\/\/|[\w.-]+:\d+\s*$)/i.test(text)) return null;
  const [, address] = /^udp:\/\/(.*?)\/?$/i.exec(text.trim()) ?? [];
  return readAddress(address ?? "", (problem) =>
    new Refusal(
      `The port "${printable(text)}" ${
        address === undefined ? "is not a UDP address" : problem
      }; ` +
        "write it as udp://HOST:PORT, such as udp://192.168.1.50:10010.",
    ));
}

export function formatAddress({ host, port }: Address): string {
  return `${host}:${port}`;
}

export function isLoopback({ host }: Address): boolean {
  return host === "localhost" || (isIPv4(host) && host.startsWith("127."));
}

export function isMulticast({ host }: Address): boolean {
  const firstByte = parseInt(host);
  return isIPv4(host) && firstByte >= MULTICAST.first && firstByte <= MULTICAST.last;
}
