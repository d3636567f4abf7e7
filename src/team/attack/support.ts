/** Finds the places from which teammates could take a pass, and do something with it. */
import { Random } from "../../core/random.ts";
import { minBy } from "../../core/statistics.ts";
import { advance, distance, distanceToSegment, fromAngle, type Vec, vec } from "../../core/vec.ts";
import type { Field } from "../../game/field.ts";
import {
  areaFront,
  inDefenceArea,
  inEitherArea,
  theirGoal,
  withinLines,
} from "../../game/pitch.ts";
import { DEFAULT_ROBOT_LIMITS } from "../../game/robot.ts";
import type { FieldPosition } from "../base/positions.ts";
import { favoured } from "../hysteresis.ts";
import type { Situation } from "../policy.ts";
import { CHASE, SPREAD } from "./blocking.ts";
import { bestPass, endangersOurGoal } from "./passes.ts";
import { worthOf } from "./worth.ts";

/**
 * An outlet offers a pass now. A forward waits by their area for the pass after that. At a restart
 * one robot comes short, where no marker may stand between it and the ball.
 */
const ROLES = ["outlet", "forward", "outlet", "forward", "outlet", "outlet"] as const;
type Role = typeof ROLES[number] | "short";
const NAMES = ROLES.map((role, index) => `${role} ${index}`);
const ROLE_WORDS = { outlet: "supports", forward: "supports up front", short: "comes short" };

function roleOf({ ballInPlay }: Situation, index: number): Role {
  return index === 0 && !ballInPlay ? "short" : ROLES[index]!;
}

// Tuning
/** How much of a place's worth counts even while the pass to it is blocked. */
const BLOCKED_SHARE = { forward: 0.5, outlet: 0.25, short: 0.5 };
/** From the ball: metres, and radians off straight up the field. */
const RANGE = {
  outlet: { nearest: 1.8, furthest: 5, widestAngle: 1.7 },
  short: { nearest: 1.3, furthest: 2, widestAngle: Math.PI },
};
/** Forwards keep within this distance of the defence area. */
const FORWARD_RANGE = 1.2;
const NUDGE = 0.6;
/** What a new place must add, and how much more for each metre that it is away. */
const MOVE_MARGIN = { fixed: 0.005, perMetre: 0.008 };
const AREA_MARGIN = 0.35;
const LINE_MARGIN = 0.4;
/** Room from each other, and for our own shot. */
const MATE_ROOM = 1.8;
const SHOT_ROOM = 0.4;
/** Seconds by which opponents foresee a pass. */
const WARNING = 0.1;
const SCRUM = 0.5;
const UNFIT = -1;

export class Support {
  readonly #random = new Random(0);
  readonly #places: Vec[] = [];
  #turn = 0;

  /** Each call tries two new places for one supporter, which spreads the search over ticks. */
  positions(situation: Situation, ball: Vec, wanted: number): FieldPosition[] {
    const count = Math.min(wanted, ROLES.length);
    if (count <= 0) return [];
    while (this.#places.length < count) {
      this.#places.push(this.#draw(situation.field, roleOf(situation, this.#places.length), ball));
    }
    this.#improve(situation, ball, this.#turn++ % count, count);
    return this.#places.slice(0, count).map((target, index) => ({
      name: NAMES[index]!,
      role: ROLE_WORDS[roleOf(situation, index)],
      target,
      blocks: false,
    }));
  }

  #improve(situation: Situation, ball: Vec, index: number, count: number): void {
    const { field } = situation;
    const role = roleOf(situation, index);
    const held = this.#places[index]!;
    const others = this.#places.filter((_, other) => other !== index && other < count);
    // Whoever is fighting for the ball will not be in the same place when the pass is played.
    const opponents = situation.opponents.filter(({ position }) =>
      distance(position, ball) > SCRUM
    );
    const scene = { ...situation, opponents };
    const nudged = advance(held, fromAngle(this.#random.between(-Math.PI, Math.PI)), NUDGE);
    const places = [held, withinLines(field, nudged, LINE_MARGIN), this.#draw(field, role, ball)];
    this.#places[index] = minBy(places, (place) => {
      const cost = MOVE_MARGIN.perMetre * distance(place, held) -
        merit(scene, role, ball, place, others);
      return favoured(cost, place === held, MOVE_MARGIN.fixed);
    })!;
  }

  #draw(field: Field, role: Role, ball: Vec): Vec {
    const random = this.#random;
    if (role === "forward") {
      const front = areaFront(field);
      const side = field.defenceWidth / 2 + FORWARD_RANGE;
      return vec(
        front + random.between(-FORWARD_RANGE, FORWARD_RANGE / 2),
        random.between(-side, side),
      );
    }
    const { nearest, furthest, widestAngle } = RANGE[role];
    const direction = fromAngle(random.between(-widestAngle, widestAngle));
    return withinLines(
      field,
      advance(ball, direction, random.between(nearest, furthest)),
      LINE_MARGIN,
    );
  }
}

function merit(
  situation: Situation,
  role: Role,
  ball: Vec,
  place: Vec,
  others: readonly Vec[],
): number {
  const { field } = situation;
  const range = distance(place, ball);
  const inRange = role === "forward"
    ? range > RANGE.outlet.nearest && inDefenceArea(field, 1, place, FORWARD_RANGE)
    : range > RANGE[role].nearest && range < RANGE[role].furthest;
  const unfit = !inRange || inEitherArea(field, place, AREA_MARGIN) ||
    distanceToSegment(place, ball, theirGoal(field)) < SHOT_ROOM ||
    endangersOurGoal(field, ball, place) ||
    others.some((other) => distance(other, place) < MATE_ROOM);
  if (unfit) return UNFIT;
  const launch = { from: ball, warning: WARNING, spread: SPREAD.settled, chase: CHASE.pass };
  const { chance, time } = bestPass(situation, launch, DEFAULT_ROBOT_LIMITS, place, 0);
  const floor = BLOCKED_SHARE[role];
  return (floor + (1 - floor) * chance) * worthOf(situation, ball, place, time);
}
