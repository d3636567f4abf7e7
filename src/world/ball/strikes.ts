/**
 * Finds kicks in the ball's sightings. The strike itself is often hidden, so a fast, straight run
 * is traced back to a robot that faced that way, and set against how the ball came to that robot.
 */
import { minBy } from "../../core/statistics.ts";
import {
  add,
  advance,
  cross,
  distance,
  dot,
  fromAngle,
  length,
  scale,
  subtract,
  towards,
  type Vec,
  ZERO,
} from "../../core/vec.ts";
import { type Colour, COLOURS } from "../../game/colour.ts";
import { KICKER_REACH } from "../../game/robot.ts";
import type { RobotState } from "../../game/state.ts";
import type { History } from "../history.ts";
import type { View, Viewpoint } from "../vision/camera.ts";
import {
  BallTrail,
  isOnRun,
  RUN_TIME,
  STAMP_DOUBT,
  type StraightRun,
  type TrailPoint,
} from "./ball_trail.ts";
import type { ChipHypothesis } from "./chip_hypothesis.ts";

// Tuning
/** m/s over the ground, as a camera shows it. */
const SLOWEST = 1.2;
const FASTEST = 12;
/** Seconds that a run is traced back, and after which one that has kept its line needs no tracing. */
const LONGEST_TRACE = 0.45;
const SETTLED = 0.2;
/** Metres by which the line may miss the kicker, plus this share of the way traced back. */
const KICKER_MISS = 0.07;
const MISS_SHARE = 0.15;
/** So many times that, for a robot whose place at the time of the kick is only estimated. */
const ROUGHLY = 3;
/** Metres by which the ball may stray between the kicker and the run, plus that same share. */
const STRAY = 0.025;
/** The cosine of the widest angle to the heading. A ball struck first time drifts sideways. */
const AIM_COSINE = 0.8;
/** Metres from the kicker's centre at which the ball has left it. */
const CLEAR = 0.3;
/** Seconds over which the ball's arrival is measured. */
const ARRIVAL_TIME = 0.12;
/** m/s that a kick adds to the ball, beyond what passing by or pushing would give. */
const LEAST_GAIN = 0.8;
/** A ball that bounces off a robot comes back with at most this share of its speed, plus m/s. */
const REBOUND = { share: 0.6, doubt: 0.4 };
/** m/s at which a ball gains on a robot that it passes. */
const OVERTAKING = 1.5;
/** In a one-touch kick the ball comes faster than this, in m/s, and stays under so many seconds. */
const ARRIVING = 0.5;
const LONGEST_TOUCH = 0.08;
/** Seconds between two kicks by one robot. */
const SHORTEST_PAUSE = 0.15;

/** A robot's kicker, at the moment at which the ball may have left it. */
interface Origin extends TrailPoint {
  readonly colour: Colour;
  readonly robot: RobotState;
}

function kickerOf({ position, heading }: RobotState): Vec {
  return advance(position, fromAngle(heading), KICKER_REACH);
}

/** When the run left this robot, which was `seen` there; null if it misses by `leeway` too much. */
function departure(
  run: StraightRun,
  robot: RobotState,
  seen: number,
  leeway: number,
): number | null {
  const away = subtract(run.position, kickerOf(robot));
  const back = dot(away, run.direction), ago = back / run.speed;
  if (ago < -STAMP_DOUBT || ago > LONGEST_TRACE) return null;
  const miss = cross(run.direction, advance(away, robot.velocity, seen - run.time + ago));
  const allowed = KICKER_MISS + MISS_SHARE * Math.max(0, back);
  return Math.abs(miss) < leeway * allowed ? run.time - ago : null;
}

function faces(
  { robot, position }: Origin,
  { direction }: StraightRun,
  camera: Viewpoint,
): boolean {
  const flat = fromAngle(robot.heading);
  // A rising ball seems to drift away from the point below the camera.
  const chipped = add(flat, scale(subtract(position, camera), 1 / camera.height));
  return dot(direction, flat) > AIM_COSINE || dot(direction, towards(ZERO, chipped)) > AIM_COSINE;
}

/** Whether only a kick can have turned the first velocity into the second. */
function isStruck(robot: RobotState, arrival: Vec, { direction, speed }: StraightRun): boolean {
  const coming = subtract(arrival, robot.velocity);
  const going = subtract(scale(direction, speed), robot.velocity);
  // A ball from behind has flown over the robot or brushed past it, however it seems to speed up.
  const overtook = dot(coming, fromAngle(robot.heading)) > OVERTAKING;
  const outwards = towards(coming, going);
  const bounced = dot(going, outwards) < REBOUND.doubt - REBOUND.share * dot(coming, outwards);
  const gain = dot(going, direction) - Math.max(0, dot(coming, direction));
  return length(arrival) < FASTEST && !overtook && !bounced && gain > LEAST_GAIN;
}

export class StrikeWatch {
  readonly #history: History;
  readonly #trail = new BallTrail();

  constructor(history: History) {
    this.#history = history;
  }

  see(position: Vec, { time, viewpoint }: View, chip: ChipHypothesis): void {
    const seen = { time, position };
    this.#trail.add(seen);
    const run = this.#trail.run(SLOWEST);
    if (run !== null && run.speed < FASTEST) this.#seeRun(run, seen, viewpoint);
    if (chip.believed && chip.ball.bounces === 0) this.#seeChip(chip);
  }

  #seeRun(run: StraightRun, seen: TrailPoint, camera: Viewpoint): void {
    const earlier = this.#trail.lastBefore(run.time - SETTLED);
    if (earlier && isOnRun(earlier, run, MISS_SHARE * run.speed * SETTLED)) return;
    const origins = this.#origins(run).filter((origin) =>
      faces(origin, run, camera) && this.#leadsTo(origin, run)
    );
    // Of robots in a row, the ball cannot have gone through the foremost.
    const origin = minBy(origins, ({ time }) => -time);
    if (origin === undefined || !this.#isNew(origin)) return;
    const { robot, time } = origin;
    const gap = distance(seen.position, advance(robot.position, robot.velocity, seen.time - time));
    if (gap > CLEAR && isStruck(robot, this.#arrival(origin), run)) {
      this.#record(origin, scale(run.direction, run.speed), run.time + RUN_TIME / 2);
    }
  }

  /** A chip towards the camera seems at first to stand still, so only its filter shows it. */
  #seeChip({ launched: time, from, ball }: ChipHypothesis): void {
    if (time < (this.#history.strike?.time ?? -Infinity) + SHORTEST_PAUSE) return;
    if (distance(ball.position, from) < CLEAR || ball.speed < SLOWEST) return;
    const robots = this.#history.robotsAt(time, 0);
    const origins = COLOURS.flatMap((colour) =>
      robots[colour].map((robot) => ({ colour, robot, time, position: kickerOf(robot) }))
    );
    const origin = minBy(origins, ({ position }) => distance(position, from));
    if (origin === undefined || distance(origin.position, from) > CLEAR) return;
    if (dot(ball.velocity, fromAngle(origin.robot.heading)) > AIM_COSINE * ball.speed) {
      this.#record(origin, ball.velocity, ball.time - RUN_TIME / 2);
    }
  }

  #origins(run: StraightRun): Origin[] {
    const robots = this.#history.robotsAt(run.time, 0);
    const origins: Origin[] = [];
    for (const colour of COLOURS) {
      for (const now of robots[colour]) {
        if (distance(now.position, run.position) > run.speed * LONGEST_TRACE + CLEAR) continue;
        const roughly = departure(run, now, run.time, ROUGHLY);
        if (roughly === null) continue;
        // The kicker has driven and turned since.
        const robot = this.#history.robotAt(colour, now.id, roughly, 0);
        const time = robot ? departure(run, robot, roughly, 1) : null;
        if (robot && time !== null) {
          origins.push({ colour, robot, time, position: kickerOf(robot) });
        }
      }
    }
    return origins;
  }

  /** Whether whatever was seen between the kicker and the run lies on the way. */
  #leadsTo({ time, position }: Origin, run: StraightRun): boolean {
    const way = { time, position, speed: run.speed, direction: towards(position, run.position) };
    return this.#trail.between(time + STAMP_DOUBT, run.time)
      .every((seen) => isOnRun(seen, way, STRAY + MISS_SHARE * run.speed * (seen.time - time)));
  }

  /** Another robot may send the ball straight back. */
  #isNew({ colour, robot, time }: Origin): boolean {
    const last = this.#history.strike;
    if (last === undefined) return true;
    const again = last.colour === colour && last.id === robot.id;
    return time > (again ? last.time + SHORTEST_PAUSE : last.freeUntil);
  }

  /** The ball's mean velocity on its way to the kicker. One never seen before was hidden there. */
  #arrival({ time, position, robot }: Origin): Vec {
    const seen = this.#trail.lastBefore(time - ARRIVAL_TIME) ??
      this.#trail.between(-Infinity, time - STAMP_DOUBT)[0];
    const { strike } = this.#history;
    const before = seen && strike && strike.time > seen.time && strike.time < time ? strike : seen;
    return before
      ? scale(subtract(position, before.position), 1 / (time - before.time))
      : robot.velocity;
  }

  /** Whether the ball, at the pace at which it was last seen coming, had only just got there. */
  #wasArriving({ time, position, robot }: Origin): boolean {
    const last = this.#trail.lastBefore(time - ARRIVAL_TIME);
    const earlier = last && this.#trail.lastBefore(last.time - RUN_TIME);
    if (last === undefined || earlier === undefined) return false;
    const gapAt = (seen: TrailPoint): number =>
      distance(seen.position, advance(position, robot.velocity, seen.time - time));
    const pace = distance(earlier.position, last.position) / (last.time - earlier.time);
    const closing = (gapAt(earlier) - gapAt(last)) / (last.time - earlier.time);
    return Math.min(pace, closing) > ARRIVING &&
      last.time + gapAt(last) / closing > time - LONGEST_TOUCH;
  }

  #record(origin: Origin, velocity: Vec, freeUntil: number): void {
    const { colour, robot: { id }, time, position } = origin;
    const oneTouch = this.#wasArriving(origin);
    this.#history.strike = { colour, id, time, position, velocity, freeUntil, oneTouch };
  }
}
