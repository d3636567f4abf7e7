/** Picks the ball from each frame's detections, and keeps it while it is hidden. */
import {
  advance,
  clamp,
  distance,
  dot,
  fromAngle,
  length,
  subtract,
  towards,
  type Vec,
  ZERO,
} from "../../core/vec.ts";
import { BALL_RADIUS } from "../../game/ball_model.ts";
import { isWithinWalls } from "../../game/pitch.ts";
import { CONTACT_DISTANCE, ROBOT_RADIUS } from "../../game/robot.ts";
import type { Phase } from "../../game/state.ts";
import type { BallDetection, TrackedBall } from "../../league/messages.ts";
import { type History, WALL_DOUBT } from "../history.ts";
import { HANDOVER_SILENCE, type View } from "../vision/camera.ts";
import type { RobotFilter } from "../vision/robot_filter.ts";
import type { RobotTracker } from "../vision/robot_tracker.ts";
import { BallCandidates, type Candidate } from "./ball_candidates.ts";
import {
  FirstBall,
  type FollowedBall,
  isDoubtful,
  isMoving,
  isOnItsWay,
  MOVING_SPEED,
  replaces,
  type TrackRecord,
} from "./ball_choice.ts";
import { BallFlight, RESTING_SPEED } from "./ball_flight.ts";
import { CameraOffsets } from "./camera_offsets.ts";
import { StrikeWatch } from "./strikes.ts";
import { TOUCH_REACH, TouchWatch, WATCH_REACH } from "./touches.ts";

/** A detection that was taken to be the ball. */
export interface BallSighting {
  readonly view: View;
  readonly position: Vec;
  /** The filtered speed. */
  readonly speed: number;
  /** Whether the ball turned up here without having travelled. */
  readonly jumped: boolean;
  /** Whether it came here along the ground, and is clear of every robot. */
  readonly free: boolean;
}

// Tuning
/** Metres from the expected place within which a detection is the ball: a kick's first frame. */
const GATE = 0.13;
/** The gate grows by the ball's travel in this many seconds, and in half of the time unseen. */
const GATE_TIME = 0.03;
const LONGEST_GATED_GAP = 0.4;
/** Two cameras may see a chipped ball this many metres apart. */
const PARALLAX = 1;
/** The cosine of the widest angle from a robot's heading at which the ball is on its dribbler. */
const DRIBBLER_COSINE = 0.75;
/** Seconds unseen before the ball counts as hidden. */
const HIDDEN_AFTER = 0.05;
/** A ball that has lain hidden at a robot for so many seconds has a gate of so many metres. */
const LONG_HIDDEN = 0.15;
const HIDING_GATE = 0.05;
/** Seconds after a kick in which a hidden ball may be a chip that is not yet known for one. */
const CHIP_DOUBT_TIME = 0.25;
/** Metres: a ball within the first has stayed where it was, and beyond the second has travelled. */
const STAYED = 0.02;
const TRAVELLED = 0.3;
/** Phases in which a robot at the ball may carry it, as opposed to lining up beside it. */
const CARRYING_PHASES: readonly Phase[] = ["play", "placement", "penalty"];

/** Not by `map`, whose arrays change kind once it is compiled, which undoes its callers' code. */
function placesOf(detections: readonly BallDetection[]): Vec[] {
  const places: Vec[] = [];
  for (const { x, y } of detections) places.push({ x, y });
  return places;
}

export class BallTracker {
  readonly #history: History;
  readonly #robots: RobotTracker;
  readonly #flight = new BallFlight();
  readonly #candidates = new BallCandidates();
  readonly #offsets = new CameraOffsets();
  readonly #touches: TouchWatch;
  readonly #strikes: StrikeWatch;
  readonly #first: FirstBall;
  #last: BallSighting | null = null;
  #record: TrackRecord | null = null;
  /** The robot that has been at the ball since the last sighting. */
  #striker: RobotFilter | null = null;
  /** The robot on whose dribbler the ball is hidden. */
  #holder: RobotFilter | null = null;
  /** Whether any robot has held it since the last sighting. */
  #carried = false;

  /** `before` followed the ball until a gap in vision, over which only its decoys stay true. */
  constructor(history: History, robots: RobotTracker, before: BallTracker | null) {
    this.#first = new FirstBall(before === null ? [] : before.#candidates.decoys());
    this.#history = history;
    this.#robots = robots;
    this.#touches = new TouchWatch(history);
    this.#strikes = new StrikeWatch(history);
  }

  /** Returns this frame's sighting, if there is one. */
  see(detections: readonly BallDetection[], view: View, phase: Phase): BallSighting | null {
    const before = this.#last;
    if (before === null) this.#begin(detections, view);
    else this.#follow(placesOf(detections), view, phase);
    if (this.#last === null) return null;
    this.#history.recordBall(view.received, this.#last.view.received, this.#flight.best);
    return this.#last === before ? null : this.#last;
  }

  /** Takes a tracker's ball. Its own motion goes into the history; ours only finds the touches. */
  adopt(ball: TrackedBall | null, view: View, phase: Phase): BallSighting | null {
    if (ball === null || ball.visibility === 0) return this.see([], view, phase);
    const { position, velocity, height, verticalSpeed } = ball;
    const sighting = this.see([{ ...position, confidence: 1 }], view, phase);
    const flying = height > 2 * BALL_RADIUS;
    if (flying) this.#touches.cancel();
    const { vx, vy, speed, rollSpeed } = this.#flight.best;
    this.#history.recordBall(view.received, view.received, {
      time: view.time,
      ...position,
      vx: velocity?.x ?? vx,
      vy: velocity?.y ?? vy,
      rollSpeed: rollSpeed < speed ? rollSpeed : Infinity,
      height: flying ? height : 0,
      verticalSpeed: flying ? verticalSpeed : 0,
    });
    return sighting;
  }

  #begin(detections: readonly BallDetection[], view: View): void {
    const first = this.#first.pick(detections, view.time, this.#history.likelyField);
    if (first !== undefined) this.#jump(first, ZERO, view, { sightings: 1, doubtful: false });
  }

  #follow(detections: readonly Vec[], view: View, phase: Phase): void {
    const flight = this.#flight;
    flight.advance(view, this.#history.ballModel, this.#striker !== null);
    const { position } = flight.best;
    const robot = this.#robots.nearest(position, view.time, WATCH_REACH);
    const gap = robot?.distanceTo(position.x, position.y, view.time) ?? Infinity;
    if (gap < TOUCH_REACH) this.#striker = robot;
    this.#touches.approach(flight, robot, view);

    const last = this.#last!.view;
    const ball = this.#pick(detections, view);
    if (
      ball !== null && (view.camera === last.camera || view.time - last.time > HANDOVER_SILENCE)
    ) {
      this.#accept(ball, view);
    } else if (ball !== null && flight.best.speed < RESTING_SPEED) {
      this.#offsets.learn(view.camera, ball, position);
    }
    for (const detection of detections) {
      if (detection === ball) continue;
      const candidate = this.#candidates.see(detection, view, this.#last!.view.time);
      if (candidate !== null) this.#consider(candidate, phase);
    }
    if (view.time - this.#last!.view.time > HIDDEN_AFTER) this.#keepHidden(robot, gap, view, phase);
  }

  #pick(detections: readonly Vec[], view: View): Vec | null {
    const flight = this.#flight;
    const last = this.#last!;
    const unseen = clamp(view.time - last.view.time, 0, LONGEST_GATED_GAP);
    const parallax = flight.chip.possible && view.camera !== last.view.camera ? PARALLAX : 0;
    // One detection cannot tell how a ball left its hiding place, so it starts as a candidate.
    const waiting = unseen > LONG_HIDDEN && this.#striker !== null && !this.#carried &&
      flight.best.speed < RESTING_SPEED;
    let least = (waiting ? HIDING_GATE : GATE) + flight.best.speed * (GATE_TIME + unseen / 2) +
      parallax;
    let best: Vec | null = null;
    for (const detection of detections) {
      // A ball that was thought to be carried away may have stayed where it was.
      const stayed = this.#carried ? distance(detection, last.position) : Infinity;
      const miss = Math.min(flight.miss(detection, view), stayed);
      if (miss < least) {
        least = miss;
        best = detection;
      }
    }
    return best;
  }

  #accept(detection: Vec, view: View, pace: Vec | null = null): void {
    const flight = this.#flight;
    const last = this.#last!;
    const position = this.#offsets.correct(view.camera, detection);
    if (view.camera !== last.view.camera) {
      flight.changeCamera(view);
      if (flight.chip.possible) this.#touches.cancel();
    }
    const touched = this.#touches.see(position, view, flight.chip);
    if (touched && flight.chip.ball.bounces > 0) flight.chip.drop();
    if (this.#carried && distance(position, last.position) < STAYED) {
      flight.place(view.time, position, ZERO);
    }
    flight.see(position, view, this.#history.ballModel, this.#striker, pace);
    this.#striker = this.#robots.nearest(position, view.time, TOUCH_REACH);
    this.#holder = null;
    this.#carried = false;
    const record = this.#record!;
    record.sightings++;
    record.hasTravelled ||= this.#striker === null &&
      distance(position, record.origin) > TRAVELLED;
    const free = this.#striker === null && !flight.chip.believed;
    this.#last = { view, position, speed: flight.best.speed, jumped: false, free };
    this.#strikes.see(position, view, flight.chip);
  }

  #jump(
    { x, y }: Vec,
    velocity: Vec,
    view: View,
    proof: Pick<TrackRecord, "sightings" | "doubtful">,
  ): void {
    const position = { x, y };
    this.#flight.place(view.time, position, velocity);
    this.#touches.cancel();
    this.#offsets.clear();
    this.#striker = this.#holder = null;
    this.#carried = false;
    this.#record = { since: view.time, origin: position, hasTravelled: false, ...proof };
    this.#last = { view, position, speed: length(velocity), jumped: true, free: false };
    this.#strikes.see(position, view, this.#flight.chip);
  }

  #consider(candidate: Candidate, phase: Phase): void {
    const { position, view, previous, velocity, sightings } = candidate;
    const { best } = this.#flight;
    const ball: FollowedBall = {
      position: best.position,
      lastPosition: this.#last!.position,
      lastView: this.#last!.view,
      resting: best.speed < RESTING_SPEED,
      record: this.#record!,
    };
    const field = this.#history.likelyField;
    if (isOnItsWay(candidate, ball)) {
      this.#accept(previous.position, previous.view, velocity);
      this.#flight.advance(view, this.#history.ballModel, false);
      this.#accept(position, view);
    } else if (replaces(candidate, ball, { robots: this.#robots, field, phase })) {
      const proof = { sightings, doubtful: isDoubtful(candidate, this.#robots) };
      this.#jump(position, isMoving(candidate) ? velocity : ZERO, view, proof);
    } else return;
    this.#candidates.remove(candidate);
  }

  /** A hidden ball cannot roll through a robot or a wall, and stays on a dribbler. */
  #keepHidden(robot: RobotFilter | null, gap: number, view: View, phase: Phase): void {
    const flight = this.#flight;
    const carrying = CARRYING_PHASES.includes(phase);
    if (this.#holder !== null && !(carrying && this.#holder.isPresent(view.time))) {
      this.#holder = null;
      flight.stop();
    }
    if (this.#holder === null && robot !== null && carrying) this.#meet(robot, gap, view);
    const holder = this.#holder;
    if (holder !== null) {
      this.#carried = true;
      const dribbler = advance(holder.position, fromAngle(holder.heading), ROBOT_RADIUS);
      flight.place(holder.time, dribbler, holder.velocity);
    } else if (!isWithinWalls(this.#history.likelyField, flight.best.position, WALL_DOUBT)) {
      flight.stop();
    }
    if (holder !== null || gap < ROBOT_RADIUS) this.#touches.hold(view, flight.chip.possible);
  }

  #meet(robot: RobotFilter, gap: number, { time }: View): void {
    const { best: ball, chip } = this.#flight;
    if (ball.flying || (chip.possible && time - chip.launched < CHIP_DOUBT_TIME)) return;
    const outwards = towards(robot.position, ball.position);
    const leaving = dot(outwards, subtract(ball.velocity, robot.velocity)) > MOVING_SPEED;
    // A fast ball's estimate may be deep inside the robot by now, so ask where it came from.
    const from = ball.speed > MOVING_SPEED
      ? towards(robot.position, this.#last!.position)
      : outwards;
    const atFront = dot(from, fromAngle(robot.heading)) > DRIBBLER_COSINE;
    if (leaving && gap > ROBOT_RADIUS) return;
    if (atFront && gap < CONTACT_DISTANCE) this.#holder = robot;
    else if (gap < ROBOT_RADIUS) this.#flight.stop();
  }
}
