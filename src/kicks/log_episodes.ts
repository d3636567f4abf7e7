/** The free kicks in a log, SSL or 2D, exactly as a live run would have found them. */
import { COLOURS } from "../game/colour.ts";
import type { GameState } from "../game/state.ts";
import { type FrameOptions, worldFrames } from "../world/logs/frames.ts";
import type { Episode } from "./episode.ts";
import { EpisodeDetector } from "./episode_detector.ts";

export type EpisodeOptions = Omit<FrameOptions, "wanted">;

export interface LogEpisodes {
  /** Both teams' free kicks, in the log's order. */
  readonly episodes: Episode[];
  /** Every team name that the log gives. */
  readonly teams: string[];
}

export async function readEpisodes(path: string, options?: EpisodeOptions): Promise<LogEpisodes> {
  const episodes: Episode[] = [];
  const teams = await scanEpisodes(path, (episode) => episodes.push(episode), options);
  return { episodes, teams };
}

/** Hands over each episode once and keeps none, so memory stays flat. Returns the team names. */
export async function scanEpisodes(
  path: string,
  onEpisode: (episode: Episode) => void,
  options?: EpisodeOptions,
): Promise<string[]> {
  const detector = new EpisodeDetector();
  const teams = new Set<string>();
  const ids = new Set<string>();
  const noteTeams = (game: GameState): void => {
    for (const colour of COLOURS) teams.add(game.teams[colour].name);
  };
  const wanted = (game: GameState): boolean => {
    noteTeams(game);
    return detector.needs(game);
  };
  const handOver = (): void => {
    for (const episode of detector.takeFinished()) {
      if (!ids.has(episode.id)) onEpisode(episode);
      ids.add(episode.id);
    }
  };
  for await (const frames of worldFrames(path, { ...options, wanted })) {
    for (const { world, history } of frames) {
      noteTeams(world.game);
      detector.update(world, history);
    }
    handOver();
  }
  detector.finish();
  handOver();
  teams.delete("");
  return [...teams];
}
