import type { Vec } from "../../core/vec.ts";
import { isRobotId, ROBOT_ID_COUNT } from "../../game/robot.ts";
import type { Order, PolicyAnswer } from "../policy.ts";

// Limits
/** No field is this large and no robot this fast; such a number is most likely in millimetres. */
const LARGEST_VALUE = 50;

export function isNumber(value: unknown, lowest: number): boolean {
  return typeof value === "number" && value >= lowest && value <= LARGEST_VALUE;
}

export function isVec(value: Vec | undefined): boolean {
  return isNumber(value?.x, -LARGEST_VALUE) && isNumber(value?.y, -LARGEST_VALUE);
}

function isFlag(value: unknown): boolean {
  return value === undefined || typeof value === "boolean";
}

function flawOf(order: Order): string | null {
  const { target, velocity, heading, speed, kick } = order;
  if (!isVec(target)) return "target is not an {x, y} in metres";
  if (velocity !== undefined && !isVec(velocity)) return "velocity is not an {x, y} in m/s";
  if (heading !== undefined && !Number.isFinite(heading)) return "heading is not a finite number";
  if (speed !== undefined && !isNumber(speed, 0)) return "speed is not a speed in m/s";
  if (kick !== undefined && !isNumber(kick?.speed, 0)) return "kick has no speed in m/s";
  if (!isFlag(order.touch) || !isFlag(order.dribble) || !isFlag(kick?.chip)) {
    return "touch, dribble or chip is not true or false";
  }
  return null;
}

/**
 * A policy's orders, by robot id. Throws an error that says what is wrong with them. Written out
 * and not as a schema, because it runs in every tick.
 */
export function checkOrders(answer: readonly Order[] | PolicyAnswer): Map<number, Order> {
  if (answer instanceof Promise) {
    // Its rejection would otherwise end the process.
    answer.catch(() => {});
    throw new TypeError("decide returned a promise, and must not be async");
  }
  const given = Array.isArray(answer) ? answer : (answer as PolicyAnswer | undefined)?.orders;
  if (!Array.isArray(given)) {
    throw new TypeError("decide did not return an array of orders, alone or as { orders }");
  }
  const orders = new Map<number, Order>();
  for (const order of given) {
    const id = order?.id;
    if (!isRobotId(id)) {
      throw new TypeError(`an order's id is not a whole number from 0 to ${ROBOT_ID_COUNT - 1}`);
    }
    const flaw = orders.has(id) ? "order is given twice" : flawOf(order);
    if (flaw !== null) throw new TypeError(`robot ${id}'s ${flaw}`);
    orders.set(id, order);
  }
  return orders;
}
