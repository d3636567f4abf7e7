/** The physical field: it moves the robots and the ball, and makes them collide. */
import type { Random } from "../../core/random.ts";
import { clamp, distance, norm, towards, type Vec } from "../../core/vec.ts";
import { BALL_RADIUS, type BallModel, DEFAULT_BALL_MODEL } from "../../game/ball_model.ts";
import type { Colour } from "../../game/colour.ts";
import type { Field } from "../../game/field.ts";
import { CONTACT_DISTANCE, ROBOT_RADIUS } from "../../game/robot.ts";
import { RULES } from "../../game/rulebook.ts";
import { meetBall } from "./ball_contact.ts";
import { Ball, type Robot, STEP } from "./bodies.ts";

// Tuning
const GOAL_WALL_THICKNESS = 0.02;
const WALL_REBOUND = 0.4;
/** The ball moves at most this far between two checks for contact. */
const BALL_STRIDE = 0.02;

/** A robot's contact with the ball, and where the ball was. */
export interface TrueTouch {
  readonly place: Vec;
  readonly robot: Robot;
  readonly time: number;
  readonly kick: boolean;
}

export interface Collision {
  /** The faster robot first. */
  readonly robots: readonly [Robot, Robot];
  /** Along the line between their centres. */
  readonly closingSpeed: number;
  readonly speedDifference: number;
}

/** Keeps a body `clearance` from the nearest point of a wall. */
function repel(body: Robot | Ball, wall: Vec, clearance: number, rebound: number): void {
  const gap = distance(body, wall);
  if (gap >= clearance) return;
  const normal = towards(wall, body);
  const impact = Math.max(0, -(body.vx * normal.x + body.vy * normal.y)) * (1 + rebound);
  body.x += normal.x * (clearance - gap);
  body.y += normal.y * (clearance - gap);
  body.vx += normal.x * impact;
  body.vy += normal.y * impact;
}

export class Physics {
  readonly ball: Ball;
  /** The robots on the field. */
  robots: readonly Robot[] = [];
  /** Robots that stand aside. The cameras see them, but they neither move nor count. */
  spares: readonly Robot[] = [];
  teams: Readonly<Record<Colour, readonly Robot[]>> = { yellow: [], blue: [] };
  /** What happened in the last step. */
  touches: TrueTouch[] = [];
  collisions: Collision[] = [];
  lastTouch: TrueTouch | null = null;
  time: number;
  readonly #start: number;
  readonly #random: Random;
  #steps = 0;

  constructor(
    readonly field: Field,
    start: number,
    random: Random,
    ball: BallModel = DEFAULT_BALL_MODEL,
  ) {
    this.ball = new Ball(ball);
    this.time = this.#start = start;
    this.#random = random;
  }

  setRobots(robots: readonly Robot[]): void {
    this.robots = robots;
    this.teams = {
      yellow: robots.filter((robot) => robot.colour === "yellow"),
      blue: robots.filter((robot) => robot.colour === "blue"),
    };
  }

  step(): void {
    this.time = this.#start + ++this.#steps * STEP;
    if (this.touches.length > 0) this.touches = [];
    if (this.collisions.length > 0) this.collisions = [];
    const { robots } = this;
    for (let index = 0; index < robots.length; index++) {
      const robot = robots[index]!;
      robot.hasBall = false;
      robot.move();
      for (let other = 0; other < index; other++) this.#collide(robot, robots[other]!);
      this.#meetWalls(robot, ROBOT_RADIUS, 0, true);
    }
    if (!this.ball.lifted) this.#moveBall();
  }

  /** Robots are discs of equal mass that do not bounce. */
  #collide(a: Robot, b: Robot): void {
    const dx = b.x - a.x;
    const dy = b.y - a.y;
    if (dx * dx + dy * dy >= 4 * ROBOT_RADIUS * ROBOT_RADIUS) return;
    const normal = towards(a, b);
    const closingSpeed = (a.vx - b.vx) * normal.x + (a.vy - b.vy) * normal.y;
    if (closingSpeed > 0) {
      const robots = a.speed >= b.speed ? [a, b] as const : [b, a] as const;
      this.collisions.push({ robots, closingSpeed, speedDifference: Math.abs(a.speed - b.speed) });
    }
    const shift = ROBOT_RADIUS - norm(dx, dy) / 2;
    const impulse = Math.max(0, closingSpeed) / 2;
    for (const [robot, sign] of [[a, -1], [b, 1]] as const) {
      robot.x += sign * normal.x * shift;
      robot.y += sign * normal.y * shift;
      robot.vx += sign * normal.x * impulse;
      robot.vy += sign * normal.y * impulse;
    }
  }

  #moveBall(): void {
    const { ball } = this;
    const strides = Math.ceil(ball.speed * STEP / BALL_STRIDE) || 1;
    const time = STEP / strides;
    for (let left = strides - 1; left >= 0; left--) {
      ball.move(time);
      for (const robot of this.robots) {
        // The robots have already made the whole step, so take back the part still to come.
        const x = ball.x - robot.x + robot.vx * left * time;
        if (Math.abs(x) > 2 * CONTACT_DISTANCE) continue;
        const offset = { x, y: ball.y - robot.y + robot.vy * left * time };
        const contact = meetBall(robot, ball, offset, time, this.#random);
        if (contact === null) continue;
        const place = { x: ball.x, y: ball.y };
        this.lastTouch = { place, robot, time: this.time, kick: contact === "kick" };
        this.touches.push(this.lastTouch);
      }
      this.#meetWalls(ball, BALL_RADIUS, WALL_REBOUND, ball.height < RULES.goalHeight);
    }
  }

  /** The outer wall stops a ball at any height, so that it never has to be fetched. */
  #meetWalls(body: Robot | Ball, radius: number, rebound: number, belowGoal: boolean): void {
    const { field } = this;
    const sideWall = field.width / 2 + field.touchLineMargin - radius;
    if (Math.abs(body.y) > sideWall) {
      body.y = clamp(body.y, -sideWall, sideWall);
      if (body.vy * body.y > 0) body.vy *= -rebound;
    }
    const goalLine = field.length / 2;
    const clearance = radius + GOAL_WALL_THICKNESS / 2;
    if (Math.abs(body.x) < goalLine - clearance) return;
    const post = (field.goalWidth + GOAL_WALL_THICKNESS) / 2;
    const inGoal = Math.abs(body.y) < post;
    const endWall = goalLine + (inGoal ? field.goalDepth : field.goalLineMargin) - radius;
    if (Math.abs(body.x) > endWall) {
      body.x = clamp(body.x, -endWall, endWall);
      if (body.vx * body.x > 0) body.vx *= -rebound;
    }
    if (!belowGoal) return;
    const x = Math.sign(body.x) * Math.max(goalLine, Math.abs(body.x));
    repel(body, { x, y: body.y < 0 ? -post : post }, clearance, rebound);
  }
}
