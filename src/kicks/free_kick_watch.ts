/** Follows one free kick from its announcement, so that it can be forecast before it is taken. */
import { distance, type Vec, ZERO } from "../core/vec.ts";
import { isTurned, sceneFrom, turnPoint } from "../game/attack_frame.ts";
import type { Colour } from "../game/colour.ts";
import { RULES } from "../game/rulebook.ts";
import type { GameState, WorldState } from "../game/state.ts";
import type { History } from "../world/history.ts";
import { type KickSetting, LEAD_IN, type PartialEpisode, type StruckKick } from "./episode.ts";
import { KickSamples } from "./kick_samples.ts";

export class FreeKickWatch {
  readonly samples: KickSamples;
  /** False while the kick is only suspected. */
  announced = false;
  /** When the command arrived; null during the lead-in, like `struck` until the ball leaves. */
  start: number | null = null;
  struck: StruckKick | null = null;
  readonly #key: string;

  private constructor(world: WorldState, colour: Colour) {
    const from = (world.game.restart?.start ?? world.time) - LEAD_IN;
    this.samples = new KickSamples(colour, isTurned(world, colour), from);
    this.#key = `${world.time} ${colour}`;
  }

  /** In a stop with no next command, the `suspect` is watched as if it had the next free kick. */
  static begin(world: WorldState, suspect: Colour | null): FreeKickWatch | null {
    const colour = awaitedKicker(world.game) ?? (isBareStop(world.game) ? suspect : null);
    return colour && new FreeKickWatch(world, colour);
  }

  goesOn(world: WorldState): boolean {
    const { game } = world, { restart } = game;
    const { samples: { colour, turned }, start, struck } = this;
    if (struck === null && isTurned(world, colour) !== turned) return false;
    if (restart === null) {
      return start === null && (isBareStop(game) || awaitedKicker(game) === colour);
    }
    if (restart.kind !== "freeKick" || restart.team !== colour) return false;
    if (start !== null && start !== restart.start) return false;
    // The ball may have been bumped, or moved by a defender or a person.
    return restart.taken === null || restart.taker?.colour === colour;
  }

  update(world: WorldState, history: History): void {
    const { game, time } = world;
    this.announced ||= game.restart !== null || awaitedKicker(game) === this.samples.colour;
    this.start = game.restart?.start ?? null;
    this.samples.update(history, time, (this.start ?? time) - LEAD_IN);
  }

  partial(world: WorldState, history: History): PartialEpisode {
    const { samples, start, struck } = this;
    const { team, colour, field, turned, spot, keeper } = struck ??
      settingOf(samples, spotOf(world), world, history);
    return {
      key: this.#key,
      team,
      colour,
      field,
      turned,
      spot,
      keeper,
      ballModel: world.ballModel,
      restart: "freeKick",
      start,
      kick: struck?.kick ?? null,
      samples: samples.scenes,
      now: sceneFrom(world, colour, turned),
    };
  }
}

/**
 * The team whose free kick the referee has announced or given, until the ball moves. Slow teams
 * often kick after their time has run out, and it is still the play that they set up.
 */
function awaitedKicker({ phase, team, next, restart }: GameState): Colour | null {
  if (restart?.kind === "freeKick" && restart.taken === null) return restart.team;
  if (phase !== "stop" && phase !== "placement") return null;
  // The team that places the ball usually takes the kick, which is all that old logs tell.
  if (next === null) return team;
  return next.kind === "freeKick" ? next.team : null;
}

function isBareStop({ phase, next }: GameState): boolean {
  return phase === "stop" && next === null;
}

function spotOf({ game, ball }: WorldState): Vec {
  const { restart, designatedPosition: designated, phase } = game;
  if (restart?.spot) return restart.spot;
  if (ball === null || designated === null) return ball?.position ?? designated ?? ZERO;
  const stays = phase !== "placement" &&
    distance(ball.position, designated) < RULES.placement.skippedWithin;
  return stays ? ball.position : designated;
}

/** `spot` is in vision's frame. */
export function settingOf(
  { colour, turned }: KickSamples,
  spot: Vec,
  world: WorldState,
  history: History,
): KickSetting {
  const { name: team, keeper } = world.game.teams[colour];
  const field = world.field ?? history.likelyField;
  return { team, colour, field, turned, spot: turnPoint(spot, turned), keeper };
}
