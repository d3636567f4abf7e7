/**
 * Erdogan and Veloso's SelectAction, for every kick: where a robot can legally be in the way of an
 * expected pass or shot in time, that overrides the policy's order for it.
 */
import { logistic, minBy } from "../../core/statistics.ts";
import { bearing, distance, dot, length, subtract, type Vec, wrapAngle } from "../../core/vec.ts";
import type { Forecast } from "../../forecast/forecast.ts";
import type { Field } from "../../game/field.ts";
import { goalPost } from "../../game/pitch.ts";
import { CONTACT_DISTANCE, DEFAULT_ROBOT_LIMITS } from "../../game/robot.ts";
import type { BallState } from "../../game/state.ts";
import { DODGING_RANGE } from "../danger.ts";
import { SLOW_BALL } from "../intercept.ts";
import type { Cover, Order, OwnRobot, Situation } from "../policy.ts";
import { raceFor } from "../race.ts";
import { isStoppage } from "../situation.ts";
import { receiveBall, withRole } from "../skills.ts";
import { cutOffPointsOf } from "./cut_off_points.ts";
import { lanesOf } from "./lanes.ts";
import { type Posting, PRICE, shareOut } from "./share_out.ts";

export interface CounterPlan {
  readonly covers: readonly Cover[];
  readonly orders: readonly Order[];
}

/** How the race for the ball stands. */
interface Contest {
  /** The probability that the next kick is theirs. */
  readonly theirs: number;
  /** Our robots that the policy needs for the ball. */
  readonly onBall: readonly number[];
  /** Covers that go for the ball itself. */
  readonly meetings: readonly Cover[];
}

// Format
const NO_COUNTER: CounterPlan = { covers: [], orders: [] };

// Tuning
/** With this lead in the race, in seconds, the next kick is as likely ours as theirs. */
const EVEN_LEAD = 0.05;
/** Seconds of lead that change those odds by a factor of e. */
const LEAD_SCALE = 0.12;
/** A cover that is this many seconds quicker to the ball than any other robot is given back. */
const RELEASE_MARGIN = 0.2;
/** A robot that the policy sends this near the ball is there to play it. */
const AT_BALL = 0.25;
const MOST_MEETINGS = 2;
/** Only so many lanes are weighed, those with most at stake. */
const MOST_LANES = 8;

export class CounterAction {
  #postings: readonly Posting[] = [];
  #covers: readonly Cover[] = [];
  #policyOrders: ReadonlyMap<number, Order> = new Map();

  /** The policy's orders show which robots play the ball, and which guard against the direct shot. */
  noteOrders(orders: ReadonlyMap<number, Order>): void {
    this.#policyOrders = orders;
  }

  plan(situation: Situation): CounterPlan {
    const { forecast, robots, keeper, time } = situation;
    // A doubtful forecast comes and goes, so what has begun goes on while there is any.
    const heeded = forecast !== null &&
      (!forecast.abstains || (this.#postings.length > 0 && forecast.confidence > 0));
    const outfield = robots.filter(({ id }) => id !== keeper);
    const contest = heeded || this.#covers.length > 0 ? this.#contest(situation, outfield) : null;
    this.#postings = contest && heeded ? this.#post(situation, outfield, forecast, contest) : [];
    if (contest === null) {
      this.#covers = [];
      return NO_COUNTER;
    }
    const covers = [...contest.meetings];
    const orders = covers.map(({ robot }) =>
      withRole("intercepts", receiveBall(situation, outfield.find(({ id }) => id === robot)!))
    );
    for (const { robot, point, cutOff: { lane, due } } of this.#postings) {
      covers.push({ robot, point, by: time + due, job: lane.job, receiver: lane.receiver });
      const role = laneInWords(lane);
      orders.push({
        id: robot,
        target: point,
        heading: bearing(point, lane.from),
        touch: true,
        role,
      });
    }
    this.#covers = covers;
    return { covers, orders };
  }

  /** Null where the next kick cannot be theirs, or only the keeper may face it. */
  #contest(situation: Situation, outfield: readonly OwnRobot[]): Contest | null {
    const { phase, ours, next, ball } = situation;
    if (phase === "play") return ball && this.#race(situation, outfield, ball);
    const awaitsTheirKick = isStoppage(situation)
      ? next?.ours !== true
      : !ours && phase !== "preparePenalty" && phase !== "penalty";
    if (!awaitsTheirKick) return null;
    // We may have to place the ball for their kick.
    const onBall = ours && ball ? this.#sentTo(ball, outfield) : [];
    return { theirs: 1, onBall, meetings: [] };
  }

  /** The robots that the policy has kick or dribble, and the one that it sends up to the ball. */
  #sentTo(ball: BallState, outfield: readonly OwnRobot[]): number[] {
    const orders = outfield.flatMap(({ id }) =>
      this.#covers.some(({ robot }) => robot === id) ? [] : this.#policyOrders.get(id) ?? []
    );
    const gapOf = ({ target }: Order): number => distance(target, ball.position);
    const nearest = minBy(orders, gapOf);
    return orders
      .filter((order) =>
        order.kick || order.dribble || (order === nearest && gapOf(order) < AT_BALL)
      )
      .map(({ id }) => id);
  }

  #race(situation: Situation, outfield: readonly OwnRobot[], ball: BallState): Contest {
    const { opponents, forecast, time } = situation;
    const entryOf = raceFor(situation, ball);
    const entries = outfield.map((robot) => entryOf(robot, robot.limits));
    const kicker = forecast?.kicked ? null : opponents.find(({ id }) => id === forecast?.kicker);
    const coverOf = (id: number): Cover | undefined =>
      this.#covers.find(({ robot }) => robot === id);
    const meetings = entries
      .filter(({ id, isHopeless }, at) =>
        (coverOf(id)?.job ?? "block") !== "block" && !isHopeless && isComing(ball, outfield[at]!)
      )
      .sort((a, b) => a.cost - b.cost).slice(0, MOST_MEETINGS)
      .map(({ id, point, cost }): Cover => ({
        ...coverOf(id)!,
        point,
        by: time + cost,
        job: "meet",
      }));
    const mayPlay = entries.filter(({ id }) => id !== situation.barred);
    const first = minBy(mayPlay, ({ id, cost }) => cost + (coverOf(id) ? RELEASE_MARGIN : 0));
    const lead = kicker && first
      ? entryOf(kicker, DEFAULT_ROBOT_LIMITS).cost - first.cost
      : -Infinity;
    const onBall = [...this.#sentTo(ball, outfield), ...(first ? [first.id] : [])];
    return { theirs: logistic((EVEN_LEAD - lead) / LEAD_SCALE), onBall, meetings };
  }

  #post(
    situation: Situation,
    outfield: readonly OwnRobot[],
    forecast: Forecast,
    { theirs, onBall, meetings }: Contest,
  ): Posting[] {
    const { field, surplus } = situation;
    const { spot } = forecast;
    const offBall = outfield.filter(({ id }) =>
      !onBall.includes(id) && !meetings.some(({ robot }) => robot === id)
    );
    const uncommitted = offBall.filter(({ id }) => !this.#covers.some(({ robot }) => robot === id));
    const shotFrom = forecast.kicked ? forecast.options[0]!.reception : spot;
    const guards = shotGuards(field, shotFrom, uncommitted, this.#policyOrders);
    const free = offBall.filter((robot) => !guards.includes(robot));
    const staying = outfield.filter((robot) => !free.includes(robot));
    const cutOffs = lanesOf(situation, forecast, theirs, staying.map(({ position }) => position))
      .filter(({ stake }) => stake > PRICE.kept).sort((a, b) => b.stake - a.stake)
      .slice(0, MOST_LANES).flatMap((lane) => cutOffPointsOf(situation, lane, spot));
    // The policy always keeps one robot besides the keeper.
    const most = outfield.length - 1 - surplus - meetings.length;
    return shareOut(cutOffs, free, most, this.#postings);
  }
}

function laneInWords({ job, receiver }: Pick<Cover, "job" | "receiver">): string {
  if (receiver === null) return "blocks the shot";
  return job === "block" ? `blocks their ${receiver}'s shot` : `cuts the pass to their ${receiver}`;
}

function isComing(ball: BallState, robot: OwnRobot): boolean {
  return length(ball.velocity) > SLOW_BALL && !robot.hasBall &&
    dot(subtract(robot.position, ball.position), ball.velocity) > 0;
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
      return {
        robot,
        off,
        shadow: CONTACT_DISTANCE / Math.max(distance(ball, place), DODGING_RANGE),
      };
    })
    .filter(({ off, shadow }) => off < Math.abs(half) + shadow)
    .sort((a, b) => b.shadow - a.shadow);
  const enough = inWay.findIndex(({ off, shadow }) => shadow - off > Math.abs(half));
  return inWay.slice(0, enough < 0 ? inWay.length : enough + 1).map(({ robot }) => robot);
}
