/** When the kick comes, and where, when and how the ball would reach each target. */
import { logistic } from "../core/statistics.ts";
import {
  advance,
  clamp,
  distance,
  dot,
  fromAngle,
  lerp,
  subtract,
  towards,
  type Vec,
} from "../core/vec.ts";
import { withinLines } from "../game/pitch.ts";
import { DEFAULT_ROBOT_LIMITS } from "../game/robot.ts";
import { timeToArrive } from "../game/travel_time.ts";
import type { PlayEnding } from "../plays/match.ts";
import { KICK_HORIZON } from "../relations/actions.ts";
import { closeness } from "./cues/odds.ts";
import { voteOf } from "./cues/precedents.ts";
import { type CueReading, trustedCandidate } from "./cues/reading.ts";
import {
  CHIP_INPUTS,
  FIELD_AXES,
  FLIGHT_INPUTS,
  LANDING_INPUTS,
  RUN_INPUTS,
  WAIT_INPUTS,
} from "./inputs/style_inputs.ts";
import type { TargetGeometry } from "./inputs/target_geometry.ts";
import { type KickSetup, receiverOf, type Target } from "./kick_setup.ts";

export interface Delivery {
  readonly reception: Vec;
  /** Seconds from the kick. */
  readonly flightTime: number;
  readonly chip: number;
  readonly landing: Vec;
}

// Tuning
/** Seconds that a restart's kicker usually has left, once it is at each stage and at the ball. */
const TIME_LEFT = { setup: 0.7, poised: 0.5, strike: 0.15 } as const;
/** No kick is forecast to be faster than this many times a usual pass. */
const FASTEST_KICK = 3;

/** From the play if it is known, and otherwise from the kicker: never from time already spent. */
export function timeToKick(
  { setup, match, actions, style }: CueReading,
  playTrust: number,
): number {
  const { kicker, contender, spot, stages, restart } = setup;
  if (restart === null && contender) {
    return Math.max(WAIT_INPUTS.weigh(setup, style.wait), contender.arrival);
  }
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
      if (vote > bestVote) {
        best = ending;
        bestVote = vote;
      }
    }
  }
  return [best, votes];
}

/** How this team passes. Each earlier free kick to such a place counts as much as its usual way. */
function chipAndFlightOf(
  { setup, precedents, style }: CueReading,
  geometry: TargetGeometry,
  gap: number,
): Pick<Delivery, "chip" | "flightTime"> {
  const { scale, field } = setup;
  const { shot, target } = geometry;
  const chip = field.league === "ssl" ? logistic(CHIP_INPUTS.weigh(geometry, style.chip)) : 0;
  const flightTime = Math.max(
    FLIGHT_INPUTS.weigh({ span: gap / scale.passLength, shot, chip }, style.flight),
    gap / (FASTEST_KICK * scale.passSpeed),
  );
  let chips = chip, times = flightTime, votes = 1;
  for (const precedent of precedents) {
    const vote = voteOf(precedent, target, scale);
    votes += vote;
    chips += precedent.chip ? vote : 0;
    times += vote * (precedent.speed ? gap / precedent.speed : flightTime);
  }
  return { chip: chips / votes, flightTime: times / votes };
}

/** Draws the point onto the kicker's line of aim, as far as the kicker is aiming at it. */
function aimed({ setup, aims, target, touchMiss }: TargetGeometry, point: Vec): Vec {
  const { spot, scale, stages } = setup;
  const { direction, spread } = aims.touch;
  const slack = 2 * scale.reach / Math.max(distance(spot, point), scale.reach);
  const sharpness = slack ** 2 / (slack ** 2 + spread ** 2);
  const share = (stages.strike + stages.poised / 2) * sharpness *
    closeness(touchMiss, spread + slack);
  const onLine = receptionAlong(setup, { player: target.player, point }, fromAngle(direction));
  return lerp(point, onLine, share);
}

/** Where a teammate's run leads, or the middle of the widest gap in the goal. */
function placeOf({ style }: CueReading, geometry: TargetGeometry): Vec {
  const { target: { player }, view, setup } = geometry;
  if (player === null) return view.middle;
  const x = player.position.x + RUN_INPUTS.weigh({ geometry, axis: FIELD_AXES[0] }, style.run);
  const y = player.position.y + RUN_INPUTS.weigh({ geometry, axis: FIELD_AXES[1] }, style.run);
  return withinLines(setup.field, { x, y }, 0);
}

/** Where a chip from the spot, meant for `reception`, first comes down. */
export function landingFor(
  { setup: { scale }, style }: Pick<CueReading, "setup" | "style">,
  spot: Vec,
  reception: Vec,
): Vec {
  const span = distance(spot, reception) / scale.passLength;
  const flown = clamp(LANDING_INPUTS.weigh({ span, shot: 0, chip: 1 }, style.landing), 0, span);
  return advance(spot, towards(spot, reception), flown * scale.passLength);
}

/** `playTrust`, from 0 to 1, is how well plays have predicted this opponent. */
export function deliveryTo(reading: CueReading, index: number, playTrust: number): Delivery {
  const { spot, targets, scale } = reading.setup;
  const target = targets[index]!, geometry = reading.geometries[index];
  if (geometry === undefined) {
    const flightTime = distance(spot, target.point) / scale.passSpeed;
    return { reception: target.point, flightTime, chip: 0, landing: target.point };
  }
  const [ending, votes] = bestEnding(reading, target);
  // Given that the ball goes to this target: was it by the play, or by chance?
  const byPlay = playTrust * votes / (votes + Math.max(1 - votes, 0) / Math.sqrt(targets.length));
  const place = placeOf(reading, geometry);
  const reception = aimed(geometry, ending ? lerp(place, ending.reception, byPlay) : place);
  const usual = chipAndFlightOf(reading, geometry, distance(spot, reception));
  const blend = (own: number, played: number = own): number => own + byPlay * (played - own);
  return {
    reception,
    flightTime: blend(usual.flightTime, ending?.flightTime),
    chip: blend(usual.chip, ending?.chip),
    landing: landingFor(reading, spot, reception),
  };
}
