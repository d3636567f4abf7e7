/**
 * Free kicks drawn straight from waypoints, with no physics, cameras or detector. They are quick to
 * make by the thousand, and their styles read the scripted opponent's description in other ways
 * than the emulator does, which keeps the playbook from fitting the emulator alone.
 */
import { Random } from "../../src/core/random.ts";
import {
  add,
  advance,
  bearing,
  clamp,
  distance,
  fromAngle,
  lerp,
  scale,
  subtract,
  type Vec,
  ZERO,
} from "../../src/core/vec.ts";
import type { Scene } from "../../src/game/attack_frame.ts";
import { DIVISION_FIELDS, type Field } from "../../src/game/field.ts";
import { type Episode, LEAD_IN, ROBOT_STRIDE, SAMPLE_PERIOD } from "../../src/kicks/episode.ts";
import { packScenes } from "../../src/kicks/tracks.ts";

export interface SketchStyle {
  readonly field: Field;
  /** Attackers beside the keeper and the kicker. */
  readonly others: number;
  readonly pairs: number;
  readonly runners: readonly [fewest: number, most: number];
  readonly oneOffShare: number;
  /** Where the attackers that do not run are. */
  readonly idlers: "fixed" | "anywhere" | "wandering";
  /** Whether the waypoints move with the spot. */
  readonly followsSpot: boolean;
  /** The speed at which attackers come to their places during the lead-in; 0 if they are there. */
  readonly walkSpeed: number;
  /** Whether the runners finish well before the kick, and wait. */
  readonly dashes: boolean;
  /** How a play's twin differs from it. */
  readonly twin: "everyRun" | "twoRuns" | "reversed" | "sameEnds";
}

const PLAIN: SketchStyle = {
  field: DIVISION_FIELDS.A,
  others: 9,
  pairs: 3,
  runners: [2, 4],
  oneOffShare: 0.1,
  idlers: "fixed",
  followsSpot: false,
  walkSpeed: 0,
  dashes: false,
  twin: "everyRun",
};

export const SKETCH_STYLES: Readonly<Record<string, Partial<SketchStyle>>> = {
  "six robots": { field: DIVISION_FIELDS.B, others: 4 },
  "runs that move with the spot": { followsSpot: true },
  "idle robots anywhere": { idlers: "anywhere" },
  "idle robots wandering": { idlers: "wandering" },
  "walking in during the lead-in": { walkSpeed: 1.2 },
  "robots put in place at a jump": { walkSpeed: 20 },
  "dashing and then waiting": { dashes: true },
  "twins that differ in two runs": { twin: "twoRuns" },
  "twins that run one loop both ways": { twin: "reversed" },
  "twins whose receivers end side by side": { twin: "sameEnds", idlers: "wandering" },
};

export interface LabelledEpisode {
  readonly episode: Episode;
  /** Null for a one-off. */
  readonly play: number | null;
  /** Whom the pass was meant for. */
  readonly receiver: number | null;
}

interface Sketch {
  readonly spot: Vec;
  /** Waypoints, for the runners and then for the idlers. */
  readonly routes: readonly (readonly Vec[])[];
  readonly runners: number;
  readonly receiver: number;
  readonly runTime: number;
  readonly early: boolean;
}

const FLIGHT_TIME = 0.8;
const LONGEST_WALK = 4;
/** Metres between two runners that end side by side. */
const SIDE_BY_SIDE = 0.9;

function placeIn(field: Field, fromX: number, toX: number, random: Random): Vec {
  const y = random.between(-0.45, 0.45) * field.width;
  return { x: random.between(fromX, toX) * field.length, y };
}

function drawRoute(start: Vec, runTime: number, field: Field, random: Random): Vec[] {
  const route = [start];
  while (route.length < 3) {
    const leg = random.between(0.6, 1.5) * runTime / 2 * field.length / 12;
    const next = advance(route.at(-1)!, fromAngle(random.between(-Math.PI, Math.PI)), leg);
    if (Math.abs(next.x) < field.length / 2 && Math.abs(next.y) < field.width / 2) route.push(next);
  }
  return route;
}

/** Two runners part ways at the start, and come to the same two places as in the twin play. */
function sameEnds(play: Sketch, random: Random): [Sketch, Sketch] {
  const [[start, , end], , ...others] = play.routes as [[Vec, Vec, Vec], ...Vec[][]];
  const ahead = fromAngle(random.between(-Math.PI, Math.PI));
  const beside = (point: Vec): Vec => advance(point, { x: -ahead.y, y: ahead.x }, SIDE_BY_SIDE);
  const sketch = (receiver: number, turn: Vec): Sketch => {
    const route = [start, turn, advance(end, ahead, -1), end];
    return { ...play, runTime: 4.5, routes: [route, route.map(beside), ...others], receiver };
  };
  const middle = lerp(start, end, 0.5);
  return [sketch(0, advance(middle, ahead, 1)), sketch(1, advance(middle, ahead, -1))];
}

function drawPair(style: SketchStyle, random: Random): [Sketch, Sketch] {
  const { field, runners: [fewest, most] } = style;
  const spot = { x: random.between(-0.2, 0.42) * field.length, y: 0.42 * field.width };
  const runners = fewest + random.below(most - fewest + 1);
  const places = Array.from(
    { length: style.others },
    (_, robot) =>
      placeIn(field, robot < runners ? -0.05 : -0.4, robot < runners ? 0.4 : 0.2, random),
  );
  const draw = (receiver: number): Sketch => {
    const runTime = random.between(2, 5);
    const routes = places.map((place, robot) =>
      robot < runners ? drawRoute(place, runTime, field, random) : [place]
    );
    return { spot, routes, runners, receiver, runTime, early: random.chance(0.5) };
  };
  const [play, twin] = [draw(0), draw(1)];
  if (style.twin === "everyRun") return [play, twin];
  if (style.twin === "twoRuns") {
    const routes = play.routes.map((route, robot) => robot < 2 ? twin.routes[robot]! : route);
    return [play, { ...play, routes, receiver: 1 }];
  }
  if (style.twin === "sameEnds") return sameEnds(play, random);
  const loops = play.routes.map((route) => route.length > 1 ? [...route, route[0]!] : route);
  const runTime = Math.min(5, 1.4 * play.runTime);
  return [
    { ...play, runTime, routes: loops },
    { ...play, runTime, routes: loops.map((loop) => loop.toReversed()), receiver: 1 },
  ];
}

/** Starts and ends at rest, and rounds its corners. */
function along(route: readonly Vec[], share: number): Vec {
  if (route.length === 1) return route[0]!;
  const blurred = [-0.08, -0.04, 0, 0.04, 0.08].map((offset) => {
    const legs = clamp(share * 1.16 - 0.08 + offset, 0, 1) * (route.length - 1);
    const leg = Math.min(Math.floor(legs), route.length - 2);
    return lerp(route[leg]!, route[leg + 1]!, legs - leg);
  });
  return scale(blurred.reduce(add), 1 / blurred.length);
}

function perform(sketch: Sketch, start: number, style: SketchStyle, random: Random): Episode {
  const { field } = style;
  const noise = (deviation: number): Vec => ({
    x: random.normal(deviation),
    y: random.normal(deviation),
  });
  const side = random.chance(0.5) ? 1 : -1;
  const onSide = ({ x, y }: Vec): Vec => ({ x, y: y * side });
  const shift = scale(fromAngle(random.between(-Math.PI, Math.PI)), random.between(0, 0.5));
  const spot = onSide(add(sketch.spot, shift));
  const runTime = sketch.runTime * random.between(0.8, 1.2);
  const kick = start + (sketch.early ? 0.5 : runTime);
  const runStart = kick - runTime;
  const movers = sketch.routes.map((planned, robot) => {
    const isLoose = robot >= sketch.runners && style.idlers !== "fixed";
    const loose = placeIn(field, -0.4, 0.2, random);
    const looseRoute = style.idlers === "wandering" ? [loose, add(loose, noise(0.7))] : [loose];
    const route = (isLoose ? looseRoute : planned)
      .map((point) => onSide(add(add(point, noise(0.2)), style.followsSpot ? shift : ZERO)));
    const duration = runTime * (style.dashes ? 0.6 : 1.05) * random.between(0.95, 1.05);
    const arrival = runStart - random.between(0.3, 1.5);
    const from = fromAngle(random.between(-Math.PI, Math.PI));
    return (time: number): Vec =>
      time < arrival
        ? advance(route[0]!, from, Math.min(LONGEST_WALK, style.walkSpeed * (arrival - time)))
        : along(route, (time - runStart) / duration);
  });
  const goal = { x: field.length / 2, y: 0 };
  const behind = (gap: number): Vec => advance(spot, fromAngle(bearing(goal, spot)), gap);
  movers.push((time) => along([behind(0.6), behind(0.1)], (time - start) / (kick - start)));
  movers.push(() => ({ x: 0.2 - goal.x, y: 0 }));
  const ids = random.shuffled([...movers.keys()]);
  const end = kick + FLIGHT_TIME;
  const reception = movers[sketch.receiver]!(end);
  const scenes: Scene[] = [];
  for (let time = start - LEAD_IN; time <= end; time += SAMPLE_PERIOD) {
    const attackers = movers.map((at, robot) => ({
      id: ids[robot]!,
      position: add(at(time), noise(0.003)),
      velocity: add(scale(subtract(at(time), at(time - 0.1)), 10), noise(0.03)),
      heading: bearing(at(time), robot === style.others ? goal : spot),
      turnRate: 0,
    })).sort((a, b) => a.id - b.id);
    const position = lerp(spot, reception, Math.max(0, time - kick) / FLIGHT_TIME);
    const speed = time > kick ? distance(spot, reception) / FLIGHT_TIME : 0;
    const velocity = scale(fromAngle(bearing(spot, reception)), speed);
    scenes.push({ time, ball: { position, velocity, height: 0 }, attackers, defenders: [] });
  }
  return {
    id: `sketch ${random.below(2 ** 32)} ${start}`,
    team: "Sketched",
    colour: "yellow",
    field,
    turned: false,
    spot,
    keeper: ids[style.others + 1]!,
    start,
    kick,
    end,
    kicker: ids[style.others]!,
    chip: false,
    restart: "freeKick",
    oneTouch: false,
    speed: null,
    commandCounter: null,
    outcome: "pass",
    receiver: ids[sketch.receiver]!,
    reception,
    tracks: packScenes(scenes),
  };
}

/** `playbookSeed` draws the plays, and `seed` the kicks. */
export function sketchedEpisodes(
  options: { playbookSeed: number; seed: number; kicks: number } & Partial<SketchStyle>,
): LabelledEpisode[] {
  const style = { ...PLAIN, ...options };
  const drawing = new Random(options.playbookSeed);
  const plays = Array.from({ length: style.pairs }, () => drawPair(style, drawing)).flat();
  const random = new Random(options.seed + 1000 * options.playbookSeed + 1);
  return Array.from({ length: options.kicks }, (_, index) => {
    const play = random.chance(style.oneOffShare) ? null : random.below(plays.length);
    const sketch = play === null ? drawPair(style, random)[0] : plays[play]!;
    const episode = perform(sketch, 1000 + 30 * index, style, random);
    return { episode, play, receiver: episode.receiver };
  });
}

/** The same free kick on a larger field. */
export function enlarged(episode: Episode, factor: number): Episode {
  const { field, spot, reception, tracks } = episode;
  const attackers = tracks.attackers.map(({ id, values }) => ({
    id,
    values: values.map((value, at) => at % ROBOT_STRIDE < 4 ? value * factor : value),
  }));
  return {
    ...episode,
    field: { ...field, length: field.length * factor, width: field.width * factor },
    spot: scale(spot, factor),
    reception: reception && scale(reception, factor),
    tracks: { ...tracks, attackers, ball: tracks.ball.map((value) => value * factor) },
  };
}
