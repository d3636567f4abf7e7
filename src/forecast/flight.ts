/** Once the ball has been kicked, its own line outweighs every cue. */
import { bearing, distance, fromAngle, length, ZERO } from "../core/vec.ts";
import { ballTimeToCover } from "../game/ball_model.ts";
import type { PartialEpisode } from "../kicks/episode.ts";
import type { Odds } from "./cues/odds.ts";
import { type Delivery, receptionAlong } from "./delivery.ts";
import { aimDensity } from "./inputs/aims.ts";
import { CHIP_HEIGHT, KICK_SCALES } from "./kick_scale.ts";
import { type Target, targetsOf } from "./kick_setup.ts";

export interface Flight {
  readonly targets: readonly Target[];
  readonly odds: Odds;
  /** Whether the ball is heading for nobody, and not for the goal. */
  readonly isStray: boolean;
  /** Their flight times count from now. */
  readonly deliveries: readonly Omit<Delivery, "landing">[];
}

// Tuning
/** Radians by which the ball's measured direction may be out. */
const DIRECTION_SPREAD = 0.03;
/** The odds left to a target that is nowhere near the ball's line. */
const STRAY_ODDS = 1e-4;
/** A target has about these odds when it is three of its tolerances off the line. */
const ON_LINE_ODDS = 0.1;
/** Below this share of a usual pass's speed the ball is only starting, or has to be fetched. */
const SLOW_SHARE = 1 / 3;

function wasChipped({ samples, now }: PartialEpisode, kick: number): boolean {
  return [...samples, now].some(({ time, ball }) =>
    time > kick && (ball?.height ?? 0) > CHIP_HEIGHT
  );
}

/** Null while the ball is unseen, or has not shown its direction yet. */
export function flightOf(
  partial: PartialEpisode,
  kick: number,
  kicker: number | null,
): Flight | null {
  const { now: scene, field, spot, ballModel } = partial;
  if (scene.ball === null) return null;
  const { position, velocity } = scene.ball;
  const scale = KICK_SCALES[field.league];
  const slow = SLOW_SHARE * scale.passSpeed;
  const travelled = distance(spot, position);
  const isClear = travelled > scale.reach;
  if (!isClear && length(velocity) < slow) return null;
  // Taken from the spot, the direction stays steady through bounces and as the ball slows.
  const direction = isClear ? bearing(spot, position) : bearing(ZERO, velocity);
  const speed = Math.max(length(velocity), slow);
  const chip = wasChipped(partial, kick) ? 1 : 0;
  const targets = targetsOf(scene, field, spot, kicker);
  const deliveries = targets.map((target) => {
    const reception = receptionAlong(partial, target, fromAngle(direction));
    const gap = Math.max(distance(spot, reception) - travelled, 0);
    const rolling = ballTimeToCover(ballModel, { speed, rollSpeed: speed }, gap);
    // A ball that would stop short is fetched, in about the time that it takes to stop.
    return { reception, flightTime: Math.min(rolling, 2 * gap / speed), chip };
  });
  const aim = { direction, spread: DIRECTION_SPREAD };
  const odds = targets.map((target) => {
    const farthest = Math.max(
      distance(spot, target.point),
      distance(spot, target.player?.position ?? spot),
    );
    const isPassed = farthest < travelled - 2 * scale.reach;
    return STRAY_ODDS + (isPassed ? 0 : aimDensity({ spot, scale }, target, aim));
  });
  return { targets, odds, isStray: Math.max(...odds) < ON_LINE_ODDS, deliveries };
}
