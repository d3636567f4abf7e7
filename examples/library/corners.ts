/** Two corner kick plays, made of straight runs, for the examples beside this file. */
import type { PlainPlay, Vec } from "../../mod.ts";

/** 2 s at 10 points a second, ending at the kick. */
function run(from: Vec, to: Vec): Vec[] {
  return Array.from({ length: 21 }, (_, step) => ({
    x: from.x + (to.x - from.x) * step / 20,
    y: from.y + (to.y - from.y) * step / 20,
  }));
}

/** `wing` is 1 on the left and -1 on the right. The runs end `drift` metres further up the field. */
export function farPost(wing: number, drift = 0): PlainPlay {
  const runs = [
    run({ x: 2, y: 0 }, { x: 4.5 + drift, y: -2.2 * wing }),
    run({ x: 2, y: wing }, { x: 3.8 + drift, y: wing }),
  ];
  return { spot: { x: 5.8, y: 4.3 * wing }, runs, receiver: 0 };
}

export function cutBack(wing: number, drift = 0): PlainPlay {
  const runs = [
    run({ x: 4, y: 2 * wing }, { x: 1.5 + drift, y: 3 * wing }),
    run({ x: 3.5, y: -wing }, { x: 1 + drift, y: -wing }),
  ];
  return { spot: { x: 5.8, y: 4.3 * wing }, runs, receiver: 0 };
}
