import { minBy } from "../../core/statistics.ts";
import {
  advance,
  angleBetween,
  bearing,
  distance,
  dot,
  fromAngle,
  length,
  lerp,
  towards,
  type Vec,
  ZERO,
} from "../../core/vec.ts";
import { flankOf, inEitherArea, ourGoal, outsideAreas } from "../../game/pitch.ts";
import { DEFAULT_ROBOT_LIMITS } from "../../game/robot.ts";
import { BasePolicy } from "../../team/base/base_policy.ts";
import { type FieldPosition, PositionAssigner } from "../../team/base/positions.ts";
import { Choice, Threshold } from "../../team/hysteresis.ts";
import { SLOW_BALL } from "../../team/intercept.ts";
import type { Order, OwnRobot, Policy, Situation } from "../../team/policy.ts";
import { raceFor } from "../../team/race.ts";
import { kickBall, lineUp, WIDEST_REDIRECT } from "../../team/skills.ts";
import { leadFor, type PassingMove, passTo, runsOn, shotFrom } from "./passing_moves.ts";

// Tuning
/** Seconds by which another robot must be quicker to the ball to take over. */
const TAKEOVER_MARGIN = 0.3;
/** Its lead in the race to the ball, in seconds, below which it falls back and above which it runs. */
const POSSESSION = { low: -0.9, high: -0.2 };
/** By how much another kick or run must be better, and the seconds between looks for one. */
const CHANGE_MARGIN = 0.07;
const REVIEW_PERIOD = 0.2;
/** Seconds before the ball arrives from which the kick stands. */
const COMMITMENT = 0.6;
/** A pass that needs no second touch counts this many times as much. */
const FIRST_TIME_PASS = 1.3;
/** A runner gives up this much merit for each metre that it would have to run. */
const RUN_COST = 0.02;
/** At a free kick the taker waits this near the ball, while the runners have this many seconds. */
const FREE_KICK = { radius: 0.2, runTime: 1.5 };
/** Guards stand this far outside the area and this many radians apart, and markers this far off. */
const GUARD = { room: 0.25, spread: 0.14 };
const MARKING_DISTANCE = 0.5;
/** The robot behind the ball stands this share of the way to its own goal. */
const BACKING = 0.35;

/** The robot that goes for the ball, and where it will get it. */
interface Striker {
  readonly robot: OwnRobot;
  readonly point: Vec;
}

interface AttackPlan {
  readonly time: number;
  readonly striker: number;
  /** The far side's first. */
  readonly runs: readonly FieldPosition[];
  readonly move: PassingMove;
}

/** Side by side, between the ball and the goal. */
function guardPosition({ field }: Situation, ball: Vec, side: number): FieldPosition {
  const goal = ourGoal(field);
  const way = fromAngle(bearing(goal, ball) + side * GUARD.spread / 2);
  const target = outsideAreas(field, advance(goal, way, field.defenceDepth), GUARD.room);
  return { name: `guard ${side}`, target, blocks: true };
}

function markPositions({ field, opponents, opponentKeeper }: Situation): FieldPosition[] {
  return opponents.filter(({ id }) => id !== opponentKeeper)
    .sort((a, b) => a.position.x - b.position.x)
    .map(({ id, position }) => {
      const target = advance(position, towards(position, ourGoal(field)), MARKING_DISTANCE);
      return { name: `mark ${id}`, target, blocks: true };
    });
}

/**
 * Attacks as Sumatra does. A runner goes to each flank, and the ball goes across the field or over
 * the markers to one that can shoot first time.
 */
export class Passing implements Policy {
  readonly #base = new BasePolicy();
  readonly #assigner = new PositionAssigner();
  readonly #striker = new Choice<number>(TAKEOVER_MARGIN);
  readonly #attacking = new Threshold(POSSESSION.low, POSSESSION.high);
  readonly #kick = new Choice<number | null>(CHANGE_MARGIN);
  readonly #runs = new Map([-1, 1].map((flank) => [flank, new Choice<number>(CHANGE_MARGIN)]));
  #plan: AttackPlan | null = null;
  #places: readonly Order[] = [];

  decide(situation: Situation): readonly Order[] {
    const { phase, ours, ball, robots, opponents, field, barred, time, since } = situation;
    if (ball === null || !(phase === "play" || (phase === "freeKick" && ours))) {
      return this.#base.decide(situation);
    }
    const keepersBall = length(ball.velocity) < SLOW_BALL && inEitherArea(field, ball.position, 0);
    const entryOf = raceFor(situation, ball);
    const racers = keepersBall ? [] : robots.filter(({ id }) => id !== barred);
    const striker = this.#striker.pick(
      racers.map((robot) => ({ ...entryOf(robot, robot.limits), robot })),
      ({ id }) => id,
      ({ cost }) => cost,
    );
    const rival = Math.min(...opponents.map((robot) => entryOf(robot, DEFAULT_ROBOT_LIMITS).cost));
    const lead = phase === "freeKick" ? Infinity : rival - (striker?.cost ?? Infinity);
    const attacking = this.#attacking.update(lead);
    const others = robots.filter((robot) => robot !== striker?.robot);
    const at = striker?.point ?? ball.position;
    const plan = striker && this.#planFor(situation, striker, others);
    const [left, right] = [guardPosition(situation, at, 1), guardPosition(situation, at, -1)];
    const backing = { name: "backing", target: lerp(at, ourGoal(field), BACKING), blocks: true };
    const wanted = attacking && plan
      ? [...plan.runs, left, backing, right]
      : [left, right, backing];
    const positions = [...wanted, ...markPositions(situation)];
    this.#places = this.#assigner.orders(others, positions, time);
    if (!striker || !plan) return this.#places;
    const { strike } = plan.move;
    const order = phase === "freeKick" && time - since < FREE_KICK.runTime
      ? lineUp(striker.robot, ball, bearing(at, strike.target), FREE_KICK.radius)
      : kickBall(situation, striker.robot, strike);
    return [...this.#places, order];
  }

  #planFor(situation: Situation, striker: Striker, mates: readonly OwnRobot[]): AttackPlan {
    const { time } = situation;
    const last = this.#plan;
    // A robot that is about to strike an arriving ball has no time to turn to anything else.
    const { position, velocity } = situation.ball!;
    const closing = dot(velocity, towards(position, striker.robot.position));
    const isCommitted = closing > SLOW_BALL &&
      distance(position, striker.point) < closing * COMMITMENT;
    if (last?.striker === striker.robot.id && (isCommitted || time - last.time < REVIEW_PERIOD)) {
      return last;
    }
    const far = -flankOf(striker.point);
    const runs = [far, -far].flatMap((flank) =>
      this.#runOn(situation, striker.point, mates, flank)
    );
    const move = this.#moveFor(situation, striker, mates);
    return this.#plan = { time, striker: striker.robot.id, runs, move };
  }

  #runOn(
    situation: Situation,
    from: Vec,
    mates: readonly OwnRobot[],
    flank: number,
  ): FieldPosition[] {
    const options = runsOn(situation.field, flank).flatMap((target, index) => {
      const runner = minBy(mates, ({ position }) => distance(position, target));
      if (runner === undefined) return [];
      const { merit } = passTo(situation, from, runner, target);
      return { target, index, cost: RUN_COST * distance(runner.position, target) - merit };
    });
    const run = this.#runs.get(flank)!.pick(options, ({ index }) => index, ({ cost }) => cost);
    return run ? [{ name: `run ${flank}`, target: run.target, blocks: false }] : [];
  }

  #moveFor(
    situation: Situation,
    { robot, point }: Striker,
    mates: readonly OwnRobot[],
  ): PassingMove {
    const passes = mates.map((mate) => {
      const place = this.#places.find(({ id }) => id === mate.id)?.target ?? mate.position;
      return passTo(situation, point, mate, leadFor(point, mate, place));
    });
    const { velocity } = situation.ball!;
    const upstream = !robot.hasBall && length(velocity) > SLOW_BALL
      ? bearing(velocity, ZERO)
      : null;
    const shoots = situation.phase === "play" || passes.length === 0;
    const moves = shoots ? [shotFrom(situation, robot, point, upstream), ...passes] : passes;
    return this.#kick.pick(moves, ({ receiver }) => receiver, ({ receiver, strike, merit }) => {
      const isRelay = receiver !== null && upstream !== null &&
        angleBetween(upstream, bearing(point, strike.target)) < WIDEST_REDIRECT;
      return -merit * (isRelay ? FIRST_TIME_PASS : 1);
    })!;
  }
}
