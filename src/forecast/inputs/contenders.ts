/** Where and when each player could meet the ball, and what says that it will kick next. */
import {
  advance,
  clamp,
  cross,
  distance,
  dot,
  fromAngle,
  length,
  norm,
  subtract,
  towards,
  type Vec,
  ZERO,
} from "../../core/vec.ts";
import type { SceneBall, ScenePlayer } from "../../game/attack_frame.ts";
import { closeness } from "../cues/odds.ts";
import type { KickScale } from "../kick_scale.ts";
import { InputTable } from "./input_table.ts";

export interface Contender {
  readonly player: ScenePlayer;
  readonly scale: KickScale;
  readonly isRestart: boolean;
  /** Seconds until it could first touch the ball. */
  readonly soonest: number;
  /** Where, and in how many seconds, it would take the ball. */
  readonly point: Vec;
  readonly arrival: number;
  readonly gap: number;
  /** The cosine of the angle from its heading to the ball. */
  readonly facing: number;
  /** The ball's speed towards it. */
  readonly ballClosing: number;
  /** From 0 to 1: how surely the ball is travelling its way, and is not lying or being carried. */
  readonly incoming: number;
  /** By how much the ball will miss the place that it is heading for. */
  readonly offLine: number;
}

// Tuning
/** Seconds between the places on the ball's way that are tried, and the last that is tried. */
const STEP = 0.1, HORIZON = 3;
/** Seconds for which a player keeps its velocity, whatever it wants. */
const MOMENTUM = 0.3;
/** A player that goes for the ball reaches this many times a runner's speed, in about a second. */
const SPRINT = 1.6;
/** Metres of height at which a chip passes over a robot, and the seconds that it then stays up. */
const OVERHEAD = { height: 0.15, time: 0.2 };
/** The ball is surely not, and surely, travelling at these shares of a pass's speed. */
const TRAVELLING = { from: 0.1, to: 0.35 };

function travelled(speed: number, time: number, { ballDeceleration }: KickScale): number {
  const moving = Math.min(time, speed / ballDeceleration);
  return moving * (speed - ballDeceleration * moving / 2);
}

function soonestTouch(player: ScenePlayer, ball: SceneBall, way: Vec, scale: KickScale): number {
  const speed = length(ball.velocity);
  const { position, velocity } = player;
  const first = ball.height > OVERHEAD.height ? OVERHEAD.time : 0;
  let shortBefore = 0;
  for (let time = first; time < HORIZON; time += STEP) {
    const along = travelled(speed, time, scale);
    const coast = Math.min(time, MOMENTUM);
    const range = scale.strikeGaps[1] + SPRINT * scale.runSpeed * time * time / (time + 1 / 2);
    const short = norm(
      ball.position.x + way.x * along - position.x - velocity.x * coast,
      ball.position.y + way.y * along - position.y - velocity.y * coast,
    ) - range;
    if (short <= 0) return time === first ? time : time - STEP * short / (short - shortBefore);
    shortBefore = short;
  }
  return HORIZON;
}

export function contenderOf(
  player: ScenePlayer,
  ball: SceneBall,
  scale: KickScale,
  isRestart: boolean,
): Contender {
  const speed = length(ball.velocity);
  const way = speed > 0 ? towards(ZERO, ball.velocity) : ZERO;
  const soonest = soonestTouch(player, ball, way, scale);
  const heading = fromAngle(player.heading);
  const stand = advance(player.position, player.velocity, Math.min(soonest, MOMENTUM));
  const front = subtract(advance(stand, heading, scale.strikeGaps[0]), ball.position);
  // A receiver lets the ball come to it, where a chaser takes it as soon as it can.
  const waited = clamp(dot(front, way), 0, travelled(speed, HORIZON, scale));
  const along = Math.max(travelled(speed, soonest, scale), waited);
  const slowed = Math.sqrt(Math.max(speed ** 2 - 2 * scale.ballDeceleration * waited, 0));
  const point = advance(ball.position, way, along);
  const toBall = towards(player.position, ball.position);
  const ballClosing = -dot(ball.velocity, toBall);
  const { from, to } = TRAVELLING;
  return {
    player,
    scale,
    isRestart,
    soonest,
    point,
    arrival: Math.max(soonest, (speed - slowed) / scale.ballDeceleration),
    gap: distance(player.position, ball.position),
    facing: dot(heading, toBall),
    ballClosing,
    incoming: clamp((ballClosing / scale.passSpeed - from) / (to - from), 0, 1),
    offLine: norm(cross(way, front), dot(front, way) - waited),
  };
}

function nearBall({ gap, scale }: Contender): number {
  return closeness(gap, scale.reach);
}

export function isTravelling({ velocity }: SceneBall, scale: KickScale): boolean {
  return length(velocity) > TRAVELLING.to * scale.passSpeed;
}

/** From 0 to 1: the ball is at it and moving off, as it is just after a kick. */
export function parting(one: Contender): number {
  const { ballClosing, player, scale, gap } = one;
  const away = -ballClosing - length(player.velocity);
  return closeness(gap, 2 * scale.reach) * clamp(away / scale.passSpeed, 0, 1);
}

export const KICKER_INPUTS: InputTable<Contender> = new InputTable({
  soonest: ({ soonest }) => soonest,
  logSoonest: ({ soonest }) => Math.log(soonest + 2 * STEP),
  logSoonestAtRestart: ({ soonest, isRestart }) => isRestart ? Math.log(soonest + 2 * STEP) : 0,
  logGap: ({ gap, scale }) => Math.log(gap / scale.reach + 1),
  facing: ({ facing }) => facing,
  facingNear: (one) => one.facing * nearBall(one),
  onLine: ({ incoming, offLine, scale }) => incoming * closeness(offLine, scale.reach / 2),
  nearLine: ({ incoming, offLine, scale }) => incoming * closeness(offLine, 2 * scale.reach),
  parting,
  holding: (one) => closeness(one.gap, one.scale.strikeGaps[0]) * Math.max(one.facing, 0) ** 4,
});
