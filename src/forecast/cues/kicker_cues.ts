/** What the kicker gives away: where it faces, where it comes from, and where it is turning to. */
import { bearing, clamp, cross, distance, subtract, wrapAngle } from "../../core/vec.ts";
import type { ScenePlayer } from "../../game/attack_frame.ts";
import type { KickSetup, Target } from "../kick_setup.ts";
import { closeness, type Odds } from "./odds.ts";

/** A direction in which the ball may leave, give or take `spread`. */
export interface Aim {
  readonly direction: number;
  readonly spread: number;
}

/** Three readings of the kicker's pose: its heading, its run-up, and where its turn should end. */
export type KickerAims = Readonly<Record<"heading" | "approach" | "turning", Aim>>;

// Tuning
/** Radians by which a kick strays from the heading of a kicker at rest. */
const SETTLED_SPREAD = 0.06;
/** Seconds for which a kicker that is swinging round goes on: less once it is closing in. */
const SWING_TIME = { early: 0.25, strike: 0.05 } as const;
/** The most that is added for a swing, in radians. */
const LONGEST_SWING = 0.6;
/** The rest of a swing is known to within this share of it. */
const SWING_DOUBT = 1 / 3;
/** The density, per radian, of poses that have nothing to do with the kick. */
const IDLE_DENSITY = 0.03;
/** A waiting kicker faces the goal this many times as often as it faces its true target. */
const WAITS_FACING_GOAL = 2;

/** How fast a robot circles the ball, in rad/s. */
function orbitRate({ position, velocity }: ScenePlayer, { spot, scale }: KickSetup): number {
  const gap = Math.max(distance(position, spot), scale.strikeGaps[0]);
  return cross(subtract(position, spot), velocity) / gap ** 2;
}

/** The angle still to come of a swing: all that it takes to stop, if it has begun to slow. */
function restOfSwing(setup: KickSetup, rateOf: (player: ScenePlayer) => number): number {
  const { kicker, kickerBefore: before, stages } = setup;
  const rate = rateOf(kicker!);
  const slowing = before === null
    ? 0
    : Math.sign(rate) * (rateOf(before.player) - rate) / before.age;
  const usual = SWING_TIME.early + stages.strike * (SWING_TIME.strike - SWING_TIME.early);
  const time = slowing > 0 ? Math.min(usual, Math.abs(rate) / (2 * slowing)) : usual;
  return clamp(rate * time, -LONGEST_SWING, LONGEST_SWING);
}

/** Null with no kicker in sight. */
export function aimsOf(setup: KickSetup): KickerAims | null {
  const { kicker, spot } = setup;
  if (kicker === null) return null;
  const circling = restOfSwing(setup, (player) => orbitRate(player, setup));
  const spinning = restOfSwing(setup, ({ turnRate }) => turnRate);
  // Some kickers turn first and then circle into line, and some circle first and turn last.
  const turning = (spinning + circling) / 2;
  const spreadBy = (swing: number): number => SETTLED_SPREAD + SWING_DOUBT * Math.abs(swing);
  return {
    heading: { direction: kicker.heading, spread: spreadBy(spinning) },
    approach: {
      direction: bearing(kicker.position, spot) + circling,
      spread: SETTLED_SPREAD + spreadBy(circling),
    },
    turning: { direction: kicker.heading + turning, spread: spreadBy(turning) },
  };
}

/** Radians by which an aim misses a target; 0 where it would find it. */
export function angleOff(aim: Aim, { direction, halfWidth }: Target): number {
  return Math.max(Math.abs(wrapAngle(aim.direction - direction)) - halfWidth, 0);
}

/** How likely a kick meant for this target is to be aimed so, per radian. */
export function aimDensity(
  { spot, scale }: Pick<KickSetup, "spot" | "scale">,
  target: Target,
  aim: Aim,
): number {
  const sidestep = target.player === null ? 0 : scale.reach / distance(spot, target.point);
  const spread = Math.min(Math.sqrt(aim.spread ** 2 + sidestep ** 2), 1);
  return closeness(angleOff(aim, target), spread) / (2 * target.halfWidth + 8 / 3 * spread);
}

/** Facing the goal is how kickers wait, so it says little until the kicker moves in to strike. */
export function aimOdds(setup: KickSetup, aim: Aim): Odds {
  const densities = setup.targets.map((target) => aimDensity(setup, target, aim));
  const waiting = WAITS_FACING_GOAL * (1 - setup.stages.strike) * densities.at(-1)!;
  return densities.map((density) => density + waiting + IDLE_DENSITY);
}
