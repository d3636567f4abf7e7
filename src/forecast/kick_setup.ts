/** Who takes the kick, how near it is, and where it could go. Points are in the attack frame. */
import { softmax } from "../core/statistics.ts";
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
  ZERO,
} from "../core/vec.ts";
import type { Scene, SceneBall, ScenePlayer } from "../game/attack_frame.ts";
import type { Field } from "../game/field.ts";
import { goalPost, theirGoal, withinLines } from "../game/pitch.ts";
import type { Restart } from "../game/state.ts";
import type { PartialEpisode } from "../kicks/episode.ts";
import type { PlayCandidate } from "../plays/match.ts";
import { indexOfLargest } from "./cues/odds.ts";
import { type Contender, contenderOf, KICKER_INPUTS, parting } from "./inputs/contenders.ts";
import type { Coefficients } from "./inputs/input_table.ts";
import { KICK_SCALES, type KickScale } from "./kick_scale.ts";

/** The kicker is away from the ball, then poised near it, then it has it or moves in to strike. */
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

export interface NextKicker {
  /** Null with no attacker in sight. */
  readonly contender: Contender | null;
  /** Given that its team makes the next kick. */
  readonly kickerProbability: number;
  /** False while the other team has the ball, and while a kicked ball may be for anyone. */
  readonly isClear: boolean;
}

export interface KickSetup extends NextKicker {
  readonly scene: Scene;
  /** Oldest first, up to the scene. Read them only for aims and geometries: learning drops them. */
  readonly samples: readonly Scene[];
  readonly field: Field;
  readonly scale: KickScale;
  /** Null in open play. */
  readonly restart: Restart["kind"] | null;
  /** Before a restart is taken, it lies at the spot. */
  readonly ball: SceneBall;
  /** Where the kicker will meet the ball. */
  readonly spot: Vec;
  readonly keeper: number | null;
  readonly kicker: ScenePlayer | null;
  /** False before a restart's command, when a robot at the ball may only be placing it. */
  readonly isAllowed: boolean;
  /** How far each stage applies; adds up to 1. Read from the kicker's pose, never from a clock. */
  readonly stages: Readonly<Record<KickerStage, number>>;
  /** The teammates, then the goal. */
  readonly targets: readonly Target[];
}

// Tuning
/** Seconds for which a runner is taken to keep its velocity; runs are short and end in braking. */
export const RUN_HORIZON = 0.7;
/** Seconds looked ahead to tell a kicker that is closing in from one that waits just as near. */
const STRIKE_HORIZON = 0.15;
/**
 * A kick is expected of a robot from this chance, among those of both teams. The line of a ball
 * that is only just leaving a teammate is still unsure, so then it takes more.
 */
const IN_THE_CONTEST = { usual: 0.15, leaving: 0.5 };
/** From this `parting` on, a robot has just kicked. */
const PARTED = 0.5;

/** The teammate's id; null for the goal. */
export function receiverOf({ player }: Target): number | null {
  return player?.id ?? null;
}

export function directionsBetween(
  spot: Vec,
  from: Vec,
  to: Vec,
): Pick<Target, "direction" | "halfWidth"> {
  const a = subtract(from, spot), b = subtract(to, spot);
  const half = Math.atan2(cross(a, b), dot(a, b)) / 2;
  return { direction: bearing(spot, from) + half, halfWidth: Math.abs(half) };
}

export function targetsOf(scene: Scene, field: Field, spot: Vec, kicker: number | null): Target[] {
  const targets = scene.attackers.filter(({ id }) => id !== kicker).map((player): Target => {
    const point = withinLines(field, advance(player.position, player.velocity, RUN_HORIZON), 0);
    const runsOn = advance(point, player.velocity, RUN_HORIZON / 2);
    const setsOff = advance(player.position, player.velocity, RUN_HORIZON / 2);
    const { direction, halfWidth } = directionsBetween(spot, setsOff, runsOn);
    return { player, point, direction, halfWidth };
  });
  const { direction, halfWidth } = directionsBetween(
    spot,
    goalPost(field, 1, -1),
    goalPost(field, 1, 1),
  );
  targets.push({ player: null, point: theirGoal(field), direction, halfWidth });
  return targets;
}

/** 1 at `near` or nearer, 0 at `far` or farther. */
function nearness(gap: number, [near, far]: readonly [number, number]): number {
  return clamp((far - gap) / (far - near), 0, 1);
}

function stagesOf(
  kicker: ScenePlayer | null,
  ball: SceneBall,
  scale: KickScale,
): Record<KickerStage, number> {
  if (kicker === null) return { setup: 1, poised: 0, strike: 0 };
  const gap = distance(kicker.position, ball.position);
  const relative = subtract(kicker.velocity, ball.velocity);
  const closing = Math.max(dot(relative, towards(kicker.position, ball.position)), 0);
  const near = nearness(gap, scale.poisedGaps);
  const strike = near * nearness(gap - closing * STRIKE_HORIZON, scale.strikeGaps);
  return { setup: 1 - near, poised: near - strike, strike };
}

function ballOf({ restart, now, spot }: PartialEpisode): SceneBall {
  return restart === null && now.ball ? now.ball : { position: spot, velocity: ZERO, height: 0 };
}

export function contendersOf(
  partial: PartialEpisode,
  players: readonly ScenePlayer[],
): Contender[] {
  const [ball, scale] = [ballOf(partial), KICK_SCALES[partial.field.league]];
  return players.map((player) => contenderOf(player, ball, scale, partial.restart !== null));
}

export function setupFor(partial: PartialEpisode, next: NextKicker): KickSetup {
  const { contender, kickerProbability, isClear } = next;
  const { now: scene, samples, field, keeper, restart, start } = partial;
  const [ball, scale] = [ballOf(partial), KICK_SCALES[field.league]];
  const kicker = contender?.player ?? null;
  const spot = restart === null && contender
    ? withinLines(field, contender.point, 0)
    : ball.position;
  const isAllowed = restart === null || start !== null;
  const stages = stagesOf(isAllowed ? kicker : null, ball, scale);
  // Nobody else may play a penalty, so it leaves only the last target: the goal.
  const targets = targetsOf(scene, field, spot, kicker?.id ?? null).slice(
    restart === "penalty" ? -1 : 0,
  );
  return {
    scene,
    samples,
    field,
    scale,
    restart,
    ball,
    spot,
    keeper,
    kicker,
    contender,
    kickerProbability,
    isClear,
    isAllowed,
    stages,
    targets,
  };
}

/** Until the command another robot may be placing the ball, so a play's kicker comes first. */
export function nextKickerOf(
  partial: PartialEpisode,
  coefficients: Coefficients,
  byPlay: Pick<PlayCandidate, "kicker" | "probability"> | null,
): NextKicker {
  const { now: { attackers, defenders }, restart, start } = partial;
  if (attackers.length === 0) return { contender: null, kickerProbability: 0, isClear: false };
  const all = contendersOf(partial, restart === null ? [...attackers, ...defenders] : attackers);
  const scores = all.map((one) => KICKER_INPUTS.weigh(one, coefficients));
  const chances = softmax(scores.slice(0, attackers.length));
  const played = attackers.findIndex(({ id }) => id === byPlay?.kicker);
  const chosen = start === null && played >= 0 ? played : indexOfLargest(chances);
  const contender = all[chosen]!;
  const kickerProbability = Math.max(chances[chosen]!, chosen === played ? byPlay!.probability : 0);
  if (restart !== null) return { contender, kickerProbability, isClear: true };
  const isLeaving = all.some((one, at) => at < attackers.length && parting(one) > PARTED);
  const isClear = parting(contender) <= PARTED &&
    softmax(scores)[chosen]! > IN_THE_CONTEST[isLeaving ? "leaving" : "usual"];
  return { contender, kickerProbability, isClear };
}
