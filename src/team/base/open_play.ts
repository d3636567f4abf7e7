/** Open play: one robot goes for the ball, and the rest attack or defend by who will get it. */
import { minBy } from "../../core/statistics.ts";
import { add, length, limitLength, subtract, type Vec } from "../../core/vec.ts";
import { namedOption } from "../../forecast/forecast.ts";
import { inEitherArea } from "../../game/pitch.ts";
import { DEFAULT_ROBOT_LIMITS } from "../../game/robot.ts";
import type { BallState } from "../../game/state.ts";
import type { Attack } from "../attack/attack.ts";
import { Choice, Threshold } from "../hysteresis.ts";
import { SLOW_BALL } from "../intercept.ts";
import type { Order, OwnRobot, Situation } from "../policy.ts";
import { type RaceEntry, raceFor } from "../race.ts";
import { kickersAmong } from "../skills.ts";
import { carrierOf, closeDown, tackle } from "./duel.ts";
import type { Formations } from "./formations.ts";

// Tuning
/** Seconds by which another robot must be quicker to the ball to take over. */
const TAKEOVER_MARGIN = 0.3;
/** Our lead in the race, in seconds, below which we fall back and above which we attack. */
const POSSESSION = { low: -0.5, high: 0.1 };
/** The same, for whether to close the opponent down or to set up a move of our own. */
const FIRST_TO_BALL = { low: -0.25, high: -0.05 };
/** The race is run again after this many seconds. */
const REVIEW_PERIOD = 0.03;
/** The defence allows for this many seconds of the ball's run. */
const ANTICIPATION = 0.3;

interface RaceLeaders {
  readonly time: number;
  readonly striker: RaceEntry | undefined;
  readonly rival: RaceEntry | undefined;
}

export class OpenPlay {
  readonly #striker = new Choice<number>(TAKEOVER_MARGIN);
  readonly #attacking = new Threshold(POSSESSION.low, POSSESSION.high);
  readonly #first = new Threshold(FIRST_TO_BALL.low, FIRST_TO_BALL.high);
  #leaders: RaceLeaders | null = null;

  constructor(readonly attack: Attack, readonly formations: Formations) {}

  /** `threat` is where the next shot at our goal could come from. */
  plan(
    situation: Situation,
    robots: readonly OwnRobot[],
    ball: BallState,
  ): { orders: Order[]; threat: Vec } {
    const { striker, rival } = this.#look(situation, robots, ball);
    const robot = robots.find(({ id }) => id === striker?.id);
    const carrier = carrierOf(situation);
    const raced = striker ? (rival?.cost ?? Infinity) - striker.cost : -ball.position.x;
    // Standing at an opponent's ball is not having it.
    const lead = carrier && !robot?.hasBall ? -Infinity : raced;
    const passing = this.attack.isPassing(situation, robots);
    const attacking = this.#attacking.update(lead) || passing;
    const first = this.#first.update(lead) || passing;
    const spot = carrier?.ball ?? nextKickSpot(situation);
    const threat = spot ?? nextThreat(ball, rival);
    const orders: Order[] = [];
    if (robot && carrier && !first) orders.push(tackle(situation, robot, carrier));
    else if (robot && rival && striker?.isHopeless && !first) {
      orders.push(closeDown(situation, robot, spot ?? rival.point));
    } else if (robot && striker) {
      orders.push(...this.attack.orders(situation, robots, robot, striker.point, first));
    }
    const rest = robots.filter(({ id }) => !orders.some((order) => order.id === id));
    const shape = attacking
      ? this.formations.attack(
        situation,
        rest,
        striker?.point ?? ball.position,
        threat,
        Math.max(0, orders.length - 1),
      )
      : this.formations.defence(situation, rest, threat);
    return { orders: [...orders, ...shape], threat };
  }

  #look(situation: Situation, robots: readonly OwnRobot[], ball: BallState): RaceLeaders {
    const { time, field, barred } = situation;
    if (this.#leaders && Math.abs(time - this.#leaders.time) < REVIEW_PERIOD) return this.#leaders;
    const entryOf = raceFor(situation, ball);
    const keepersBall = length(ball.velocity) < SLOW_BALL && inEitherArea(field, ball.position, 0);
    const runners = keepersBall ? [] : kickersAmong(robots).filter(({ id }) => id !== barred);
    const entries = runners.map((robot) => entryOf(robot, robot.limits));
    const striker = this.#striker.pick(entries, ({ id }) => id, ({ cost }) => cost);
    const rivals = situation.opponents.map((robot) => entryOf(robot, DEFAULT_ROBOT_LIMITS));
    return this.#leaders = { time, striker, rival: minBy(rivals, ({ cost }) => cost) };
  }
}

/** Where the forecast has their next kick; null if it does not say. */
function nextKickSpot({ forecast }: Situation): Vec | null {
  const named = forecast && namedOption(forecast);
  if (!named) return null;
  return !forecast.kicked ? forecast.spot : named.receiver === null ? null : named.reception;
}

/** A little way along the ball's run, but no further than where an opponent will take it. */
function nextThreat(ball: BallState, rival: RaceEntry | undefined): Vec {
  if (rival === undefined) return ball.position;
  const reach = length(ball.velocity) * ANTICIPATION;
  return add(ball.position, limitLength(subtract(rival.point, ball.position), reach));
}
