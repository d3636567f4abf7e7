/** Steers and watches one robot of which little is known yet, and so goes gently. */
import { inRectangle, type Rectangle } from "../../core/rectangle.ts";
import { Refusal } from "../../core/refusal.ts";
import {
  add,
  advance,
  clamp,
  distance,
  distanceToSegment,
  dot,
  length,
  limitLength,
  rotate,
  scale,
  subtract,
  towards,
  type Vec,
  wrapAngle,
  ZERO,
} from "../../core/vec.ts";
import type { Pose } from "../../game/plan.ts";
import { type RobotCommand, type RobotProfile, stopCommand } from "../../game/robot.ts";
import type { RobotState, WorldState } from "../../game/state.ts";
import type { BallDetection, CameraPosition } from "../../league/messages.ts";
import { EDGE_MARGIN, type Hindrance, nextOnWay, runToEdge } from "./floor.ts";
import type { Sighted } from "./sightings.ts";

/** What the robot is to do for one tick. Whatever is left out is off. */
export interface Move extends Partial<Omit<RobotCommand, "id" | "forward" | "left">> {
  /** In vision's frame. */
  readonly velocity?: Vec;
}

/** A part of the procedure. Each `yield` lasts one tick. */
export type Steps<Result = void> = Generator<Move, Result, void>;

/** What the pilot is shown in each tick. */
export interface Surroundings {
  readonly world: WorldState;
  readonly robot: RobotState;
  readonly others: readonly RobotState[];
  /** Whether the gate is shut, or commands or vision are being held up. */
  readonly interrupted: boolean;
}

// Tuning
/** In metres or radians, and seconds. A gain is the speed asked for each unit still to go. */
const WALK = { speed: 1.5, firstAcceleration: 0.8, gain: 5, braking: 0.7 };
const TURN = { speed: 4, acceleration: 10, gain: 5 };
/** Seconds that a robot may take to answer, until that is measured. */
const FEARED_DELAY = 0.6;
/** Metres from the robot's centre: to another robot's and the ball's on a walk, and at the least. */
const KEEP = { robot: 0.4, ball: 0.17, danger: 0.25 };
const ARRIVED = { distance: 0.025, angle: 0.08, patience: 20 };
/** Below these speeds, in m/s and rad/s, a robot stands. It has this many seconds to come to it. */
const STANDING = { speed: 0.12, turn: 0.8, patience: 4 };
/** Told to go `least` metres within `window` seconds, a robot must make `share` of them. */
const FOLLOWING = { window: 0.6, least: 0.1, share: 0.25 };
/** Seconds of commands that are remembered. */
const MEMORY = 2;

interface Moment {
  readonly time: number;
  /** The sum of all motion so far that the robot could be expected to make. */
  readonly told: Vec;
  readonly velocity: Vec;
  readonly turned: number;
  readonly seen: Vec;
}

export class Pilot {
  /** Seconds from a decision until vision shows it; null until that is known. */
  lag: number | null = null;
  /** What the robot is trusted to manage, in m/s² and m/s. */
  acceleration = WALK.firstAcceleration;
  speed: number;
  /** Whether it stood still through one of its first moves. */
  deaf = false;
  /** Since the list was last emptied. */
  poses: (Sighted & Pose)[] = [];
  balls: (Sighted & { readonly balls: readonly BallDetection[] })[] = [];
  #around: Surroundings;
  #velocity = ZERO;
  #turn = 0;
  readonly #moments: Moment[] = [];
  readonly #interruptions: number[] = [];

  constructor(
    readonly profile: RobotProfile,
    readonly area: Rectangle,
    readonly mounts: ReadonlyMap<number, CameraPosition>,
    /** Seconds between ticks, and from a tick to its frame. */
    readonly timing: { readonly period: number; readonly latency: number },
    around: Surroundings,
  ) {
    this.#around = around;
    this.speed = Math.min(WALK.speed, profile.limits.speed);
    const seen = this.robot.position;
    this.#moments.push({ time: this.now, told: ZERO, velocity: ZERO, turned: 0, seen });
  }

  get world(): WorldState {
    return this.#around.world;
  }

  get now(): number {
    return this.world.time;
  }

  get robot(): RobotState {
    return this.#around.robot;
  }

  get otherRobots(): Hindrance[] {
    return this.#around.others.map(({ position }) => ({ ...position, radius: KEEP.robot }));
  }

  get hindrances(): Hindrance[] {
    const { ball } = this.world;
    return [...this.otherRobots, ...ball ? [{ ...ball.position, radius: KEEP.ball }] : []];
  }

  /** Where the robot will be once it has obeyed what is on its way to it. */
  get expected(): Pose {
    const then = this.#at(this.now - (this.lag ?? 0)), last = this.#moments.at(-1)!;
    const { position, heading } = this.robot;
    const place = add(position, subtract(last.told, then.told));
    return { ...place, heading: heading + last.turned - then.turned };
  }

  /** Ends the run, in one sentence. */
  fault(text: string): Refusal {
    return new Refusal(`Robot ${this.profile.id} ${text}.`);
  }

  noteInterruption(time: number): void {
    this.#interruptions.push(time);
  }

  /** Whether a command may have been cut or held up between these times. */
  wasInterrupted(from: number, until = Infinity): boolean {
    return (this.#interruptions.findLast((time) => time < until) ?? -Infinity) >= from;
  }

  /** Throws if the robot must not go on. */
  see(around: Surroundings): void {
    this.#around = around;
    if (around.interrupted) this.noteInterruption(this.now);
    const { position, velocity } = this.robot;
    if (!inRectangle(this.area, position, 0)) {
      throw this.fault("has left the area; check it with drive");
    }
    // Vision is behind: a robot that it shows at speed may have been told to brake long ago.
    const lag = this.lag ?? 0;
    const unbidden = subtract(velocity, this.#at(this.now - lag).velocity);
    const obeyed = advance(this.expected, unbidden, lag);
    const halting = advance(obeyed, velocity, length(velocity) / this.acceleration / 4);
    const inTheWay = (other: RobotState): boolean =>
      distanceToSegment(other.position, position, halting) < KEEP.danger;
    if (around.others.some(inTheWay)) {
      throw this.fault("has another robot in its way; clear the floor, and run this again");
    }
    if (this.lag === null || this.wasInterrupted(this.now - FOLLOWING.window - this.lag)) return;
    const since = this.now - FOLLOWING.window;
    const told = subtract(this.#at(this.now - this.lag).told, this.#at(since - this.lag).told);
    const made = subtract(position, this.#at(since).seen);
    if (length(told) > FOLLOWING.least && dot(made, told) < FOLLOWING.share * dot(told, told)) {
      throw this.fault("no longer follows its commands; check its battery, wheels and radio");
    }
  }

  commandFor({ velocity = ZERO, ...rest }: Move): RobotCommand {
    const { x: forward, y: left } = rotate(velocity, -this.expected.heading);
    const last = this.#moments.at(-1)!, { period } = this.timing;
    // After a step, only as much is expected as the robot is trusted to manage.
    const reachable = length(this.#velocity) + this.acceleration * period;
    this.#velocity = limitLength(velocity, Math.min(reachable, this.speed));
    this.#turn = rest.turn ?? 0;
    this.#moments.push({
      time: this.now,
      told: advance(last.told, this.#velocity, period),
      velocity: this.#velocity,
      turned: last.turned + this.#turn * period,
      seen: this.robot.position,
    });
    while (this.#moments[0]!.time < this.now - MEMORY) this.#moments.shift();
    return { ...stopCommand(this.profile.id), ...rest, forward, left };
  }

  /** The next turn rate on the way to a heading. */
  turnTo(heading: number): number {
    const most = Math.min(TURN.speed, this.profile.limits.turnRate);
    const wanted = clamp(TURN.gain * wrapAngle(heading - this.expected.heading), -most, most);
    const change = TURN.acceleration * this.timing.period;
    return clamp(wanted, Math.min(this.#turn - change, 0), Math.max(this.#turn + change, 0));
  }

  /** One tick of a walk round the hindrances; null where there is no way. */
  steer(target: Vec, heading: number, hindrances = this.hindrances): Move | null {
    const from = this.expected;
    const next = nextOnWay(this.area, from, target, hindrances);
    if (next === null) return null;
    // A bend is taken at a speed from which the robot can turn within its berth, and the area.
    const beyond = runToEdge(this.area, next, towards(from, next)) - EDGE_MARGIN.walk;
    const left = distance(from, next) + (next === target ? 0 : clamp(beyond, 0, KEEP.ball));
    const braked = Math.sqrt(2 * WALK.braking * this.acceleration * left);
    const wanted = scale(towards(from, next), Math.min(this.speed, braked, WALK.gain * left));
    const change = subtract(wanted, this.#velocity);
    return {
      velocity: add(this.#velocity, limitLength(change, this.acceleration * this.timing.period)),
      turn: this.turnTo(heading),
    };
  }

  /** Returns whether it got there. It gives up as soon as `wanted` says no. */
  *walkTo(target: Vec, heading: number, extra: Move = {}, wanted = () => true): Steps<boolean> {
    for (const began = this.now; this.now - began < ARRIVED.patience && wanted();) {
      const there = ({ x, y }: Vec, facing: number, slack: number): boolean =>
        distance({ x, y }, target) < slack * ARRIVED.distance &&
        Math.abs(wrapAngle(facing - heading)) < slack * ARRIVED.angle;
      const { expected, robot } = this;
      if (there(expected, expected.heading, 1) && there(robot.position, robot.heading, 2)) {
        return true;
      }
      const wish = this.steer(target, heading);
      if (wish === null) break;
      yield { ...extra, ...wish };
    }
    return false;
  }

  *wait(seconds: number, wish: Move = {}): Steps {
    for (const until = this.now + seconds; this.now < until;) yield wish;
  }

  /** Stops, and waits until vision shows it and the gate is open. */
  *rest(): Steps {
    yield* this.wait(this.lag ?? FEARED_DELAY);
    const moves = (): boolean =>
      length(this.robot.velocity) > STANDING.speed || Math.abs(this.robot.turnRate) > STANDING.turn;
    for (const began = this.now; moves() || this.#around.interrupted; yield {}) {
      if (this.now - began < STANDING.patience) continue;
      throw moves()
        ? this.fault("does not stop when it is told to; switch it off")
        : this.fault("gets no commands, as this laptop keeps stalling; close other programs");
    }
  }

  #at(time: number): Moment {
    return this.#moments.findLast((moment) => moment.time <= time) ?? this.#moments[0]!;
  }
}
