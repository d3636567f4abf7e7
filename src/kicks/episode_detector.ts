/** Finds both teams' free kicks, in the same way in live play and in logs. */
import { distance, type Vec, ZERO } from "../core/vec.ts";
import { isTurned, type Scene, sceneFrom, turnPoint } from "../game/attack_frame.ts";
import type { Colour } from "../game/colour.ts";
import { RULES } from "../game/rulebook.ts";
import type { GameState, WorldState } from "../game/state.ts";
import { toLogTime } from "../league/logs/log_layout.ts";
import type { History } from "../world/history.ts";
import {
  type KickSetting,
  LEAD_IN,
  type PartialEpisode,
  type RecordedKick,
  SAMPLE_PERIOD,
  type StruckKick,
} from "./episode.ts";
import { KickEnding, type KickResult } from "./kick_ending.ts";
import { packScenes } from "./tracks.ts";

// Tuning
/** Seconds without ticks or vision after which a free kick is given up. */
const LONGEST_BLINDNESS = 1;
/** Seconds by which a kick may miss the kicker's time and still be the play that was set up. */
const LATE_KICK = 1.5;
/** Seconds without a sight of the team after which no sample is taken. */
const STALE_AFTER = 0.25;

/**
 * A free kick's scenes. They come from the history, at whole multiples of the sample period, so
 * they are the same whatever the tick rate and however late the free kick was announced.
 */
class EpisodeSamples {
  readonly scenes: Scene[] = [];
  #next: number;

  constructor(readonly colour: Colour, readonly turned: boolean, now: number) {
    this.#next = Math.floor((now - LEAD_IN) / SAMPLE_PERIOD) - 1;
  }

  /** Adds the samples that are due, and drops those from before the lead-in. */
  update(history: History, now: number, start: number | null): void {
    const { scenes, colour, turned } = this;
    for (let time; (time = toLogTime(this.#next * SAMPLE_PERIOD)) <= toLogTime(now); this.#next++) {
      const robots = history.robotsAt(time);
      if (robots[colour].some(({ lastSeen }) => time - lastSeen < STALE_AFTER)) {
        scenes.push(sceneFrom({ time, robots, ball: history.ballAt(time) }, colour, turned));
      }
    }
    const oldest = toLogTime((start ?? now) - LEAD_IN);
    while (scenes.length > 0 && scenes[0]!.time < oldest) scenes.shift();
  }
}

/** A free kick from its announcement until the ball's next touch, or until play stops. */
interface WatchedKick {
  readonly key: string;
  readonly samples: EpisodeSamples;
  /** False while the kick is only suspected. */
  announced: boolean;
  start: number | null;
  taken: TakenKick | null;
}

/** A kick whose outcome is still open. That may outlast a whistle, as touches show late. */
interface TakenKick {
  readonly facts: StruckKick & { readonly start: number };
  readonly samples: EpisodeSamples;
  readonly ending: KickEnding;
}

/** What the detector has found, as of one tick. */
export interface KickNews {
  /** The free kick in progress, from its announcement to the ball's next touch. */
  readonly current: PartialEpisode | null;
  /** Whether `current` is only suspected: the referee has not said that this kick is coming. */
  readonly isSuspected: boolean;
  /** The kick, by either team, whose ball is on its way. It shows a few frames after the strike. */
  readonly inFlight: StruckKick | null;
  /** The kicks of every kind, by either team, that ended in this tick. */
  readonly finished: readonly RecordedKick[];
}

export class EpisodeDetector {
  #watched: WatchedKick | null = null;
  #taken: TakenKick | null = null;
  #current: PartialEpisode | null = null;
  #finished: RecordedKick[] = [];
  #time = -Infinity;

  /** Whether a tick in this state can bear on a finished episode. Others only feed `current`. */
  needs(game: GameState): boolean {
    return game.phase === "freeKick" || this.#taken !== null ||
      (this.#watched?.start ?? null) !== null;
  }

  /** In a stop with no next command, the `suspect` is watched as if it had the next free kick. */
  update(world: WorldState, history: History, suspect: Colour | null = null): KickNews {
    const { time, visionReceived } = world;
    const blind = this.#taken !== null && time - (visionReceived ?? time) > LONGEST_BLINDNESS;
    if (blind || time < this.#time || time - this.#time > LONGEST_BLINDNESS) this.#giveUp();
    this.#time = time;
    if (this.#watched !== null && !goesOn(this.#watched, world)) this.#watched = null;
    this.#watched ??= begin(world, suspect);
    this.#current = this.#watched && this.#watch(this.#watched, world, history);

    const taken = this.#taken;
    taken?.samples.update(history, time, taken.facts.start);
    const ending = taken?.ending.follow(world, history);
    if (ending) this.#close(taken!, ending);
    return this.#news();
  }

  /** Ends the free kick in progress, at the end of the input. One not yet taken is dropped. */
  finish(): KickNews {
    this.#giveUp();
    return this.#news();
  }

  #news(): KickNews {
    const isSuspected = this.#watched?.announced === false;
    const inFlight = this.#taken?.facts ?? null;
    return { current: this.#current, isSuspected, inFlight, finished: this.#finished.splice(0) };
  }

  #giveUp(): void {
    this.#settle();
    this.#watched = this.#current = null;
  }

  #watch(watched: WatchedKick, world: WorldState, history: History): PartialEpisode {
    const { key, samples } = watched;
    const { restart } = world.game;
    watched.announced ||= restart !== null || announcedKicker(world.game) === samples.colour;
    const start = watched.start = restart?.start ?? null;
    const setting = watched.taken?.facts ?? settingOf(samples, world, history);
    samples.update(history, world.time, start);
    if (watched.taken === null && restart?.taker) {
      this.#settle();
      const facts = {
        ...setting,
        start: start!,
        kick: restart.taken!,
        kicker: restart.taker.id,
        restart: restart.kind,
        oneTouch: false,
        commandCounter: world.game.commandCounter,
      };
      const ending = new KickEnding(setting, facts.kicker, facts.kick);
      this.#taken = watched.taken = { facts, samples, ending };
    }
    const { team, colour, field, turned, spot, keeper } = setting;
    const kick = watched.taken?.facts.kick ?? null;
    const now = sceneFrom(world, colour, turned);
    const { scenes } = samples, { ballModel } = world;
    const known = { team, colour, field, turned, spot, keeper, ballModel };
    return { key, ...known, start, kick, samples: scenes, now };
  }

  #settle(): void {
    if (this.#taken !== null) this.#close(this.#taken, this.#taken.ending.cutShort());
  }

  #close(taken: TakenKick, ending: KickResult): void {
    const { facts } = taken;
    const { start, colour, kicker, spot } = facts;
    const scenes = taken.samples.scenes.filter(({ time }) => time < ending.end + SAMPLE_PERIOD);
    // The place tells apart logs whose clocks start alike, as simulators' do.
    const id = `${start.toFixed(3)} ${colour} ${kicker} ${spot.x.toFixed(1)} ${spot.y.toFixed(1)}`;
    if (scenes.length > 0) {
      this.#finished.push({ id, ...facts, ...ending, speed: null, tracks: packScenes(scenes) });
    }
    if (this.#watched?.taken === taken) this.#watched = this.#current = null;
    this.#taken = null;
  }
}

/** The team whose free kick the referee has announced or given, until the ball is in play. */
function announcedKicker({ phase, team, next }: GameState): Colour | null {
  if (phase === "freeKick") return team;
  if (phase !== "stop" && phase !== "placement") return null;
  // The team that places the ball usually takes the kick, which is all that old logs tell.
  if (next === null) return team;
  return next.kind === "freeKick" ? next.team : null;
}

function isBareStop({ phase, next }: GameState): boolean {
  return phase === "stop" && next === null;
}

function begin(world: WorldState, suspect: Colour | null): WatchedKick | null {
  const colour = announcedKicker(world.game) ?? (isBareStop(world.game) ? suspect : null);
  if (colour === null) return null;
  const samples = new EpisodeSamples(colour, isTurned(world, colour), world.time);
  return { key: `${world.time} ${colour}`, samples, announced: false, start: null, taken: null };
}

function goesOn(
  { samples: { colour, turned }, start, taken }: WatchedKick,
  world: WorldState,
): boolean {
  const { game } = world;
  const { restart } = game;
  if (taken === null && isTurned(world, colour) !== turned) return false;
  if (restart === null) {
    return start === null && (isBareStop(game) || announcedKicker(game) === colour);
  }
  if (restart.kind !== "freeKick" || restart.team !== colour) return false;
  if (start !== null && start !== restart.start) return false;
  if (restart.taken === null) return !game.ballInPlay || world.time - game.since < LATE_KICK;
  // The ball may have been bumped, or moved by a defender or a person.
  return restart.taker?.colour === colour;
}

function spotOf({ game, ball }: WorldState): Vec {
  const { restart, designatedPosition: designated, phase } = game;
  if (restart?.spot) return restart.spot;
  if (ball === null || designated === null) return ball?.position ?? designated ?? ZERO;
  const stays = phase !== "placement" &&
    distance(ball.position, designated) < RULES.placement.skippedWithin;
  return stays ? ball.position : designated;
}

function settingOf(
  { colour, turned }: EpisodeSamples,
  world: WorldState,
  history: History,
): KickSetting {
  const { name: team, keeper } = world.game.teams[colour];
  const field = world.field ?? history.likelyField;
  return { team, colour, field, turned, spot: turnPoint(spotOf(world), turned), keeper };
}
