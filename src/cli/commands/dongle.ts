import { startEmulatedDongle } from "../../../hardware/emulated/emulated_dongle.ts";
import { amount } from "../../config/setting.ts";
import { LIVE_SETTINGS } from "../../config/settings.ts";
import type { RobotCommand } from "../../game/robot.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { endRequested } from "../process/ending.ts";
import { jsonLine } from "../terminal/output.ts";
import { Screen } from "../terminal/screen.ts";

function commandInWords({ id, forward, left, turn }: RobotCommand): string {
  return `${id}: ${[forward, left, turn].map((speed) => speed.toFixed(1)).join(" ")}`;
}

export default defineCommand({
  usage: "[--delay SECONDS] [--loss SHARE]",
  files: null,
  flags: {
    delay: amount("SECONDS", "time in the air (none)", [0, 1]),
    loss: amount("SHARE", "share of commands lost (none)", [0, 1]),
    duration: LIVE_SETTINGS.duration,
    ...JSON_FLAG,
  },
  async run(flags) {
    const ended = endRequested(flags.duration);
    const dongle = startEmulatedDongle(flags);
    const screen = new Screen();
    screen.result(flags.json ? jsonLine({ port: dongle.path }) : dongle.path);
    screen.notice("Open that port from any program. Shown: forward, left and turn for each robot.");
    const status = (): string => dongle.commands().map(commandInWords).join(" | ") || "all stopped";
    await screen.showStatusUntil(ended, status);
    dongle.close();
    await screen.close();
  },
});
