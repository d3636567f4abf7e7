/** The places from which one expected pass can be cut out, and the chance of that. */
import {
  advance,
  angleBetween,
  bearing,
  clamp,
  distance,
  fromAngle,
  towards,
  type Vec,
} from "../../core/vec.ts";
import type { Forecast, KickOption } from "../../forecast/forecast.ts";
import { turnPoint } from "../../game/attack_frame.ts";
import { ballTimeToCover, kickedRun, kickSpeedFor } from "../../game/ball_model.ts";
import { CONTACT_DISTANCE } from "../../game/robot.ts";
import { timeToArrive } from "../../game/travel_time.ts";
import { isPlayable } from "../intercept.ts";
import type { OwnRobot, Situation } from "../policy.ts";
import { LEGAL_DISTANCE } from "../rules/rule_zones.ts";

/** A forecast pass, in our attack frame. */
export interface Pass {
  readonly receiver: number | null;
  readonly from: Vec;
  readonly to: Vec;
  /** Seconds until the kick. */
  readonly wait: number;
  /** The probability of a chip. */
  readonly chip: number;
}

export interface CutOffPoint {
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

// Tuning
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
/** A robot blocks a place this many seconds before it could have stopped there. */
const CROSSING_TIME = 0.35;
/** A kicker this close to the ball and to its kick, this steady and this near the line, is aiming. */
const AIMING = { range: 0.2, wait: 0.6, turnRate: 2, angle: 0.35 };

/** The forecast names the pass; at the last moment the kicker's aim gives its line more exactly. */
export function expectedPass(
  { time, opponents }: Situation,
  forecast: Forecast,
  option: KickOption,
  turned: boolean,
): Pass {
  const from = turnPoint(forecast.spot, turned);
  const reception = turnPoint(option.reception, turned);
  const wait = Math.max(0, forecast.kickTime - time);
  const kicker = opponents.find(({ id }) => id === forecast.kicker);
  const aims = kicker !== undefined && wait < AIMING.wait &&
    distance(kicker.position, from) < AIMING.range && Math.abs(kicker.turnRate) < AIMING.turnRate &&
    angleBetween(kicker.heading, bearing(from, reception)) < AIMING.angle;
  const to = aims ? advance(from, fromAngle(kicker.heading), distance(from, reception)) : reception;
  return { receiver: option.receiver, from, to, wait, chip: option.chip };
}

/** Only those that a robot may legally stand on. */
export function cutOffPointsOf({ field, ballModel }: Situation, pass: Pass): CutOffPoint[] {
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
  }).filter(({ point }) => isPlayable(field, point));
}

export interface Attempt {
  readonly robot: OwnRobot;
  readonly cutOff: CutOffPoint;
  /** Seconds until the robot can stand there. */
  readonly arrival: number;
  /** That it cuts the pass out; 0 where it cannot get there in time. */
  readonly chance: number;
}

export function attemptOf(robot: OwnRobot, pass: Pass, cutOff: CutOffPoint): Attempt {
  const arrival = timeToArrive(robot.position, robot.velocity, cutOff.point, robot.limits);
  const spare = pass.wait + cutOff.flight - arrival;

  // What is left of the ball's flight is the time to correct for the forecast's error.
  const correcting = Math.max(0, Math.min(spare, cutOff.flight - REACTION));
  const reach = CONTACT_DISTANCE + robot.limits.acceleration * correcting ** 2 / 2;
  const inTime = clamp(1 + spare / CROSSING_TIME, 0, 1);
  const chance = inTime * cutOff.low * reach ** 2 / (reach ** 2 + cutOff.spread ** 2);
  return { robot, cutOff, arrival, chance };
}
