/** Who takes the kick, how near it is, and where it could go. Points are in the attack frame. */
import { minBy } from "../core/statistics.ts";
import {
  advance,
  bearing,
  clamp,
  cross,
  distance,
  dot,
  subtract,
  towards,
  type Vec,
} from "../core/vec.ts";
import type { Scene, ScenePlayer } from "../game/attack_frame.ts";
import type { Field, League } from "../game/field.ts";
import { goalPost, theirGoal, withinLines } from "../game/pitch.ts";
import type { PartialEpisode } from "../kicks/episode.ts";

/** The sizes and speeds by which a league's free kicks are judged. */
export interface KickScale {
  /** The kicker's distances from the ball at which it is surely, and surely not, poised. */
  readonly poisedGaps: readonly [number, number];
  /** The same for striking: the nearer is about where it touches the ball. */
  readonly strikeGaps: readonly [number, number];
  /** How far a player steps aside, unhurried, to take or block a pass. */
  readonly reach: number;
  /** The length of a middling pass. */
  readonly passLength: number;
  /** The ball's mean speed over a pass. */
  readonly passSpeed: number;
  /** The speed of a player making a run. */
  readonly runSpeed: number;
}

// Tuning
export const KICK_SCALES: Readonly<Record<League, KickScale>> = {
  ssl: {
    poisedGaps: [0.35, 0.8],
    strikeGaps: [0.1, 0.15],
    reach: 0.3,
    passLength: 4,
    passSpeed: 3,
    runSpeed: 1.5,
  },
  sim2d: {
    poisedGaps: [1.5, 4],
    strikeGaps: [0.3, 0.6],
    reach: 2,
    passLength: 14,
    passSpeed: 14,
    runSpeed: 5,
  },
};

/** Attackers set up, then the kicker stands poised at the ball, then it moves in to strike. */
export const KICKER_STAGES = ["setup", "poised", "strike"] as const;
export type KickerStage = typeof KICKER_STAGES[number];

/** A teammate that could take the pass, or the goal. */
export interface Target {
  /** Null for the goal. */
  readonly player: ScenePlayer | null;
  /** Where it is expected to be when a pass could arrive. */
  readonly point: Vec;
  /** The directions from the ball that would find it: `direction`, give or take `halfWidth`. */
  readonly direction: number;
  readonly halfWidth: number;
}

export interface KickSetup {
  readonly scene: Scene;
  readonly field: Field;
  readonly scale: KickScale;
  readonly spot: Vec;
  readonly keeper: number | null;
  readonly kicker: ScenePlayer | null;
  /** The same robot a moment ago, if it was seen. */
  readonly kickerBefore: { readonly player: ScenePlayer; readonly age: number } | null;
  /** How far each stage applies; adds up to 1. Read from the kicker's pose, never from a clock. */
  readonly stages: Readonly<Record<KickerStage, number>>;
  /** The teammates, then the goal. */
  readonly targets: readonly Target[];
}

// Tuning
/** Seconds for which a runner is taken to keep its velocity; runs are short and end in braking. */
export const RUN_HORIZON = 0.7;
/** Seconds looked ahead to tell a robot that is coming for the ball from one that is leaving it. */
const KICKER_HORIZON = 0.2;
/** The same, to tell a kicker that is closing in from one that waits just as near. */
const STRIKE_HORIZON = 0.15;
/** Seconds over which a change in the kicker's motion shows above the noise. */
const LOOK_BACK = 0.075;

/** The teammate's id; null for the goal. */
export function receiverOf({ player }: Target): number | null {
  return player?.id ?? null;
}

function likelyKicker(scene: Scene, spot: Vec): ScenePlayer | null {
  const gap = ({ position, velocity }: ScenePlayer): number =>
    distance(position, spot) + distance(advance(position, velocity, KICKER_HORIZON), spot);
  return minBy(scene.attackers, gap) ?? null;
}

function runEnd(player: ScenePlayer, field: Field): Vec {
  return withinLines(field, advance(player.position, player.velocity, RUN_HORIZON), 0);
}

function between(spot: Vec, from: Vec, to: Vec): Pick<Target, "direction" | "halfWidth"> {
  const [a, b] = [subtract(from, spot), subtract(to, spot)];
  const half = Math.atan2(cross(a, b), dot(a, b)) / 2;
  return { direction: bearing(spot, from) + half, halfWidth: Math.abs(half) };
}

export function targetsOf(scene: Scene, field: Field, spot: Vec, kicker: number | null): Target[] {
  const targets = scene.attackers.filter(({ id }) => id !== kicker).map((player): Target => {
    const point = runEnd(player, field);
    const runsOn = advance(point, player.velocity, RUN_HORIZON / 2);
    const setsOff = advance(player.position, player.velocity, RUN_HORIZON / 2);
    return { player, point, ...between(spot, setsOff, runsOn) };
  });
  const mouth = between(spot, goalPost(field, 1, -1), goalPost(field, 1, 1));
  targets.push({ player: null, point: theirGoal(field), ...mouth });
  return targets;
}

/** 1 at `near` or nearer, 0 at `far` or farther. */
function nearness(gap: number, [near, far]: readonly [number, number]): number {
  return clamp((far - gap) / (far - near), 0, 1);
}

function stagesOf(
  kicker: ScenePlayer | null,
  spot: Vec,
  scale: KickScale,
): Record<KickerStage, number> {
  if (kicker === null) return { setup: 1, poised: 0, strike: 0 };
  const gap = distance(kicker.position, spot);
  const closing = Math.max(dot(kicker.velocity, towards(kicker.position, spot)), 0);
  const near = nearness(gap, scale.poisedGaps);
  const strike = near * nearness(gap - closing * STRIKE_HORIZON, scale.strikeGaps);
  return { setup: 1 - near, poised: near - strike, strike };
}

function earlierSelf({ samples, now }: PartialEpisode, id: number): KickSetup["kickerBefore"] {
  const sample = samples.findLast(({ time }) => time <= now.time - LOOK_BACK);
  const player = sample?.attackers.find((attacker) => attacker.id === id);
  return player === undefined ? null : { player, age: now.time - sample!.time };
}

/** Until the command another robot may be placing the ball, so the play's kicker comes first. */
export function kickSetupOf(partial: PartialEpisode, playKicker: number | null): KickSetup {
  const { now: scene, field, spot, keeper } = partial;
  const scale = KICK_SCALES[field.league];
  const kicker = scene.attackers.find(({ id }) => partial.start === null && id === playKicker) ??
    likelyKicker(scene, spot);
  return {
    scene,
    field,
    scale,
    spot,
    keeper,
    kicker,
    kickerBefore: kicker && earlierSelf(partial, kicker.id),
    // Before the command a robot at the ball is placing it, and its pose says nothing of the kick.
    stages: stagesOf(partial.start === null ? null : kicker, spot, scale),
    targets: targetsOf(scene, field, spot, kicker?.id ?? null),
  };
}
