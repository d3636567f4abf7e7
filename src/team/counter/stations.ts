/** The places from which one expected pass can be cut out, and the chance of that. */
import { BALL_RADIUS, ballTimeToCover, kickedRun, kickSpeedFor } from "../../core/ball_model.ts";
import { ROBOT_RADIUS } from "../../core/robot.ts";
import { timeToArrive } from "../../core/robot_motion.ts";
import { advance, distance, towards, type Vec } from "../../core/vec.ts";
import { inEitherArea, isWithinLines } from "../pitch.ts";
import type { OwnRobot, Situation } from "../policy.ts";
import { LEGAL_DISTANCE } from "../rule_zones.ts";

/** A forecast pass, in our attack frame. */
export interface Pass {
  readonly from: Vec;
  readonly to: Vec;
  /** Seconds until the kick. */
  readonly wait: number;
  /** The probability of a chip. */
  readonly chip: number;
}

export interface Station {
  /** Counted from the receiver's end. */
  readonly index: number;
  readonly point: Vec;
  /** Seconds from the kick until the ball is here. */
  readonly flight: number;
  /** How far to the side the real pass may well go by. */
  readonly spread: number;
  /** The probability that the ball is low enough to touch here. */
  readonly low: number;
}

/** Shares of the way from the last place before the receiver to the first legal one. */
const SHARES = [0, 0.2, 0.45, 0.7, 1];
const RECEIVER_GAP = 0.6;
/** Passes reach their receivers at about this speed. */
const ARRIVAL_SPEED = 2.8;
/** The usual error in a forecast's reception point, and in our own place. */
const RECEPTION_ERROR = 0.35;
const OWN_ERROR = 0.03;
/** A chip is taken to be in the air for this share of its way. */
const CHIP_AIRBORNE = 0.8;
/** Seconds from a kick until a robot of ours responds. */
const REACTION = 0.15;

/** Only those that a robot may legally stand on. */
export function stationsOf({ field, ballModel }: Situation, pass: Pass): Station[] {
  const length = distance(pass.from, pass.to);
  const direction = towards(pass.from, pass.to);
  const run = kickedRun(ballModel, kickSpeedFor(ballModel, length, ARRIVAL_SPEED));
  const furthest = Math.max(LEGAL_DISTANCE, length - RECEIVER_GAP);
  if (furthest > length) return [];
  return SHARES.map((share, index) => {
    const along = furthest - share * (furthest - LEGAL_DISTANCE);
    return {
      index,
      point: advance(pass.from, direction, along),
      flight: ballTimeToCover(ballModel, run, along),
      spread: OWN_ERROR + RECEPTION_ERROR * along / length,
      low: index === 0 || along > CHIP_AIRBORNE * length ? 1 : 1 - pass.chip,
    };
  }).filter(({ point }) =>
    isWithinLines(field, point, -ROBOT_RADIUS) && !inEitherArea(field, point, ROBOT_RADIUS)
  );
}

/** The chance that this robot cuts the pass out here; 0 where it cannot get here in time. */
export function winChance(robot: OwnRobot, pass: Pass, station: Station): number {
  const arrival = timeToArrive(robot.position, robot.velocity, station.point, robot.limits);
  const spare = pass.wait + station.flight - arrival;
  if (spare < 0) return 0;
  // What is left of the ball's flight is the time to correct for the forecast's error.
  const correcting = Math.max(0, Math.min(spare, station.flight - REACTION));
  const reach = ROBOT_RADIUS + BALL_RADIUS + robot.limits.acceleration * correcting ** 2 / 2;
  return station.low * reach ** 2 / (reach ** 2 + station.spread ** 2);
}
