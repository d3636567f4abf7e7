/** A recorded pass, as the truth to defend against and as the picture that a team would have had. */
import { advance, distance, length, lerp, towards, type Vec } from "../../core/vec.ts";
import type { Scene, ScenePlayer } from "../../game/attack_frame.ts";
import { CHIP_ANGLE, DEFAULT_BALL_MODEL, GRAVITY } from "../../game/ball_model.ts";
import { type Colour, otherColour } from "../../game/colour.ts";
import {
  type BallState,
  FLAWLESS_VISION,
  type GameState,
  type RobotState,
  type WorldState,
} from "../../game/state.ts";
import type { Episode } from "../../kicks/episode.ts";
import { Ball, STEP } from "../../sim/physics/bodies.ts";

// Tuning
/** The kick speeds, in m/s, between which the recorded one is sought. */
const KICK_SPEEDS = { slowest: 0, fastest: 20 };
const BISECTIONS = 16;

export interface BallPoint extends Vec {
  readonly height: number;
}

/**
 * The ball at each step from the kick to the reception. The tracked ball lags at the kick and bends
 * in a chip, so this is the straight pass, flat or chipped, that takes the recorded time.
 */
export function passPath(
  episode: Pick<Episode, "spot" | "kick" | "end" | "chip">,
  reception: Vec,
): BallPoint[] {
  const { spot, kick, end, chip } = episode;
  const direction = towards(spot, reception);
  const loft = chip ? CHIP_ANGLE : 0;
  const fly = (speed: number): BallPoint[] => {
    const ball = new Ball(DEFAULT_BALL_MODEL);
    ball.strike(speed * Math.cos(loft), 0, speed * Math.sin(loft));
    return Array.from({ length: Math.max(1, Math.round((end - kick) / STEP)) }, () => {
      ball.move(STEP);
      return { ...advance(spot, direction, ball.x), height: ball.height };
    });
  };
  let { slowest, fastest } = KICK_SPEEDS;
  for (let round = 0; round < BISECTIONS; round++) {
    const speed = (slowest + fastest) / 2;
    if (distance(spot, fly(speed).at(-1)!) < distance(spot, reception)) slowest = speed;
    else fastest = speed;
  }
  return fly(slowest);
}

/** Where the attackers were at `time`, between two samples. */
export function attackersAt(before: Scene, after: Scene, time: number): ScenePlayer[] {
  const share = after === before ? 0 : (time - before.time) / (after.time - before.time);
  return before.attackers.map((player) => {
    const later = after.attackers.find(({ id }) => id === player.id) ?? player;
    return { ...player, position: lerp(player.position, later.position, share) };
  });
}

export function carriedForward(player: ScenePlayer, age: number, time: number): RobotState {
  const { id, position, velocity, heading, turnRate } = player;
  return {
    id,
    position: advance(position, velocity, age),
    velocity,
    heading: heading + turnRate * age,
    turnRate,
    lastSeen: time,
  };
}

/** The ball in the newest of `scenes`, with what an episode does not store worked out again. */
export function ballSeen(scenes: readonly Scene[], time: number): BallState | null {
  const scene = scenes.at(-1)!;
  if (scene.ball === null) return null;
  const { velocity, height } = scene.ball;
  const fastest = Math.max(...scenes.map(({ ball }) => ball ? length(ball.velocity) : 0));
  const before = scenes.at(-2);
  const gap = scene.time - (before?.time ?? -Infinity);
  const climb = before?.ball ? (height - before.ball.height) / gap - GRAVITY * gap / 2 : 0;
  const airTime = (climb + Math.sqrt(climb * climb + 2 * GRAVITY * height)) / GRAVITY;
  const position = advance(scene.ball.position, velocity, Math.max(0, time - scene.time));
  return {
    position,
    velocity,
    rollSpeed: Math.min(length(velocity), fastest * DEFAULT_BALL_MODEL.rollShare),
    height,
    landing: height > 0
      ? { position: advance(scene.ball.position, velocity, airTime), time: scene.time + airTime }
      : null,
    lastSeen: time,
  };
}

/** The game as it stood when `scene` was taken. We defend the goal at +x. */
export function gameAt(episode: Episode, scene: Scene, keeper: number, begin: number): GameState {
  const { colour: team, start, kick, spot, kicker } = episode;
  const awarded = scene.time >= start && scene.time >= begin;
  const taken = scene.time > kick;
  const side = { name: "", score: 0, maxRobots: null };
  return {
    phase: taken ? "play" : awarded ? "freeKick" : "stop",
    team: awarded && !taken ? team : null,
    since: taken ? kick : awarded ? start : -Infinity,
    deadline: null,
    ballInPlay: taken,
    restart: !awarded ? null : {
      kind: "freeKick",
      team,
      start,
      spot,
      taken: taken ? kick : null,
      taker: taken ? { colour: team, id: kicker } : null,
      barredKicker: taken ? kicker : null,
    },
    next: awarded ? null : { kind: "freeKick", team },
    designatedPosition: awarded ? null : spot,
    stage: "firstHalf",
    commandCounter: null,
    stageTimeLeft: null,
    teams: byColour(
      team,
      { ...side, keeper: episode.keeper, goalSide: -1 },
      { ...side, keeper, goalSide: 1 },
    ),
    sidesStated: true,
  };
}

export function byColour<const T>(
  attacking: Colour,
  attackers: T,
  defenders: T,
): Record<Colour, T> {
  return { [attacking]: attackers, [otherColour(attacking)]: defenders } as Record<Colour, T>;
}

export function worldOf(
  { field }: Episode,
  time: number,
  parts: Pick<WorldState, "ball" | "robots" | "game">,
): WorldState {
  const ballModel = DEFAULT_BALL_MODEL;
  const heard = { visionReceived: time, refereeReceived: time };
  return { time, field, ballModel, ...heard, ...FLAWLESS_VISION, ...parts };
}
