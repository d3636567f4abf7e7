/** The last few seconds of every trajectory, as they were known at each moment. */
import { clamp, type Motion, norm, wrapAngle } from "../core/vec.ts";
import {
  ballDistanceAfter,
  type BallModel,
  ballSpeedAfter,
  DEFAULT_BALL_MODEL,
  GRAVITY,
  timeToLand,
} from "../game/ball_model.ts";
import type { Colour } from "../game/colour.ts";
import { DIVISION_FIELDS, type Field } from "../game/field.ts";
import { ROBOT_ID_COUNT } from "../game/robot.ts";
import type { BallState, RobotState, StruckBall, Touch, WorldState } from "../game/state.ts";
import { Ring } from "./ring.ts";

// Tuning
/** Seconds kept, and seconds between rows. */
const SPAN = 5;
const RESOLUTION = 0.01;
/** Seconds for which a robot that vision has lost stays in the picture. */
export const ROBOT_MEMORY = 1;
/** Motion is carried forward for at most this many seconds. */
export const COAST_LIMIT = 0.2;
/** Metres past the stated walls, which an operator may have left at a narrow default. */
export const WALL_DOUBT = 0.4;
const TOUCHES_KEPT = 32;

/** A filter's estimate for the moment `time`. */
interface Estimate extends Motion {
  readonly time: number;
}

export interface RobotMotion extends Estimate {
  readonly heading: number;
  readonly turnRate: number;
}

export interface BallMotion extends Estimate {
  readonly rollSpeed: number;
  readonly height: number;
  readonly verticalSpeed: number;
}

// Format
/** Columns after the first, which is the time of receipt. */
const TIME = 1, X = 2, Y = 3, VX = 4, VY = 5;
const HEADING = 6, TURN_RATE = 7, ROBOT_WIDTH = 8;
const ROLL_SPEED = 6, HEIGHT = 7, VERTICAL_SPEED = 8, LAST_SEEN = 9, BALL_WIDTH = 10;

function writeMotion(ring: Ring, received: number, motion: Estimate): number {
  const row = ring.write(received);
  const { values } = ring;
  values[row + TIME] = motion.time;
  values[row + X] = motion.x;
  values[row + Y] = motion.y;
  values[row + VX] = motion.vx;
  values[row + VY] = motion.vy;
  return row;
}

function robotRings(): Ring[] {
  return Array.from({ length: ROBOT_ID_COUNT }, () => new Ring(ROBOT_WIDTH, SPAN, RESOLUTION));
}

export class History {
  /** The field that vision or the settings give, or else the one that the robots' spread fits. */
  likelyField: Field = DIVISION_FIELDS.B;
  ballModel: BallModel = DEFAULT_BALL_MODEL;
  /** Seconds by which pictures are carried forward, for the delay that no timestamp shows. */
  visionDelay: number;
  /** The latest kick. It is known once the ball is clear of the kicker. */
  strike: StruckBall | undefined;
  readonly #yellow = robotRings();
  readonly #blue = robotRings();
  readonly #ball = new Ring(BALL_WIDTH, SPAN, RESOLUTION);
  #touches: Touch[] = [];

  constructor(visionDelay: number) {
    this.visionDelay = visionDelay;
  }

  /** Oldest first. A touch is listed once its effect shows, up to a quarter second after it. */
  get touches(): readonly Touch[] {
    return this.#touches;
  }

  recordRobot(colour: Colour, id: number, received: number, motion: RobotMotion): void {
    const ring = this.#ringsOf(colour)[id]!;
    const row = writeMotion(ring, received, motion);
    ring.values[row + HEADING] = motion.heading;
    ring.values[row + TURN_RATE] = motion.turnRate;
  }

  recordBall(received: number, lastSeen: number, motion: BallMotion): void {
    const row = writeMotion(this.#ball, received, motion);
    const { values } = this.#ball;
    values[row + ROLL_SPEED] = motion.rollSpeed;
    values[row + HEIGHT] = motion.height;
    values[row + VERTICAL_SPEED] = motion.verticalSpeed;
    values[row + LAST_SEEN] = lastSeen;
  }

  recordTouch(touch: Touch): void {
    if (this.#touches.push(touch) > TOUCHES_KEPT) this.#touches.shift();
  }

  clear(): void {
    for (const ring of [this.#ball, ...this.#yellow, ...this.#blue]) ring.clear();
    this.#touches = [];
    this.strike = undefined;
  }

  /** With no `delay`, they stand as in a camera's frame of that time. */
  robotsAt(time: number, delay: number = this.visionDelay): WorldState["robots"] {
    return {
      yellow: this.#teamAt("yellow", time, delay),
      blue: this.#teamAt("blue", time, delay),
    };
  }

  robotAt(colour: Colour, id: number, time: number, delay: number): RobotState | null {
    const ring = this.#ringsOf(colour)[id]!;
    const row = ring.find(time);
    if (row < 0) return null;
    const { values } = ring;
    const lastSeen = values[row]!;
    if (time - lastSeen > ROBOT_MEMORY) return null;
    const ahead = this.#ahead(time, values[row + TIME]!, delay);
    const vx = values[row + VX]!, vy = values[row + VY]!, turnRate = values[row + TURN_RATE]!;
    const moving = time - lastSeen < COAST_LIMIT;
    return {
      id,
      position: { x: values[row + X]! + vx * ahead, y: values[row + Y]! + vy * ahead },
      velocity: { x: moving ? vx : 0, y: moving ? vy : 0 },
      heading: wrapAngle(values[row + HEADING]! + turnRate * ahead),
      turnRate: moving ? turnRate : 0,
      lastSeen,
    };
  }

  ballAt(time: number): BallState | null {
    const row = this.#ball.find(time);
    if (row < 0) return null;
    const { values } = this.#ball;
    const x = values[row + X]!, y = values[row + Y]!;
    const vx = values[row + VX]!, vy = values[row + VY]!;
    const height = values[row + HEIGHT]!, climb = values[row + VERTICAL_SPEED]!;
    const lastSeen = values[row + LAST_SEEN]!;
    const ahead = this.#ahead(time, values[row + TIME]!, this.visionDelay);
    const speed = norm(vx, vy);
    if (height > 0 || climb > 0) {
      const fall = timeToLand(height, climb);
      return {
        position: { x: x + vx * ahead, y: y + vy * ahead },
        velocity: { x: vx, y: vy },
        rollSpeed: speed,
        height: Math.max(0, height + (climb - GRAVITY * ahead / 2) * ahead),
        landing: {
          position: { x: x + vx * Math.max(fall, ahead), y: y + vy * Math.max(fall, ahead) },
          time: time + Math.max(0, fall - ahead),
        },
        lastSeen,
      };
    }
    const run = { speed, rollSpeed: Math.min(speed, values[row + ROLL_SPEED]!) };
    const newSpeed = ballSpeedAfter(this.ballModel, run, ahead);
    const travel = speed > 0 ? ballDistanceAfter(this.ballModel, run, ahead) / speed : 0;
    const kept = speed > 0 ? newSpeed / speed : 0;
    return {
      position: { x: x + vx * travel, y: y + vy * travel },
      velocity: { x: vx * kept, y: vy * kept },
      rollSpeed: Math.min(newSpeed, run.rollSpeed),
      height: 0,
      landing: null,
      lastSeen,
    };
  }

  #ahead(time: number, estimated: number, delay: number): number {
    return clamp(time - estimated + delay, 0, COAST_LIMIT);
  }

  #ringsOf(colour: Colour): readonly Ring[] {
    return colour === "yellow" ? this.#yellow : this.#blue;
  }

  #teamAt(colour: Colour, time: number, delay: number): RobotState[] {
    const team: RobotState[] = [];
    for (let id = 0; id < ROBOT_ID_COUNT; id++) {
      const robot = this.robotAt(colour, id, time, delay);
      if (robot !== null) team.push(robot);
    }
    return team;
  }
}
