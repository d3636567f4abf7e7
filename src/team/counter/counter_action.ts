/**
 * Erdogan and Veloso's SelectAction: where a robot can legally be on the expected pass in time,
 * that overrides the policy's order for it.
 */
import {
  advance,
  bearing,
  distance,
  dot,
  length,
  subtract,
  towards,
  type Vec,
  vec,
  wrapAngle,
} from "../../core/vec.ts";
import type { Forecast, KickOption } from "../../forecast/forecast.ts";
import { BallPath } from "../../game/ball_path.ts";
import type { Field } from "../../game/field.ts";
import { goalPost } from "../../game/pitch.ts";
import { CONTACT_DISTANCE, ROBOT_ID_COUNT } from "../../game/robot.ts";
import { Choice, favoured, Threshold } from "../hysteresis.ts";
import { bestIntercept, SLOW_BALL, waypointsOf } from "../intercept.ts";
import type { Cover, Order, OwnRobot, Situation } from "../policy.ts";
import { isStoppage } from "../situation.ts";
import { receiveBall } from "../skills.ts";
import { attemptOf, cutOffPointsOf, expectedPass, type Pass } from "./cut_off_points.ts";

export interface CounterPlan {
  readonly covers: readonly Cover[];
  readonly orders: readonly Order[];
}

const NO_COUNTER: CounterPlan = { covers: [], orders: [] };

// Tuning
/** From this probability on, and until it falls to that, the likeliest pass gets two robots. */
const SURE = { high: 0.75, low: 0.6 };
/** The two stand this far apart along the pass, and this far to either side of it. */
const PAIR = { apart: 0.2, aside: 0.08 };
/** The second likeliest pass is covered from this probability on, and until it falls to that. */
const WORTH_COVERING = { high: 0.12, low: 0.05 };
/** A pass is first covered at `high`, and then down to `low`: a doubtful forecast comes and goes. */
const LIKELY = { high: 0.3, low: 0.22 };
/** By how much another pass must be likelier, to take the place of one that is covered. */
const PASS_MARGIN = 0.06;
/** By how much another robot or place must raise the chance of winning the ball. */
const CHANGE_MARGIN = 0.15;
/** What a second of driving costs, in that chance: the kick may come sooner than expected. */
const TRAVEL_COST = 0.15;
/** After the kick, a robot gives up on a ball that it would miss by this many seconds. */
const HOPELESS = 0.3;

export class CounterAction {
  readonly #second = new Threshold(WORTH_COVERING.low, WORTH_COVERING.high);
  readonly #sure = new Threshold(SURE.low, SURE.high);
  /** The choice of robot and cut-off point for each job that was done in the last tick. */
  #choices = new Map<string, Choice<number>>();
  #covers: readonly Cover[] = [];
  #policyOrders: ReadonlyMap<number, Order> = new Map();

  /** The policy's orders show which robots guard against the direct shot. */
  noteOrders(orders: ReadonlyMap<number, Order>): void {
    this.#policyOrders = orders;
  }

  /** `turned` says whether our attack frame is vision's turned by half a circle. */
  plan(situation: Situation, forecast: Forecast | null, turned: boolean): CounterPlan {
    const held = this.#choices;
    this.#choices = new Map();
    let plan = NO_COUNTER;
    if (situation.phase === "play") plan = this.#followThrough(situation);
    else if (forecast && this.#heeds(forecast) && awaitsTheirKick(situation)) {
      plan = this.#takePosition(situation, this.#passes(situation, forecast, turned), held);
    }
    this.#covers = plan.covers;
    return plan;
  }

  #heeds({ restart, abstains, options }: Forecast): boolean {
    if (restart !== "freeKick") return false;
    const likeliest = options[0]?.probability ?? 0;
    return (!abstains && likeliest >= LIKELY.high) ||
      (this.#covers.length > 0 && options.length > 1 && likeliest > LIKELY.low);
  }

  /** One entry for each robot wanted: the two likeliest passes, or a sure one twice. */
  #passes(situation: Situation, forecast: Forecast, turned: boolean): Pass[] {
    const rank = ({ receiver, probability }: KickOption): number =>
      favoured(
        -probability,
        this.#covers.some((cover) => cover.receiver === receiver),
        PASS_MARGIN,
      );
    const [first, second] = forecast.options.toSorted((a, b) => rank(a) - rank(b));
    const sure = this.#sure.update(first?.probability ?? 0);
    const unsure = this.#second.update(second?.probability ?? 0);
    const options = unsure ? [first, second] : sure ? [first, first] : [first];
    return options.flatMap((option) =>
      option === undefined || option.receiver === null
        ? []
        : [expectedPass(situation, forecast, option, turned)]
    );
  }

  #takePosition(
    situation: Situation,
    passes: readonly Pass[],
    held: ReadonlyMap<string, Choice<number>>,
  ): CounterPlan {
    if (passes.length === 0) return NO_COUNTER;
    const { from } = passes[0]!;
    const outfield = situation.robots.filter(({ id }) => id !== situation.keeper);
    const uncommitted = outfield.filter(({ id }) =>
      !this.#covers.some(({ robot }) => robot === id)
    );
    const guards = shotGuards(situation.field, from, uncommitted, this.#policyOrders);
    let free = outfield.filter((robot) => !guards.includes(robot));
    const covers: Cover[] = [];
    // The policy always keeps one robot besides the keeper.
    for (const pass of passes.slice(0, Math.max(0, outfield.length - 1 - situation.surplus))) {
      const { receiver } = pass;
      const partner = covers.find((cover) => cover.receiver === receiver);
      const job = `${receiver} ${partner ? "second" : "first"}`;
      const choice = held.get(job) ?? new Choice(CHANGE_MARGIN);
      this.#choices.set(job, choice);
      const cutOffs = cutOffPointsOf(situation, pass).filter(({ point }) =>
        !partner || distance(point, partner.point) > PAIR.apart
      );
      const best = choice.pick(
        cutOffs.flatMap((cutOff) => free.map((robot) => attemptOf(robot, pass, cutOff))).filter((
          { chance },
        ) => chance > 0),
        ({ robot, cutOff }) => robot.id + ROBOT_ID_COUNT * cutOff.index,
        ({ arrival, chance }) => TRAVEL_COST * arrival - chance,
      );
      if (best === undefined) continue;
      free = free.filter((robot) => robot !== best.robot);
      const cover = { robot: best.robot.id, point: best.cutOff.point, receiver };
      if (partner) {
        covers.splice(0, 1, aside(partner, from, PAIR.aside), aside(cover, from, -PAIR.aside));
      } else covers.push(cover);
    }
    const orders = covers.map(({ robot, point }) => ({
      id: robot,
      target: point,
      heading: bearing(point, from),
    }));
    return { covers, orders };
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
      const { point, slack } = bestIntercept(robot, robot.limits, path, waypoints, situation.field);
      if (slack < -HOPELESS) continue;
      covers.push({ ...cover, point });
      orders.push(receiveBall(situation, robot));
    }
    return { covers, orders };
  }
}

function aside(cover: Cover, from: Vec, amount: number): Cover {
  const { x, y } = towards(from, cover.point);
  return { ...cover, point: advance(cover.point, vec(-y, x), amount) };
}

function awaitsTheirKick(situation: Situation): boolean {
  const { phase, ours, next } = situation;
  return phase === "freeKick" ? !ours : isStoppage(situation) && next?.ours !== true;
}

/**
 * The robots that a policy has between the ball and our goal, nearest the ball first, and as many
 * as it takes to hide the goal. The counter action leaves them alone.
 */
function shotGuards(
  field: Field,
  ball: Vec,
  robots: readonly OwnRobot[],
  orders: ReadonlyMap<number, Order>,
): OwnRobot[] {
  const left = bearing(ball, goalPost(field, -1, 1));
  const half = wrapAngle(bearing(ball, goalPost(field, -1, -1)) - left) / 2;
  const inWay = robots
    .map((robot) => {
      const place = orders.get(robot.id)?.target ?? robot.position;
      const off = Math.abs(wrapAngle(bearing(ball, place) - left - half));
      return { robot, off, shadow: CONTACT_DISTANCE / distance(ball, place) };
    })
    .filter(({ off, shadow }) => off < Math.abs(half) + shadow)
    .sort((a, b) => b.shadow - a.shadow);
  const enough = inWay.findIndex(({ off, shadow }) => shadow - off > Math.abs(half));
  return inWay.slice(0, enough < 0 ? inWay.length : enough + 1).map(({ robot }) => robot);
}
