/** When a practice command makes sense, and when the practice must be halted. */
import { inRectangle, type Rectangle } from "../../core/rectangle.ts";
import { distance, length, type Vec } from "../../core/vec.ts";
import type { Colour } from "../../game/colour.ts";
import type { Field } from "../../game/field.ts";
import { inEitherArea, isWithinLines } from "../../game/pitch.ts";
import { ROBOT_RADIUS } from "../../game/robot.ts";
import { RULES } from "../../game/rulebook.ts";
import type { BallState, WorldState } from "../../game/state.ts";

// Tuning
/** Metres inside the area's edge: a ball any nearer is about to leave the picture. */
const OUT_OF_VIEW = 0.15;
/** From the area's edge, and from a defence area, for a robot to get all round a ball. */
const ROOM = { edge: 0.45, defenceArea: 0.45 };
/** Seconds for which a ball may be unseen while it is to be played. */
const BALL_PATIENCE = 3;
/** A ball in play that stays this near one place for this long is one that no robot may play. */
const STALL = { distance: 0.1, time: 5 };
/** Seconds without vision or the radio, after which people may have walked on to see why. */
const OUTAGE = 1;
/** The same for a laptop that stalls, which a busy one may do for longer. */
export const LONGEST_STALL = 3;

export interface Ground {
  readonly field: Field;
  readonly area: Rectangle;
}

/** What is wrong with a place for the ball to be played from, to follow "is"; null if nothing. */
export function objectionToPlace({ field, area }: Ground, place: Vec): string | null {
  if (!isWithinLines(field, place, 0)) return "outside the lines";
  return inRectangle(area, place, -ROOM.edge) ? null : "too near the edge of the practice area";
}

/** The same for a ball that a robot is to fetch, which may lie outside the lines. */
export function objectionToFetching({ area }: Ground, place: Vec): string | null {
  return inRectangle(area, place, -OUT_OF_VIEW) ? null : "too near the edge of the practice area";
}

/** The same for a free kick, at which robots keep further from a defence area. */
export function objectionToKick(ground: Ground, place: Vec, side: number): string | null {
  const theirEnd = place.x * side < 0;
  const room = theirEnd ? ROOM.defenceArea : ROBOT_RADIUS;
  if (inEitherArea(ground.field, place, room)) return "too near a defence area";
  return objectionToPlace(ground, place);
}

export function isLost(ball: BallState, now: number): boolean {
  return now - ball.lastSeen > BALL_PATIENCE;
}

/** Whether the ball rests on the spot and our robots have let go of it. */
export function isPlaced({ ball, robots }: WorldState, colour: Colour, spot: Vec): boolean {
  const { tolerance, restingSpeed } = RULES.placement;
  return ball !== null && distance(ball.position, spot) < tolerance &&
    length(ball.velocity) < restingSpeed &&
    robots[colour].every(({ position }) => distance(position, ball.position) > RULES.ballDistance);
}

/** Finds the moments at which a person will walk onto the carpet. */
export class HaltWatch {
  #lying: { readonly at: Vec; readonly since: number } | null = null;
  #radioWorked: number;
  #askedAt: number;

  constructor(now: number) {
    this.#radioWorked = this.#askedAt = now;
  }

  /** Why to halt, as a clause; null to go on. */
  cause({ field, area }: Ground, world: WorldState, radioDown: boolean): string | null {
    const { time, ball, game: { phase, deadline } } = world;
    if (time - this.#askedAt > LONGEST_STALL) return "this laptop has stalled";
    this.#askedAt = time;
    if (!radioDown) this.#radioWorked = time;
    if (time - this.#radioWorked > OUTAGE) return "the radio is down";
    if (time - (world.visionReceived ?? -Infinity) > OUTAGE) return "vision is silent";
    if (phase === "stop" || phase === "halt") return null;
    // A placer hides the ball for as long as it carries it.
    if (ball === null || (isLost(ball, time) && phase !== "placement")) {
      return "the ball is not seen";
    }
    if (!inRectangle(area, ball.position, -OUT_OF_VIEW)) return "the ball has left the area";
    if (phase === "placement") {
      return time > (deadline ?? Infinity) ? "the placement's time is up" : null;
    }
    if (!isWithinLines(field, ball.position, 0)) return "the ball has crossed the line";
    if (phase !== "play") return null;
    if (this.#lying === null || distance(this.#lying.at, ball.position) > STALL.distance) {
      this.#lying = { at: ball.position, since: time };
    }
    return time - this.#lying.since > STALL.time ? "nobody plays the ball" : null;
  }
}
