import { extname } from "node:path";
import {
  amount,
  choice,
  count,
  offSwitch,
  type Setting,
  text,
  toggle,
} from "../../config/setting.ts";
import { DASHBOARD_SETTINGS, SCHEDULE_SETTINGS, TEAM_SETTINGS } from "../../config/settings.ts";
import { printable } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import {
  DEFAULT_SPAR_OPTIONS as usual,
  spar,
  type SparOptions,
} from "../../evaluation/spar/spar.ts";
import { formatSpar } from "../../evaluation/spar/spar_text.ts";
import { ROBOT_ID_COUNT } from "../../game/robot.ts";
import {
  isOpponentName,
  type Opponent,
  opponentName,
  OPPONENTS,
} from "../../sim/opponents/opponents.ts";
import { CONFIG_FLAG, defineCommand, JSON_FLAG } from "../command.ts";
import { sparSettings } from "../spar_settings.ts";
import { clearProgress, printJson, printLines, progress, warn } from "../terminal/output.ts";

/** `spar` checks the limits itself, and states them. */
function whole(placeholder: string, help: string): Setting<number> {
  const most = Number.MAX_SAFE_INTEGER;
  return { ...count(placeholder, help, [-most, most]), expected: "a whole number" };
}

const BUILT_IN = Object.keys(OPPONENTS).join(", ");

function opponentFor(name: string): Opponent<string> {
  const word = name.trim().toLowerCase();
  if (isOpponentName(word)) return word;
  if (extname(name) === "") {
    throw new Refusal(
      `There is no opponent named ${
        printable(name)
      }; give ${BUILT_IN} or a policy's .ts or .js file.`,
    );
  }
  return { name, policy: name };
}

export default defineCommand({
  usage: "[--matches N] [--seed N] [--config FILE] [--record FOLDER] [--watch]",
  files: null,
  flags: {
    matches: whole("N", `how many to play (${usual.matches})`),
    seed: whole("N", `of the first match; each later one takes the next (${usual.seed})`),
    division: choice(["A", "B"], `field and team size (${usual.division})`),
    opponent: text("NAME|FILE", `${BUILT_IN}, or a policy file (${opponentName(usual.opponent)})`),
    robots: count("N", "how many robots we field (a full team)", [1, ROBOT_ID_COUNT]),
    "half-length": whole("SECONDS", `playing time in each half (${usual.halfLength})`),
    shootout: toggle("settle a drawn match by penalties"),
    lag: amount("SECONDS", "how late both teams' robots obey (drawn for each match)", [0, 1]),
    nominal: toggle("play in the nominal conditions, in place of drawn ones"),
    kicks: whole("N", "defend this many free kicks in place of matches"),
    playbook: whole("N", "the seed of the opponent's playbook (a new one each match)"),
    model: text("FILE", "the opponent's model (learned from other kicks of its playbook)"),
    forecast: offSwitch("play without the forecast, as a baseline"),
    policy: TEAM_SETTINGS.policy,
    codec: SCHEDULE_SETTINGS.codec,
    record: text("FOLDER", "keep each match there as a recording, for replay"),
    watch: toggle("show the match in the browser, on the replay's page"),
    "dashboard-port": DASHBOARD_SETTINGS["dashboard-port"],
    ...CONFIG_FLAG,
    ...JSON_FLAG,
  },
  async run(flags) {
    const show = progress("Sparring");
    const options: SparOptions = {
      ...usual,
      ...await sparSettings(flags, warn),
      matches: flags.matches ?? usual.matches,
      seed: flags.seed ?? usual.seed,
      opponent: flags.opponent === undefined ? usual.opponent : opponentFor(flags.opponent),
      robots: flags.robots ?? usual.robots,
      halfLength: flags["half-length"] ?? usual.halfLength,
      shootout: flags.shootout ?? usual.shootout,
      lag: flags.lag ?? usual.lag,
      nominal: flags.nominal ?? usual.nominal,
      kicks: flags.kicks ?? usual.kicks,
      playbookSeed: flags.playbook ?? usual.playbookSeed,
      forecasts: flags.forecast ?? usual.forecasts,
      record: flags.record,
      onProgress: (done, total) => show(done / total),
    };
    const port = flags["dashboard-port"];
    // The page's code needs permissions that an unwatched spar does without.
    const result = flags.watch
      ? await (await import("../watch/watched_spar.ts")).watchSpar(options, port, flags.json)
      : await spar(options);
    clearProgress();
    if (flags.json) printJson(result);
    else printLines(formatSpar(result).split("\n"));
    const fault = result.fault ?? result.opponentFault;
    if (fault !== null) throw new Refusal(fault);
    const cut = result.recordings.find(({ fault }) => fault !== null);
    if (cut) throw new Refusal(`${printable(cut.log)} is not whole. ${cut.fault}`);
  },
});
