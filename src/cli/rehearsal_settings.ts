/** Which of a team's settings carry over to emulated robots, in a dry run or a spar. */
import { DEFAULT_CODEC, loadCodec } from "../../firmware-protocol/codec.ts";
import type { RehearsalOptions } from "../../hardware/emulated/rehearsal.ts";
import type { Settings } from "../config/config_file.ts";
import { scheduleOf, uncalibrated } from "../runtime/match_options.ts";

/** What shapes our play, unlike what names the real field, the real port and the real robots. */
const PLAY = ["policy", "limits", "robot", "latency"] as const;
const FORMAT = ["codec", "channel", "baud", "rate", "team-size"] as const;

export function onlySettings(settings: Settings, names: readonly (keyof Settings)[]): Settings {
  const kept = names.filter((name) => name in settings);
  return Object.fromEntries(kept.map((name) => [name, settings[name]]));
}

export interface Rehearsed {
  readonly settings: Settings;
  readonly radio: RehearsalOptions;
  /** Sentences on what is not rehearsed. */
  readonly notices: readonly string[];
}

/** `given` is the flags over the file. A codec that only the file names need have no robot side. */
export async function rehearsed(given: Settings, flags: Settings): Promise<Rehearsed> {
  const inFile = flags.codec === undefined && given.codec !== undefined &&
    await loadCodec(given.codec, { channel: given.channel ?? null });
  const replaced = inFile && !inFile.robotSide;
  const settings = { ...onlySettings(given, replaced ? PLAY : [...PLAY, ...FORMAT]), ...flags };
  const { codec = DEFAULT_CODEC, channel = null, baud = null } = settings;
  const schedule = scheduleOf(settings);
  const profiles = replaced ? uncalibrated(schedule.profiles) : schedule.profiles;
  return {
    settings,
    radio: { ...schedule, profiles, codec, channel, baud },
    notices: replaced
      ? [`The ${inFile.name} codec has no robot side, so this plays through ${codec} in its place.`]
      : [],
  };
}
