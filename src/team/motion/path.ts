/** Finds a quick way round obstacles: a dash towards one detour point, then on to the target. */
import { Random } from "../../core/random.ts";
import {
  advance,
  bearing,
  clamp,
  fromAngle,
  type Motion,
  norm,
  type Vec,
  vec,
} from "../../core/vec.ts";
import type { DriveLimits } from "../../game/robot.ts";
import { Trajectory } from "./trajectory.ts";
import { clearanceOf, PATH_MARGIN, type Zone } from "./zone.ts";

/** A robot or the ball, taken to keep its velocity for a while. */
export interface Obstacle extends Motion {
  /** Between its centre and ours. */
  readonly radius: number;
  /** Added to the radius for each m/s at which we pass it. */
  readonly berth: number;
}

export interface PathRequest {
  readonly from: Motion;
  readonly target: Vec;
  readonly limits: DriveLimits;
  readonly zones: readonly Zone[];
  readonly obstacles: readonly Obstacle[];
  /** Whether time counts for more than brushing past another robot. */
  readonly urgent: boolean;
}

export interface Detour {
  readonly point: Vec;
  /** When to turn for the target. */
  readonly until: number;
}

// Tuning
/** Seconds for which an obstacle is taken to keep its velocity, and for which it counts at all. */
export const OBSTACLE_COAST = 0.5;
const OBSTACLE_HORIZON = 1.6;
const ZONE_HORIZON = 5;
const SHORTEST_STEP = 0.05;
const LONGEST_STEP = 0.3;
/** Allows for gaining speed, and for an obstacle's own, within one step; in m/s. */
const STEP_SPEED_ALLOWANCE = 1.5;

/** Costs are seconds of travel, for each second spent in an obstacle and each metre of depth. */
const ZONE_COST = 12;
const ZONE_DEPTH_COST = 60;
const OBSTACLE_COST = 3;
const OBSTACLE_DEPTH_COST = 60;
const URGENT_OBSTACLE_WEIGHT = 0.1;
/** What a new detour must save. */
const CHANGE_COST = 0.04;

const TRIES_WHEN_BLOCKED = 12;
const TRIES_WHEN_CLEAR = 3;
const WIDEST_DETOUR_ANGLE = 2.4;

/** A path is shown as so many straight pieces. */
const SHOWN_PIECES = 12;

/** One robot's path. It keeps the best detour so far, and tries a few more at each review. */
export class Path {
  readonly #random: Random;
  readonly #first = new Trajectory();
  readonly #second = new Trajectory();
  #detour: Detour | null = null;
  /** Whether the way that was costed last meets an obstacle. */
  #blocked = false;

  constructor(seed: number) {
    this.#random = new Random(seed);
  }

  /** Where to drive towards for now; null for the target itself. */
  detourAt(time: number): Detour | null {
    return this.#detour !== null && time < this.#detour.until ? this.#detour : null;
  }

  review(request: PathRequest, time: number): void {
    const held = this.detourAt(time);
    this.#detour = null;
    let lowest = this.#cost(request, null, time, Infinity);
    if (!this.#blocked) return;
    let tries = TRIES_WHEN_BLOCKED;
    if (held) {
      const cost = this.#cost(request, held, time, lowest);
      if (cost < lowest) {
        [lowest, this.#detour] = [cost, held];
        if (!this.#blocked) tries = TRIES_WHEN_CLEAR;
      }
    }
    for (; tries > 0; tries--) {
      const detour = this.#detour && tries % 3 !== 0
        ? this.#vary(this.#detour, time)
        : this.#invent(request, time);
      const cost = this.#cost(request, detour, time, lowest - CHANGE_COST);
      if (cost < lowest - CHANGE_COST) [lowest, this.#detour] = [cost, detour];
    }
  }

  #invent({ from, target }: PathRequest, time: number): Detour {
    const random = this.#random;
    const turn = random.between(-1, 1) * random.between(0.3, 1) * WIDEST_DETOUR_ANGLE;
    const reach = clamp(norm(target.x - from.x, target.y - from.y), 0.6, 4);
    const length = reach * random.between(0.3, 1.3);
    return {
      point: advance(from, fromAngle(bearing(from, target) + turn), length),
      until: time + Math.sqrt(length) * random.between(0.15, 0.9),
    };
  }

  #vary({ point, until }: Detour, time: number): Detour {
    const random = this.#random;
    return {
      point: vec(point.x + random.between(-0.3, 0.3), point.y + random.between(-0.3, 0.3)),
      until: time + (until - time) * random.between(0.6, 1.25),
    };
  }

  /** Travel time plus the cost of obstacles. Gives up once that passes `limit`. */
  #cost(request: PathRequest, detour: Detour | null, now: number, limit: number): number {
    const { from, target, limits, zones, obstacles, urgent } = request;
    const turnAt = detour ? detour.until - now : 0;
    if (detour) {
      this.#first.plan(from, detour.point.x, detour.point.y, limits);
      this.#first.sample(turnAt);
    }
    this.#second.plan(detour ? this.#first : from, target.x, target.y, limits);
    const duration = turnAt + this.#second.duration;
    const end = Math.min(duration, ZONE_HORIZON);
    let cost = duration;
    for (let time = SHORTEST_STEP, step = 0; time < end && cost < limit; time += step) {
      const at = time < turnAt ? this.#first : this.#second;
      at.sample(time < turnAt ? time : time - turnAt);
      let room = clearanceOf(zones, at.x, at.y) - PATH_MARGIN;
      if (room < 0) cost += SHORTEST_STEP * (ZONE_COST - ZONE_DEPTH_COST * room);
      const speed = norm(at.vx, at.vy);
      if (time < OBSTACLE_HORIZON) {
        const gap = gapToObstacles(obstacles, at, speed, Math.min(time, OBSTACLE_COAST));
        const weight = (1 - time / OBSTACLE_HORIZON) * (urgent ? URGENT_OBSTACLE_WEIGHT : 1);
        if (gap < 0) {
          cost += SHORTEST_STEP * weight * (OBSTACLE_COST - OBSTACLE_DEPTH_COST * gap) *
            (1 + speed);
        }
        room = Math.min(room, gap);
      }
      step = clamp(room / (speed + STEP_SPEED_ALLOWANCE), SHORTEST_STEP, LONGEST_STEP);
    }
    this.#blocked = cost > duration;
    return cost;
  }
}

/** The way that a robot takes with this detour, from where it is to its target. */
export function pointsAlong(
  { from, target, limits }: Pick<PathRequest, "from" | "target" | "limits">,
  detour: Detour | null,
  now: number,
): Vec[] {
  const first = new Trajectory(), second = new Trajectory();
  const turnAt = detour ? detour.until - now : 0;
  if (detour) {
    first.plan(from, detour.point.x, detour.point.y, limits);
    first.sample(turnAt);
  }
  second.plan(detour ? first : from, target.x, target.y, limits);
  const points = [vec(from.x, from.y)];
  for (let piece = 1; piece < SHOWN_PIECES; piece++) {
    const time = (turnAt + second.duration) * piece / SHOWN_PIECES;
    const at = time < turnAt ? first : second;
    at.sample(time < turnAt ? time : time - turnAt);
    points.push(vec(at.x, at.y));
  }
  return [...points, target];
}

function gapToObstacles(
  obstacles: readonly Obstacle[],
  at: Motion,
  speed: number,
  time: number,
): number {
  let least = Infinity;
  for (const obstacle of obstacles) {
    const apart = norm(
      obstacle.x + obstacle.vx * time - at.x,
      obstacle.y + obstacle.vy * time - at.y,
    );
    least = Math.min(least, apart - obstacle.radius - obstacle.berth * speed);
  }
  return least;
}
