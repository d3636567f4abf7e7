/** The recorded matches' model-labelled free kicks, set against the episodes that are found. */
import type { Episode } from "../../src/kicks/episode.ts";
import { readEpisodes } from "../../src/kicks/log_episodes.ts";
import { dataPath } from "../support/data.ts";

const MATCHES = ["tigers-robocin", "zjunlict-robocin"];
/** Seconds by which an episode's command and kick may differ from the label's. */
export const KICK_TOLERANCE = 0.1;
export const DETECTION_TARGETS = { kicks: 47, receivers: 20, unlabelled: 3 };

interface Label {
  readonly start: number;
  readonly kick: number;
  readonly kicker: number;
  readonly receiver: number | null;
}

export async function scoreDetection() {
  const pairs: { label: Label; episode: Episode | undefined }[] = [];
  let found = 0;
  for (const match of MATCHES) {
    const { episodes } = await readEpisodes(dataPath(`real-matches/${match}.log.gz`));
    found += episodes.length;
    const lines = await Deno.readTextFile(dataPath(`real-matches/${match}.free-kicks.jsonl`));
    for (const line of lines.trim().split("\n")) {
      const label: Label = JSON.parse(line);
      const episode = episodes.find(({ start }) => Math.abs(start - label.start) < KICK_TOLERANCE);
      pairs.push({ label, episode });
    }
  }
  const passes = pairs.filter(({ label }) => label.receiver !== null);
  return {
    labelled: pairs.length,
    kicks:
      pairs.filter(({ label, episode }) =>
        episode?.kicker === label.kicker && Math.abs(episode.kick - label.kick) <= KICK_TOLERANCE
      ).length,
    passes: passes.length,
    receivers: passes.filter(({ label, episode }) => episode?.receiver === label.receiver).length,
    unlabelled: found - pairs.filter(({ episode }) => episode !== undefined).length,
  };
}
