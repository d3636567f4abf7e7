import { DEFAULT_CODEC, loadCodec } from "../../../firmware-protocol/codec.ts";
import type { Settings } from "../../config/config_file.ts";
import { Refusal } from "../../core/refusal.ts";
import { detectLogFormat } from "../../league/logs/log_format.ts";
import { matchOptionsOf, scheduleOf } from "../match_options.ts";
import type { LogRunOptions } from "./log_run.ts";
import { teamInLog } from "./team_in_log.ts";

/** Loads the models, the policy and the codec that the settings name, and finds our team. */
export async function logRunOptionsOf(path: string, settings: Settings): Promise<LogRunOptions> {
  const match = await matchOptionsOf(settings);
  if (await detectLogFormat(path) !== "ssl") {
    throw new Refusal(`${path} is a 2D simulation log; give a Small Size League log.`);
  }
  // Nothing is driven, so a part of a word may name the team.
  const team = settings.colour === undefined ? await teamInLog(path, match.team) : match.team;
  const codec = await loadCodec(settings.codec ?? DEFAULT_CODEC, { channel: null });
  return {
    path,
    match: { ...match, team },
    radio: { ...scheduleOf(settings), codec, baud: settings.baud },
  };
}
