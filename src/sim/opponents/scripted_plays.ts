/** The scripted opponent's free kicks, drawn at random. It attacks the goal at +x. */
import type { Random } from "../../core/random.ts";
import { minBy } from "../../core/statistics.ts";
import {
  advance,
  bearing,
  clamp,
  distance,
  distanceToSegment,
  fromAngle,
  lerp,
  type Vec,
} from "../../core/vec.ts";
import type { Field } from "../../game/field.ts";
import {
  depthInsideLines,
  distanceToAreas,
  freeKickSpot,
  outsideAreas,
  theirGoal,
  withinLines,
} from "../../game/pitch.ts";

// Tuning
const ONE_OFF_SHARE = 0.1;
const RUNNERS = { fewest: 2, most: 4 };
/** From the start of the runs to the kick. The longest fits Division A's five seconds. */
const RUN_TIME = { shortest: 2, longest: 4.7 };
/** The runners reach their last waypoints up to this long after the kick. */
const LONGEST_OVERRUN = 0.5;
const RUN_SPEED = { slowest: 0.7, fastest: 1.5 };
const SHORTEST_LEG = 0.6;
const PASS_LENGTH = { shortest: 2, longest: 6 };
/** From the line to the goal: clear of a wall, and within the kicker's reach in its late turn. */
const PASS_ANGLE = { least: 0.3, most: 1.3 };
const RUNNER_SPACING = 1;
const LANE_CLEARANCE = 0.45;
const LINE_CLEARANCE = 0.3;
const AREA_CLEARANCE = 0.4;
/** How one kick differs from the next. */
const VARIATION = { spot: 0.5, waypointDeviation: 0.2, timing: 0.2 };
/** A play is used for a free kick this near its own spot. */
const PLAY_REACH = 1.5;
/** The shares of plays that a feinting team chips, and of kicks that begin as the twin play. */
const CHIP_SHARE = 0.4;
const DISGUISE_SHARE = 0.3;
const MOST_DRAWS = 400;

/** A runner's starting place, turning point and end. */
export type Route = readonly [Vec, Vec, Vec];

export interface ScriptedPlay {
  /** Null for a one-off. Plays 0 and 1 are a pair, as are 2 and 3, and so on. */
  readonly id: number | null;
  readonly mirrored: boolean;
  readonly spot: Vec;
  readonly routes: readonly Route[];
  /** An index into `routes`. */
  readonly receiver: number;
  /** From the start of the runs to the kick. */
  readonly runTime: number;
  readonly overrun: number;
  /** Whether the runs start before the command, so that the kick can follow it at once. */
  readonly early: boolean;
  readonly chip: boolean;
}

/** A cramped spot may allow no draw that fits, and then the last one has to do. */
function drawUntil<T>(draw: () => T, fits: (value: T) => boolean): T {
  for (let draws = 1;; draws++) {
    const value = draw();
    if (fits(value) || draws === MOST_DRAWS) return value;
  }
}

function isFree(field: Field, point: Vec): boolean {
  return depthInsideLines(field, point) > LINE_CLEARANCE &&
    distanceToAreas(field, point) > AREA_CLEARANCE;
}

/** A place at which a pass from `spot` could be taken, clear of the `others` and their lanes. */
function drawOpenPlace(field: Field, spot: Vec, others: readonly Vec[], random: Random): Vec {
  const toGoal = bearing(spot, theirGoal(field));
  return drawUntil(
    () => {
      const angle = random.between(PASS_ANGLE.least, PASS_ANGLE.most) *
        (random.chance(0.5) ? 1 : -1);
      const reach = random.between(PASS_LENGTH.shortest, PASS_LENGTH.longest);
      return advance(spot, fromAngle(toGoal + angle), reach);
    },
    (place) =>
      isFree(field, place) && others.every((other) =>
        distance(place, other) > RUNNER_SPACING &&
        distanceToSegment(other, spot, place) > LANE_CLEARANCE &&
        distanceToSegment(place, spot, other) > LANE_CLEARANCE
      ),
  );
}

function drawFormation(field: Field, spot: Vec, random: Random): Vec[] {
  const count = RUNNERS.fewest + random.below(RUNNERS.most - RUNNERS.fewest + 1);
  const places: Vec[] = [];
  while (places.length < count) {
    places.push(drawOpenPlace(field, spot, places, random));
  }
  return places;
}

function isRunnable(field: Field, spot: Vec, from: Vec, to: Vec): boolean {
  return distance(from, to) > SHORTEST_LEG && distanceToSegment(spot, from, to) > RUNNER_SPACING &&
    [0.25, 0.5, 0.75, 1].every((share) => isFree(field, lerp(from, to, share)));
}

export class ScriptedPlaybook {
  readonly plays: readonly ScriptedPlay[];
  readonly #field: Field;
  readonly #feints: boolean;

  /** With `feints`, some plays are chipped and some kicks are disguised as their twin. */
  constructor(field: Field, feints: boolean, random: Random) {
    this.#field = field;
    this.#feints = feints;
    const spots = this.#drawSpots(random).slice(0, random.chance(0.5) ? 3 : 4);
    const firstEarly = random.below(2);
    this.plays = spots.flatMap((spot, pair) => {
      const formation = drawFormation(field, spot, random);
      const early = pair % 2 === firstEarly;
      const receivers = random.shuffled([...formation.keys()]);
      return [0, 1].map((twin) => ({
        ...this.#drawPlay(spot, formation, random),
        id: 2 * pair + twin,
        receiver: receivers[twin] ?? 0,
        early,
      }));
    });
  }

  /** The next kick, where the team may choose its spot. */
  draw(random: Random): ScriptedPlay {
    const mirrored = random.chance(0.5);
    if (random.chance(ONE_OFF_SHARE)) {
      const spot = random.shuffled(this.#drawSpots(random))[0]!;
      return this.#vary(this.#improvise(spot, random), mirrored, random);
    }
    return this.#vary(this.plays[random.below(this.plays.length)]!, mirrored, random);
  }

  /** The kick to take from a spot that the match has given. */
  drawFor(spot: Vec, random: Random): ScriptedPlay {
    const folded = { x: spot.x, y: Math.abs(spot.y) };
    const nearest = minBy(random.shuffled(this.plays), (play) => distance(play.spot, folded))!;
    const known = distance(nearest.spot, folded) < PLAY_REACH && !random.chance(ONE_OFF_SHARE);
    const play = known ? nearest : this.#improvise(folded, random);
    return { ...this.#vary(play, spot.y < 0, random), spot };
  }

  /** A corner, a place on the touch line in each half, and one in the field. */
  #drawSpots(random: Random): Vec[] {
    const field = this.#field;
    return [
      { x: 1, y: 1 },
      { x: random.between(0.25, 0.65), y: 1 },
      { x: random.between(-0.35, 0), y: 1 },
      { x: random.between(-0.1, 0.3), y: random.between(0.2, 0.5) },
    ].map(({ x, y }) => freeKickSpot(field, { x: x * field.length / 2, y: y * field.width / 2 }));
  }

  #improvise(spot: Vec, random: Random): ScriptedPlay {
    const formation = drawFormation(this.#field, spot, random);
    return this.#drawPlay(spot, formation, random);
  }

  #drawPlay(spot: Vec, formation: readonly Vec[], random: Random): ScriptedPlay {
    const field = this.#field;
    const runTime = random.between(RUN_TIME.shortest, RUN_TIME.longest);
    const routes: Route[] = [];
    for (const start of formation) {
      const ends = routes.map((route) => route[2]);
      routes.push(drawUntil((): Route => {
        const leg = random.between(SHORTEST_LEG, RUN_SPEED.fastest * runTime / 2);
        const turn = advance(start, fromAngle(random.between(-Math.PI, Math.PI)), leg);
        return [start, turn, drawOpenPlace(field, spot, ends, random)];
      }, ([, turn, end]) => {
        const speed = (distance(start, turn) + distance(turn, end)) / runTime;
        return speed > RUN_SPEED.slowest && speed < RUN_SPEED.fastest &&
          isRunnable(field, spot, start, turn) && isRunnable(field, spot, turn, end);
      }));
    }
    return {
      id: null,
      mirrored: false,
      spot,
      routes,
      receiver: random.below(routes.length),
      runTime,
      overrun: random.between(0, LONGEST_OVERRUN),
      early: random.chance(0.5),
      chip: random.chance(CHIP_SHARE) && this.#feints,
    };
  }

  #vary(play: ScriptedPlay, mirrored: boolean, random: Random): ScriptedPlay {
    const field = this.#field;
    const flip = ({ x, y }: Vec): Vec => ({ x, y: mirrored ? -y : y });
    const shake = ({ x, y }: Vec): Vec => {
      const { waypointDeviation: deviation } = VARIATION;
      const shaken = { x: x + random.normal(deviation), y: y + random.normal(deviation) };
      return flip(outsideAreas(field, withinLines(field, shaken, 0), AREA_CLEARANCE));
    };
    const shift = VARIATION.spot * Math.sqrt(random.next());
    const spot = advance(play.spot, fromAngle(random.between(-Math.PI, Math.PI)), shift);
    const stretch = 1 + random.between(-VARIATION.timing, VARIATION.timing);
    const disguised = random.chance(DISGUISE_SHARE) && this.#feints;
    const opening = disguised && play.id !== null ? this.plays[play.id ^ 1]! : play;
    return {
      ...play,
      mirrored,
      spot: flip(freeKickSpot(field, spot)),
      routes: play.routes.map(([start, , end], runner) => [
        shake(start),
        shake(opening.routes[runner]![1]),
        shake(end),
      ]),
      runTime: clamp(play.runTime * stretch, RUN_TIME.shortest, RUN_TIME.longest),
    };
  }
}
