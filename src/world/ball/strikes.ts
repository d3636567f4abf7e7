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
import { KICKER_REACH, ROBOT_HEIGHT } from "../../game/robot.ts";
import { COLOURS } from "../../game/colour.ts";
import type { RobotName, RobotState } from "../../game/state.ts";
import type { History } from "../history.ts";
import type { View } from "../vision/camera.ts";
import type { BallFlight } from "./ball_flight.ts";
import type { ChipHypothesis } from "./chip_hypothesis.ts";

// Tuning
/** Seconds of sightings that are kept. */
const MEMORY = 1.5;
/** A run is measured over at least this many seconds and sightings, and is at most this long. */
const RUN_TIME = 0.06;
const RUN_SIGHTINGS = 3;
const LONGEST_RUN = 0.25;
/** m/s over the ground, as a camera shows it. */
const SLOWEST = 1.2;
const FASTEST = 12;
/** Metres beside a run's line, and seconds along it, by which a sighting may be off. */
const PLACE_DOUBT = 0.025;
const TIME_DOUBT = 0.02;
/** Seconds that a run is traced back. */
const LONGEST_TRACE = 0.45;
/** Metres by which the line may miss the kicker, plus this share of the way traced back. */
const KICKER_MISS = 0.07;
const MISS_SHARE = 0.15;
/** The cosine of the widest angle to the heading. A ball struck first time keeps some sideways speed. */
const AIM_COSINE = 0.8;
/** Metres from the kicker's centre, and m/s away from it, at which the ball has left it. */
const CLEAR = 0.3;
const PARTING_SPEED = 0.8;
/** Seconds over which the ball's arrival is measured. */
const ARRIVAL_TIME = 0.12;
/** m/s that a kick adds to the ball, beyond what passing by or pushing would give. */
const LEAST_GAIN = 0.8;
/** The most of its speed that a ball keeps when it bounces off a robot. */
const REBOUND = 0.6;
/** m/s at which a ball gains on a robot that it passes. */
const OVERTAKING = 1.5;
/** In a one-touch kick the ball comes faster than this, in m/s, and stays under so many seconds. */
const ARRIVING = 0.5;
const LONGEST_TOUCH = 0.08;
/** Seconds between two kicks by one robot. */
const SHORTEST_PAUSE = 0.15;

interface Sighting {
  readonly view: View;
  readonly position: Vec;
  /** The filter's belief. */
  readonly height: number;
}

/** A ball that runs straight through `position` at `time`. */
interface Run {
  readonly time: number;
  readonly position: Vec;
  readonly direction: Vec;
  readonly speed: number;
}

/** Where and when a run would have left a robot's kicker. */
interface Origin {
  readonly name: RobotName;
  readonly robot: RobotState;
  readonly time: number;
  readonly position: Vec;
  readonly miss: number;
}

function kickerOf({ position, heading }: RobotState): Vec {
  return advance(position, fromAngle(heading), KICKER_REACH);
}

function isOnRun({ view, position }: Sighting, run: Run, slack: number): boolean {
  const off = subtract(
    position,
    advance(run.position, run.direction, run.speed * (view.time - run.time)),
  );
  return Math.abs(cross(run.direction, off)) < PLACE_DOUBT + slack &&
    Math.abs(dot(run.direction, off)) < PLACE_DOUBT + slack + run.speed * TIME_DOUBT;
}

/** Null where the run does not come from this robot's kicker. */
function originAt(name: RobotName, robot: RobotState, seen: number, run: Run): Origin | null {
  const position = kickerOf(robot);
  const away = subtract(run.position, position);
  const back = dot(away, run.direction);
  const time = run.time - back / run.speed;
  if (run.time - time < -TIME_DOUBT || run.time - time > LONGEST_TRACE) return null;
  const miss = Math.abs(cross(run.direction, advance(away, robot.velocity, seen - time)));
  return {
    name,
    robot,
    time,
    position,
    miss: miss / (KICKER_MISS + MISS_SHARE * Math.max(0, back)),
  };
}

/** Whether a bounce explains these velocities, which are relative to the robot. */
function isRebound(arrival: Vec, departure: Vec): boolean {
  const outwards = towards(arrival, departure);
  return dot(departure, outwards) < -REBOUND * dot(arrival, outwards) + LEAST_GAIN / 2;
}

export class StrikeWatch {
  readonly #history: History;
  readonly #sightings: Sighting[] = [];

  constructor(history: History) {
    this.#history = history;
  }

  see(position: Vec, view: View, { best: { height }, chip }: BallFlight): void {
    const sightings = this.#sightings;
    sightings.push({ position, view, height });
    while (view.time - sightings[0]!.view.time > MEMORY && sightings.length > 2 * RUN_SIGHTINGS) {
      sightings.shift();
    }
    const run = this.#run();
    const origin = run && this.#origin(run);
    if (origin && this.#hasLeft(origin, run)) this.#judge(origin, run);
    this.#seeChip(chip);
  }

  /** The newest sightings, where they are fast and straight. */
  #run(): Run | null {
    const sightings = this.#sightings;
    const last = sightings.at(-1)!;
    let from = sightings.length - RUN_SIGHTINGS;
    while (from >= 0 && last.view.time - sightings[from]!.view.time < RUN_TIME) from--;
    if (from < 0) return null;
    const { position, view: { time } } = sightings[from]!;
    const span = last.view.time - time;
    const speed = distance(position, last.position) / span;
    if (speed < SLOWEST || speed > FASTEST || span > LONGEST_RUN) return null;
    const run = { time, position, speed, direction: towards(position, last.position) };
    return sightings.slice(from).every((seen) => isOnRun(seen, run, 0)) ? run : null;
  }

  #origin(run: Run): Origin | null {
    const origins: Origin[] = [];
    const robots = this.#history.robotsAt(run.time, 0);
    for (const colour of COLOURS) {
      for (const robot of robots[colour]) {
        const name = { colour, id: robot.id };
        const rough = originAt(name, robot, run.time, run);
        if (rough === null || rough.miss > 3) continue;
        // The kicker has driven and turned since.
        const then = this.#history.robotsAt(rough.time, 0)[colour].find(({ id }) =>
          id === robot.id
        );
        const origin = then && originAt(name, then, rough.time, run);
        if (origin && origin.miss < 1 && this.#faces(origin, run) && this.#leadsTo(origin, run)) {
          origins.push(origin);
        }
      }
    }
    // Of robots in a row, the ball cannot have gone through the foremost.
    return minBy(origins, ({ time }) => -time) ?? null;
  }

  /** A rising ball seems to drift away from the point below the camera. */
  #faces({ robot, position }: Origin, { direction }: Run): boolean {
    const { viewpoint } = this.#sightings.at(-1)!.view;
    const flat = fromAngle(robot.heading);
    const chipped = add(flat, scale(subtract(position, viewpoint), 1 / viewpoint.height));
    return dot(direction, flat) > AIM_COSINE || dot(direction, towards(ZERO, chipped)) > AIM_COSINE;
  }

  #hasLeft({ name, robot, time }: Origin, run: Run): boolean {
    const { position, view } = this.#sightings.at(-1)!;
    return this.#isNew(name, time) &&
      distance(position, advance(robot.position, robot.velocity, view.time - time)) > CLEAR &&
      run.speed - dot(robot.velocity, run.direction) > PARTING_SPEED;
  }

  /** Another robot may send the ball straight back. */
  #isNew({ colour, id }: RobotName, time: number): boolean {
    const last = this.#history.strike;
    if (last === undefined) return true;
    const again = last.colour === colour && last.id === id;
    return time > (again ? last.time + SHORTEST_PAUSE : last.freeUntil);
  }

  /** Whether whatever was seen between the kicker and the run lies on the way. */
  #leadsTo({ time, position }: Origin, run: Run): boolean {
    const way = { time, position, speed: run.speed, direction: towards(position, run.position) };
    return this.#sightings.every((seen) => {
      if (seen.view.time < time + TIME_DOUBT || seen.view.time >= run.time) return true;
      return isOnRun(seen, way, PLACE_DOUBT + MISS_SHARE * run.speed * (seen.view.time - time));
    });
  }

  #judge({ name, robot, time, position }: Origin, run: Run): void {
    const before = this.#sightingBy(time - ARRIVAL_TIME);
    if (before === undefined || before.height > 2 * ROBOT_HEIGHT) return;
    const span = time - before.view.time;
    const arrival = scale(subtract(position, before.position), 1 / span);
    const unstruck = Math.max(dot(arrival, run.direction), dot(robot.velocity, run.direction));
    // A ball from behind has flown over the robot or brushed past it, however it seems to speed up.
    const overtook = dot(subtract(arrival, robot.velocity), fromAngle(robot.heading)) > OVERTAKING;
    if (
      isRebound(
        subtract(arrival, robot.velocity),
        subtract(scale(run.direction, run.speed), robot.velocity),
      )
    ) return;
    if (length(arrival) > FASTEST || overtook || run.speed - unstruck < LEAST_GAIN) return;
    this.#record(name, robot, time, position, run.speed, run.time + RUN_TIME / 2);
  }

  /** A chip towards the camera seems at first to stand still, so only its filter shows it. */
  #seeChip({ believed, launched, from, ball }: ChipHypothesis): void {
    if (
      !believed || ball.bounces > 0 ||
      launched < (this.#history.strike?.time ?? -Infinity) + SHORTEST_PAUSE
    ) return;
    if (distance(ball.position, from) < CLEAR || ball.speed < SLOWEST) return;
    const robots = this.#history.robotsAt(launched, 0);
    const all = COLOURS.flatMap((colour) => robots[colour].map((robot) => ({ colour, robot })));
    const nearest = minBy(all, ({ robot }) => distance(kickerOf(robot), from));
    if (nearest === undefined || distance(kickerOf(nearest.robot), from) > CLEAR) return;
    const { colour, robot } = nearest;
    if (dot(ball.velocity, fromAngle(robot.heading)) < AIM_COSINE * ball.speed) return;
    this.#record(
      { colour, id: robot.id },
      robot,
      launched,
      kickerOf(robot),
      ball.speed,
      ball.time - RUN_TIME / 2,
    );
  }

  #record(
    name: RobotName,
    robot: RobotState,
    time: number,
    position: Vec,
    speed: number,
    freeUntil: number,
  ): void {
    this.#history.strike = {
      ...name,
      time,
      position,
      speed,
      freeUntil,
      oneTouch: this.#wasArriving(robot, time),
    };
  }

  /** Whether the ball, at the pace at which it was last seen coming, had only just got there. */
  #wasArriving(robot: RobotState, time: number): boolean {
    const last = this.#sightingBy(time - ARRIVAL_TIME);
    const earlier = last && this.#sightingBy(last.view.time - RUN_TIME);
    if (last === undefined || earlier === undefined) return false;
    const gapAt = ({ position, view }: Sighting): number =>
      distance(position, advance(kickerOf(robot), robot.velocity, view.time - time));
    const pace = distance(earlier.position, last.position) / (last.view.time - earlier.view.time);
    const closing = (gapAt(earlier) - gapAt(last)) / (last.view.time - earlier.view.time);
    return pace > ARRIVING && closing > ARRIVING &&
      last.view.time + gapAt(last) / closing > time - LONGEST_TOUCH;
  }

  #sightingBy(time: number): Sighting | undefined {
    return this.#sightings.findLast(({ view }) => view.time < time);
  }
}
