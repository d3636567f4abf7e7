/**
 * Erdogan and Veloso's SelectAction: where a robot can legally be on the expected pass in time,
 * that overrides the policy's order for it.
 */
import { BALL_RADIUS } from "../../core/ball_model.ts";
import { ROBOT_RADIUS } from "../../core/robot.ts";
import { timeToArrive } from "../../core/robot_motion.ts";
import {
  bearing,
  distance,
  dot,
  length,
  subtract,
  type Vec,
  vec,
  wrapAngle,
} from "../../core/vec.ts";
import type { Forecast } from "../../forecast/forecast.ts";
import { turnPoint } from "../../world/scene.ts";
import { BallPath } from "../ball_path.ts";
import { Choice, Threshold } from "../hysteresis.ts";
import { bestMeeting, SLOW_BALL, waypointsOf } from "../meeting.ts";
import { ourGoal } from "../pitch.ts";
import type { Cover, Order, OwnRobot, Situation } from "../policy.ts";
import { receiveBall } from "../skills.ts";
import { type Pass, stationsOf, winChance } from "./stations.ts";

export interface CounterPlan {
  readonly covers: readonly Cover[];
  readonly orders: readonly Order[];
}

const NO_COUNTER: CounterPlan = { covers: [], orders: [] };
const MOST_PASSES = 2;
/** The second likeliest pass is covered from this probability on, and until it falls to that. */
const WORTH_COVERING = { high: 0.12, low: 0.05 };
/** By how much another robot or place must raise the chance of winning the ball. */
const CHANGE_MARGIN = 0.15;
/** What a second of driving costs, in that chance: the kick may come sooner than expected. */
const TRAVEL_COST = 0.15;
/** After the kick, a robot gives up on a ball that it would miss by this many seconds. */
const HOPELESS = 0.3;
const BLOCK_RADIUS = ROBOT_RADIUS + BALL_RADIUS;
const STATIONS_PER_ROBOT = 100;

export class CounterAction {
  readonly #second = new Threshold(WORTH_COVERING.low, WORTH_COVERING.high);
  /** By receiver. */
  readonly #choices = new Map<number, Choice<number>>();
  #covers: readonly Cover[] = [];
  #policyOrders: ReadonlyMap<number, Order> = new Map();

  /** The policy's orders show which robots guard against the direct shot. */
  noteOrders(orders: ReadonlyMap<number, Order>): void {
    this.#policyOrders = orders;
  }

  /** `turned` says whether our attack frame is vision's turned by half a circle. */
  plan(situation: Situation, forecast: Forecast | null, turned: boolean): CounterPlan {
    let plan = NO_COUNTER;
    if (situation.phase === "play") plan = this.#followThrough(situation);
    else if (forecast && !forecast.abstains && awaitsTheirKick(situation)) {
      plan = this.#takePosition(situation, forecast, turned);
    }
    this.#covers = plan.covers;
    for (const receiver of this.#choices.keys()) {
      if (!plan.covers.some((cover) => cover.receiver === receiver)) this.#choices.delete(receiver);
    }
    return plan;
  }

  #takePosition(situation: Situation, forecast: Forecast, turned: boolean): CounterPlan {
    const from = turnPoint(forecast.spot, turned);
    const wait = Math.max(0, forecast.kickTime - situation.time);
    const outfield = situation.robots.filter(({ id }) => id !== situation.keeper);
    const guards = this.#shotGuards(situation, outfield, from);
    let free = outfield.filter((robot) => !guards.includes(robot));
    const covers: Cover[] = [];
    // The policy always keeps one robot besides the keeper.
    const spare = outfield.length - 1 - situation.surplus;
    for (const [rank, option] of forecast.options.slice(0, MOST_PASSES).entries()) {
      const { receiver, probability, reception, chip } = option;
      if (rank > 0 && !this.#second.update(probability)) break;
      if (receiver === null || covers.length >= spare) continue;
      const cover = this.#cover(situation, free, receiver, {
        from,
        to: turnPoint(reception, turned),
        wait,
        chip,
      });
      if (cover === null) continue;
      covers.push(cover);
      free = free.filter(({ id }) => id !== cover.robot);
    }
    const orders = covers.map(({ robot, point }) => ({
      id: robot,
      target: point,
      heading: bearing(point, from),
    }));
    return { covers, orders };
  }

  #cover(
    situation: Situation,
    robots: readonly OwnRobot[],
    receiver: number,
    pass: Pass,
  ): Cover | null {
    const options = stationsOf(situation, pass)
      .flatMap((station) =>
        robots.map((robot) => ({ robot, station, chance: winChance(robot, pass, station) }))
      )
      .filter(({ chance }) => chance > 0);
    if (!this.#choices.has(receiver)) this.#choices.set(receiver, new Choice(CHANGE_MARGIN));
    const best = this.#choices.get(receiver)!.pick(
      options,
      ({ robot, station }) => robot.id * STATIONS_PER_ROBOT + station.index,
      ({ robot, station, chance }) =>
        TRAVEL_COST * timeToArrive(robot.position, robot.velocity, station.point, robot.limits) -
        chance,
    );
    return best ? { robot: best.robot.id, point: best.station.point, receiver } : null;
  }

  /** The robots that the policy has between the ball and our goal, as many as it takes to hide it. */
  #shotGuards({ field }: Situation, outfield: readonly OwnRobot[], ball: Vec): OwnRobot[] {
    const goal = ourGoal(field);
    const left = bearing(ball, vec(goal.x, field.goalWidth / 2));
    const opening = wrapAngle(bearing(ball, vec(goal.x, -field.goalWidth / 2)) - left);
    const inWay = outfield
      .filter(({ id }) => !this.#covers.some(({ robot }) => robot === id))
      .map((robot) => {
        const place = this.#policyOrders.get(robot.id)?.target ?? robot.position;
        const range = distance(ball, place);
        const off = Math.abs(wrapAngle(bearing(ball, place) - left - opening / 2));
        return { robot, off, shadow: BLOCK_RADIUS / range };
      })
      .filter(({ off, shadow }) => off < Math.abs(opening) / 2 + shadow)
      .sort((a, b) => b.shadow - a.shadow);
    const guards: OwnRobot[] = [];
    for (const { robot, off, shadow } of inWay) {
      guards.push(robot);
      if (shadow - off > Math.abs(opening) / 2) break;
    }
    return guards;
  }

  /** Once the ball is on its way, the robots that can still reach it go for the ball itself. */
  #followThrough(situation: Situation): CounterPlan {
    const { ball, ballModel, time, robots } = situation;
    if (this.#covers.length === 0 || !ball || length(ball.velocity) < SLOW_BALL) return NO_COUNTER;
    const path = new BallPath(ball, ballModel, time);
    const waypoints = waypointsOf(situation, path);
    const covers: Cover[] = [];
    const orders: Order[] = [];
    for (const cover of this.#covers) {
      const robot = robots.find(({ id }) => id === cover.robot);
      if (
        !robot || robot.hasBall || dot(subtract(robot.position, ball.position), path.direction) < 0
      ) continue;
      const { point, slack } = bestMeeting(robot, robot.limits, path, waypoints, situation.field);
      if (slack < -HOPELESS) continue;
      covers.push({ ...cover, point });
      orders.push(receiveBall(situation, robot));
    }
    return { covers, orders };
  }
}

function awaitsTheirKick({ phase, ours, next }: Situation): boolean {
  if (phase === "freeKick") return !ours;
  return (phase === "stop" || phase === "placement") && next?.ours !== true;
}
