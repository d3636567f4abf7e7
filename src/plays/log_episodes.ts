import { COLOURS } from "../core/colour.ts";
import { type FrameOptions, worldFrames } from "../world/frames.ts";
import type { GameState } from "../world/state.ts";
import type { Episode } from "./episode.ts";
import { EpisodeDetector } from "./episode_detector.ts";

export interface LogEpisodes {
  /** Both teams' free kicks, in the log's order. */
  readonly episodes: Episode[];
  /** Every team name that the log gives. */
  readonly teams: string[];
}

/** The free kicks in a log, SSL or 2D, exactly as a live run would have found them. */
export async function readEpisodes(
  path: string,
  options: Omit<FrameOptions, "wanted"> = {},
): Promise<LogEpisodes> {
  const detector = new EpisodeDetector();
  const teams = new Set<string>();
  const noteTeams = (game: GameState): void => {
    for (const colour of COLOURS) teams.add(game.teams[colour].name);
  };
  const wanted = (game: GameState): boolean => {
    noteTeams(game);
    return detector.needs(game);
  };
  for await (const frames of worldFrames(path, { ...options, wanted })) {
    for (const { world, history } of frames) {
      noteTeams(world.game);
      detector.update(world, history);
    }
  }
  detector.finish();
  teams.delete("");
  const unique = new Map(detector.takeFinished().map((episode) => [episode.id, episode]));
  return { episodes: [...unique.values()], teams: [...teams] };
}
