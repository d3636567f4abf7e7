/** The counter action as the operator sees it, in shapes and in words. */
import type { Shape } from "../core/drawing.ts";
import type { RobotState } from "../game/state.ts";
import type { Cover } from "./policy.ts";

export type CounterShape = Shape<"cover" | "coverPoint">;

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

export function counterInWords(covers: readonly Cover[]): string {
  const each = covers.map(({ robot, receiver }) =>
    `our ${robot} on ${receiver === null ? "the goal" : `their ${receiver}`}`
  );
  return each.length === 0 ? "" : `Counter: ${each.join(", ")}`;
}
