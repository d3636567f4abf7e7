import { angleBetween } from "../../core/vec.ts";
import {
  aim,
  type Box,
  NONE,
  qtcApproach,
  qtcPace,
  qtcSide,
  rcc5OfBoxes,
  rcc5OfDiscs,
  star,
} from "./calculi.ts";
import type { Calculus, Relation, RelationSpace } from "./relation_space.ts";

/** Where one body is. It is overwritten for each frame. */
export class Body {
  present = false;
  x = NaN;
  y = NaN;
  vx = NaN;
  vy = NaN;
  /** NaN where it has none, like a ball at rest. */
  heading = NaN;
  halfX = NaN;
  halfY = NaN;

  constructor(radius: number) {
    this.halfX = this.halfY = radius;
  }
}

/**
 * The paper's perception filter. Of the bodies from index `from` on, those outside the first
 * body's field of view take part in no relation. It always knows itself and the field's regions.
 */
export function hideUnseen(
  bodies: readonly Body[],
  from: number,
  fieldOfViewDegrees: number,
): void {
  const self = bodies[0]!;
  const halfView = fieldOfViewDegrees * Math.PI / 360;
  for (let index = from; index < bodies.length; index++) {
    const body = bodies[index]!;
    const dx = body.x - self.x, dy = body.y - self.y;
    if (dx === 0 && dy === 0) continue;
    if (angleBetween(Math.atan2(dy, dx), self.heading) > halfView) body.present = false;
  }
}

/** A relation made ready: its two sides, and its place among the values. */
interface Pair {
  readonly index: number;
  readonly k: Body;
  readonly l: Body;
}

/** Works out relations, all of a space's or some, frame after frame and without allocating. */
export class RelationEncoder {
  /** In the order of the space's bodies. Place them before each `encode`. */
  readonly bodies: readonly Body[];
  /** For each relation, which of its values holds; see calculi.ts. */
  readonly values: Uint8Array;
  readonly #space: RelationSpace;
  readonly #relations: readonly Relation[];
  /** By calculus, so that each gets a tight loop of its own. */
  readonly #pairs: Record<Exclude<Calculus, "region">, Pair[]> = {
    rcc5: [],
    approach: [],
    side: [],
    pace: [],
    star: [],
    aim: [],
  };
  readonly #places: { index: number; k: Body; region: number }[] = [];
  /** The zones that the relations need, each with a disc that follows its owner. */
  readonly #zones: { name: string; owner: Body; forward: number; disc: Body }[] = [];
  /** Where each relation's bits start, and at the end their count. */
  readonly #firstBits: Int32Array;
  readonly #bits: Uint32Array;

  constructor(space: RelationSpace, relations: readonly Relation[] = space.relations) {
    this.#space = space;
    this.#relations = relations;
    this.bodies = space.bodies.map(({ radius }) => new Body(radius));
    this.values = new Uint8Array(relations.length);
    this.#firstBits = new Int32Array(relations.length + 1);
    relations.forEach((relation, index) => {
      const k = this.bodies[relation.k]!;
      if (relation.calculus === "region") this.#places.push({ index, k, region: relation.l });
      else this.#pairs[relation.calculus].push({ index, k, l: this.#objectOf(relation) });
      this.#firstBits[index + 1] = this.#firstBits[index]! + relation.values.length;
    });
    this.#bits = new Uint32Array(Math.ceil(this.#firstBits.at(-1)! / 32));
  }

  /** Fills `values`. The regions are in the order in which the space was given their names. */
  encode(regions: readonly Box[]): void {
    this.#placeZones();
    const { values } = this, pairs = this.#pairs, space = this.#space;
    for (const { index, k, region } of this.#places) {
      values[index] = k.present ? rcc5OfBoxes(k, regions[region]!) : NONE;
    }
    for (const { index, k, l } of pairs.rcc5) {
      values[index] = k.present && l.present ? rcc5OfDiscs(k, l) : NONE;
    }
    for (const { index, k, l } of pairs.approach) {
      values[index] = k.present && l.present ? qtcApproach(k, l, space) : NONE;
    }
    for (const { index, k, l } of pairs.side) {
      values[index] = k.present && l.present ? qtcSide(k, l, space) : NONE;
    }
    for (const { index, k, l } of pairs.pace) {
      values[index] = k.present && l.present ? qtcPace(k, l, space) : NONE;
    }
    for (const { index, k, l } of pairs.star) {
      values[index] = k.present && l.present ? star(k, l, space.sectors) : NONE;
    }
    for (const { index, k, l } of pairs.aim) {
      values[index] = k.present && l.present ? aim(k, l) : NONE;
    }
  }

  /** The last frame as one bit vector, in the order of `bitNames`. The next call overwrites it. */
  bits(): Uint32Array {
    const { values } = this, firstBits = this.#firstBits, bits = this.#bits.fill(0);
    for (let index = 0; index < values.length; index++) {
      const bit = firstBits[index]! + values[index]! - 1;
      if (values[index] !== NONE) bits[bit >>> 5]! |= 1 << bit;
    }
    return bits;
  }

  /** Such as `s0(self, ball)` and `towards(ball, nearest opponent)`. */
  bitNames(): string[] {
    return this.#relations.flatMap(({ values, subject, object }) =>
      values.map((value) => `${value}(${subject}, ${object})`)
    );
  }

  #objectOf({ l, zone, object: name }: Relation): Body {
    const owner = this.bodies[l]!;
    if (zone === null) return owner;
    const known = this.#zones.find((other) => other.name === name);
    if (known !== undefined) return known.disc;
    const disc = new Body(zone.radius);
    this.#zones.push({ name, owner, forward: zone.forward, disc });
    return disc;
  }

  #placeZones(): void {
    for (const { owner, forward, disc } of this.#zones) {
      disc.present = owner.present;
      disc.x = forward === 0 ? owner.x : owner.x + forward * Math.cos(owner.heading);
      disc.y = forward === 0 ? owner.y : owner.y + forward * Math.sin(owner.heading);
    }
  }
}
