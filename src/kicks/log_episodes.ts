/** The free kicks in a log, SSL or 2D, exactly as a live run would have found them. */
import type { Colour } from "../game/colour.ts";
import type { GameState } from "../game/state.ts";
import { type Frame, type FrameOptions, worldFrames } from "../world/logs/frames.ts";
import { type Episode, isFreeKick, type RecordedKick } from "./episode.ts";
import { EpisodeDetector, type KickInterest, type KickNews } from "./episode_detector.ts";
import { distinctKicks } from "./same_kick.ts";

export type EpisodeOptions = Omit<FrameOptions, "wanted" | "withoutRobots">;

export interface LogEpisodes {
  /** Both teams' free kicks, in the log's order. */
  readonly episodes: Episode[];
  /** Every team name that the log gives. */
  readonly teams: string[];
}

export interface LogKicks {
  /** Both teams' kicks of every kind, in the log's order. */
  readonly kicks: RecordedKick[];
  readonly teams: string[];
}

export interface KickListener {
  /** Told of each tick, and once more, with no frame, when the input has ended. */
  readonly onTick: (news: KickNews, frame: Frame | null) => void;
  /** One that reads only finished kicks gets frames without robots, and may miss some ticks. */
  readonly reads?: KickInterest;
  /** The team to watch in a stop with no next command. */
  readonly suspect?: (game: GameState) => Colour | null;
}

/** Runs the detector over recorded play. It keeps no episode, so memory stays flat. */
export class KickScan {
  /** Every team name seen so far. */
  readonly teams: Set<string> = new Set();
  readonly #detector: EpisodeDetector;
  readonly #listener: KickListener;

  constructor(listener: KickListener) {
    this.#listener = listener;
    this.#detector = new EpisodeDetector(listener.reads);
  }

  /** Whether a frame in this state can bear on a finished free kick. */
  needs(game: GameState): boolean {
    this.#noteTeams(game);
    return this.#detector.needs(game);
  }

  see(frames: Iterable<Frame>): void {
    const { onTick, suspect } = this.#listener;
    for (const frame of frames) {
      const { world, history } = frame;
      this.#noteTeams(world.game);
      onTick(this.#detector.update(world, history, suspect?.(world.game)), frame);
    }
  }

  finish(): void {
    this.#listener.onTick(this.#detector.finish(), null);
  }

  #noteTeams({ teams: { yellow, blue } }: GameState): void {
    if (yellow.name !== "") this.teams.add(yellow.name);
    if (blue.name !== "") this.teams.add(blue.name);
  }
}

/** Returns every team name that the log gives. */
export async function scanLog(
  path: string,
  listener: KickListener,
  options?: EpisodeOptions,
): Promise<string[]> {
  const scan = new KickScan(listener);
  const { reads = "everything" } = listener;
  const wanted = reads === "freeKicks" ? (game: GameState) => scan.needs(game) : undefined;
  const frameOptions = { ...options, wanted, withoutRobots: reads !== "everything" };
  for await (const frames of worldFrames(path, frameOptions)) scan.see(frames);
  scan.finish();
  return [...scan.teams];
}

async function collect(
  path: string,
  reads: KickInterest,
  options?: EpisodeOptions,
): Promise<LogKicks> {
  const kicks: RecordedKick[] = [];
  const onTick = ({ finished }: KickNews): void => void kicks.push(...finished);
  const teams = await scanLog(path, { onTick, reads }, options);
  return { kicks: distinctKicks(kicks), teams };
}

/** Every kick. One that the log holds twice is given once. */
export function readKicks(path: string, options?: EpisodeOptions): Promise<LogKicks> {
  return collect(path, "kicks", options);
}

/** The free kicks alone, which is quicker. */
export async function readEpisodes(path: string, options?: EpisodeOptions): Promise<LogEpisodes> {
  const { kicks, teams } = await collect(path, "freeKicks", options);
  return { episodes: kicks.filter(isFreeKick), teams };
}
