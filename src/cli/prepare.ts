/** What `field` refuses before it opens anything. `doctor` runs the same checks. */
import { serialPortsInWords } from "../../hardware/links/serial_ports.ts";
import { OUTPUTS, type Settings } from "../config/config_file.ts";
import { Refusal } from "../core/refusal.ts";
import { checkDashboardPort } from "../dashboard/server.ts";
import type { MatchOptions } from "../runtime/match.ts";
import { matchOptionsOf, teamClientOptionsOf } from "../runtime/match_options.ts";

export function checkOutput(settings: Settings): void {
  const [first, second] = OUTPUTS.filter((name) => settings[name] !== undefined);
  if (second !== undefined) {
    throw new Refusal(`--${first} and --${second} cannot be used together; give one of them.`);
  }
  if (first === undefined) {
    const team = settings.team === undefined ? "--team NAME and " : "";
    throw new Refusal(
      `There is nowhere to send commands; give ${team}--port PATH for the radio dongle ` +
        `(serial ports here: ${serialPortsInWords()}) or --port udp://HOST:PORT, or try --dry-run.`,
    );
  }
}

export async function prepareMatch(settings: Settings): Promise<MatchOptions> {
  const match = await matchOptionsOf(settings);
  await teamClientOptionsOf(settings);
  const port = settings["dashboard-port"];
  if (settings.dashboard !== false && port !== undefined) checkDashboardPort(port);
  return match;
}
