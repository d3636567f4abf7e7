import { loadCodec } from "../../firmware-protocol/codec.ts";
import type { Codec, LineSettings } from "../../firmware-protocol/codec_types.ts";
import { Refusal } from "../../src/core/refusal.ts";
import type { LinkOptions, RadioOptions } from "../radio_types.ts";
import type { OpenLink } from "./link.ts";
import { SerialLink } from "./serial_link.ts";
import { simulatorCodec, SimulatorLink } from "./simulator_link.ts";
import { UdpLink } from "./udp_link.ts";

export async function codecFor({ link, codec, channel }: RadioOptions): Promise<Codec> {
  return link.kind === "simulator" ? simulatorCodec() : await loadCodec(codec, { channel });
}

/** The codec's line settings, at the baud rate that the user chose. */
export function lineFor(link: LinkOptions, line: LineSettings): LineSettings {
  if (link.kind !== "serial" || link.baud === null) return line;
  if (Number.isInteger(link.baud) && link.baud > 0) return { ...line, baud: link.baud };
  throw new Refusal(`${link.baud} is not a baud rate; give one such as ${line.baud}.`);
}

export async function openLink(link: LinkOptions, line: LineSettings): Promise<OpenLink> {
  switch (link.kind) {
    case "serial":
      return await SerialLink.open(link.path, lineFor(link, line));
    case "udp":
      return await UdpLink.open(link.host, link.port);
    case "simulator":
      return await SimulatorLink.open(link.host, link.port);
  }
}
