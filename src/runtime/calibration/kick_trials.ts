/** Kicks the ball again and again: at a wall if it can, so that the ball comes back by itself. */
import { inRectangle } from "../../core/rectangle.ts";
import { minBy } from "../../core/statistics.ts";
import {
  advance,
  angleBetween,
  bearing,
  cross,
  distance,
  distanceToSegment,
  dot,
  fromAngle,
  length,
  nearestOnSegment,
  rotate,
  subtract,
  type Vec,
  vec,
  ZERO,
} from "../../core/vec.ts";
import { BALL_RADIUS, chipSpeedFor } from "../../game/ball_model.ts";
import { inEitherArea } from "../../game/pitch.ts";
import { KICKER_REACH, ROBOT_RADIUS } from "../../game/robot.ts";
import { EDGE_MARGIN, isWayClear, nearestInside, nextOnWay, runToEdge } from "./floor.ts";
import { fitChips, fitFlatKicks, fitKickLine, type FlatKicks, type KickTrack } from "./kick_fit.ts";
import type { Move, Pilot, Steps } from "./pilot.ts";
import { byCamera } from "./sightings.ts";

export interface MeasuredKick {
  readonly asked: number;
  readonly speed: number;
  /** The standard error of `speed`. */
  readonly error: number;
}

export interface KickSeries {
  kicks: MeasuredKick[];
  /** Why there are no more, where that is not just that there are enough. */
  hindrance: string | null;
}

export interface KickFits {
  readonly flat: KickSeries;
  readonly chip: KickSeries;
  readonly carpet: FlatKicks | null;
}

/** What the kicks need from whoever runs them. */
export interface KickHost {
  report(stage: string): void;
  /** The robot's latest report, from 0 to 1; null if it gives none. */
  charge(): number | null;
  /** Holds the robot until the ball is `ready` and nobody is near. Returns false if it never is. */
  fetchBall(ready: () => boolean): Steps<boolean>;
  /** Seconds so far, less those spent waiting for the operator's word. */
  elapsed(): number;
}

// Tuning
/** Ball speeds as shares of the fastest, in the order tried. Fast kicks vary most. */
const SHARES = {
  flat: [0.35, 0.65, 0.92, 0.92, 0.92, 0.92, 0.35, 0.92, 0.92],
  chip: [0.5, 0.8, 0.9, 0.5, 0.9, 0.9],
};
/** Seconds into the run after which no kick is begun, once each line has enough to go on. */
const TIME_UP = { seconds: 104, flatShare: 0.5 };
export const FEWEST_KICKS = 3;
/** No kick is asked to be more than this many times the hardest so far. */
const KICK_GROWTH = 1.9;
/** A line needs one kick that is this many times as hard as another. */
const LEAST_SPREAD = 1.3;
/** Kicks of one kind that may fail to fire or to be measured. */
const MOST_FAILURES = 3;
/** Metres: from the ball to where the robot lines up, and of view that a kick needs. */
const RUN_UP = 0.23;
const SHORTEST_RUN = 1.1;
/** Metres that a kick keeps from robots, and that a chip lands inside the area. */
const KICK_BERTH = 0.3;
/** Metres of run that serve best: a `hard` flat kick comes back off a near wall, and others stop. */
const BEST_RUN = { hard: 1.7, other: 3.2, hardShare: 0.5 };
/** A ball that cannot be kicked is drawn this many metres inside the area, at these m/s and m/s². */
const DRAW = { depth: 0.55, speed: 0.6, acceleration: 1, grip: 0.3, release: 0.3, stepBack: 0.7 };
/** What a kick costs, in metres of run, if it is not square to a wall, or is at a goal; and a turn. */
const AIM_COST = { slanting: 0.8, goal: 2, turn: 0.4 };
const AIMS = 16;
/** The last approach: m/s, speed for each metre off the line, and metres past the ball's place. */
const CREEP = { speed: 0.25, gain: 3, overrun: 0.1, patience: 3 };
/** Seconds of charging: for a robot that reports no charge, and the most for one that does. */
const CHARGING = { blind: 2.5, longest: 6, full: 0.95 };
const BALL = {
  /** It rests below these m/s, free and on the dribbler, for this many seconds. */
  speed: 0.08,
  heldSpeed: 0.5,
  rest: 0.25,
  /** Seconds without a sighting for which its track is trusted, and after which it is lost. */
  fresh: 0.1,
  lost: 1,
  /** Metres from the robot's centre within which it may be hidden. */
  near: 0.25,
  /** Seconds for which it is followed. */
  patience: 10,
};
/** Metres from its place at which a ball has been kicked, or moved by someone. */
const LEFT = 0.15;
/** The robot meets a returning ball where that will be within this many seconds. */
const MEETING = 1.2;
/** Sightings of a kick count from this many metres on, for this long, and while this near its line. */
const TRACK = { from: 0.08, duration: 2, fewest: 8, spread: { flat: 0.2, chip: 0.7 } };
/** Metres by which a kick's sightings may miss its fit. */
const WORST_MISS = 0.012;

type Kind = keyof typeof SHARES;

interface Aim {
  readonly ball: Vec;
  /** Where the robot lines up. */
  readonly stand: Vec;
  readonly heading: number;
  /** Metres to the area's edge. */
  readonly run: number;
}

export function isSpread(kicks: readonly MeasuredKick[]): boolean {
  const asked = kicks.map((kick) => kick.asked);
  return Math.max(...asked) >= LEAST_SPREAD * Math.min(...asked);
}

function isHeld({ robot, world: { ball } }: Pilot): boolean {
  return ball !== null && distance(ball.position, robot.position) < RUN_UP;
}

function restingBall(pilot: Pilot): Vec | null {
  const { ball } = pilot.world;
  if (ball === null || length(ball.velocity) > BALL.speed) return null;
  return pilot.now - ball.lastSeen < BALL.lost || isHeld(pilot) ? ball.position : null;
}

function aimFor(pilot: Pilot, bestRun: number): Aim | null {
  const { area, otherRobots, robot, world: { field } } = pilot;
  const ball = restingBall(pilot);
  if (ball === null || !inRectangle(area, ball, -EDGE_MARGIN.walk)) return null;
  const aims = Array.from({ length: AIMS }, (_, at) => {
    const heading = 2 * Math.PI * at / AIMS, direction = fromAngle(heading);
    const run = runToEdge(area, ball, direction);
    const stand = advance(ball, direction, -RUN_UP), end = advance(ball, direction, run);
    const free = run > SHORTEST_RUN && inRectangle(area, stand, -EDGE_MARGIN.walk) &&
      otherRobots.every((other) =>
        distance(other, stand) > other.radius && distanceToSegment(other, ball, end) > KICK_BERTH
      );
    const cost = Math.abs(run - bestRun) + AIM_COST.slanting * Number(at % (AIMS / 4) > 0) +
      AIM_COST.goal * Number(inEitherArea(field!, end, 0)) +
      AIM_COST.turn * angleBetween(heading, bearing(robot.position, ball));
    return free ? [{ ball, stand, heading, run, cost }] : [];
  });
  const canGetTo = ({ stand }: { stand: Vec }): boolean =>
    nextOnWay(area, robot.position, stand, pilot.hindrances) !== null;
  return aims.flat().sort((a, b) => a.cost - b.cost).find(canGetTo) ?? null;
}

/** Creeps up to the ball with the kicker armed. Returns whether the ball left. */
function* strike(pilot: Pilot, { ball, heading }: Aim, kick: Move): Steps<boolean> {
  const direction = fromAngle(heading);
  for (const began = pilot.now; pilot.now - began < CREEP.patience;) {
    const seen = pilot.world.ball?.position ?? ball;
    if (distance(seen, ball) > LEFT && !isHeld(pilot)) return true;
    const offset = subtract(pilot.expected, ball);
    const arrived = dot(offset, direction) > CREEP.overrun - KICKER_REACH;
    const creep = vec(arrived ? 0 : CREEP.speed, -CREEP.gain * cross(direction, offset));
    yield { ...kick, velocity: rotate(creep, heading), turn: pilot.turnTo(heading) };
  }
  return false;
}

/** Draws a ball at the area's edge inwards with the dribbler. Does nothing where it cannot. */
function* drawIn(pilot: Pilot): Steps {
  const ball = restingBall(pilot);
  if (ball === null || !inRectangle(pilot.area, ball, 0)) return;
  const goal = nearestInside(pilot.area, ball, DRAW.depth);
  const heading = bearing(goal, ball), direction = fromAngle(heading);
  const end = advance(goal, direction, -RUN_UP);
  if (distance(ball, goal) < LEFT || !isWayClear(ball, end, pilot.otherRobots)) return;
  const stays = (): boolean => distance(pilot.world.ball?.position ?? ZERO, ball) < LEFT;
  const charging = { charge: true }, dribbling = { charge: true, dribbler: 1 };
  if (!(yield* pilot.walkTo(advance(ball, direction, -RUN_UP), heading, charging, stays))) return;
  function* slide(to: Vec, top: number, wish: Move): Steps {
    const sense = Math.sign(dot(subtract(to, pilot.expected), direction));
    for (const began = pilot.now; pilot.now - began < CREEP.patience;) {
      const offset = subtract(to, pilot.expected), left = sense * dot(offset, direction);
      if (left <= 0) return;
      const ramp = Math.min(pilot.now - began, Math.sqrt(2 * left / DRAW.acceleration));
      const speed = sense * Math.min(top, DRAW.acceleration * ramp);
      const velocity = rotate(vec(speed, CREEP.gain * cross(direction, offset)), heading);
      yield { ...wish, velocity, turn: pilot.turnTo(heading) };
    }
  }
  yield* slide(advance(ball, direction, -ROBOT_RADIUS + BALL_RADIUS / 2), CREEP.speed, dribbling);
  yield* pilot.wait(DRAW.grip, dribbling);
  yield* slide(advance(goal, direction, -KICKER_REACH), DRAW.speed, dribbling);
  yield* pilot.wait(DRAW.grip, dribbling);
  yield* pilot.wait(DRAW.release, charging);
  yield* slide(end, DRAW.speed, charging);
  yield* pilot.wait(pilot.lag!, charging);
}

/** Lets go of the ball and uncovers it, for the robot may hide it from the camera. */
function* stepBack(pilot: Pilot): Steps {
  yield* pilot.wait(DRAW.release, { charge: true });
  const { expected: from, area } = pilot;
  const behind = advance(from, fromAngle(from.heading), KICKER_REACH - RUN_UP);
  const back = nearestInside(area, behind, EDGE_MARGIN.walk);
  for (const began = pilot.now; pilot.now - began < DRAW.stepBack + pilot.lag!;) {
    yield { ...pilot.steer(back, from.heading, pilot.otherRobots), charge: true };
  }
}

/** Until the ball rests or is lost. One that comes back is stopped with the dribbler. */
function* retrieve(pilot: Pilot): Steps {
  const began = pilot.now;
  let near = false;
  for (let moved = began; pilot.now - moved < BALL.rest && pilot.now - began < BALL.patience;) {
    const { world: { ball, ballModel }, expected, area } = pilot;
    const unseen = pilot.now - (ball?.lastSeen ?? -Infinity);
    if (unseen < BALL.fresh) near = distance(ball!.position, pilot.robot.position) < BALL.near;
    if (ball === null || unseen > (near ? BALL.rest : BALL.lost)) break;
    const { position, velocity } = ball, speed = length(velocity);
    // A ball on the dribbler never lies quite still.
    if (speed > (isHeld(pilot) ? BALL.heldSpeed : BALL.speed)) moved = pilot.now;
    const course = bearing(ZERO, velocity);
    const free = speed > BALL.speed && ball.landing === null && !isHeld(pilot) &&
      unseen < BALL.fresh;
    const comes = dot(velocity, subtract(expected, position)) > 0;
    const end = advance(position, velocity, speed / (2 * ballModel.rollDeceleration));
    const meeting = nearestOnSegment(expected, position, advance(position, velocity, MEETING));
    const behind = advance(position, fromAngle(course), -2 * RUN_UP);
    const walk = (target: Vec, heading: number): Move | null =>
      pilot.steer(nearestInside(area, target, EDGE_MARGIN.dash), heading, pilot.otherRobots);
    const wish = free && comes
      ? walk(meeting, course + Math.PI)
      : free && inRectangle(area, end, 0) && distance(expected, position) > 2 * RUN_UP
      ? walk(behind, course)
      : null;
    yield { ...wish, charge: true, dribbler: comes || near ? 1 : 0 };
  }
  if (near) yield* stepBack(pilot);
}

/** The sightings of the ball on its way out; null where there are too few. */
function trackOf(pilot: Pilot, { ball, heading, run }: Aim, kind: Kind): KickTrack | null {
  const direction = fromAngle(heading);
  const sightings = [];
  const furthest = new Map<number, number>();
  for (const { balls, ...frame } of pilot.balls) {
    const onCourse = balls.filter((seen) => {
      const offset = subtract(seen, ball), along = dot(offset, direction);
      return along > TRACK.from && Math.abs(cross(direction, offset)) < along * TRACK.spread[kind];
    });
    const last = furthest.get(frame.camera) ?? 0;
    const seen = minBy(onCourse, (each) => Math.abs(distance(each, ball) - last));
    if (seen === undefined) continue;
    const reach = distance(seen, ball);
    // A false ball at the robot's own dribbler is no rebound.
    if (reach < Math.min(last, LEFT + CREEP.overrun)) continue;
    const late = frame.received - (sightings[0]?.received ?? Infinity) > TRACK.duration;
    if (late || (kind === "flat" && (reach > run || reach < last - TRACK.from / 4))) break;
    furthest.set(frame.camera, reach);
    if (kind === "flat" || pilot.mounts.has(frame.camera)) sightings.push({ ...frame, ...seen });
  }
  if (sightings.length < TRACK.fewest) return null;
  return { start: ball, tracks: byCamera(sightings, sightings[0]!.received) };
}

class KickTrials {
  readonly series: Record<Kind, KickSeries> = {
    flat: { kicks: [], hindrance: null },
    chip: { kicks: [], hindrance: null },
  };
  carpet: FlatKicks | null = null;
  readonly #tracks: Record<Kind, KickTrack[]> = { flat: [], chip: [] };
  readonly #began: number;
  readonly #failures = { flat: 0, chip: 0 };
  #chargingSince: number;

  constructor(readonly pilot: Pilot, readonly host: KickHost) {
    this.#chargingSince = pilot.now;
    this.#began = host.elapsed();
    const { limits, instantKicker } = pilot.profile;
    if (pilot.mounts.size === 0) this.#end(["chip"], "vision does not say where its cameras hang");
    if (limits.kickSpeed === 0) this.#end(["flat"], "its kick-speed is 0");
    if (limits.chipSpeed === 0) this.#end(["chip"], "it cannot chip");
    if (instantKicker) this.#end(["flat", "chip"], "this codec cannot set a kick's strength");
    if (pilot.world.ball === null) this.#end(["flat", "chip"], "vision sees no ball");
  }

  *run(): Steps {
    for (let kind = this.#next(); kind !== undefined; kind = this.#next()) {
      if (this.#aim(kind) === null) yield* drawIn(this.pilot);
      const aim = this.#aim(kind);
      yield* aim ? this.#kick(kind, aim) : this.#fetch(kind);
    }
  }

  #aim(kind: Kind): Aim | null {
    const hard = kind === "flat" && this.#share(kind) > BEST_RUN.hardShare;
    return aimFor(this.pilot, hard ? BEST_RUN.hard : BEST_RUN.other);
  }

  #share(kind: Kind): number {
    return SHARES[kind][this.series[kind].kicks.length]!;
  }

  *#fetch(kind: Kind): Steps {
    const back = yield* this.host.fetchBall(() => this.#aim(kind) !== null);
    if (!back) this.#end(["flat", "chip"], "the ball was out of the robot's reach");
    this.#chargingSince = this.pilot.now;
  }

  /** Flat kicks come first, and get their share of the time that is left. */
  #next(): Kind | undefined {
    const flatsEnd = this.series.chip.hindrance === null
      ? this.#began + TIME_UP.flatShare * (TIME_UP.seconds - this.#began)
      : TIME_UP.seconds;
    return (["flat", "chip"] as const).find((kind) => {
      const { kicks, hindrance } = this.series[kind];
      const late = this.host.elapsed() > (kind === "flat" ? flatsEnd : TIME_UP.seconds);
      const enough = late && kicks.length >= FEWEST_KICKS && isSpread(kicks);
      return hindrance === null && kicks.length < SHARES[kind].length && !enough;
    });
  }

  #end(kinds: readonly Kind[], why: string): void {
    for (const kind of kinds) this.series[kind].hindrance ??= why;
  }

  /** What to ask for. A kicker that has proved strong is asked for less. */
  #speedFor(kind: Kind, { run }: Aim): number {
    const { kickSpeed, chipSpeed } = this.pilot.profile.limits;
    const { kicks } = this.series[kind];
    const limit = kind === "flat" ? kickSpeed : chipSpeed;
    const room = kind === "flat" ? Infinity : chipSpeedFor(run - KICK_BERTH);
    const wanted = Math.min(this.#share(kind) * limit, room);
    const nearest = minBy(kicks, ({ speed }) => Math.abs(speed - wanted));
    if (nearest === undefined) return wanted;
    const boldest = KICK_GROWTH * Math.max(...kicks.map(({ asked }) => asked));
    const { slope, intercept } = fitKickLine(kicks);
    const byLine = kicks.length > 1 && slope > 1 ? (wanted - intercept) / slope : Infinity;
    return Math.min(limit, boldest, byLine, wanted * nearest.asked / nearest.speed);
  }

  *#kick(kind: Kind, aim: Aim): Steps {
    const { pilot, host } = this;
    const asked = this.#speedFor(kind, aim);
    host.report(`${kind === "flat" ? "kicking" : "chipping"} at ${asked.toFixed(1)} m/s`);
    const charging = { charge: true };
    const stays = (): boolean => distance(pilot.world.ball?.position ?? ZERO, aim.ball) < LEFT;
    if (!(yield* pilot.walkTo(aim.stand, aim.heading, charging, stays))) {
      // A ball that moves by itself may be in somebody's hand.
      yield* this.#fetch(kind);
      return this.#fail(kind, "the robot could not line up behind the ball");
    }
    while (!this.#isCharged()) yield charging;
    const from = { ...aim, ball: restingBall(pilot) ?? aim.ball };
    pilot.balls = [];
    const kick = { ...charging, kickSpeed: asked, chip: kind === "chip" };
    const left = yield* strike(pilot, from, kick);
    this.#chargingSince = pilot.now;
    yield* retrieve(pilot);
    if (!left) return this.#fail(kind, "the kicker did not fire");
    const track = trackOf(pilot, from, kind);
    if (track === null || !this.#measure(kind, asked, track)) {
      this.#fail(kind, "vision did not show the ball's path well enough");
    }
  }

  #isCharged(): boolean {
    const time = this.pilot.now - this.#chargingSince, charge = this.host.charge();
    return charge === null
      ? time > CHARGING.blind
      : charge >= CHARGING.full || time > CHARGING.longest;
  }

  #fail(kind: Kind, why: string): void {
    if (++this.#failures[kind] >= MOST_FAILURES) this.#end([kind], why);
  }

  /** Returns whether the kick was sound enough to keep. Each one sharpens those before it. */
  #measure(kind: Kind, asked: number, track: KickTrack): boolean {
    const series = this.series[kind];
    const tracks = [...this.#tracks[kind], track];
    const carpet = kind === "flat" ? fitFlatKicks(tracks) : null;
    const speeds = carpet?.speeds ?? fitChips(tracks, this.pilot.mounts);
    if (!speeds.every(({ miss }) => miss < WORST_MISS)) return false;
    this.#tracks[kind] = tracks;
    this.carpet = carpet ?? this.carpet;
    series.kicks = speeds.map(({ value: speed, error }, at) => (
      { asked: series.kicks[at]?.asked ?? asked, speed, error }
    ));
    return true;
  }
}

export function* measureKicks(pilot: Pilot, host: KickHost): Steps<KickFits> {
  const trials = new KickTrials(pilot, host);
  yield* trials.run();
  return { ...trials.series, carpet: trials.carpet };
}
