import { loadCodec } from "../../firmware-protocol/codec.ts";
import type { Codec, LineSettings } from "../../firmware-protocol/codec_types.ts";
import { robotAddresses } from "../../firmware-protocol/frames.ts";
import { Refusal } from "../../src/core/refusal.ts";
import type { LinkOptions, RadioOptions } from "../radio_types.ts";
import { lineAt } from "../timetable.ts";
import { EmulatorLink } from "./emulator_link.ts";
import type { OpenLink } from "./link.ts";
import { SerialLink } from "./serial_link.ts";
import { simulatorCodec, SimulatorLink } from "./simulator_link.ts";
import { UdpLink } from "./udp_link.ts";

export async function codecFor(
  { link, codec, channel }: RadioOptions,
  longestCall?: number,
): Promise<Codec> {
  return link.kind === "simulator"
    ? simulatorCodec()
    : await loadCodec(codec, { channel }, longestCall);
}

/** The line whose pace this link keeps; null for none. */
export function lineFor(link: LinkOptions, codec: Codec): LineSettings | null {
  if (link.kind === "simulator") return null;
  const baud = link.baud ?? null;
  // A baud rate says that there is a serial line behind the peer.
  if (link.kind === "udp" && baud === null) return null;
  if (link.kind === "serial" && (!codec.line || codec.addressOf)) {
    throw new Refusal(`The ${codec.name} codec is not for a serial port; give udp://HOST:PORT.`);
  }
  return lineAt(codec, baud);
}

/** `ids` are the robots that we may drive. */
export async function openLink(
  link: LinkOptions,
  codec: Codec,
  ids: readonly number[],
): Promise<OpenLink> {
  switch (link.kind) {
    case "serial":
      return await SerialLink.open(link.path, lineFor(link, codec)!);
    case "udp": {
      const robots = robotAddresses(codec, ids, link);
      return await UdpLink.open(link, { robots, localPort: codec.localPort });
    }
    case "emulator":
      return await EmulatorLink.open(link.port, codec.addressOf !== undefined);
    case "simulator":
      return await SimulatorLink.open(link.host, link.port);
  }
}
