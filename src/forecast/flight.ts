/** Once the ball has been kicked, its own line outweighs every cue. */
import { ballTimeToCover, DEFAULT_BALL_MODEL } from "../core/ball_model.ts";
import { distance, length, towards, ZERO } from "../core/vec.ts";
import type { PartialEpisode } from "../plays/episode.ts";
import type { Odds } from "./cues.ts";
import { type Delivery, meetingPoint } from "./delivery.ts";
import { aimDensity } from "./kicker_cues.ts";
import { type Situation, situationOf, targetsOf } from "./situation.ts";

export interface Flight {
  readonly situation: Situation;
  readonly odds: Odds;
  /** Their flight times count from now. */
  readonly deliveries: readonly Delivery[];
}

/** Radians by which the ball's measured direction may be out. */
const DIRECTION_SPREAD = 0.03;
/** The odds left to a target that is nowhere near the ball's line. */
const STRAY_ODDS = 1e-4;
/** Metres above which the ball has surely been chipped. */
const CHIP_HEIGHT = 0.05;
/** A ball slower than this share of a usual pass has no direction to follow. */
const MOVING_SHARE = 0.1;

/** Null while the ball is unseen or hardly moving. */
export function flightOf(partial: PartialEpisode, kicker: number | null): Flight | null {
  const { now: scene, field } = partial;
  const { ball } = scene;
  const before = situationOf(partial, null);
  const speed = length(ball?.velocity ?? ZERO);
  if (ball === null || speed < MOVING_SHARE * before.scale.passSpeed) return null;
  // Directions are taken from the spot, so that they stay steady as the ball nears its target.
  const situation = { ...before, targets: targetsOf(scene, field, partial.spot, kicker) };
  const travelled = distance(partial.spot, ball.position);
  const direction = travelled > before.scale.reach
    ? towards(partial.spot, ball.position)
    : towards(ZERO, ball.velocity);
  const aim = { direction: Math.atan2(direction.y, direction.x), spread: DIRECTION_SPREAD };
  const chipped = ball.height > CHIP_HEIGHT ||
    partial.samples.some((sample) =>
      sample.time > (partial.kick ?? Infinity) && (sample.ball?.height ?? 0) > CHIP_HEIGHT
    );
  const deliveries = situation.targets.map((target): Delivery => {
    const reception = meetingPoint(situation, target, direction);
    const gap = Math.max(distance(partial.spot, reception) - travelled, 0);
    const rolling = ballTimeToCover(DEFAULT_BALL_MODEL, { speed, rollSpeed: speed }, gap);
    // A ball that would stop short is fetched, in about the time that it takes to stop.
    return { reception, flightTime: Math.min(rolling, 2 * gap / speed), chip: chipped ? 1 : 0 };
  });
  const odds = situation.targets.map((target) => {
    const passed = distance(partial.spot, target.point) < travelled - 2 * situation.scale.reach;
    return STRAY_ODDS + (passed ? 0 : aimDensity(situation, target, aim));
  });
  return { situation, odds, deliveries };
}
