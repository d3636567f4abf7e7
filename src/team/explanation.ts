/** The orders and the counter action as the operator sees them, in shapes and in words. */
import type { Shape } from "../core/drawing.ts";
import { distance } from "../core/vec.ts";
import { pointInWords } from "../core/words.ts";
import type { RobotState } from "../game/state.ts";
import type { GivenOrder } from "./answer/given_order.ts";
import type { Cover } from "./policy.ts";

// Tuning
/** Metres by which the rules may move a target before that is pointed out. */
const NOTABLE_SHIFT = 0.05;

export type CounterShape = Shape<"cover" | "coverPoint">;
export type OrderShape = Shape<"path" | "target" | "asked" | "role">;

function isShifted({ target, asked }: GivenOrder): boolean {
  return distance(target, asked) > NOTABLE_SHIFT;
}

export function drawOrders(
  orders: readonly GivenOrder[],
  ours: readonly RobotState[],
): OrderShape[] {
  return orders.flatMap((order) => {
    const { id, role, path, target, asked } = order;
    const at = ours.find((robot) => robot.id === id)?.position;
    const shapes: OrderShape[] = [
      { form: "line", kind: "path", points: path },
      { form: "point", kind: "target", at: target },
    ];
    if (isShifted(order)) shapes.push({ form: "line", kind: "asked", points: [asked, target] });
    if (at && role) shapes.push({ form: "label", kind: "role", at, text: role, clearOf: target });
    return shapes;
  });
}

export function orderInWords(order: GivenOrder): string {
  const { target, kick, dribble } = order;
  return [
    `to ${pointInWords(target)}`,
    isShifted(order) && "moved by the rules",
    kick && `${kick.chip ? "chip" : "kick"} at ${kick.speed.toFixed(1)} m/s`,
    dribble && "dribbler on",
  ].filter(Boolean).join(", ");
}

/** Each point to cover, joined to the robot that is sent there. */
export function drawCounter(covers: readonly Cover[], ours: readonly RobotState[]): CounterShape[] {
  return covers.flatMap(({ robot, point }): CounterShape[] => {
    const target: CounterShape = { form: "point", kind: "coverPoint", at: point };
    const at = ours.find(({ id }) => id === robot)?.position;
    return at === undefined ? [target] : [
      target,
      { form: "line", kind: "cover", points: [at, point] },
      { form: "point", kind: "cover", at },
    ];
  });
}

export function coverInWords({ robot, receiver }: Cover): string {
  return `our ${robot} on ${receiver === null ? "the goal" : `their ${receiver}`}`;
}
