/** The moves that measure a robot's motors. Each is a little bolder than the last has proved safe. */
import { inRectangle } from "../../core/rectangle.ts";
import { mean, median, minBy } from "../../core/statistics.ts";
import {
  add,
  advance,
  bearing,
  clamp,
  cross,
  distance,
  dot,
  fromAngle,
  length,
  rotate,
  scale,
  subtract,
  towards,
  type Vec,
  vec,
  wrapAngle,
} from "../../core/vec.ts";
import type { Pose } from "../../game/plan.ts";
import { type Axis, judgeMove } from "../manual/drive_check.ts";
import { EDGE_MARGIN, findLane, isWayClear, runToEdge, type Straight } from "./floor.ts";
import {
  courseOf,
  fitMotion,
  type MotionFit,
  type MotionModel,
  type StepTrial,
} from "./motion_fit.ts";
import type { Move, Pilot, Steps } from "./pilot.ts";
import { byCamera } from "./sightings.ts";

export interface DriveFits {
  readonly forward: MotionFit;
  readonly sideways: MotionFit;
  readonly turning: MotionFit;
  /** Metres. */
  readonly laneLength: number;
}

// Tuning
/** The first moves, in m/s, rad/s and seconds. A robot that goes `runaway` metres is stopped. */
const PROBE = { speed: 0.3, turn: 1.5, duration: 0.5, runaway: 0.25 };
/** Metres of free straight without which nothing is measured. */
const SHORTEST_LANE = 1.2;
/** The first dash, in m/s and seconds. Each later one is `growth` times as fast. */
const FIRST_DASH = { speed: 0.7, duration: 0.7, growth: 1.75 };
/** Seconds for which a step holds its speed, and its longest duration. */
const CRUISE = 0.5;
const LONGEST_STEP = 3;
/** A dash is planned for a robot that speeds up this many times better, and brakes as much worse. */
const PESSIMISM = 1.15;
/** Speed to the lane, for each metre off it; and the metres off it that end the run. */
const LANE_KEEPING = { gain: 1.5, worst: 0.25 };
const SIDEWAYS_SPEED = 1.5;
/** Shares of the highest turn rate, in the order tried. */
const SPINS = [0.4, -1, 1];
/** Radians that count as a metre in a fit. */
const TURN_SCALE = 10;
/** Seconds of standing that are recorded before and after a step. */
const STILLNESS = 0.1;
/** Sightings at each end of a first move that say where the robot stood. */
const END_POSES = 7;
/** Seconds after which a stall of the radio shows. */
const LATE_NEWS = 0.2;
const MOST_TRIES = 8;
/** A move is in doubt if with it a fit misses by this many metres, and this many times as much. */
const DOUBT = { miss: 0.006, growth: 2 };
/** A first move that makes this share of its way, but not enough, may have been cut short. */
const CUT_SHORT = 0.4;
/** One that makes less than this share, on all axes together, did not happen. */
const UNMOVED = 0.15;
/** The share of its acceleration with which a measured robot walks, and the most in m/s². */
const WALKING = { share: 0.7, most: 2.5 };

interface Step {
  readonly speed: number;
  readonly duration: number;
  /** Null for a turn on the spot, whose `speed` has a sign. */
  readonly direction: Vec | null;
  /** Null ends the step early. */
  readonly wish: () => Move | null;
}

/** From rest to rest. Null if the gate cut in, so that the robot did not get what is recorded. */
function* record(pilot: Pilot, step: Step): Steps<StepTrial | null> {
  pilot.poses = [];
  const prepared = pilot.now;
  yield* pilot.wait(STILLNESS);
  const began = pilot.now;
  while (pilot.now - began < step.duration && !pilot.wasInterrupted(prepared)) {
    const wish = step.wish();
    if (wish === null) break;
    yield wish;
  }
  const duration = pilot.now - began;
  yield* pilot.rest();
  yield* pilot.wait(STILLNESS);
  if (pilot.wasInterrupted(prepared, began + duration + LATE_NEWS)) return null;
  const { direction, speed } = step;
  const tracks = byCamera(pilot.poses, began + pilot.timing.latency).map((poses) => {
    let turned = 0;
    return poses.map((pose, at) => {
      turned += wrapAngle(pose.heading - (poses[at - 1] ?? pose).heading);
      const place = direction ? dot(pose, direction) : Math.sign(speed) * turned;
      return { time: pose.time, place };
    });
  });
  return { speed: Math.abs(speed), duration, tracks };
}

function* untilWhole(pilot: Pilot, attempt: () => Steps<StepTrial | null>): Steps<StepTrial> {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const trial = yield* attempt();
    if (trial !== null) return trial;
  }
  throw pilot.fault("was interrupted again and again, as this laptop stalls; close other programs");
}

/**
 * Adds a move to `trials`, and fits them all. A hiccup in the radio can go unnoticed, so a move that
 * spoils the fit is made once more, and the better of the two is kept.
 */
function* extend(
  pilot: Pilot,
  trials: StepTrial[],
  attempt: () => Steps<StepTrial | null>,
  before: Pick<MotionFit, "delay" | "miss">,
  scale = 1,
): Steps<MotionFit> {
  function* fitted(): Steps<{ trial: StepTrial; fit: MotionFit }> {
    const trial = yield* untilWhole(pilot, attempt);
    return { trial, fit: fitMotion([...trials, trial], before.delay, scale) };
  }
  const made = [yield* fitted()];
  const worst = Math.max(DOUBT.miss * scale, DOUBT.growth * before.miss);
  if (made[0]!.fit.miss > worst) made.push(yield* fitted());
  const { trial, fit } = minBy(made, ({ fit }) => fit.miss)!;
  trials.push(trial);
  return fit;
}

/** One slow move, to the side with more room. It ends the run unless the robot does as told. */
function* probe(pilot: Pilot, axis: Axis, again = false): Steps<StepTrial | null> {
  const { position: from, heading } = pilot.robot;
  const line = fromAngle(heading + (axis === "left" ? Math.PI / 2 : 0));
  const roomTo = (sign: number): number =>
    isWayClear(from, advance(from, line, sign * PROBE.runaway), pilot.hindrances)
      ? runToEdge(pilot.area, from, scale(line, sign))
      : 0;
  const turns = axis === "turn";
  const sign = turns ? 1 : minBy([1, -1], (sign) => -roomTo(sign))!;
  if (!turns && roomTo(sign) < PROBE.runaway) {
    throw pilot.fault("has no room for its first moves; stand it on open floor");
  }
  const { limits } = pilot.profile;
  const speed = turns ? Math.min(PROBE.turn, limits.turnRate) : Math.min(PROBE.speed, limits.speed);
  const direction = turns ? null : scale(line, sign);
  const wish = direction ? { velocity: scale(direction, speed) } : { turn: speed };
  const trial = yield* record(pilot, {
    speed,
    direction,
    duration: PROBE.duration,
    wish: () => distance(from, pilot.robot.position) < PROBE.runaway ? wish : null,
  });
  if (trial === null) return null;
  // One sighting at each end would be too noisy for so small a move.
  const rateOf = (measure: (pose: Pose) => number): number => {
    const values = pilot.poses.map(measure);
    return (median(values.slice(-END_POSES)) - median(values.slice(0, END_POSES))) / trial.duration;
  };
  const forward = rateOf((pose) => rotate(pose, -heading).x);
  const left = rateOf((pose) => rotate(pose, -heading).y);
  const turn = rateOf((pose) => wrapAngle(pose.heading - heading));
  const seen = { forward, left, turn }, share = seen[axis] / (sign * speed);
  const { good, text } = judgeMove({ axis, speed: sign * speed }, seen);
  if (good) return trial;
  if (!again && share > CUT_SHORT && share < 1) return yield* probe(pilot, axis, true);
  pilot.deaf = Math.hypot(forward / PROBE.speed, left / PROBE.speed, turn / PROBE.turn) < UNMOVED;
  throw pilot.fault(`failed its check on ${text.slice(0, -1)}`);
}

/** A robot is half way through its move this long after it was told to be. */
function lagIn({ tracks, duration }: StepTrial): number {
  const track = minBy(tracks, ({ length }) => -length)!;
  const halfWay = mean([track[0]!.place, track.at(-1)!.place]);
  return Math.max(0, track.find(({ place }) => place >= halfWay)!.time - duration / 2);
}

/** Seconds that a step must last to show its speed. */
function durationFor(fit: MotionFit, speed: number): number {
  const reached = Math.min(speed, fit.toppedOut ? fit.top : Infinity);
  return Math.min(LONGEST_STEP, reached / fit.acceleration + 2 * fit.response + CRUISE);
}

function travelOf(fit: MotionFit, speed: number, duration: number): number {
  const feared: MotionModel = {
    ...fit,
    acceleration: fit.acceleration * PESSIMISM,
    braking: fit.braking / PESSIMISM,
    top: fit.toppedOut ? fit.top * PESSIMISM : Infinity,
  };
  return courseOf(feared, speed, duration).places.at(-1)!;
}

/** A step along the lane, towards its further end. With no `fit` yet, it is the first. */
function* dash(
  pilot: Pilot,
  lane: Straight,
  heading: number,
  speed: number,
  fit: MotionFit | null,
): Steps<StepTrial | null> {
  const here = pilot.robot.position;
  const outwards = distance(here, lane.from) < distance(here, lane.to);
  const [from, to] = outwards ? [lane.from, lane.to] : [lane.to, lane.from];
  const direction = towards(from, to), whole = distance(from, to);
  let duration = fit ? durationFor(fit, speed) : FIRST_DASH.duration;
  while (fit && travelOf(fit, speed, duration) > whole) duration -= pilot.timing.period;
  const travel = fit ? travelOf(fit, speed, duration) : SHORTEST_LANE;
  const along = clamp(dot(subtract(here, from), direction), 0, whole - travel);
  if (!(yield* pilot.walkTo(advance(from, direction, along), heading))) {
    throw pilot.fault("cannot get to a free straight; clear the floor, and run this again");
  }
  yield* pilot.rest();
  const across = vec(-direction.y, direction.x);
  const wish = (): Move | null => {
    const { position, velocity } = pilot.robot;
    const aside = cross(direction, subtract(position, from));
    if (Math.abs(aside) > LANE_KEEPING.worst) {
      throw pilot.fault("veers off a straight line; check its wheels");
    }
    if (!isWayClear(position, to, pilot.otherRobots)) {
      throw pilot.fault("has another robot in its way; clear the floor, and run this again");
    }
    // The plan should never let it come to this.
    const pace = length(velocity);
    const halting = pace * pilot.lag! + pace ** 2 / (2 * (fit?.braking ?? pilot.acceleration));
    if (halting > dot(subtract(to, position), direction)) return null;
    return {
      velocity: add(scale(direction, speed), scale(across, -LANE_KEEPING.gain * aside)),
      turn: pilot.turnTo(heading),
    };
  };
  return yield* record(pilot, { speed, duration, direction, wish });
}

/** Lets the pilot rely on what has been measured. */
function trust(pilot: Pilot, fit: MotionFit): void {
  pilot.lag = pilot.timing.latency + fit.delay + fit.response;
  const weaker = Math.min(fit.acceleration, fit.braking);
  pilot.acceleration = Math.min(WALKING.share * weaker, WALKING.most);
  if (fit.toppedOut) pilot.speed = Math.min(pilot.speed, fit.top);
}

function* spins(pilot: Pilot, first: StepTrial, delay: number): Steps<MotionFit> {
  const trials = [first];
  let fit = fitMotion(trials, delay, TURN_SCALE);
  for (const share of SPINS) {
    const speed = share * pilot.profile.limits.turnRate;
    const duration = durationFor(fit, Math.abs(speed));
    const { position } = pilot.robot;
    const wish = (): Move => {
      if (distance(position, pilot.robot.position) < EDGE_MARGIN.dash) return { turn: speed };
      throw pilot.fault("wanders when it turns on the spot; check its wheels");
    };
    const step = { speed, duration: Math.min(duration, LONGEST_STEP / 2), direction: null, wish };
    const spin = function* (): Steps<StepTrial | null> {
      yield* pilot.rest();
      return yield* record(pilot, step);
    };
    fit = yield* extend(pilot, trials, spin, { delay, miss: fit.miss }, TURN_SCALE);
  }
  return fit;
}

export function* measureDriving(pilot: Pilot, report: (stage: string) => void): Steps<DriveFits> {
  if (!inRectangle(pilot.area, pilot.robot.position, -EDGE_MARGIN.walk)) {
    throw pilot.fault("stands at the edge of the area; move it further in");
  }
  report("checking its directions");
  // Turning comes first, as a robot that is wired wrongly does least harm by it.
  const turned = yield* untilWhole(pilot, () => probe(pilot, "turn"));
  const ahead = [yield* untilWhole(pilot, () => probe(pilot, "forward"))];
  const aside = [yield* untilWhole(pilot, () => probe(pilot, "left"))];
  pilot.lag = pilot.timing.latency + mean([...ahead, ...aside].map(lagIn));

  const lane = findLane(pilot.area, pilot.robot.position, pilot.hindrances);
  const laneLength = lane ? distance(lane.from, lane.to) : 0;
  if (lane === null || laneLength < SHORTEST_LANE) {
    throw pilot.fault(`has no free straight of ${SHORTEST_LANE} m; clear the floor`);
  }
  const heading = bearing(lane.from, lane.to);
  const limit = pilot.profile.limits.speed;
  let forward: MotionFit | null = null;
  // The fastest dash is made twice, once each way.
  for (let speed = Math.min(FIRST_DASH.speed, limit), fastest = 0; fastest < 2;) {
    report(`dashing at ${speed.toFixed(1)} m/s`);
    const before: Pick<MotionFit, "delay" | "miss"> = {
      delay: lagIn(ahead[0]!) / 2,
      miss: forward?.miss ?? 0,
    };
    forward = yield* extend(pilot, ahead, () => dash(pilot, lane, heading, speed, forward), before);
    trust(pilot, forward);
    const fellShort = forward.peak < speed * forward.gain / PESSIMISM;
    if (fastest > 0 || speed === limit || fellShort) fastest++;
    else speed = Math.min(limit, speed * FIRST_DASH.growth);
  }
  const { delay, peak } = forward!;

  let sideways = forward!;
  for (const share of [1 / FIRST_DASH.growth, 1]) {
    report("dashing sideways");
    const speed = share * Math.min(SIDEWAYS_SPEED, peak);
    const across = heading + Math.PI / 2;
    const attempt = (): Steps<StepTrial | null> => dash(pilot, lane, across, speed, sideways);
    sideways = yield* extend(pilot, aside, attempt, { delay, miss: sideways.miss });
  }
  report("turning");
  const turning = yield* spins(pilot, turned, delay);
  return { forward: forward!, sideways, turning, laneLength };
}
