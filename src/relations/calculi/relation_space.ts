/** Every relation that can vary between a set of bodies and the field's regions. */
import {
  AIM_NAMES,
  APPROACH_NAMES,
  PACE_NAMES,
  RCC5_NAMES,
  SIDE_NAMES,
  starNames,
} from "./calculi.ts";

/** A disc that moves with a body, such as its kicking range. */
export interface BodyZone {
  readonly name: string;
  readonly radius: number;
  /** From the body's centre to the zone's, along the heading. */
  readonly forward: number;
}

export interface BodySpec {
  readonly name: string;
  readonly radius: number;
  /**
   * A `mover` has a velocity and a heading. The `observer` is a mover that also has the uneven
   * Star. A `point` has only a place. A `direction` is a point that only the observer's Stars see.
   */
  readonly kind: "observer" | "mover" | "point" | "direction";
  readonly zones: readonly BodyZone[];
}

/** `region` is RCC5 against a region of the field; `approach`, `side` and `pace` are QTC. */
export type Calculus = "rcc5" | "region" | "approach" | "side" | "pace" | "star" | "aim";

/** One question about an ordered pair. At most one of its values holds at a time. */
export interface Relation {
  /** Such as `star(self, ball)`. */
  readonly name: string;
  readonly calculus: Calculus;
  readonly values: readonly string[];
  /** The first body's index. */
  readonly k: number;
  /** The index of the second body, or of the region. */
  readonly l: number;
  /** Set where the second side is one of l's zones, and not its body. */
  readonly zone: BodyZone | null;
  /** The two sides' names. */
  readonly subject: string;
  readonly object: string;
}

export interface RelationSpace {
  readonly bodies: readonly BodySpec[];
  readonly sectors: number;
  /** QTC takes speeds below this, in m/s, for no motion. */
  readonly still: number;
  readonly relations: readonly Relation[];
}

function moves({ kind }: BodySpec): boolean {
  return kind === "observer" || kind === "mover";
}

/** The higher index of the bodies in a relation. */
export function lastBody({ calculus, k, l }: Relation): number {
  return calculus === "region" ? k : Math.max(k, l);
}

/**
 * Relates all ordered pairs. Relations that cannot change are left out: those of a body with
 * itself or its own zones, between regions, and of the motion of a mere point.
 */
export function relationSpace(
  bodies: readonly BodySpec[],
  regions: readonly string[],
  sectors: number,
  still: number,
): RelationSpace {
  const relations: Relation[] = [];
  const sectorNames = starNames(sectors);
  bodies.forEach((first, k) => {
    const relate = (
      calculus: Calculus,
      values: readonly string[],
      l: number,
      object: string,
      zone: BodyZone | null = null,
    ): void => {
      const name = `${calculus === "region" ? "rcc5" : calculus}(${first.name}, ${object})`;
      relations.push({ name, calculus, values, k, l, zone, subject: first.name, object });
    };
    bodies.forEach((second, l) => {
      if (l === k || first.kind === "direction") return;
      if (first.kind === "observer") relate("aim", AIM_NAMES, l, second.name);
      else if (second.kind === "direction") return;
      if (moves(first)) relate("star", sectorNames, l, second.name);
      if (moves(first) && second.kind !== "direction") {
        relate("approach", APPROACH_NAMES, l, second.name);
        relate("side", SIDE_NAMES, l, second.name);
      }
      if (moves(first) && moves(second)) {
        relate("pace", PACE_NAMES, l, second.name);
        relate("rcc5", RCC5_NAMES, l, second.name);
      }
      for (const zone of second.zones) {
        relate("rcc5", RCC5_NAMES, l, `${second.name}'s ${zone.name}`, zone);
      }
    });
    if (moves(first)) regions.forEach((region, l) => relate("region", RCC5_NAMES, l, region));
  });
  return { bodies, sectors, still, relations };
}
