/** Finds both teams' free kicks, in the same way in live play and in logs. */
import type { Colour } from "../core/colour.ts";
import { distance, type Vec, ZERO } from "../core/vec.ts";
import type { History } from "../world/history.ts";
import { isTurned, type Scene, sceneOf, turnPoint } from "../world/scene.ts";
import type { GameState, WorldState } from "../world/state.ts";
import {
  type Episode,
  type FreeKickSetting,
  LEAD_IN,
  type PartialEpisode,
  SAMPLE_PERIOD,
} from "./episode.ts";
import { type Ending, KickEnding } from "./kick_ending.ts";
import { packScenes } from "./tracks.ts";

/** Metres. The referee lets a ball that lies this near the designated position stay there. */
const PLACEMENT_SKIPPED_WITHIN = 1;
/** Seconds without vision in which no sample is taken, and after which a kick is given up. */
const SAMPLE_STALENESS = 0.25;
const LONGEST_BLINDNESS = 1;
/** Covers rounding in times of about 2e9 s. */
const TIME_TOLERANCE = 1e-5;

/** A free kick from its announcement on. */
interface Watched {
  readonly key: string;
  readonly colour: Colour;
  readonly turned: boolean;
  readonly samples: Scene[];
  /** In sample periods since the epoch, so that every run samples at the same times. */
  nextSample: number;
  start: number | null;
  kicked: { readonly kicker: number; readonly kick: number; readonly ending: KickEnding } | null;
}

/** The team whose free kick the referee has announced or given, until the ball is in play. */
export function announcedKicker({ phase, team, next }: GameState): Colour | null {
  if (phase === "freeKick") return team;
  if (phase !== "stop" && phase !== "placement") return null;
  // The team that places the ball usually takes the kick, which is all that old logs tell.
  if (next === null) return team;
  return next.kind === "freeKick" ? next.team : null;
}

export class EpisodeDetector {
  #watched: Watched | null = null;
  #current: PartialEpisode | null = null;
  #finished: Episode[] = [];
  #time = -Infinity;

  /** The free kick in progress, from its announcement to the ball's next touch. */
  get current(): PartialEpisode | null {
    return this.#current;
  }

  update(world: WorldState, history: History): void {
    const { time, game } = world;
    if (time < this.#time || time - this.#time > LONGEST_BLINDNESS) this.finish();
    this.#time = time;
    if (this.#watched !== null && !this.#goesOn(this.#watched, world)) this.finish();
    const watched = this.#watched ??= begin(world);
    if (watched === null) return;

    const { restart } = game;
    watched.start = restart?.start ?? null;
    sample(watched, world, history);
    const setting = watched.kicked ? this.#current! : settingOf(watched, world, history);
    if (watched.kicked === null && restart?.taker) {
      const { taken, taker } = restart;
      const ending = new KickEnding(setting, taker.id, taken!);
      watched.kicked = { kicker: taker.id, kick: taken!, ending };
    }
    const { team, colour, field, turned, spot, keeper } = setting;
    const { key, start, samples, kicked } = watched;
    const kick = kicked?.kick ?? null;
    const now = sceneOf(world, colour);
    this.#current = { key, team, colour, field, turned, spot, keeper, start, kick, samples, now };
    const ending = kicked?.ending.follow(world, history);
    if (ending) this.#close(ending);
  }

  /** The free kicks that have ended since the last call. */
  takeFinished(): Episode[] {
    return this.#finished.splice(0);
  }

  /** Ends the free kick in progress, as at the end of the input. One not yet taken is dropped. */
  finish(): void {
    this.#close(this.#watched?.kicked?.ending.cutShort() ?? null);
  }

  #goesOn({ colour, turned, start, kicked }: Watched, world: WorldState): boolean {
    const { game, time, visionReceived } = world;
    const { restart, phase } = game;
    if (isTurned(world, colour) !== turned) return false;
    if (restart === null) {
      const afterPlacement = phase === "stop" && game.next === null;
      return start === null && (afterPlacement || announcedKicker(game) === colour);
    }
    if (restart.kind !== "freeKick" || restart.team !== colour) return false;
    if (start !== null && start !== restart.start) return false;
    if (kicked !== null) return time - (visionReceived ?? 0) < LONGEST_BLINDNESS;
    // Time may run out, and the ball may be bumped, or moved by a defender or a person.
    return !game.ballInPlay || restart.taker?.colour === colour;
  }

  #close(ending: Ending | null): void {
    const watched = this.#watched;
    if (ending !== null && watched?.kicked && watched.samples.length > 0) {
      const { team, colour, field, turned, spot, keeper } = this.#current!;
      const { kicker, kick } = watched.kicked;
      const start = watched.start!;
      const kept = watched.samples.filter(({ time }) => time < ending.end + SAMPLE_PERIOD);
      this.#finished.push({
        id: `${start.toFixed(3)} ${colour} ${kicker} ${spot.x.toFixed(1)} ${spot.y.toFixed(1)}`,
        ...{ team, colour, field, turned, spot, keeper, start, kick, kicker },
        ...ending,
        tracks: packScenes(kept),
      });
    }
    this.#watched = this.#current = null;
  }
}

function begin(world: WorldState): Watched | null {
  const colour = announcedKicker(world.game);
  if (colour === null) return null;
  return {
    key: `${world.time} ${colour}`,
    colour,
    turned: isTurned(world, colour),
    samples: [],
    nextSample: Math.ceil((world.time - LEAD_IN) / SAMPLE_PERIOD),
    start: null,
    kicked: null,
  };
}

/** Takes the samples that are due from the history, which also supplies a lead-in at once. */
function sample(watched: Watched, world: WorldState, history: History): void {
  const { samples, colour } = watched;
  while (watched.nextSample * SAMPLE_PERIOD <= world.time + TIME_TOLERANCE) {
    const due = watched.nextSample++ * SAMPLE_PERIOD;
    const present = due > world.time - TIME_TOLERANCE;
    const seen = present
      ? world
      : { ...world, time: due, robots: history.robotsAt(due), ball: history.ballAt(due) };
    if (seen.robots[colour].some(({ lastSeen }) => due - lastSeen < SAMPLE_STALENESS)) {
      samples.push(sceneOf(seen, colour));
    }
  }
  const oldest = (watched.start ?? world.time) - LEAD_IN - TIME_TOLERANCE;
  while (samples.length > 0 && samples[0]!.time < oldest) samples.shift();
}

function spotOf({ game, ball }: WorldState): Vec {
  const { restart, designatedPosition: designated, phase } = game;
  if (restart?.spot) return restart.spot;
  if (ball === null || designated === null) return ball?.position ?? designated ?? ZERO;
  const stays = phase !== "placement" &&
    distance(ball.position, designated) < PLACEMENT_SKIPPED_WITHIN;
  return stays ? ball.position : designated;
}

function settingOf(watched: Watched, world: WorldState, history: History): FreeKickSetting {
  const { colour, turned } = watched;
  const { name: team, keeper } = world.game.teams[colour];
  const field = world.field ?? history.likelyField;
  return { team, colour, field, turned, spot: turnPoint(spotOf(world), turned), keeper };
}
