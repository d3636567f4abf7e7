/** A lab: a small carpet under one camera, with no opponent and no game controller. */
import { distance, vec } from "../core/vec.ts";
import { inEitherArea, isWithinLines } from "../game/pitch.ts";
import { RULES } from "../game/rulebook.ts";
import type { Physics } from "./physics/physics.ts";

// Tuning
export const LAB = {
  programme: "practice",
  robots: 3,
  geometry: { length: 4, width: 3, goalWidth: 0.6, defenceDepth: 0.5, defenceWidth: 1 },
} as const;
const BALL_SPOT = vec(0, 0.9);
/** Seconds for which a ball lies dead, metres of room that it needs, and those to a line that it is on. */
const FETCHING = { time: 1.5, room: 0.3, line: 0.03 };

/** The person who puts the ball back on its spot when no robot may play it. */
export function* fetchBalls(physics: Physics): Generator<void, void, void> {
  const { field, ball } = physics;
  ball.place(BALL_SPOT);
  for (let alive = physics.time;; yield) {
    const playable = isWithinLines(field, ball, FETCHING.line) && !inEitherArea(field, ball, 0);
    if (playable || ball.speed > RULES.placement.restingSpeed) alive = physics.time;
    if (physics.time - alive < FETCHING.time) continue;
    const spot = [BALL_SPOT, vec(0, -BALL_SPOT.y), vec(0, 0)].find((spot) =>
      physics.robots.every((robot) => distance(robot, spot) > FETCHING.room)
    );
    if (spot) ball.place(spot);
  }
}

/** The lab with this robot on open floor, and another in the goal. */
export function labWith(
  id: number,
): Omit<typeof LAB, "robots"> & { robots: number; ids: number[] } {
  return { ...LAB, robots: 2, ids: [id === 0 ? 1 : 0, id] };
}
