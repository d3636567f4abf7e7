/** Finds the places from which teammates could take a pass and score. */
import { Random } from "../../core/random.ts";
import { distance, distanceToSegment, type Vec, vec } from "../../core/vec.ts";
import { favoured } from "../hysteresis.ts";
import { inEitherArea, theirGoal, withinLines } from "../pitch.ts";
import type { Situation } from "../policy.ts";
import { passChance, worthOf } from "./chances.ts";
import type { Post } from "./posts.ts";

/** Where supporters start, as shares of half the field's length and width. */
const HOMES = [
  vec(0.55, 0.45),
  vec(0.55, -0.45),
  vec(0.1, 0),
  vec(0.2, 0.7),
  vec(0.2, -0.7),
  vec(0.45, 0),
];
/** How far from home a supporter looks, as a share of the field's width. */
const ROAMING = 0.25;
const MOVE_MARGIN = 0.03;
const AREA_MARGIN = 0.45;
const LINE_MARGIN = 0.4;
/** Room from the ball, from each other, and for our own shot. */
const BALL_ROOM = 1.5;
const MATE_ROOM = 1.2;
const SHOT_ROOM = 0.5;

export class Support {
  readonly #random = new Random(0);
  readonly #places: Vec[] = [];
  #turn = 0;

  /** Each call tries one new place for one supporter, which spreads the search over ticks. */
  posts(situation: Situation, ball: Vec, wanted: number): Post[] {
    const { field } = situation;
    const count = Math.min(wanted, HOMES.length);
    if (count <= 0) return [];
    const homeOf = (index: number): Vec =>
      vec(HOMES[index]!.x * field.length / 2, HOMES[index]!.y * field.width / 2);
    while (this.#places.length < count) this.#places.push(homeOf(this.#places.length));
    const index = this.#turn++ % count;
    const home = homeOf(index);
    const stray = (): number => this.#random.between(-ROAMING, ROAMING) * field.width;
    const tried = withinLines(field, vec(home.x + stray(), home.y + stray()), LINE_MARGIN);
    const others = this.#places.filter((_, other) => other !== index && other < count);
    const held = favoured(-merit(situation, ball, this.#places[index]!, others), true, MOVE_MARGIN);
    if (-merit(situation, ball, tried, others) < held) this.#places[index] = tried;
    return this.#places.slice(0, count).map((target, index) => ({
      name: `support ${index}`,
      target,
      blocks: false,
    }));
  }
}

function merit(
  { field, opponents }: Situation,
  ball: Vec,
  place: Vec,
  others: readonly Vec[],
): number {
  const unfit = inEitherArea(field, place, AREA_MARGIN) || distance(place, ball) < BALL_ROOM ||
    distanceToSegment(place, ball, theirGoal(field)) < SHOT_ROOM ||
    others.some((other) => distance(other, place) < MATE_ROOM);
  if (unfit) return -1;
  return (1 + 2 * passChance(ball, place, opponents, 0)) / 3 *
    worthOf(field, ball, place, opponents);
}
