import { serialPortsInWords } from "../../../hardware/links/serial_ports.ts";
import { startRadio } from "../../../hardware/radio.ts";
import { loadSettings, OUTPUTS, type Settings } from "../../config/config_file.ts";
import { toggle } from "../../config/setting.ts";
import { DEFAULT_RECORDINGS, SETTINGS } from "../../config/settings.ts";
import { Refusal } from "../../core/refusal.ts";
import { openAdvisor } from "../../runtime/advisor.ts";
import {
  addressesOf,
  linkOf,
  matchOptionsOf,
  radioOptionsOf,
  unusedBySimulator,
} from "../../runtime/match_options.ts";
import { warmUp } from "../../runtime/scout.ts";
import { Inputs } from "../../runtime/sessions/inputs.ts";
import { type LiveParts, LiveSession } from "../../runtime/sessions/live_session.ts";
import { CONFIG_FLAG, defineCommand, JSON_FLAG } from "../command.ts";
import { DRY_RUN_FLAGS, dryRunSettings, openDryRun } from "../dry_run.ts";
import { endRequested } from "../terminal/controls.ts";
import { openDisplay, operate } from "../terminal/operate.ts";

function checkOutput(settings: Settings): void {
  const [first, second] = OUTPUTS.filter((name) => settings[name] !== undefined);
  if (second !== undefined) {
    throw new Refusal(`--${first} and --${second} cannot be used together; give one of them.`);
  }
  if (first === undefined) {
    const team = settings.team === undefined ? "--team NAME and " : "";
    throw new Refusal(
      `There is nowhere to send commands; give ${team}--port PATH for the radio dongle ` +
        `(serial ports here: ${serialPortsInWords()}), or try --dry-run.`,
    );
  }
}

async function openField(settings: Settings): Promise<Omit<LiveParts, "recordings">> {
  const link = linkOf(settings);
  return {
    inputs: await Inputs.open(addressesOf(settings), settings.interface),
    advisor: settings.advise ? await openAdvisor(settings.advise) : null,
    radio: link && await startRadio(radioOptionsOf(settings, link)),
  };
}

export default defineCommand({
  usage: "--team NAME --port PATH [--model FILE_OR_DIR] | --dry-run",
  files: null,
  flags: {
    "dry-run": toggle("play the emulated opponent's free kicks, with no dongle and no network"),
    ...CONFIG_FLAG,
    ...SETTINGS,
    ...DRY_RUN_FLAGS,
    ...JSON_FLAG,
  },
  async run(flags) {
    const dry = flags["dry-run"] ?? false;
    const given = await loadSettings(flags);
    const settings = dry ? dryRunSettings(given, flags) : given;
    if (!dry) {
      const stray = Object.keys(DRY_RUN_FLAGS).find((name) => name in flags);
      if (stray) throw new Refusal(`--${stray} belongs to a dry run; drop it or add --dry-run.`);
      checkOutput(settings);
    }
    const match = await matchOptionsOf(settings);
    const display = openDisplay(match, flags.json);
    // Before any socket is open, so that no packet grows old meanwhile.
    if (match.modelFolder?.models[0]) warmUp(match.modelFolder.models[0].model);

    await using dryRun = dry ? await openDryRun(settings, flags) : null;
    const parts = dryRun ?? await openField(settings);
    const recordings = settings.record === false ? null : settings.recordings ?? DEFAULT_RECORDINGS;
    if (parts.radio) {
      const { teamSize, period, cautions } = parts.radio;
      display.screen.notice(`Driving up to ${teamSize} robots at ${Math.round(1 / period)} Hz.`);
      for (const text of [...cautions, ...unusedBySimulator(settings)]) display.screen.notice(text);
    }
    const session = await LiveSession.start(match, { ...parts, recordings }, display);
    const ended = endRequested(settings.duration);
    await operate(session, settings, display, () => ended);
  },
});
