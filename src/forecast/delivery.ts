/** When the kick comes, and where, when and how the ball would reach each target. */
import {
  advance,
  clamp,
  distance,
  distanceToSegment,
  dot,
  fromAngle,
  lerp,
  subtract,
  type Vec,
} from "../core/vec.ts";
import { withinLines } from "../game/pitch.ts";
import { DEFAULT_ROBOT_LIMITS } from "../game/robot.ts";
import { timeToArrive } from "../game/travel_time.ts";
import type { PlayEnding } from "../plays/match.ts";
import { KICK_HORIZON } from "../relations/actions.ts";
import { angleOff } from "./cues/kicker_cues.ts";
import { closeness } from "./cues/odds.ts";
import { voteOf } from "./cues/precedents.ts";
import { type CueReading, trustedCandidate } from "./cues/reading.ts";
import { type KickSetup, receiverOf, type Target } from "./kick_setup.ts";

export interface Delivery {
  readonly reception: Vec;
  /** Seconds from the kick. */
  readonly flightTime: number;
  readonly chip: number;
}

// Tuning
/** Seconds that a kicker usually has left, once it is at each stage and at the ball. */
const TIME_LEFT = { setup: 0.7, poised: 0.5, strike: 0.15 } as const;
/** The chance of a chip, before any precedent, over a blocked lane and along a clear one. */
const CHIP_CHANCE = { blocked: 0.6, clear: 0.1 } as const;
/** What any earlier pass says of a team's way of passing, wherever it went, in precedents. */
const HABIT_VOTE = 0.25;
const SHOT_SPEED_RATIO = 1.8;

/** From the play if it is known, and otherwise from the kicker: never from time already spent. */
export function timeToKick(
  { setup: { kicker, spot, stages }, match, actions }: CueReading,
  playTrust: number,
): number {
  const travel = kicker === null
    ? 0
    : timeToArrive(kicker.position, kicker.velocity, spot, DEFAULT_ROBOT_LIMITS);
  const byPose = stages.setup * (travel + TIME_LEFT.setup) + stages.poised * TIME_LEFT.poised +
    stages.strike * TIME_LEFT.strike;
  const byPlay = trustedCandidate(match)?.timeToKick ?? byPose;
  const expected = byPose + playTrust * (1 - stages.strike) * (Math.max(byPlay, 0) - byPose);
  const kickSoon = actions.find(({ id }) => id === kicker?.id)?.kickSoon ?? 0;
  return kickSoon > 0.5 ? Math.min(expected, KICK_HORIZON) : expected;
}

/** The point on a ray from the spot at which the target would meet the ball. */
export function receptionAlong(
  { spot, field }: Pick<KickSetup, "spot" | "field">,
  { player, point }: Pick<Target, "player" | "point">,
  direction: Vec,
): Vec {
  if (player !== null) {
    const along = Math.max(dot(subtract(point, spot), direction), 0);
    return withinLines(field, advance(spot, direction, along), 0);
  }
  if (direction.x <= 0) return point;
  const { y } = advance(spot, direction, (point.x - spot.x) / direction.x);
  return { x: point.x, y: clamp(y, -field.goalWidth / 2, field.goalWidth / 2) };
}

/** The likeliest way in which a matching play has reached this target, and how likely it is. */
function bestEnding({ match }: CueReading, target: Target): [PlayEnding | null, number] {
  let best: PlayEnding | null = null;
  let bestVote = 0;
  let votes = 0;
  for (const { probability, endings } of match?.candidates ?? []) {
    for (const ending of endings) {
      if (ending.receiver !== receiverOf(target)) continue;
      const vote = probability * ending.share;
      votes += vote;
      if (vote > bestVote) [best, bestVote] = [ending, vote];
    }
  }
  return [best, votes];
}

/** How this team has passed to such a place. The usual way counts as one precedent. */
function styleOf(
  { setup, precedents }: CueReading,
  target: Target,
): { chip: number; speed: number } {
  const { scene, spot, scale, field } = setup;
  if (target.player === null) return { chip: 0, speed: SHOT_SPEED_RATIO * scale.passSpeed };
  const blocked = scene.defenders.some(({ position }) =>
    distanceToSegment(position, spot, target.point) < scale.reach / 2
  );
  let chips = field.league !== "ssl" ? 0 : blocked ? CHIP_CHANCE.blocked : CHIP_CHANCE.clear;
  let speeds = scale.passSpeed;
  let passes = 1;
  for (const precedent of precedents) {
    if (precedent.reception === null) continue;
    const vote = HABIT_VOTE + voteOf(precedent, target, scale);
    passes += vote;
    chips += precedent.chip ? vote : 0;
    speeds += vote * (precedent.speed ?? scale.passSpeed);
  }
  return { chip: chips / passes, speed: speeds / passes };
}

/** Draws the point onto the kicker's line of aim, as far as the kicker is aiming at it. */
function aimed({ setup, aims }: CueReading, target: Target, point: Vec): Vec {
  if (aims === null) return point;
  const aim = aims.turning;
  const { spot, scale, stages } = setup;
  const slack = 2 * scale.reach / Math.max(distance(spot, point), scale.reach);
  const sharpness = slack ** 2 / (slack ** 2 + aim.spread ** 2);
  const share = (stages.strike + stages.poised / 2) * sharpness *
    closeness(angleOff(aim, target), aim.spread + slack);
  const onLine = receptionAlong(setup, { ...target, point }, fromAngle(aim.direction));
  return lerp(point, onLine, share);
}

/** `playTrust`, from 0 to 1, is how well plays have predicted this opponent. */
export function deliveryTo(reading: CueReading, target: Target, playTrust: number): Delivery {
  const { spot, targets } = reading.setup;
  const [ending, votes] = bestEnding(reading, target);
  // Given that the ball goes to this target: was it by the play, or by chance?
  const byPlay = playTrust * votes / (votes + Math.max(1 - votes, 0) / Math.sqrt(targets.length));
  const expected = ending === null ? target.point : lerp(target.point, ending.reception, byPlay);
  const reception = aimed(reading, target, expected);
  const style = styleOf(reading, target);
  const blend = (own: number, played: number = own): number => own + byPlay * (played - own);
  return {
    reception,
    flightTime: blend(distance(spot, reception) / style.speed, ending?.flightTime),
    chip: blend(style.chip, ending?.chip),
  };
}
