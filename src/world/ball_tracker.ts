/** Picks the ball from each frame's detections, and keeps it while it is hidden. */
import { isWithinLines } from "./bounds.ts";
import { BALL_RADIUS } from "../core/ball_model.ts";
import { ROBOT_RADIUS } from "../core/robot.ts";
import {
  advance,
  bearing,
  clamp,
  distance,
  distanceToSegment,
  fromAngle,
  length,
  lerp,
  scale,
  subtract,
  type Vec,
  wrapAngle,
  ZERO,
} from "../core/vec.ts";
import { minBy } from "../core/statistics.ts";
import type { BallDetection, TrackedBall } from "../league/messages.ts";
import { BallCandidates, type Candidate, TOP_BALL_SPEED } from "./ball_candidates.ts";
import { BallFlight, RESTING_SPEED } from "./ball_flight.ts";
import { HANDOVER_SILENCE, type View } from "./camera.ts";
import type { History } from "./history.ts";
import type { RobotFilter } from "./robot_filter.ts";
import type { RobotTracker } from "./robot_tracker.ts";
import { CONTACT_DISTANCE, TOUCH_REACH, TouchWatch, WATCH_REACH } from "./touches.ts";

/** A detection that was taken to be the ball. */
export interface Sighting {
  readonly time: number;
  readonly position: Vec;
  /** The filtered speed. */
  readonly speed: number;
  /** Whether the ball turned up here without having travelled. */
  readonly jumped: boolean;
}

/** Metres from the expected place within which a detection is the ball: a kick's first frame. */
const GATE = 0.13;
/** The gate grows by the ball's travel in this many seconds, and in half of the time unseen. */
const GATE_TIME = 0.03;
const LONGEST_GATED_GAP = 0.4;
/** Two cameras see a chipped ball this many metres apart. */
const PARALLAX = 1;
/** Metres of travel over which one camera's offset from another is forgotten. */
const OFFSET_RANGE = 0.5;
const OFFSET_GAIN = 0.2;
/** Half the angle of a robot's flat front, in radians, with a margin. */
const DRIBBLER_ANGLE = 0.7;
/** Seconds unseen before the ball counts as hidden. */
const HIDDEN_AFTER = 0.05;
/** A candidate replaces an unseen ball after this many sightings and seconds. */
const PROOF_SIGHTINGS = 5;
const MOVED_AFTER = 0.15;
/** The same wait where the ball is probably behind a robot, or the candidate is a known extra. */
const COVERED_AFTER = 0.5;
const EXTRA_AFTER = 3;
/** Metres from a robot's centre within which it can hide the ball from a slanting camera. */
const SHADOW = 0.3;
/** Metres from the lines within which a ball may still be the match ball on its way back. */
const STILL_RANGE = 0.3;

export class BallTracker {
  readonly #history: History;
  readonly #robots: RobotTracker;
  readonly #flight = new BallFlight();
  readonly #candidates = new BallCandidates();
  readonly #touches: TouchWatch;
  #last: Sighting | null = null;
  #lastReceived = 0;
  #camera = -1;
  #sightings = 0;
  #origin: Vec = ZERO;
  #hasTravelled = false;
  /** The robot that has been at the ball since the last sighting. */
  #striker: RobotFilter | null = null;
  #holder: RobotFilter | null = null;
  /** What each camera adds to the ball's position, so that a handover does not move the ball. */
  readonly #offsets = new Map<number, { readonly shift: Vec; readonly at: Vec }>();

  constructor(history: History, robots: RobotTracker) {
    this.#history = history;
    this.#robots = robots;
    this.#touches = new TouchWatch(history);
  }

  /** `playable` says that robots may move the ball. Returns this frame's sighting, if any. */
  see(detections: readonly BallDetection[], view: View, playable: boolean): Sighting | null {
    const before = this.#last;
    if (before === null) this.#begin(detections, view);
    else this.#follow(detections, view, playable);
    if (this.#last === null) return null;
    this.#history.recordBall(view.received, this.#lastReceived, this.#flight.best);
    return this.#last === before ? null : this.#last;
  }

  /** Takes a tracker's ball. Its own motion goes into the history; ours only finds the touches. */
  adopt(ball: TrackedBall | null, view: View, playable: boolean): Sighting | null {
    if (ball === null || ball.visibility === 0) return this.see([], view, playable);
    const { position, velocity, height, verticalSpeed } = ball;
    const sighting = this.see([{ ...position, confidence: 1 }], view, playable);
    const flying = height > 2 * BALL_RADIUS;
    if (flying) this.#touches.cancel();
    const { vx, vy, rollSpeed } = this.#flight.best;
    this.#history.recordBall(view.received, view.received, {
      time: view.time,
      ...position,
      vx: velocity?.x ?? vx,
      vy: velocity?.y ?? vy,
      rollSpeed: rollSpeed < this.#flight.best.speed ? rollSpeed : Infinity,
      height: flying ? height : 0,
      verticalSpeed: flying ? verticalSpeed : 0,
    });
    return sighting;
  }

  #begin(detections: readonly BallDetection[], view: View): void {
    const first = minBy(detections, (ball) => (this.#isInside(ball) ? 0 : 1) - ball.confidence);
    if (first !== undefined) this.#jump(first, ZERO, view);
  }

  #follow(detections: readonly BallDetection[], view: View, playable: boolean): void {
    const flight = this.#flight;
    flight.advance(view, this.#history.ballModel, this.#striker !== null);
    const { best } = flight;
    const robot = this.#robots.nearest(best, view.time, WATCH_REACH);
    const gap = robot?.distanceTo(best.x, best.y, view.time) ?? Infinity;
    if (gap < TOUCH_REACH) this.#striker = robot;
    this.#touches.approach(flight, robot, view);

    const unseen = view.time - this.#last!.time;
    const ball = this.#pick(detections, view, unseen);
    if (ball !== null) {
      if (view.camera === this.#camera || unseen > HANDOVER_SILENCE) this.#accept(ball, view);
      else this.#learnOffset(ball, view);
    }
    for (const detection of detections) {
      if (detection === ball) continue;
      const candidate = this.#candidates.see(detection, view, ball !== null);
      if (candidate !== null) this.#consider(candidate, view);
    }
    if (view.time - this.#last!.time > HIDDEN_AFTER) this.#keepHidden(robot, gap, view, playable);
  }

  #pick(detections: readonly BallDetection[], view: View, unseen: number): Vec | null {
    const flight = this.#flight;
    const reach = flight.best.speed * (GATE_TIME + clamp(unseen, 0, LONGEST_GATED_GAP) / 2);
    let least = GATE + reach +
      (flight.chip.possible && view.camera !== this.#camera ? PARALLAX : 0);
    let best: Vec | null = null;
    for (const detection of detections) {
      // A ball that was thought to be carried away may have stayed where it was.
      const stayed = this.#holder === null ? Infinity : distance(detection, this.#last!.position);
      const miss = Math.min(flight.miss(detection, view), stayed);
      if (miss < least) {
        least = miss;
        best = detection;
      }
    }
    return best;
  }

  #accept(detection: Vec, view: View): void {
    const flight = this.#flight;
    const position = subtract(detection, this.#offset(view.camera, detection));
    if (view.camera !== this.#camera) {
      flight.changeCamera(view);
      if (flight.chip.possible) this.#touches.cancel();
    }
    this.#touches.see(position, view);
    if (this.#holder !== null && distance(position, this.#last!.position) < BALL_STAYED) {
      flight.place(view.time, position, ZERO);
    }
    flight.see(position, view, this.#history.ballModel, this.#striker);
    this.#striker = this.#robots.nearest(position, view.time, TOUCH_REACH);
    this.#hasTravelled ||= distance(position, this.#origin) > STILL_RANGE;
    this.#note(position, view, false);
  }

  #jump(position: Vec, velocity: Vec, view: View): void {
    this.#flight.place(view.time, position, velocity);
    this.#touches.cancel();
    this.#offsets.clear();
    this.#origin = position;
    this.#hasTravelled = false;
    this.#striker = null;
    this.#sightings = 0;
    this.#note(position, view, true);
  }

  #note(position: Vec, view: View, jumped: boolean): void {
    this.#last = { time: view.time, position, speed: this.#flight.best.speed, jumped };
    this.#lastReceived = view.received;
    this.#camera = view.camera;
    this.#holder = null;
    this.#sightings++;
  }

  #offset(camera: number, position: Vec): Vec {
    const offset = this.#offsets.get(camera);
    if (offset === undefined) return ZERO;
    return scale(offset.shift, Math.max(0, 1 - distance(position, offset.at) / OFFSET_RANGE));
  }

  #learnOffset(detection: Vec, { camera }: View): void {
    const { best } = this.#flight;
    if (best.speed > RESTING_SPEED) return;
    const miss = subtract(detection, best);
    const known = this.#offsets.get(camera);
    const settled = known !== undefined && distance(known.at, detection) < GATE;
    const shift = settled ? lerp(known.shift, miss, OFFSET_GAIN) : miss;
    this.#offsets.set(camera, { shift, at: detection });
  }

  #consider(candidate: Candidate, view: View): void {
    const { position, previous, velocity } = candidate;
    if (this.#isOnItsWay(candidate)) {
      this.#accept(previous.position, previous.view);
      this.#accept(position, view);
    } else if (this.#replacesBall(candidate, view)) {
      this.#jump(position, length(velocity) > 1 ? velocity : ZERO, view);
      this.#sightings = candidate.sightings;
    } else return;
    this.#candidates.remove(candidate);
  }

  /** Whether the candidate is the ball itself, flying away from where it was lost. */
  #isOnItsWay({ born, origin, velocity, sightings, besideBall, position }: Candidate): boolean {
    const last = this.#last!;
    const speed = length(velocity);
    if (sightings < 2 || besideBall > 0 || born < last.time || speed < 0.5) return false;
    if (speed > TOP_BALL_SPEED) return false;
    const from = this.#holder === null ? last.position : this.#flight.best;
    const travelled = distance(from, origin);
    // The further it has come unseen, the more sightings it takes to believe it.
    if (travelled > 1 && sightings < PROOF_SIGHTINGS - 1) return false;
    const earliest = advance(origin, velocity, -2 * (born - last.time));
    const offLine = Math.min(
      distanceToSegment(from, earliest, position),
      distanceToSegment(this.#flight.best, earliest, position),
    );
    return offLine < GATE + travelled / 2;
  }

  #replacesBall(candidate: Candidate, { time }: View): boolean {
    if (candidate.sightings < PROOF_SIGHTINGS) return false;
    const last = this.#last!;
    const { best } = this.#flight;
    const inside = this.#isInside(candidate.position);
    const atRobot = this.#robots.nearest(candidate.position, time, TOUCH_REACH) !== null;
    const unseen = time - last.time;
    if (unseen < MOVED_AFTER) {
      // Both are in view. The match ball is the one on the field, or else the one that moves.
      if (!inside || atRobot || best.speed > RESTING_SPEED) return false;
      if (!this.#isInside(best)) return !this.#hasTravelled || time - candidate.born > 0.5;
      return !this.#hasTravelled && distance(candidate.position, candidate.origin) > 1;
    }
    if (this.#sightings < PROOF_SIGHTINGS) return true;
    const extra = candidate.besideBall >= PROOF_SIGHTINGS;
    const covered = this.#robots.nearest(best, time, SHADOW) !== null;
    const elsewhere = distance(candidate.position, best) > OFFSET_RANGE;
    if (extra || (!inside && covered && elsewhere)) {
      return !covered && unseen > EXTRA_AFTER && (inside || !this.#isInside(best));
    }
    return !(covered || atRobot) || !elsewhere || time - candidate.born > COVERED_AFTER;
  }

  /** A hidden ball cannot roll through a robot or a wall, and stays on a dribbler. */
  #keepHidden(robot: RobotFilter | null, gap: number, view: View, playable: boolean): void {
    const flight = this.#flight;
    const { best } = flight;
    if (this.#holder?.isPresent(view.time) === false) this.#holder = null;
    if (this.#holder === null && robot !== null && playable && !best.flying) {
      const atFront = Math.abs(wrapAngle(bearing(robot, best) - robot.heading)) < DRIBBLER_ANGLE;
      const leaving = (best.vx - robot.vx) * (best.x - robot.x) +
          (best.vy - robot.vy) * (best.y - robot.y) > 0.5 * gap;
      const mayPassOver = flight.chip.possible && view.time - flight.chip.launched < 0.25;
      if (!leaving && !mayPassOver && gap < (atFront ? CONTACT_DISTANCE : ROBOT_RADIUS)) {
        if (atFront) this.#holder = robot;
        else flight.place(view.time, { x: best.x, y: best.y }, ZERO);
      }
    }
    const holder = this.#holder;
    if (holder !== null) {
      const position = advance(holder, fromAngle(holder.heading), ROBOT_RADIUS);
      flight.place(holder.time, position, { x: holder.vx, y: holder.vy });
    } else if (!isWithinLines(best, this.#history.likelyField, 0.6) && best.speed > 0) {
      flight.place(view.time, { x: best.x, y: best.y }, ZERO);
    }
    if (holder !== null || gap < ROBOT_RADIUS) this.#touches.hold(view, flight.chip.possible);
  }

  #isInside(point: Vec): boolean {
    return isWithinLines(point, this.#history.likelyField, 0.03);
  }
}
const BALL_STAYED = 0.02;
