/** What the kicker gives away: where it faces, where it comes from, and where it is turning to. */
import {
  angleBetween,
  bearing,
  clamp,
  cross,
  distance,
  fromAngle,
  subtract,
  wrapAngle,
  ZERO,
} from "../../core/vec.ts";
import type { Scene, ScenePlayer } from "../../game/attack_frame.ts";
import { closeness } from "../cues/odds.ts";
import type { KickSetup, Target } from "../kick_setup.ts";
import { isTravelling } from "./contenders.ts";

/** A direction in which the ball may leave, give or take `spread`. */
export interface Aim {
  readonly direction: number;
  readonly spread: number;
}

/** Its heading, its run-up, and where the ball would go once its turn has ended. */
export interface KickerAims extends Readonly<Record<"heading" | "approach" | "touch", Aim>> {
  /** From 0 to 1: it faces the way that the ball came, as it must to stop it, whatever it means. */
  readonly receiving: number;
}

// Tuning
/** Radians by which a kick strays from the heading of a kicker at rest. */
const SETTLED_SPREAD = 0.06;
/** Seconds for which a kicker that is swinging round goes on: less once it is closing in. */
const SWING_TIME = { early: 0.25, strike: 0.05 } as const;
/** The most that is added for a swing, in radians. */
const LONGEST_SWING = 0.6;
/** The rest of a swing is known to within this share of it. */
const SWING_DOUBT = 1 / 3;
/** Seconds over which a change in a robot's motion shows above the noise. */
const LOOK_BACK = 0.075;
/** A sample older than this many look-backs is from before a gap. */
const STALE_LOOKS = 3;
/** Radians by which a ball glances off the heading, if it crosses it at a pass's speed. */
const GLANCE = 0.2;

/** Seconds for which a kicker's heading may still be the one that it took the ball with. */
const RECEPTION_MEMORY = 1;
/** Radians within which it faces the ball that it stops. */
const SQUARE_ON = 0.15;

/** The same robot a moment ago; null if it was not seen then. */
export function earlierSelf(
  { samples, scene }: KickSetup,
  id: number,
  lookBack: number,
): { readonly player: ScenePlayer; readonly age: number } | null {
  const sample = samples.findLast(({ time }) => time <= scene.time - lookBack);
  if (sample === undefined || scene.time - sample.time > STALE_LOOKS * lookBack) return null;
  const player = sample.attackers.find((attacker) => attacker.id === id);
  return player === undefined ? null : { player, age: scene.time - sample.time };
}

/** How fast a robot circles the ball, in rad/s. */
function orbitRate({ position, velocity }: ScenePlayer, { ball, scale }: KickSetup): number {
  const gap = Math.max(distance(position, ball.position), scale.strikeGaps[0]);
  return cross(subtract(position, ball.position), subtract(velocity, ball.velocity)) / gap ** 2;
}

/** The angle still to come of a swing: all that it takes to stop, if it has begun to slow. */
function restOfSwing(setup: KickSetup, rateOf: (player: ScenePlayer) => number): number {
  const { kicker, stages, restart } = setup;
  const before = earlierSelf(setup, kicker!.id, LOOK_BACK);
  const rate = rateOf(kicker!);
  const slowing = before === null
    ? 0
    : Math.sign(rate) * (rateOf(before.player) - rate) / before.age;
  // In open play a kicker that touches the ball may carry it round for a good while yet.
  const striking = restart === null ? 0 : stages.strike;
  const usual = SWING_TIME.early + striking * (SWING_TIME.strike - SWING_TIME.early);
  const time = slowing > 0 ? Math.min(usual, Math.abs(rate) / (2 * slowing)) : usual;
  return clamp(rate * time, -LONGEST_SWING, LONGEST_SWING);
}

function receivingOf({ samples, scene, restart, kicker, scale }: KickSetup): number {
  if (restart !== null) return 0;
  const isAway = ({ ball }: Scene): boolean =>
    ball !== null && distance(ball.position, kicker!.position) > scale.poisedGaps[0];
  const away = isAway(scene) ? scene : samples.findLast(isAway);
  if (away === undefined || scene.time - away.time > RECEPTION_MEMORY) return 0;
  const from = bearing(away.ball!.velocity, ZERO);
  return isTravelling(away.ball!, scale)
    ? closeness(wrapAngle(kicker!.heading - from), SQUARE_ON)
    : 0;
}

/** Null with no kicker in sight. */
export function aimsOf(setup: KickSetup): KickerAims | null {
  const { kicker, contender, spot, ball, scale } = setup;
  if (kicker === null || contender === null) return null;
  const { incoming } = contender;
  const spinning = restOfSwing(setup, ({ turnRate }) => turnRate);
  const circling = incoming * spinning +
    (1 - incoming) * restOfSwing(setup, (player) => orbitRate(player, setup));
  // Some kickers turn first and then circle into line, and some circle first and turn last.
  const turning = (spinning + circling) / 2;
  const across = cross(fromAngle(kicker.heading + turning), ball.velocity) / scale.passSpeed;
  const glance = incoming * GLANCE * clamp(across, -1, 1);
  const spreadBy = (swing: number): number => SETTLED_SPREAD + SWING_DOUBT * Math.abs(swing);
  return {
    receiving: receivingOf(setup),
    heading: { direction: kicker.heading, spread: spreadBy(spinning) },
    approach: {
      direction: bearing(kicker.position, spot) + circling,
      spread: SETTLED_SPREAD + spreadBy(circling),
    },
    touch: { direction: kicker.heading + turning + glance, spread: spreadBy(turning) },
  };
}

/** Radians by which an aim misses a target; 0 where it would find it. */
export function angleOff(aim: Aim, { direction, halfWidth }: Target): number {
  return Math.max(angleBetween(aim.direction, direction) - halfWidth, 0);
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
