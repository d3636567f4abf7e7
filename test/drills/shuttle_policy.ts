/** Runs every robot from touch line to touch line, and fails in the way that a file asks. */
import { existsSync } from "node:fs";
import type { Policy } from "../../src/team/policy.ts";

const TURNING_LINE = 3;
const directions = new Map<number, number>();

export default {
  decide({ robots }) {
    while (existsSync("hang"));
    if (existsSync("timer")) {
      setTimeout(() => {
        while (true);
      });
    }
    if (existsSync("throw")) throw new Error("thrown on purpose");
    if (existsSync("crash")) {
      setTimeout(() => {
        throw new Error("uncaught on purpose");
      });
    }
    const wild = existsSync("nan") ? NaN : 0;
    return robots.map(({ id, position: { x, y } }) => {
      if (Math.abs(y) > TURNING_LINE) directions.set(id, -Math.sign(y));
      return { id, target: { x: x + wild, y: 4 * (directions.get(id) ?? 1) }, heading: 0 };
    });
  },
} satisfies Policy;
