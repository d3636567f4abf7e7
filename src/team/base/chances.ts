/** How likely a shot or a pass is to come off. */
import { clamp, distance, dot, norm, towards, type Vec, vec } from "../../core/vec.ts";
import { BALL_RADIUS } from "../../game/ball_model.ts";
import type { Field } from "../../game/field.ts";
import { theirGoal } from "../../game/pitch.ts";
import { CONTACT_DISTANCE, DEFAULT_ROBOT_LIMITS, ROBOT_RADIUS } from "../../game/robot.ts";
import type { RobotState } from "../../game/state.ts";
import { WIDEST_REDIRECT } from "../skills.ts";

// Tuning
/** Seconds before an opponent responds to a kick. */
const REACTION = 0.1;
/** An opponent is taken to keep its velocity for this many seconds. */
const COAST = 0.3;
const SHOT_SPEED = 5;
/** On average, over its whole way. */
export const PASS_SPEED = 4;
/** A chip is slower over the ground, and slower still after it lands. */
const CHIP_SPEED = 2.8;
/** An opponent that needs longer than this gets there no sooner than our receiver. */
const LONGEST_CHASE = 1.1;
const POST_MARGIN = 0.06;
/** A gap this wide, in radians, gives an even chance of scoring. */
const EVEN_GAP = 0.09;
/** A pass that misses every opponent's reach by this many metres is safe. */
const SAFE_PASS = 0.35;
/** A chip is still low enough to hit a robot this near. */
const CHIP_RISE = 0.3;
const PROGRESS_WORTH = 0.45;
/** With no opponent this near, a receiver has time for whatever it likes. */
const FREE_SPACE = 3;
const LEAST_PROGRESS = 0.1;
/** Less than 1, because opponents close in while a pass is on its way. */
const SHOT_WORTH = { direct: 0.7, afterTurning: 0.35 };

/** How far to the side an opponent can block a ball that gets to it after `time`. */
function reachAfter(time: number): number {
  const moving = Math.max(0, time - REACTION);
  return CONTACT_DISTANCE + DEFAULT_ROBOT_LIMITS.acceleration * moving * moving / 3;
}

export interface Shot {
  readonly target: Vec;
  /** The open angle around the target, in radians. */
  readonly gap: number;
  readonly chance: number;
}

/** The widest part of their goal that no opponent covers. */
export function bestShot(field: Field, from: Vec, opponents: readonly RobotState[]): Shot {
  const { x } = theirGoal(field);
  const half = field.goalWidth / 2 - POST_MARGIN;
  const depth = Math.max(x - from.x, ROBOT_RADIUS);
  const shadows: { low: number; high: number }[] = [];
  for (const { position } of opponents) {
    const ahead = position.x - from.x;
    if (ahead <= 0) continue;
    const range = distance(position, from);
    const y = from.y + (position.y - from.y) * depth / ahead;
    const spread = reachAfter(range / SHOT_SPEED) * range * depth / (ahead * ahead);
    if (Math.abs(y) - spread < half && Math.abs(y - from.y) < 4 * depth) {
      shadows.push({ low: y - spread, high: y + spread });
    }
  }
  shadows.sort((a, b) => a.low - b.low).push({ low: half, high: half });
  let [edge, widest, middle] = [-half, 0, 0];
  for (const { low, high } of shadows) {
    const width = Math.min(low, half) - edge;
    if (width > widest) [widest, middle] = [width, edge + width / 2];
    edge = Math.max(edge, high);
  }
  const gap = widest * depth / norm(depth, middle - from.y) ** 2;
  return { target: vec(x, middle), gap, chance: gap / (gap + EVEN_GAP) };
}

/** The chance that no opponent cuts out a pass. It flies over those in the first `flown` metres. */
export function passChance(
  from: Vec,
  to: Vec,
  opponents: readonly RobotState[],
  flown: number,
): number {
  const length = distance(from, to);
  const { x, y } = towards(from, to);
  let least = SAFE_PASS;
  for (const { position, velocity } of opponents) {
    const coast = Math.min(COAST, distance(position, from) / PASS_SPEED);
    const dx = position.x + velocity.x * coast - from.x;
    const dy = position.y + velocity.y * coast - from.y;
    const along = dx * x + dy * y;
    if (along < 0) continue;
    const met = along < CHIP_RISE ? along : clamp(along, flown, length);
    least = Math.min(
      least,
      norm(dx - x * met, dy - y * met) -
        reachAfter(Math.min(LONGEST_CHASE, met / (flown > 0 ? CHIP_SPEED : PASS_SPEED))),
    );
  }
  return clamp((least + BALL_RADIUS * 4) / (SAFE_PASS + BALL_RADIUS * 4), 0, 1);
}

/** What a pass from `from` to `place` is worth, as a chance of scoring sooner or later. */
export function worthOf(
  field: Field,
  from: Vec,
  place: Vec,
  opponents: readonly RobotState[],
): number {
  const progress = 1 - distance(place, theirGoal(field)) / field.length;
  const shot = bestShot(field, place, opponents);
  const direct = dot(towards(place, from), towards(place, shot.target)) > Math.cos(WIDEST_REDIRECT);
  let space = FREE_SPACE;
  for (const { position } of opponents) space = Math.min(space, distance(position, place));
  return PROGRESS_WORTH * Math.max(LEAST_PROGRESS, progress) * (1 + space / FREE_SPACE) / 2 +
    SHOT_WORTH[direct ? "direct" : "afterTurning"] * shot.chance;
}
