/** The counter action: puts robots on the passes that the forecast expects, before the kick. */
import { timeToArrive } from "../core/robot_motion.ts";
import { minBy } from "../core/statistics.ts";
import { advance, distance, distanceToSegment, towards } from "../core/vec.ts";
import type { Forecast } from "../forecast/forecast.ts";
import { turnPoint } from "../world/scene.ts";
import { favoured } from "./hysteresis.ts";
import { ourGoal } from "./pitch.ts";
import type { Cover, Order, OwnRobot, Situation } from "./policy.ts";

export interface CounterPlan {
  readonly covers: readonly Cover[];
  readonly orders: readonly Order[];
}

const NO_COUNTER: CounterPlan = { covers: [], orders: [] };
const SURE = 0.85;
const LEAST_PROBABILITY = 0.12;
const RECEIVER_GAP = 0.45;
const HOLD_MARGIN = 0.4;

export class CounterAction {
  #covers: readonly Cover[] = [];
  #policyOrders: ReadonlyMap<number, Order> = new Map();

  noteOrders(orders: ReadonlyMap<number, Order>): void {
    this.#policyOrders = orders;
  }

  plan(situation: Situation, forecast: Forecast | null, turned: boolean): CounterPlan {
    const plan = forecast && !forecast.abstains && awaitsTheirKick(situation)
      ? this.#cover(situation, forecast, turned)
      : NO_COUNTER;
    this.#covers = plan.covers;
    return plan;
  }

  #cover(situation: Situation, forecast: Forecast, turned: boolean): CounterPlan {
    const { field, keeper, time } = situation;
    const spot = turnPoint(forecast.spot, turned);
    const blocker = minBy(
      [...this.#policyOrders.values()].filter(({ id, target }) =>
        id !== keeper && !this.#covers.some(({ robot }) => robot === id) &&
        distanceToSegment(target, spot, ourGoal(field)) < 0.2
      ),
      ({ target }) => distance(target, spot),
    );
    let free = situation.robots.filter(({ id }) => id !== keeper && id !== blocker?.id);
    const covers: Cover[] = [];
    const passes = forecast.options.filter(({ receiver, probability }) =>
      receiver !== null && probability >= LEAST_PROBABILITY
    );
    for (const option of passes.slice(0, passes[0] && passes[0].probability >= SURE ? 1 : 2)) {
      const reception = turnPoint(option.reception, turned);
      const point = advance(reception, towards(reception, spot), RECEIVER_GAP);
      const arrival = (robot: OwnRobot): number =>
        favoured(
          timeToArrive(robot.position, robot.velocity, point, robot.limits),
          this.#covers.some((cover) =>
            cover.robot === robot.id && cover.receiver === option.receiver
          ),
          HOLD_MARGIN,
        );
      const robot = minBy(free, arrival);
      if (!robot || free.length < 2 || time + arrival(robot) > option.receptionTime) continue;
      free = free.filter((other) => other !== robot);
      covers.push({ robot: robot.id, point, receiver: option.receiver });
    }
    return {
      covers,
      orders: covers.map(({ robot, point }) => ({ id: robot, target: point, touch: true })),
    };
  }
}

function awaitsTheirKick({ phase, ours, next }: Situation): boolean {
  if (phase === "freeKick") return !ours;
  return (phase === "stop" || phase === "placement") && next?.ours !== true;
}
