/** One pass over a log gathers all that can be learned of its teams, as plain data. */
import { matchNames, printable, sameName } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import type { Colour } from "../../game/colour.ts";
import type { Field } from "../../game/field.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import type { KickNews } from "../../kicks/episode_detector.ts";
import { scanLog } from "../../kicks/log_episodes.ts";
import type { ReadOptions } from "../../league/logs/log_file.ts";
import { ActionTrainer } from "../../relations/action_trainer.ts";
import { EMPTY_HASH, mixHash } from "../../relations/learners/hash.ts";
import type { Clip } from "../../relations/samples/clips.ts";
import type { Frame } from "../../world/logs/frames.ts";
import { compacted, type SentKick, sentKick } from "../packed_tracks.ts";
import type { ControllerJudge } from "./controller_judge.ts";
import { packClips, type PackedClips } from "./packed_clips.ts";

export interface PlayOptions extends ReadOptions {
  /** Follows only the teams that this name may mean, and their game controller. */
  readonly opponent?: string | undefined;
  /** Told what the detector finds on each tick. */
  readonly onTick?: ((news: KickNews) => void) | undefined;
  /** Told why the log could not be read to its end, which is then no refusal. */
  readonly onRefusal?: ((text: string) => void) | undefined;
  /** Told of every game controller, followed or not, and of the ball. */
  readonly judge?: ControllerJudge;
}

/** What one team did in one log. */
export interface TeamPlay {
  /** As the log first spells it. */
  readonly team: string;
  /** Where the team was last seen. */
  readonly field: Field;
  readonly kicks: readonly SentKick[];
  readonly clips: PackedClips;
  /** For each clip, the index of the kick that it leads up to, or that it follows at the end. */
  readonly clipKicks: readonly number[];
}

/** Puts logs in an order that comes from their content alone; see `inLearningOrder`. */
export interface LogRank {
  readonly start: number;
  readonly frames: number;
  /** A hash of the ball's path and the names, for simulated matches that share a clock. */
  readonly mark: number;
}

export interface LogPlay {
  readonly rank: LogRank;
  /** Every team name that the log gives, followed or not. */
  readonly names: readonly string[];
  readonly teams: readonly TeamPlay[];
}

// Limits
/** A referee has two names to give; a log that keeps changing them is not a match. */
const MAX_TEAMS = 200;

// Format
const MILLIMETRES = 1000;

/** The earliest first, and a whole log before a copy that is cut off. */
export function inLearningOrder<Log extends { readonly rank: LogRank }>(
  logs: Iterable<Log>,
): Log[] {
  return [...logs].sort(({ rank: a }, { rank: b }) =>
    a.start - b.start || b.frames - a.frames || a.mark - b.mark
  );
}

class FollowedTeam {
  readonly #trainer = new ActionTrainer();
  readonly #kicks: SentKick[] = [];
  /** By a clip's moments, which stay the same when the trainer reweighs the clip. */
  readonly #kickAfter = new WeakMap<Clip["moments"], number>();
  #field: Field | null = null;

  constructor(readonly team: string) {}

  watch({ world, actions }: Frame, colour: Colour): void {
    this.#field = world.field;
    this.#trainer.addWorld(world, colour, actions?.[colour] ?? null);
  }

  add(kick: RecordedKick): void {
    this.#field ??= kick.field;
    const index = this.#kicks.push(sentKick(compacted(kick))) - 1;
    for (const { moments } of this.#trainer.clips) this.#kickAfter.getOrInsert(moments, index);
  }

  play(): TeamPlay {
    const { clips } = this.#trainer, kicks = this.#kicks;
    const clipKicks = clips.map(({ moments }) => this.#kickAfter.get(moments) ?? kicks.length - 1);
    return { team: this.team, field: this.#field!, kicks, clips: packClips(clips), clipKicks };
  }
}

class LogWatcher {
  /** By every spelling heard; null for a team that is not followed. */
  readonly #teams = new Map<string, FollowedTeam | null>();
  readonly #rank = { start: 0, frames: 0, mark: EMPTY_HASH };

  constructor(readonly path: string, readonly opponent: string | undefined) {}

  see({ finished }: KickNews, frame: Frame | null): void {
    if (frame !== null) this.#watch(frame);
    for (const kick of finished) this.#team(kick.team)?.add(kick);
  }

  play(): LogPlay {
    const names = [...this.#teams.keys()];
    const letters = new TextEncoder().encode(names.join());
    const rank = { ...this.#rank, mark: letters.reduce(mixHash, this.#rank.mark) };
    return { rank, names, teams: this.#followed.map((team) => team.play()) };
  }

  get #followed(): FollowedTeam[] {
    return [...new Set(this.#teams.values())].filter((team) => team !== null);
  }

  #watch(frame: Frame): void {
    const { time, ball, game } = frame.world, rank = this.#rank;
    if (rank.frames++ === 0) rank.start = time;
    if (ball !== null) rank.mark = mixHash(rank.mark, ball.position.x * MILLIMETRES);
    const yellow = this.#team(game.teams.yellow.name), blue = this.#team(game.teams.blue.name);
    yellow?.watch(frame, "yellow");
    // A team that plays itself is followed on one side, as a trainer takes one stream of scenes.
    if (blue !== yellow) blue?.watch(frame, "blue");
  }

  #team(name: string): FollowedTeam | null {
    return name === "" ? null : this.#teams.getOrInsertComputed(name, () => this.#admit(name));
  }

  #admit(name: string): FollowedTeam | null {
    if (this.#teams.size >= MAX_TEAMS) {
      throw new Refusal(
        `${printable(this.path)} names over ${MAX_TEAMS} teams, which is the limit; ` +
          "check where it came from.",
      );
    }
    if (this.opponent !== undefined && matchNames(this.opponent, [name]).length === 0) return null;
    return this.#followed.find(({ team }) => sameName(team, name)) ?? new FollowedTeam(name);
  }
}

export async function readPlay(path: string, options: PlayOptions): Promise<LogPlay> {
  const { opponent, judge, onRefusal, onWarning, onProgress } = options;
  const watcher = new LogWatcher(path, opponent);
  const onTick = (news: KickNews, frame: Frame | null): void => {
    watcher.see(news, frame);
    if (frame !== null) judge?.see(frame.world);
    options.onTick?.(news);
  };
  try {
    const world = { team: opponent ?? null }, onDatagram = judge?.hear.bind(judge);
    await scanLog(path, { onTick }, { world, onDatagram, onWarning, onProgress });
  } catch (error) {
    if (!(error instanceof Refusal) || onRefusal === undefined) throw error;
    onRefusal(error.message);
  }
  return watcher.play();
}
