import { DEFAULT_CODEC } from "../../../firmware-protocol/codec.ts";
import type { Codec } from "../../../firmware-protocol/codec_types.ts";
import { robotAddresses } from "../../../firmware-protocol/frames.ts";
import { isStop } from "../../../firmware-protocol/values.ts";
import { type DongleEnd, terminalEnd, udpEnd } from "../../../hardware/emulated/dongle_ends.ts";
import { startEmulatedDongle } from "../../../hardware/emulated/emulated_dongle.ts";
import { loadRehearsal } from "../../../hardware/emulated/rehearsal.ts";
import { amount, text } from "../../config/setting.ts";
import { LIVE_SETTINGS, SETTINGS } from "../../config/settings.ts";
import { Refusal } from "../../core/refusal.ts";
import type { RobotCommand } from "../../game/robot.ts";
import { parseUdpPort } from "../../league/address.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { endRequested } from "../process/ending.ts";
import { rehearsed } from "../rehearsal_settings.ts";
import { jsonLine } from "../terminal/output.ts";
import { Screen } from "../terminal/screen.ts";

const EXAMPLE = "udp://127.0.0.1:10010";

function commandInWords({ id, forward, left, turn }: RobotCommand): string {
  return `${id}: ${[forward, left, turn].map((speed) => speed.toFixed(1)).join(" ")}`;
}

async function openEnd(port: string | undefined, codec: Codec): Promise<DongleEnd> {
  if (port === undefined) {
    if (codec.line && !codec.addressOf && Deno.build.os === "linux") return terminalEnd();
    throw new Refusal(
      `A pseudo-terminal needs Linux and a codec for a serial port; give --port ${EXAMPLE}.`,
    );
  }
  const address = parseUdpPort(port);
  if (address === null) {
    throw new Refusal(`The dongle makes its own serial port; drop --port, or give ${EXAMPLE}.`);
  }
  const { first, last } = codec.ids;
  const ids = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  return await udpEnd(address, robotAddresses(codec, ids, address));
}

export default defineCommand({
  usage: "[--port udp://HOST:PORT] [--codec NAME_OR_FILE] [--delay SECONDS] [--loss SHARE]",
  files: null,
  flags: {
    port: text("udp://HOST:PORT", "listen there (on a pseudo-terminal)"),
    codec: SETTINGS.codec,
    channel: SETTINGS.channel,
    delay: amount("SECONDS", "time in the air (none)", [0, 1]),
    loss: amount("SHARE", "share of commands lost (none)", [0, 1]),
    duration: LIVE_SETTINGS.duration,
    ...JSON_FLAG,
  },
  async run(flags) {
    const { radio } = await rehearsed(flags, flags);
    // What the line carries is the sender's concern.
    const { codec, side } = await loadRehearsal({ ...radio, teamSize: 1 });
    const end = await openEnd(flags.port, codec);
    const ended = endRequested(flags.duration);
    // The default side, which runs in real time here, also drops late frames.
    const isDefault = radio.codec.toLowerCase() === DEFAULT_CODEC;
    const dongle = startEmulatedDongle({ ...flags, side: isDefault ? undefined : side }, end);
    const screen = new Screen();
    screen.result(flags.json ? jsonLine({ port: dongle.path }) : dongle.path);
    screen.notice("Open that port from any program. Shown: forward, left and turn for each robot.");
    const driven = (): RobotCommand[] =>
      dongle.commands().filter((command) => !isStop({ ...command, charge: false }));
    const status = (): string =>
      dongle.fault() ?? (driven().map(commandInWords).join(" | ") || "all stopped");
    await screen.showStatusUntil(ended, status);
    dongle.close();
    await screen.close();
  },
});
