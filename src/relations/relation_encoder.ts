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
import type { Relation, RelationSpace } from "./relation_space.ts";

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

/** Works out relations, all of a space's or some, frame after frame and without allocating. */
export class RelationEncoder {
  /** In the order of the space's bodies. Place them before each `encode`. */
  readonly bodies: readonly Body[];
  /** For each relation, which of its values holds; see calculi.ts. */
  readonly values: Uint8Array;
  readonly #space: RelationSpace;
  readonly #relations: readonly Relation[];
  readonly #bits: Uint32Array;
  /** The zones that the relations need, each with a disc that follows its owner. */
  readonly #zones: { owner: Body; forward: number; disc: Body }[] = [];
  /** Each relation's second body or zone. */
  readonly #objects: (Body | null)[];

  constructor(space: RelationSpace, relations: readonly Relation[] = space.relations) {
    this.#space = space;
    this.#relations = relations;
    this.bodies = space.bodies.map(({ radius }) => new Body(radius));
    this.values = new Uint8Array(relations.length);
    const bitCount = relations.reduce((count, { values }) => count + values.length, 0);
    this.#bits = new Uint32Array(Math.ceil(bitCount / 32));
    const discs = new Map<string, Body>();
    this.#objects = relations.map(({ calculus, l, zone, object }) => {
      if (zone === null) return calculus === "region" ? null : this.bodies[l]!;
      if (!discs.has(object)) {
        const disc = new Body(zone.radius);
        discs.set(object, disc);
        this.#zones.push({ owner: this.bodies[l]!, forward: zone.forward, disc });
      }
      return discs.get(object)!;
    });
  }

  /** Fills `values`. The regions are in the order in which the space was given their names. */
  encode(regions: readonly Box[]): void {
    this.#placeZones();
    const { bodies, values } = this;
    const space = this.#space;
    for (let index = 0; index < values.length; index++) {
      const relation = this.#relations[index]!;
      const k = bodies[relation.k]!;
      const l = this.#objects[index] as Body | null;
      if (!k.present) values[index] = NONE;
      else if (l === null) values[index] = rcc5OfBoxes(k, regions[relation.l]!);
      else values[index] = l.present ? between(relation, k, l, space) : NONE;
    }
  }

  /** The last frame as one bit vector, in the order of `bitNames`. The next call overwrites it. */
  bits(): Uint32Array {
    const bits = this.#bits.fill(0);
    let first = 0;
    for (let index = 0; index < this.values.length; index++) {
      const value = this.values[index]!;
      const bit = first + value - 1;
      if (value !== NONE) bits[bit >>> 5]! |= 1 << bit;
      first += this.#relations[index]!.values.length;
    }
    return bits;
  }

  /** Such as `s0(self, ball)` and `towards(ball, nearest opponent)`. */
  bitNames(): string[] {
    return this.#relations.flatMap(({ values, subject, object }) =>
      values.map((value) => `${value}(${subject}, ${object})`)
    );
  }

  #placeZones(): void {
    for (let index = 0; index < this.#zones.length; index++) {
      const { owner, forward, disc } = this.#zones[index]!;
      disc.present = owner.present;
      disc.x = forward === 0 ? owner.x : owner.x + forward * Math.cos(owner.heading);
      disc.y = forward === 0 ? owner.y : owner.y + forward * Math.sin(owner.heading);
    }
  }
}

function between(relation: Relation, k: Body, l: Body, space: RelationSpace): number {
  switch (relation.calculus) {
    case "star":
      return star(k, l, space.sectors);
    case "aim":
      return aim(k, l);
    case "approach":
      return qtcApproach(k, l, space);
    case "side":
      return qtcSide(k, l, space);
    case "pace":
      return qtcPace(k, l, space);
    default:
      return rcc5OfDiscs(k, l);
  }
}
