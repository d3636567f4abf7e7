/** Packs scenes into an episode's tracks, and plays them back. */
import { ZERO } from "../core/vec.ts";
import type { Scene, ScenePlayer } from "../game/attack_frame.ts";
import { DEFAULT_BALL_MODEL } from "../game/ball_model.ts";
import {
  BALL_STRIDE,
  type PartialEpisode,
  type RecordedKick,
  ROBOT_STRIDE,
  type RobotTrack,
  type Tracks,
} from "./episode.ts";

function packTeam(frames: readonly (readonly ScenePlayer[])[]): RobotTrack[] {
  const tracks = new Map<number, Float32Array>();
  const unseen = (): Float32Array => new Float32Array(frames.length * ROBOT_STRIDE).fill(NaN);
  frames.forEach((players, sample) => {
    for (const { id, position, velocity, heading, turnRate } of players) {
      const values = tracks.getOrInsertComputed(id, unseen), at = sample * ROBOT_STRIDE;
      values[at] = position.x;
      values[at + 1] = position.y;
      values[at + 2] = velocity.x;
      values[at + 3] = velocity.y;
      values[at + 4] = heading;
      values[at + 5] = turnRate;
    }
  });
  return [...tracks].map(([id, values]) => ({ id, values })).sort((a, b) => a.id - b.id);
}

export function packScenes(scenes: readonly Scene[]): Tracks {
  const ball = new Float32Array(scenes.length * BALL_STRIDE).fill(NaN);
  scenes.forEach((scene, sample) => {
    if (scene.ball === null) return;
    const { position, velocity, height } = scene.ball;
    ball.set([position.x, position.y, velocity.x, velocity.y, height], sample * BALL_STRIDE);
  });
  return {
    times: Float64Array.from(scenes, (scene) => scene.time),
    ball,
    attackers: packTeam(scenes.map((scene) => scene.attackers)),
    defenders: packTeam(scenes.map((scene) => scene.defenders)),
  };
}

function playersAt(tracks: readonly RobotTrack[], sample: number): ScenePlayer[] {
  const at = sample * ROBOT_STRIDE;
  return tracks.filter(({ values }) => !Number.isNaN(values[at])).map(({ id, values }) => ({
    id,
    position: { x: values[at]!, y: values[at + 1]! },
    velocity: { x: values[at + 2]!, y: values[at + 3]! },
    heading: values[at + 4]!,
    turnRate: values[at + 5]!,
  }));
}

export function sceneAt(tracks: Tracks, sample: number): Scene {
  const { ball } = tracks;
  const at = sample * BALL_STRIDE;
  return {
    time: tracks.times[sample]!,
    ball: Number.isNaN(ball[at]) ? null : {
      position: { x: ball[at]!, y: ball[at + 1]! },
      velocity: { x: ball[at + 2]!, y: ball[at + 3]! },
      height: ball[at + 4]!,
    },
    attackers: playersAt(tracks.attackers, sample),
    defenders: playersAt(tracks.defenders, sample),
  };
}

/**
 * A stored kick as a live run met it, one sample at a time and with nothing from later. Until the
 * command, or the kick in open play, the spot is where the ball was last seen.
 */
export function* replayEpisode(episode: RecordedKick): Generator<PartialEpisode> {
  const { id: key, team, colour, field, turned, keeper, restart, tracks } = episode;
  const ballModel = DEFAULT_BALL_MODEL;
  const samples: Scene[] = [];
  let seen = ZERO;
  for (let sample = 0; sample < tracks.times.length; sample++) {
    const now = sceneAt(tracks, sample);
    samples.push(now);
    const start = now.time >= (episode.start ?? Infinity) ? episode.start : null;
    const kick = now.time > episode.kick ? episode.kick : null;
    seen = now.ball?.position ?? seen;
    const spot = start === null && kick === null ? seen : episode.spot;
    yield {
      key,
      team,
      colour,
      field,
      turned,
      spot,
      keeper,
      ballModel,
      restart,
      start,
      kick,
      samples,
      now,
    };
  }
}
