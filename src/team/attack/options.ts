/** The kicks that one robot could make from one place, each with what it is worth. */
import {
  advance,
  angleBetween,
  bearing,
  clamp,
  distance,
  fromAngle,
  length,
  lerp,
  towards,
  type Vec,
  vec,
  ZERO,
} from "../../core/vec.ts";
import { kickSpeedFor } from "../../game/ball_model.ts";
import { inDefenceArea, inEitherArea, isWithinLines, theirGoal } from "../../game/pitch.ts";
import { DEFAULT_ROBOT_LIMITS, KICKER_REACH } from "../../game/robot.ts";
import { timeToArrive } from "../../game/travel_time.ts";
import { SLOW_BALL } from "../intercept.ts";
import type { OwnRobot, Situation } from "../policy.ts";
import { isChasing, type Strike, WIDEST_REDIRECT } from "../skills.ts";
import { chanceOf, CHASE, type KickStart, marginOf, SPREAD } from "./blocking.ts";
import {
  bestPass,
  CHIP_LOW,
  chipKick,
  chipRange,
  endangersOurGoal,
  flatKick,
  laneRisk,
} from "./passes.ts";
import { ShotLines } from "./shots.ts";
import { lossAt, worthOf } from "./worth.ts";

export interface KickPlan {
  readonly name: string;
  readonly strike: Strike;
  /** The teammate that a pass is for. */
  readonly receiver: number | null;
  /** Seconds for which the receiver can still put off its run. */
  readonly spare: number;
  /** That a pass arrives, or a shot gets as far as the keeper; null for a clearance. */
  readonly chance: number | null;
  /** Seconds from getting to the ball until the kick. */
  readonly delay: number;
  /** The goals that we expect to score from it, less those that we expect to concede. */
  readonly value: number;
}

// Tuning
const SHORTEST_PASS = 1;
/** From a pass's target to the lines, to their area and to ours. */
const TARGET_ROOM = { lines: 0.4, theirArea: 0.3, ourArea: 0.8 };
/** No pass or tap is made with less of a chance. */
const HOPELESS = 0.1;
const PASS_TOLERANCE = 0.05;
/** A receiver sets off at most this many seconds before the kick, or its marker would follow. */
const HEAD_START = { inPlay: 0.22, atRestart: 0.1 };
/** Seconds that a receiver needs at its place. */
const SETTLING = 0.1;
/** At a restart there is time to be choosy: the chance counts twice, and the ball this much more. */
const RESTART_KEPT = 0.15;
/** So even a doubtful pass is better than a clearance, by this much. */
const RESTART_WASTED = 0.03;
/** A tap still has its `arrival` speed after its `length`, and is `caught` up well before. */
const RUN = { length: 1.8, arrival: 0.5, caught: 1.15, room: 0.3, tolerance: 0.15 };
const CLEARANCE = { length: 6, flight: 2, bounces: 1.2, tolerance: 0.15, arrival: 1, time: 3 };
/** A ball that runs out gives them a free kick, perhaps where we kicked it. */
const RUN_OUT_LOSS = 1.5;
/** Turning about the ball, in rad/s², and the seconds to stop a ball first. */
const PIVOT_ACCELERATION = 16;
const CATCH_TIME = 0.15;
const RUN_IN = { length: 0.1, speed: 0.35 };
/** The shares of the time before a kick by which opponents foresee it, and the most seconds. */
const WARNING = {
  pass: { delay: 0.2, arrival: 0.1, most: 0.15 },
  run: { delay: 0.2, arrival: 0.1, most: 0.15 },
  shot: { delay: 0.4, arrival: 0.25, most: 0.45 },
};
/** At a restart the kicker's run-up gives its direction away, by this many seconds more. */
const RESTART_WARNING = 0.06;
/** The most warning of a pass straight at a teammate, and the radians off that at which none is left. */
const OWN_LANE = { warning: 0.35, angle: 0.6 };
/** Our goal is near from this share of the field's length behind halfway. */
const WARY_BEHIND = 0.3;
/** The share of balls that is lost in each second with an opponent at it. */
const TACKLE_RATE = 0.7;
/** From the ball to an opponent that can tackle. */
const TACKLE_RANGE = 0.25;
/** From a defence area to the nearest place from which a robot can kick. */
const STANCE_ROOM = 0.12;

/** Seconds to turn this far about the ball. */
function pivotTime(angle: number): number {
  return 2 * Math.sqrt(angle / PIVOT_ACCELERATION);
}

function timeToFetch({ position, velocity, limits, hasBall }: OwnRobot, ball: Vec): number {
  if (hasBall) return 0;
  // It does not stop for the last few centimetres.
  const run = Math.max(0, distance(position, ball) - KICKER_REACH);
  if (run < RUN_IN.length) return run / RUN_IN.speed;
  return timeToArrive(position, velocity, advance(position, towards(position, ball), run), limits);
}

interface Preparation extends KickStart {
  readonly delay: number;
}

export class KickOptions {
  /** Seconds until the robot is at the ball. */
  readonly arrival: number;
  /** Seconds from then until an opponent is; negative if one is there first. */
  readonly respite: number;
  /** Where an oncoming ball comes from; null for one that is not coming. */
  readonly #upstream: number | null;
  readonly #loss: number;

  constructor(readonly situation: Situation, readonly robot: OwnRobot, readonly from: Vec) {
    const { ball, opponents, ballInPlay, field } = situation;
    const speed = ball && !robot.hasBall ? length(ball.velocity) : 0;
    const coming = ball !== null && speed > SLOW_BALL && !isChasing(robot, ball);
    this.arrival = coming ? distance(ball.position, from) / speed : timeToFetch(robot, from);
    this.#upstream = coming ? bearing(ball.velocity, ZERO) : null;
    let soonest = Infinity;
    for (const { position, velocity } of ballInPlay ? opponents : []) {
      const range = Math.min(TACKLE_RANGE, distance(position, from));
      const place = advance(from, towards(from, position), range);
      soonest = Math.min(soonest, timeToArrive(position, velocity, place, DEFAULT_ROBOT_LIMITS));
    }
    this.respite = soonest - this.arrival;
    this.#loss = lossAt(field, theirGoal(field), from);
  }

  /** At the half of their goal whose y has the sign of `flank`. */
  shot(flank: number): KickPlan {
    const { situation, robot } = this;
    const { field } = situation;
    const launch = this.#prepare(vec(field.length / 2, flank * field.goalWidth / 3), "shot");
    const { target, tolerance, chance, unblocked } = new ShotLines(situation, launch).best(flank);
    const strike = { target, speed: robot.limits.kickSpeed, chip: false, tolerance };
    const value = chance - (1 - chance) * this.#loss;
    return this.#plan(`shot ${flank}`, strike, launch, unblocked, value);
  }

  /** Null where no pass may go. */
  pass(mate: OwnRobot, target: Vec): KickPlan | null {
    const { situation, robot, from, arrival } = this;
    const { field } = situation;
    const unfit = distance(from, target) < SHORTEST_PASS ||
      !isWithinLines(field, target, TARGET_ROOM.lines) ||
      inDefenceArea(field, 1, target, TARGET_ROOM.theirArea) ||
      inDefenceArea(field, -1, target, TARGET_ROOM.ourArea) ||
      inEitherArea(field, lerp(mate.position, target, 0.5), 0) ||
      endangersOurGoal(field, from, target);
    if (unfit) return null;
    const launch = this.#foreseen(this.#prepare(target, "pass"), mate, target);
    const run = timeToArrive(mate.position, mate.velocity, target, mate.limits) + SETTLING;
    const headStart = HEAD_START[situation.ballInPlay ? "inPlay" : "atRestart"];
    const due = run - Math.min(headStart, arrival + launch.delay);
    const { delivery, time, chance, loss } = bestPass(situation, launch, robot.limits, target, due);
    if (chance < HOPELESS) return null;
    const strike = {
      target,
      speed: delivery.speed,
      chip: delivery.chip === true,
      tolerance: PASS_TOLERANCE,
    };
    const worth = worthOf(situation, from, target, time);
    const value = chance * (situation.ballInPlay ? worth : chance * (worth + RESTART_KEPT)) - loss;
    const spare = arrival + launch.delay + Math.max(time - run - SETTLING, -headStart);
    return this.#plan(`pass ${mate.id}`, strike, launch, chance, value, mate.id, spare);
  }

  /** A tap for the robot itself to run after, `turn` radians off the way to their goal. */
  run(turn: number): KickPlan | null {
    const { situation, robot, from } = this;
    const { field, ballModel } = situation;
    const way = fromAngle(bearing(from, theirGoal(field)) + turn);
    const target = advance(from, way, RUN.length);
    const beyond = advance(target, way, RUN.room);
    const unfit = !isWithinLines(field, beyond, 0) || inEitherArea(field, beyond, 0) ||
      endangersOurGoal(field, from, beyond);
    if (unfit) return null;
    const speed = kickSpeedFor(ballModel, RUN.length, RUN.arrival);
    const { path } = flatKick(situation, from, way, speed);
    const launch = this.#prepare(target, "run");
    const { chance, loss } = laneRisk(situation, launch, path, RUN.caught);
    if (chance < HOPELESS) return null;
    const place = advance(from, way, RUN.caught);
    const worth = worthOf(situation, from, place, path.timeToCover(RUN.caught));
    const strike = { target, speed, chip: false, tolerance: RUN.tolerance, cushion: true };
    return this.#plan(`run ${turn}`, strike, launch, chance, chance * worth - loss, robot.id);
  }

  /** To nobody, `turn` radians off the way to their goal. Null where it may not go. */
  clearance(turn: number): KickPlan | null {
    const { situation, robot, from } = this;
    const { field, ballModel } = situation;
    const way = fromAngle(bearing(from, theirGoal(field)) + turn);
    const toLines = Math.min(
      (field.length / 2 - Math.sign(way.x) * from.x) / Math.abs(way.x),
      (field.width / 2 - Math.sign(way.y) * from.y) / Math.abs(way.y),
    );
    const reach = clamp(toLines, SHORTEST_PASS, CLEARANCE.length);
    const target = advance(from, way, reach);
    const flown = Math.min(CLEARANCE.flight, chipRange(robot.limits));
    // A chip over the wall is a foul.
    if (endangersOurGoal(field, from, target) || toLines < flown * CLEARANCE.bounces) return null;
    const { speed, chip, path } = flown > 0
      ? chipKick(situation, from, way, flown)
      : flatKick(situation, from, way, kickSpeedFor(ballModel, reach, CLEARANCE.arrival));
    const run = Math.min(reach, path.distanceAfter(CLEARANCE.time));
    const launch = this.#prepare(target, "pass");
    const { chance, loss } = laneRisk(situation, launch, path, run);
    const end = advance(from, way, run);
    const untouched = run < toLines ? lossAt(field, from, end) : RUN_OUT_LOSS * this.#loss;
    const value = -loss - chance * untouched - (situation.ballInPlay ? 0 : RESTART_WASTED);
    const strike = { target, speed, chip: chip === true, tolerance: CLEARANCE.tolerance };
    return this.#plan(`clear ${turn}`, strike, launch, null, value);
  }

  #prepare(target: Vec, kind: keyof typeof WARNING): Preparation {
    const { situation: { ballInPlay, field }, robot, from, arrival } = this;
    const aim = bearing(from, target);
    const turn = angleBetween(aim, this.#upstream ?? this.#facing());
    const firstTime = this.#upstream !== null && kind !== "run" && turn < WIDEST_REDIRECT;
    const delay = firstTime
      ? Math.max(0, pivotTime(angleBetween(aim, robot.heading)) - arrival)
      : pivotTime(turn) + (this.#upstream === null ? 0 : CATCH_TIME);
    const shares = WARNING[kind];
    const warning = Math.min(shares.most, shares.delay * delay + shares.arrival * arrival) +
      (ballInPlay ? 0 : RESTART_WARNING);
    const spread = firstTime ? SPREAD.firstTime : SPREAD.settled;
    const isWary = from.x < -WARY_BEHIND * field.length;
    const chase = kind === "shot" ? CHASE.shot : isWary ? CHASE.wary : CHASE.pass;
    return { from, warning, spread, chase, delay };
  }

  /** At a restart, markers use all the time until the kick to get into a teammate's own lane. */
  #foreseen(launch: Preparation, mate: OwnRobot, target: Vec): Preparation {
    const { situation, from, arrival } = this;
    if (situation.ballInPlay) return launch;
    const off = angleBetween(bearing(from, target), bearing(from, mate.position));
    const warning = Math.min(OWN_LANE.warning, arrival + launch.delay) * (1 - off / OWN_LANE.angle);
    return warning > launch.warning ? { ...launch, warning } : launch;
  }

  #facing(): number {
    const { robot, from } = this;
    return robot.hasBall ? robot.heading : bearing(robot.position, from);
  }

  /** The chance that no teammate but the receiver is in the way. */
  #missesTeammates(launch: KickStart, { target, chip }: Strike, receiver: number | null): number {
    const { situation, robot, from } = this;
    const { x, y } = towards(from, target);
    const range = chip ? CHIP_LOW.rising : distance(from, target);
    let chance = 1;
    for (const { id, position } of situation.robots) {
      const dx = position.x - from.x, dy = position.y - from.y;
      const along = dx * x + dy * y;
      if (id === robot.id || id === receiver || along <= 0 || along > range) continue;
      chance *= chanceOf(marginOf(launch, along, Math.abs(dx * y - dy * x), 0));
    }
    return chance;
  }

  /** Allows for a tackle, a teammate in the way, and a stance that the rules forbid. */
  #plan(
    name: string,
    strike: Strike,
    launch: Preparation,
    chance: number | null,
    worth: number,
    receiver: number | null = null,
    spare = 0,
  ): KickPlan {
    const { situation: { field, keeper }, robot, from } = this;
    const stance = advance(from, towards(strike.target, from), KICKER_REACH);
    const barred = robot.id !== keeper && inEitherArea(field, stance, STANCE_ROOM);
    const { delay } = launch;
    const kept = Math.exp(-TACKLE_RATE * Math.max(0, delay - Math.max(0, this.respite))) *
      this.#missesTeammates(launch, strike, receiver);
    const value = kept * worth - (1 - kept) * this.#loss - (barred ? 1 : 0);
    return { name, strike, receiver, spare, chance, delay, value };
  }
}
