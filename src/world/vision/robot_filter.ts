/** Kalman filters for one robot's position and heading. */
import { norm, type Vec, wrapAngle } from "../../core/vec.ts";
import type { Colour } from "../../game/colour.ts";
import type { RobotDetection, TrackedRobot } from "../../league/messages.ts";
import { COAST_LIMIT, ROBOT_MEMORY, type RobotMotion } from "../history.ts";
import { HANDOVER_SILENCE, type View } from "./camera.ts";

// Tuning
/** Standard deviations of a detection, in metres, radians and seconds. */
const POSITION_NOISE = 0.002;
const HEADING_NOISE = 0.015;
const TIME_NOISE = 0.003;
/** Spectral densities of acceleration. The heading's is high, as its lag matters most. */
const DRIVE_AGILITY = 0.4;
const TURN_AGILITY = 30;
/** Bounds on real motion, beyond which a detection is a misread pattern. */
const TOP_SPEED = 5;
const TOP_TURN_RATE = 30;
const POSITION_GATE = 0.15;
const HEADING_GATE = 0.5;
/** Sightings in a row that make a robot real, or prove that it has been moved. */
const CONFIRMING_SIGHTINGS = 3;

/** The covariance of a value and its rate, and the gains that follow from it. */
class Gains {
  value = 0;
  rate = 0;
  #valueVariance = 0;
  #covariance = 0;
  #rateVariance = 0;
  readonly #agility: number;
  readonly #topRate: number;

  constructor(agility: number, topRate: number) {
    this.#agility = agility;
    this.#topRate = topRate;
  }

  reset(noise: number): void {
    this.#valueVariance = noise * noise;
    this.#covariance = 0;
    this.#rateVariance = this.#topRate ** 2;
  }

  step(dt: number, variance: number): void {
    const added = this.#agility * dt;
    const value = this.#valueVariance +
      dt * (2 * this.#covariance + dt * (this.#rateVariance + added / 3));
    const both = this.#covariance + dt * (this.#rateVariance + added / 2);
    this.value = value / (value + variance);
    this.rate = both / (value + variance);
    this.#valueVariance = value * (1 - this.value);
    this.#covariance = both * (1 - this.value);
    this.#rateVariance += added - this.rate * both;
  }
}

export class RobotFilter implements RobotMotion {
  readonly colour: Colour;
  readonly id: number;
  time = -Infinity;
  x = 0;
  y = 0;
  vx = 0;
  vy = 0;
  heading = 0;
  turnRate = 0;
  /** False for as long as vision has given no heading. */
  oriented = false;
  #camera = -1;
  #sightings = 0;
  #oddHeadings = 0;
  readonly #drive = new Gains(DRIVE_AGILITY, TOP_SPEED);
  readonly #turn = new Gains(TURN_AGILITY, TOP_TURN_RATE);
  /** A run of detections far from the track. */
  #stray: RobotDetection | null = null;
  #strayCount = 0;

  constructor(colour: Colour, id: number) {
    this.colour = colour;
    this.id = id;
  }

  get position(): Vec {
    return { x: this.x, y: this.y };
  }

  get velocity(): Vec {
    return { x: this.vx, y: this.vy };
  }

  isPresent(time: number): boolean {
    return this.#sightings >= CONFIRMING_SIGHTINGS && time - this.time <= ROBOT_MEMORY;
  }

  /** From where the robot should be at this time. */
  distanceTo(x: number, y: number, time: number): number {
    const dt = Math.min(time - this.time, COAST_LIMIT);
    return norm(x - this.x - this.vx * dt, y - this.y - this.vy * dt);
  }

  /** Whether the estimate changed. `trusted` skips the wait for a new robot to prove real. */
  see(detection: RobotDetection, view: View, trusted: boolean): boolean {
    const dt = view.time - this.time;
    this.oriented ||= detection.heading !== null;
    const confirmed = this.#sightings >= CONFIRMING_SIGHTINGS;
    if (dt > (confirmed ? ROBOT_MEMORY : COAST_LIMIT)) {
      this.#start(detection, view, trusted ? CONFIRMING_SIGHTINGS : 1);
      return true;
    }
    const handover = view.camera !== this.#camera;
    if (dt <= (handover ? HANDOVER_SILENCE : 0)) return false;
    if (this.distanceTo(detection.x, detection.y, view.time) > POSITION_GATE + TOP_SPEED * dt) {
      return this.#seeStray(detection, view);
    }
    this.#strayCount = 0;
    if (dt > COAST_LIMIT) {
      this.#start(detection, view, this.#sightings);
      return true;
    }
    this.#correctPosition(detection, dt, handover);
    this.#correctHeading(detection.heading, dt);
    this.time = view.time;
    this.#camera = view.camera;
    this.#sightings++;
    return true;
  }

  /** Takes a tracker's estimate as it is. */
  adopt(robot: TrackedRobot, view: View): void {
    const { position, heading, velocity, turnRate } = robot;
    this.see({ id: this.id, ...position, heading, confidence: 1 }, view, true);
    this.time = view.time;
    this.x = position.x;
    this.y = position.y;
    this.heading = heading;
    this.vx = velocity?.x ?? this.vx;
    this.vy = velocity?.y ?? this.vy;
    this.turnRate = turnRate ?? this.turnRate;
  }

  #start(detection: RobotDetection, view: View, sightings: number): void {
    this.time = view.time;
    this.x = detection.x;
    this.y = detection.y;
    this.heading = detection.heading ?? this.heading;
    this.vx = this.vy = this.turnRate = 0;
    this.#camera = view.camera;
    this.#sightings = sightings;
    this.#strayCount = this.#oddHeadings = 0;
    this.#drive.reset(POSITION_NOISE);
    this.#turn.reset(HEADING_NOISE);
  }

  #seeStray(detection: RobotDetection, view: View): boolean {
    const stray = this.#stray;
    const follows = stray && norm(detection.x - stray.x, detection.y - stray.y) < POSITION_GATE;
    this.#strayCount = follows ? this.#strayCount + 1 : 1;
    this.#stray = detection;
    if (this.#strayCount <= CONFIRMING_SIGHTINGS) return false;
    this.#start(detection, view, CONFIRMING_SIGHTINGS);
    return true;
  }

  #correctPosition({ x, y }: RobotDetection, dt: number, handover: boolean): void {
    const missX = x - this.x - this.vx * dt;
    const missY = y - this.y - this.vy * dt;
    const blur = (this.vx * this.vx + this.vy * this.vy) * TIME_NOISE ** 2;
    this.#drive.step(dt, POSITION_NOISE ** 2 + blur);
    // At a handover the miss is the cameras' disagreement, and says nothing about speed.
    const left = handover ? 0 : 1 - this.#drive.value;
    const rate = handover ? 0 : this.#drive.rate;
    this.x = x - left * missX;
    this.y = y - left * missY;
    this.vx += rate * missX;
    this.vy += rate * missY;
  }

  #correctHeading(heading: number | null, dt: number): void {
    this.heading = wrapAngle(this.heading + this.turnRate * dt);
    const miss = heading === null ? 0 : wrapAngle(heading - this.heading);
    if (heading === null) this.turnRate = 0;
    if (Math.abs(miss) > HEADING_GATE + TOP_TURN_RATE * dt) {
      if (++this.#oddHeadings < CONFIRMING_SIGHTINGS) return;
      this.heading += miss;
      this.turnRate = 0;
      this.#turn.reset(HEADING_NOISE);
    } else {
      this.#turn.step(dt, HEADING_NOISE ** 2);
      this.heading += this.#turn.value * miss;
      this.turnRate += this.#turn.rate * miss;
    }
    this.#oddHeadings = 0;
  }
}
