/** Small drawn free kicks, for tests that need one thing to differ. */
import { advance, bearing, fromAngle, type Vec, vec, ZERO } from "../../src/core/vec.ts";
import type { Scene, ScenePlayer } from "../../src/game/attack_frame.ts";
import { DEFAULT_BALL_MODEL } from "../../src/game/ball_model.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import { type Episode, type PartialEpisode, SAMPLE_PERIOD } from "../../src/kicks/episode.ts";
import { packScenes } from "../../src/kicks/tracks.ts";
import { learnModel } from "../../src/model/model.ts";
import { sketchedEpisodes } from "../support/sketched.ts";

export const SPOT = vec(2, -4);
export const KICKER = 0;
export const TEAMMATES = { 1: vec(-1.5, -2), 2: vec(0.5, -0.3), 3: vec(2.6, 0), 4: vec(5.5, -3.3) };

const SETTING = {
  team: "Drawn",
  colour: "blue",
  field: DIVISION_FIELDS.A,
  turned: false,
  spot: SPOT,
  keeper: null,
} as const;

export function player(id: number, position: Vec, more: Partial<ScenePlayer> = {}): ScenePlayer {
  return { id, position, velocity: ZERO, heading: 0, turnRate: 0, ...more };
}

/** The kicker stands `gap` behind the ball, lined up on a point. */
export function kickerFacing(point: Vec, gap = 0.11): ScenePlayer {
  const heading = bearing(SPOT, point);
  return player(KICKER, advance(SPOT, fromAngle(heading), -gap), { heading });
}

export function sceneWith(kicker: ScenePlayer, more: Partial<Scene> = {}): Scene {
  const teammates = Object.entries(TEAMMATES).map(([id, at]) => player(Number(id), at));
  const ball = { position: SPOT, velocity: ZERO, height: 0 };
  return { time: 101, ball, attackers: [kicker, ...teammates], defenders: [], ...more };
}

export function partialOf(now: Scene, more: Partial<PartialEpisode> = {}): PartialEpisode {
  const seen = {
    key: "drawn",
    restart: "freeKick" as const,
    start: 100,
    kick: null,
    samples: [now],
    now,
  };
  return { ...SETTING, ballModel: DEFAULT_BALL_MODEL, ...seen, ...more };
}

export function ballTowards(point: Vec, travelled: number, height = 0) {
  const direction = fromAngle(bearing(SPOT, point));
  const velocity = advance(ZERO, direction, 4);
  return { position: advance(SPOT, direction, travelled), velocity, height };
}

/** The kicker faces `shown` until just before it kicks towards `aim`, 2.5 s after the command. */
export function drawnKick(start: number, shown: Vec, aim: Vec, more: Partial<Episode>): Episode {
  const [kick, end] = [start + 2.5, start + 2.9];
  const scenes: Scene[] = [];
  for (let time = start; time <= end; time += SAMPLE_PERIOD) {
    const kicker = time < kick - 0.3 ? kickerFacing(shown, 0.25) : kickerFacing(aim);
    const flying = time > kick && { ball: ballTowards(aim, 4 * (time - kick)) };
    scenes.push(sceneWith(kicker, { time, ...flying }));
  }
  return {
    ...SETTING,
    ...{ id: `drawn ${start}`, start, kick, end, kicker: KICKER, chip: false },
    ...{ outcome: "unknown", receiver: null, reception: null, tracks: packScenes(scenes) },
    ...{ restart: "freeKick", oneTouch: false, speed: null, commandCounter: null },
    ...more,
  };
}

export function sketches(kicks: number, seed = 1) {
  const style = { field: DIVISION_FIELDS.B, others: 4, pairs: 2, oneOffShare: 0 };
  return sketchedEpisodes({ playbookSeed: 1, seed, kicks, ...style }).map(({ episode }) => episode);
}

export function modelFrom(episodes: readonly Episode[], team = episodes[0]!.team) {
  return learnModel({ team, field: episodes[0]!.field, episodes });
}
