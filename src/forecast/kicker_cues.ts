/** What the kicker gives away: where it faces, where it comes from, and where it is turning to. */
import { bearing, clamp, distance, wrapAngle } from "../core/vec.ts";
import { closeness, type Odds } from "./cues.ts";
import type { Situation, Target } from "./situation.ts";

/** A direction in which the ball may leave, give or take `spread`. */
export interface Aim {
  readonly direction: number;
  readonly spread: number;
}

/** Radians by which a kick strays from the heading of a kicker at rest. */
const SETTLED_SPREAD = 0.06;
/** Seconds for which a kicker that is swinging round is taken to go on. */
const SWING_TIME = 0.2;
/** The most that is added for a swing, in radians. */
const LONGEST_SWING = 0.8;
/** The density, per radian, of poses that have nothing to do with the kick. */
const IDLE_DENSITY = 0.03;
/** A waiting kicker faces the goal this many times as often as it faces its true target. */
const WAITS_FACING_GOAL = 1;

function swing(rate: number): number {
  return clamp(rate * SWING_TIME, -LONGEST_SWING, LONGEST_SWING);
}

/** The three readings of the kicker's pose; null with no kicker in sight. */
export function aimsOf(
  { kicker, spot, orbitRate }: Situation,
): Record<"heading" | "approach" | "turning", Aim> | null {
  if (kicker === null) return null;
  const circling = swing(orbitRate);
  const turning = swing((kicker.turnRate + orbitRate) / 2);
  const unrest = Math.max(Math.abs(circling), Math.abs(turning));
  return {
    heading: { direction: kicker.heading, spread: SETTLED_SPREAD + unrest / 2 },
    approach: {
      direction: bearing(kicker.position, spot) + circling,
      spread: 2 * SETTLED_SPREAD + unrest / 4,
    },
    turning: { direction: kicker.heading + turning, spread: SETTLED_SPREAD + unrest / 4 },
  };
}

/** How likely a kick meant for this target is to be aimed so, per radian. */
export function aimDensity({ spot, scale }: Situation, target: Target, aim: Aim): number {
  const sidestep = target.player === null ? 0 : scale.reach / distance(spot, target.point);
  const spread = Math.min(Math.sqrt(aim.spread ** 2 + sidestep ** 2), 1);
  const miss = Math.abs(wrapAngle(aim.direction - target.direction)) - target.halfWidth;
  return closeness(Math.max(miss, 0), spread) / (2 * target.halfWidth + 8 / 3 * spread);
}

/** Facing the goal is how kickers wait, so it says little until the kicker moves in to strike. */
export function aimOdds(situation: Situation, aim: Aim): Odds {
  const densities = situation.targets.map((target) => aimDensity(situation, target, aim));
  const waiting = WAITS_FACING_GOAL * (1 - situation.stages.strike) * densities.at(-1)!;
  return densities.map((density) => density + waiting + IDLE_DENSITY);
}
