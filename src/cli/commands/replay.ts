import { DEFAULT_CODEC, loadCodec } from "../../../firmware-protocol/codec.ts";
import { loadSettings } from "../../config/config_file.ts";
import { toggle } from "../../config/setting.ts";
import {
  ADVICE_SETTINGS,
  DASHBOARD_SETTINGS,
  LIVE_SETTINGS,
  PORT_SETTINGS,
  SCHEDULE_SETTINGS,
  TEAM_SETTINGS,
} from "../../config/settings.ts";
import { resolveTeam } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import { readEpisodes } from "../../kicks/log_episodes.ts";
import { detectLogFormat } from "../../league/logs/log_format.ts";
import { openAdvisor } from "../../runtime/advice/advisor.ts";
import { matchOptionsOf, scheduleOf, worldOptionsOf } from "../../runtime/match_options.ts";
import { ReplaySession } from "../../runtime/sessions/replay_session.ts";
import { CONFIG_FLAG, defineCommand, JSON_FLAG } from "../command.ts";
import { endRequested } from "../process/ending.ts";
import { openDisplay, operate } from "../terminal/operate.ts";
import { clearProgress, reading } from "../terminal/output.ts";

export default defineCommand({
  usage: "LOG --team NAME [--model FILE_OR_DIR] [--fast] [--advise HOST:PORT]",
  files: { name: "log", several: false },
  flags: {
    fast: toggle("run as fast as the processor allows, not at the log's own pace"),
    ...CONFIG_FLAG,
    ...TEAM_SETTINGS,
    ...SCHEDULE_SETTINGS,
    baud: PORT_SETTINGS.baud,
    ...ADVICE_SETTINGS,
    ...DASHBOARD_SETTINGS,
    duration: LIVE_SETTINGS.duration,
    ...JSON_FLAG,
  },
  async run(flags, [path]) {
    const settings = await loadSettings(flags);
    const match = await matchOptionsOf(settings);
    // The file's address is that of software which may be driving, so only the flag counts.
    const advisor = flags.advise ? await openAdvisor(settings) : null;
    if (await detectLogFormat(path!) !== "ssl") {
      throw new Refusal(`${path} is a 2D simulation log; replay needs a Small Size League log.`);
    }
    // This first pass finds the kicks to jump to, and gives the log's warnings once.
    const { episodes, teams } = await readEpisodes(path!, {
      ...reading(path!),
      world: worldOptionsOf(settings),
    });
    clearProgress();
    // A replay drives nothing, so a part of a word may name the team.
    const team = settings.colour === undefined ? resolveTeam(match.team, teams) : match.team;

    const display = openDisplay(match, flags.json);
    const codec = await loadCodec(settings.codec ?? DEFAULT_CODEC, { channel: null });
    const session = new ReplaySession({
      path: path!,
      match: { ...match, team },
      radio: { ...scheduleOf(settings), codec, baud: settings.baud },
      advisor,
      fast: flags.fast ?? false,
      freeKicks: episodes,
    }, display);
    const ended = endRequested(settings.duration);
    await operate(session, settings, display, () => Promise.race([session.run(), ended]));
  },
});
