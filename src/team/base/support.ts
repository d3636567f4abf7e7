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
import type { RobotState } from "../../game/state.ts";
import { favoured } from "../hysteresis.ts";
import type { Situation } from "../policy.ts";
import { passChance, worthOf } from "./chances.ts";
import type { FieldPosition } from "./positions.ts";

/** An outlet offers a pass now. A forward waits by their area for the pass after that. */
const ROLES = ["forward", "outlet", "outlet", "forward", "outlet", "outlet"] as const;
type Role = typeof ROLES[number];
const NAMES = ROLES.map((role, index) => `${role} ${index}`);

// Tuning
/** How much of a place's worth counts even while the pass to it is blocked. */
const BLOCKED_SHARE = { forward: 0.5, outlet: 0.1 };
const OUTLET_RANGE = { nearest: 2, furthest: 5, widestAngle: 2 };
/** Forwards keep within this distance of the defence area. */
const FORWARD_RANGE = 1.2;
const NUDGE = 0.6;
/** What a new place must add, and how much more for each metre that it is away. */
const MOVE_MARGIN = { fixed: 0.01, perMetre: 0.025 };
const AREA_MARGIN = 0.35;
const LINE_MARGIN = 0.4;
/** Room from the ball, from each other, and for our own shot. */
const BALL_ROOM = 1.5;
const MATE_ROOM = 1.8;
const SHOT_ROOM = 0.4;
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
      this.#places.push(this.#draw(situation.field, ROLES[this.#places.length]!, ball));
    }
    this.#improve(situation, ball, this.#turn++ % count, count);
    return this.#places.slice(0, count).map((target, index) => ({
      name: NAMES[index]!,
      target,
      blocks: false,
    }));
  }

  #improve(situation: Situation, ball: Vec, index: number, count: number): void {
    const { field } = situation;
    const role = ROLES[index]!;
    const held = this.#places[index]!;
    const others = this.#places.filter((_, other) => other !== index && other < count);
    // Whoever is fighting for the ball will not be in the same place when the pass is played.
    const opponents = situation.opponents.filter(({ position }) =>
      distance(position, ball) > SCRUM
    );
    const nudged = advance(held, fromAngle(this.#random.between(-Math.PI, Math.PI)), NUDGE);
    const places = [held, withinLines(field, nudged, LINE_MARGIN), this.#draw(field, role, ball)];
    this.#places[index] = minBy(places, (place) => {
      const cost = MOVE_MARGIN.perMetre * distance(place, held) -
        merit(field, opponents, role, ball, place, others);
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
    const { nearest, furthest, widestAngle } = OUTLET_RANGE;
    const direction = fromAngle(random.between(-widestAngle, widestAngle));
    return withinLines(
      field,
      advance(ball, direction, random.between(nearest, furthest)),
      LINE_MARGIN,
    );
  }
}

function merit(
  field: Field,
  opponents: readonly RobotState[],
  role: Role,
  ball: Vec,
  place: Vec,
  others: readonly Vec[],
): number {
  const unfit = inEitherArea(field, place, AREA_MARGIN) || distance(place, ball) < BALL_ROOM ||
    !(role === "forward"
      ? inDefenceArea(field, 1, place, FORWARD_RANGE)
      : distance(place, ball) < OUTLET_RANGE.furthest) ||
    distanceToSegment(place, ball, theirGoal(field)) < SHOT_ROOM ||
    others.some((other) => distance(other, place) < MATE_ROOM);
  if (unfit) return UNFIT;
  const floor = BLOCKED_SHARE[role];
  return (floor + (1 - floor) * passChance(ball, place, opponents, 0)) *
    worthOf(field, ball, place, opponents);
}
