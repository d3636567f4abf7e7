/** Rates a pass or a clearance by who can get to the ball first, all along its way. */
import { sortFew } from "../../core/statistics.ts";
import { advance, distance, norm, scale, towards, type Vec } from "../../core/vec.ts";
import { chipSpeedFor, kickedRun, kickSpeedFor } from "../../game/ball_model.ts";
import { BallPath, chippedPath } from "../../game/ball_path.ts";
import type { Field } from "../../game/field.ts";
import { areaFront, inDefenceArea } from "../../game/pitch.ts";
import type { RobotLimits } from "../../game/robot.ts";
import type { Kick, Situation } from "../policy.ts";
import { CERTAIN, chanceOf, coastAfter, type KickStart, marginOf, runAfter } from "./blocking.ts";
import { lossAt } from "./worth.ts";

/** A kick, and the way that the ball then takes. */
interface KickedBall extends Kick {
  readonly path: BallPath;
}

export interface LaneRisk {
  /** The chance that no opponent touches the ball. */
  readonly chance: number;
  /** The goals that we expect to lose by those who do. */
  readonly loss: number;
}

export interface Pass extends LaneRisk {
  readonly delivery: KickedBall;
  /** Seconds from the kick to the target. */
  readonly time: number;
}

// Tuning
/** A pass is as fast as its receiver can be in time for; the speeds at which it may arrive. */
const ARRIVAL_SPEEDS = [3.2, 2.3, 1.5];
/** A receiver takes this many seconds to see a pass's true line, and catches it this far aside. */
const RECEIVING = { reaction: 0.15, width: 0.035 };
/** One standard deviation of the seconds that a receiver needs. */
const ARRIVAL_DOUBT = 0.1;
/** A slower pass is tried unless it has this many seconds to spare, and must be this much surer. */
const IN_GOOD_TIME = 0.2;
const SLOWING_GAIN = 0.03;
/** A chipped pass first lands after this share of its length. */
const CHIP_SHARE = 0.65;
/** One that flies no further bounces too low to jump its receiver, so it may land this near it. */
const SHORT_CHIP = { furthest: 1.5, before: 0.35 };
/** A shorter chip would clear no robot. */
const SHORTEST_CHIP = 1.1;
/** A chip hits a robot this near its start, or this near its first landing. */
export const CHIP_LOW = { rising: 0.3, falling: 0.25 };
/** Chip kickers vary, so only this share of the flight is counted on. */
const SURE_FLIGHT = 0.88;
/** The share of untouched passes that are caught, and what each metre takes off. */
const CAUGHT = { flat: 0.97, chip: 0.8, perMetre: 0.015 };
/** The receiver comes to meet the ball by this many metres, and this share of the pass. */
const MET = { fixed: 0.15, share: 0.11 };
const STATIONS = 7;
/** No ball is played across our goal within this many metres of the area, nor this near the area. */
const OUR_GOAL_ROOM = { across: 1.5, area: 0.15 };

/** The furthest that a robot's chip flies. */
export function chipRange({ chipSpeed }: RobotLimits): number {
  return (chipSpeed / chipSpeedFor(1)) ** 2;
}

export function flatKick({ ballModel }: Situation, from: Vec, way: Vec, speed: number): KickedBall {
  const { rollSpeed } = kickedRun(ballModel, speed);
  const velocity = scale(way, speed);
  const ball = { position: from, velocity, rollSpeed, height: 0, landing: null, lastSeen: 0 };
  return { speed, chip: false, path: new BallPath(ball, ballModel, 0) };
}

export function chipKick({ ballModel }: Situation, from: Vec, way: Vec, flown: number): KickedBall {
  return { speed: chipSpeedFor(flown), chip: true, path: chippedPath(ballModel, from, way, flown) };
}

/** Whether a kick would go across the front of our goal, or into our area from outside it. */
export function endangersOurGoal(field: Field, from: Vec, to: Vec): boolean {
  const dx = to.x - from.x, dy = to.y - from.y;
  const across = from.y * to.y < 0 &&
    (Math.abs(dy) > dx || Math.abs(from.y) > field.goalWidth / 2) &&
    from.x - dx * from.y / dy < OUR_GOAL_ROOM.across - areaFront(field);
  if (across || inDefenceArea(field, -1, from, OUR_GOAL_ROOM.area)) return across;
  for (let station = 1; station <= STATIONS; station++) {
    const point = advance(from, { x: dx, y: dy }, station / STATIONS);
    if (inDefenceArea(field, -1, point, OUR_GOAL_ROOM.area)) return true;
  }
  return false;
}

/** Races every opponent to the first `length` metres of the ball's way. */
export function laneRisk(
  { field, opponents }: Situation,
  launch: KickStart,
  path: BallPath,
  length: number,
): LaneRisk {
  const { from } = launch;
  const { direction } = path;
  const descent = path.flightTime > 0
    ? SURE_FLIGHT * path.distanceAfter(path.flightTime) - CHIP_LOW.falling
    : 0;
  const first = Math.min(length, descent || length / STATIONS);
  const cuts: { readonly along: number; readonly chance: number }[] = [];
  const furthest = runAfter(launch, path.timeToCover(length));
  for (const { position, velocity } of opponents) {
    const dx = position.x - from.x, dy = position.y - from.y;
    const beside = dx * direction.x + dy * direction.y;
    const drift = norm(velocity.x, velocity.y) * coastAfter(launch, Infinity);
    const off = Math.abs(dx * direction.y - dy * direction.x) - drift;
    if (marginOf(launch, length, off, furthest) > CERTAIN) continue;
    const isKeeper = inDefenceArea(field, 1, position, 0);
    let least = CERTAIN, met = 0;
    // Station 0 is the point beside the opponent, which the others may straddle.
    for (let station = 0; station <= STATIONS; station++) {
      const along = station === 0
        ? beside
        : first + (length - first) * (station - 1) / (STATIONS - 1);
      if (along <= 0 || along > length || (along > CHIP_LOW.rising && along < descent)) continue;
      const time = path.timeToCover(along);
      const coast = coastAfter(launch, time);
      const x = direction.x * along, y = direction.y * along;
      const gap = norm(x - dx - velocity.x * coast, y - dy - velocity.y * coast);
      const margin = marginOf(launch, along, gap, runAfter(launch, time));
      if (margin >= least && (margin > 0 || along > met)) continue;
      if (inDefenceArea(field, 1, advance(from, direction, along), 0) !== isKeeper) continue;
      // It takes the ball at the first place that it can get to.
      if (least > 0 || along < met) met = along;
      least = Math.min(least, margin);
    }
    if (least < CERTAIN) cuts.push({ along: met, chance: chanceOf(least) });
  }
  let chance = 1, loss = 0;
  for (const cut of sortFew(cuts, (a, b) => a.along < b.along)) {
    loss += chance * (1 - cut.chance) * lossAt(field, from, advance(from, direction, cut.along));
    chance *= cut.chance;
    if (chance === 0) break;
  }
  return { chance, loss };
}

/** The surer of a flat and a chipped pass, to a receiver that is there `due` s after the kick. */
export function bestPass(
  situation: Situation,
  launch: KickStart,
  limits: RobotLimits,
  target: Vec,
  due: number,
): Pass {
  const { from } = launch;
  const length = distance(from, target);
  const way = towards(from, target);
  // It must also have time to step onto a line that is two standard deviations off.
  const step = Math.max(0, 2 * launch.spread * length - RECEIVING.width);
  const ready = Math.max(due, RECEIVING.reaction + Math.sqrt(2 * step / limits.acceleration));
  const rate = (delivery: KickedBall): Pass => {
    const time = delivery.path.timeToCover(length);
    if (time === Infinity) return { delivery, time, chance: 0, loss: 1 };
    const lane = laneRisk(situation, launch, delivery.path, length * (1 - MET.share) - MET.fixed);
    const caught = chanceOf((time - ready) / ARRIVAL_DOUBT) *
      (CAUGHT[delivery.chip ? "chip" : "flat"] - CAUGHT.perMetre * length);
    const dropped = lane.chance * (1 - caught) * lossAt(situation.field, from, target);
    return { delivery, time, chance: lane.chance * caught, loss: lane.loss + dropped };
  };
  let flat: Pass | null = null;
  for (const arrival of ARRIVAL_SPEEDS) {
    const speed = Math.min(limits.kickSpeed, kickSpeedFor(situation.ballModel, length, arrival));
    const delivery = flatKick(situation, from, way, speed);
    const spare = delivery.path.timeToCover(length) - ready;
    if (spare < -ARRIVAL_DOUBT && arrival !== ARRIVAL_SPEEDS.at(-1)) continue;
    const pass = rate(delivery);
    if (flat === null || pass.chance > flat.chance + SLOWING_GAIN) flat = pass;
    if (spare > IN_GOOD_TIME) break;
  }
  const short = Math.min(SHORT_CHIP.furthest, length - SHORT_CHIP.before);
  const flown = Math.min(Math.max(short, length * CHIP_SHARE), chipRange(limits));
  if (flown < SHORTEST_CHIP || flat!.chance > CAUGHT.chip) return flat!;
  const chipped = rate(chipKick(situation, from, way, flown));
  return chipped.chance > flat!.chance ? chipped : flat!;
}
