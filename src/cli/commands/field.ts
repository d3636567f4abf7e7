import { startRadio } from "../../../hardware/radio.ts";
import { loadSettings, type Settings } from "../../config/config_file.ts";
import { stateFolder } from "../../config/home.ts";
import { toggle } from "../../config/setting.ts";
import { DEFAULT_RECORDINGS, SETTINGS } from "../../config/settings.ts";
import { Refusal } from "../../core/refusal.ts";
import { openAdvisor } from "../../runtime/advice/advisor.ts";
import { warningsOf } from "../../runtime/match.ts";
import {
  addressesOf,
  linkOf,
  practiceOptionsOf,
  radioOptionsOf,
  teamClientOptionsOf,
  unusedBySimulator,
} from "../../runtime/match_options.ts";
import { warmUp } from "../../runtime/scout.ts";
import { Inputs } from "../../runtime/sessions/inputs.ts";
import { type Equipment, LiveSession } from "../../runtime/sessions/live_session.ts";
import { OperatorStop } from "../../runtime/sessions/operator_stop.ts";
import { conditionsInWords } from "../../sim/conditions.ts";
import { CONFIG_FLAG, defineCommand, JSON_FLAG } from "../command.ts";
import { DRY_RUN_FLAGS, openDryRun, planDryRun } from "../dry_run.ts";
import { checkOutput, prepareMatch } from "../prepare.ts";
import { endRequested } from "../process/ending.ts";
import { Display } from "../terminal/display.ts";
import { operate } from "../terminal/operate.ts";

/** A practice needs no name, unless a game controller is to take it over. */
const PRACTICE_TEAM = "Forestall";

async function openField(settings: Settings, team: string): Promise<Equipment> {
  const link = linkOf(settings);
  const addresses = addressesOf(settings);
  // The radio comes first: a second `field` is refused there, before it takes the first's packets.
  const radio = link && await startRadio(radioOptionsOf(settings, link));
  return {
    radio,
    operatorStop: link && new OperatorStop(stateFolder(), link, team, addresses.get("referee")!),
    advisor: await openAdvisor(settings),
    inputs: await Inputs.open(addresses, { interfaceName: settings.interface, yields: !radio }),
  };
}

export default defineCommand({
  usage: "--team NAME --port PATH [--model FILE_OR_DIR] [--practice] | --dry-run",
  files: null,
  flags: {
    "dry-run": toggle("play the emulated opponent's free kicks, with no dongle and no network"),
    practice: toggle(
      "play with no game controller: start halted, and take the operator's commands",
    ),
    ...CONFIG_FLAG,
    ...SETTINGS,
    ...DRY_RUN_FLAGS,
    ...JSON_FLAG,
  },
  async run(flags) {
    const dry = flags["dry-run"] ?? false;
    const loaded = await loadSettings(flags);
    const given = flags.practice ? { team: PRACTICE_TEAM, ...loaded } : loaded;
    const rehearsal = dry ? await planDryRun(given, flags) : null;
    const settings = rehearsal?.settings ?? given;
    if (flags.practice && settings.advise) {
      throw new Refusal(
        "A practice drives robots, so --advise has no place; give --port or --sim.",
      );
    }
    if (!flags.practice && "practice-area" in flags) {
      throw new Refusal("--practice-area belongs to a practice; drop it or add --practice.");
    }
    if (!dry) {
      const stray = Object.keys(DRY_RUN_FLAGS).find((name) => name in flags);
      if (stray) throw new Refusal(`--${stray} belongs to a dry run; drop it or add --dry-run.`);
      checkOutput(settings);
    }
    const match = await prepareMatch(settings);
    const desk = {
      practice: flags.practice ? practiceOptionsOf(settings, match.team) : null,
      teamClient: dry ? null : await teamClientOptionsOf(settings),
    };
    const display = new Display(settings.advise ? "advising" : "driving", flags.json);
    warningsOf(match).forEach(display.onNotice);
    // Before any socket is open, so that no packet grows old meanwhile.
    warmUp(match.modelFolder?.models.map(({ model }) => model) ?? []);

    await using dryRun = rehearsal && await openDryRun(rehearsal, flags, display.onNotice);
    const parts = dryRun ?? await openField(settings, match.team);
    const recordings = settings.record === false ? null : settings.recordings ?? DEFAULT_RECORDINGS;
    if (dryRun) display.screen.notice(`In the emulator, ${conditionsInWords(dryRun.conditions)}.`);
    if (parts.radio) {
      const { teamSize, period, cautions } = parts.radio;
      display.screen.notice(`Driving up to ${teamSize} robots at ${Math.round(1 / period)} Hz.`);
      for (const text of [...cautions, ...unusedBySimulator(settings)]) display.screen.notice(text);
    }
    const session = await LiveSession.start(match, { ...parts, recordings, desk }, display);
    const ended = endRequested(settings.duration);
    await operate(session, settings, display, () => ended);
  },
});
