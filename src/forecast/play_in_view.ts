/** A team's play outside its free kicks, in the form that the forecaster reads. */
import { ZERO } from "../core/vec.ts";
import { isTurned, type Scene, sceneFrom } from "../game/attack_frame.ts";
import type { Colour } from "../game/colour.ts";
import type { GameState, Phase, Restart, WorldState } from "../game/state.ts";
import {
  OPEN_LEAD_IN,
  type PartialEpisode,
  SAMPLE_PERIOD,
  type StruckKick,
} from "../kicks/episode.ts";

const RESTART_IN: Partial<Record<Phase, Restart["kind"]>> = {
  prepareKickoff: "kickoff",
  kickoff: "kickoff",
  preparePenalty: "penalty",
  penalty: "penalty",
};

// Format
/** Keeps a tick that falls on a sample's time from being rounded to just before it. */
const ROUNDING = 1e-4;

function sampleNumber(time: number): number {
  return Math.floor((time + ROUNDING) / SAMPLE_PERIOD);
}

/** Keeps as much of the latest play as a stored kick does, so that both are read alike. */
export class PlayInView {
  #samples: Scene[] = [];
  #key = "";

  /** The present as open play, valid until the next tick. Null while the field is unknown. */
  see(world: WorldState, colour: Colour): PartialEpisode | null {
    const { field, time, ballModel, game } = world;
    if (field === null) return null;
    const turned = isTurned(world, colour);
    const key = turned ? `${colour} turned` : colour;
    if (key !== this.#key || time < (this.#samples.at(-1)?.time ?? time)) this.#samples = [];
    this.#key = key;
    const samples = this.#samples, last = samples.at(-1);
    const now = sceneFrom(world, colour, turned);
    if (last === undefined || sampleNumber(time) > sampleNumber(last.time)) samples.push(now);
    while (samples[0]!.time < time - OPEN_LEAD_IN) samples.shift();
    const { name: team, keeper } = game.teams[colour];
    return {
      key,
      team,
      colour,
      field,
      turned,
      spot: now.ball?.position ?? ZERO,
      keeper,
      ballModel,
      restart: null,
      start: null,
      kick: null,
      samples,
      now,
    };
  }
}

/** The kick that this team may take next, unless that is a free kick; null if it may take none. */
export function comingKick(seen: PartialEpisode, game: GameState): PartialEpisode | null {
  if (seen.now.ball === null) return null;
  if (game.phase === "play") return seen;
  const restart = RESTART_IN[game.phase];
  if (restart === undefined || game.team !== seen.colour) return null;
  return { ...seen, restart, start: game.restart?.start ?? null };
}

export function struckIn(
  seen: PartialEpisode,
  { restart, start, kick, spot }: StruckKick,
): PartialEpisode {
  return { ...seen, key: `struck ${kick}`, restart, start, kick, spot };
}
