/** The emulator's scripted free kicks, as the pipeline finds them in its packets. */
import { type Episode, isFreeKick } from "../../src/kicks/episode.ts";
import { KickScan } from "../../src/kicks/log_episodes.ts";
import type { Datagram } from "../../src/league/messages.ts";
import type { ScriptedKick } from "../../src/sim/kick_record.ts";
import { scriptedLog, type ScriptedLogOptions } from "../../src/sim/scripted_log.ts";
import { sslFrames } from "../../src/world/logs/frames.ts";
import { LogTicks } from "../../src/world/logs/log_ticks.ts";
import { World } from "../../src/world/world.ts";
import type { LabelledEpisode } from "./sketched.ts";

/** Seconds by which an episode's start may differ from the command that the emulator gave. */
const START_TOLERANCE = 0.5;

export interface ScriptedEpisode extends LabelledEpisode {
  /** Its points are in vision's frame. */
  readonly truth: ScriptedKick;
}

function episodesIn(datagrams: readonly Datagram[]): Episode[] {
  const episodes: Episode[] = [];
  const scan = new KickScan({
    onTick: ({ finished }) => episodes.push(...finished.filter(isFreeKick)),
  });
  const wanted = scan.needs.bind(scan);
  scan.see(sslFrames(new World(), new LogTicks().feed(datagrams), { wanted }));
  scan.finish();
  return episodes;
}

/** `undetected` holds the kicks for which no episode was found; score them as misses. */
export function scriptedEpisodes(
  options: ScriptedLogOptions,
): { kicks: ScriptedEpisode[]; undetected: ScriptedKick[] } {
  const log = scriptedLog(options);
  const episodes = episodesIn(log.datagrams);
  const kicks: ScriptedEpisode[] = [];
  const undetected: ScriptedKick[] = [];
  for (const truth of log.truth) {
    const episode = episodes.find(({ start }) => Math.abs(start - truth.start) < START_TOLERANCE);
    if (episode === undefined) undetected.push(truth);
    else kicks.push({ episode, truth, play: truth.play, receiver: truth.receiver });
  }
  return { kicks, undetected };
}
