/** Turns one robot's target into the velocity for its next command. */
import {
  add,
  advance,
  clamp,
  distance,
  distanceToSegment,
  length,
  limitLength,
  rotate,
  scale,
  subtract,
  type Vec,
  vec,
  wrapAngle,
  ZERO,
} from "../../core/vec.ts";
import {
  CONTACT_DISTANCE,
  ROBOT_RADIUS,
  type RobotCommand,
  type RobotLimits,
} from "../../game/robot.ts";
import type { BallState, RobotState } from "../../game/state.ts";
import type { OwnRobot } from "../policy.ts";
import { CommandLog } from "./command_log.ts";
import { type Blindness, leavingZones, wouldCrash, wouldTrespass } from "./guard.ts";
import { type Obstacle, OBSTACLE_COAST, Path } from "./path.ts";
import { Profile, Trajectory } from "./trajectory.ts";
import type { Zone } from "./zone.ts";

/** An order that has been made legal. */
export interface MotionGoal {
  readonly target: Vec;
  readonly targetVelocity: Vec;
  readonly heading: number;
  readonly topSpeed: number;
  readonly blindness: Blindness;
  /** Whether the robot is leaving a place in which it would soon give away a foul. */
  readonly urgent: boolean;
  readonly zones: readonly Zone[];
  /** The ball, where the robot is to steer round it. */
  readonly ball: BallState | null;
}

// Tuning
/**
 * Plans go on from the last command, which is free of noise, while vision agrees with it this
 * closely. So the commands to a robot that is blocked, or only recorded, stay near its real motion.
 */
const VELOCITY_TRUST = 0.45;
const TURN_TRUST = 4;
/**
 * The gap between the heading that is seen and the one that the commands add up to is averaged over
 * this many seconds, which takes out vision's noise, as long as it stays within these radians.
 */
const HEADING_TRUST = { time: 0.06, angle: 0.08 };
/** Near the target, speed is proportional to the error: full braking would chatter on noise. */
const SETTLING_DISTANCE = 0.04;
const SETTLING_GAIN = 9;
const SETTLING_ANGLE = 0.12;
const SETTLING_TURN_GAIN = 14;
/** Turning fast while driving fast throws a robot off its line; the limit on their product. */
const TURN_TIMES_SPEED = 7;
/** Robots further than this from the straight way are left out of the search. */
const NEARBY = 1.3;
const ROBOT_GAP = 2 * ROBOT_RADIUS + 0.02;
const ROBOT_BERTH = 0.06;
const BALL_GAP = CONTACT_DISTANCE + 0.03;
const BALL_BERTH = 0.03;

export class MotionController {
  readonly log: CommandLog = new CommandLog();
  readonly path: Path;
  readonly #trajectory = new Trajectory();
  readonly #rotation = new Profile();
  #headingGap = 0;

  constructor(id: number, readonly limits: RobotLimits, readonly period: number) {
    this.path = new Path(id);
  }

  /** Carries a robot, seen as it was at `shown`, to `time` by the commands already sent. */
  predict(
    robot: RobotState,
    shown: { readonly position: number; readonly heading: number; readonly feared: number },
    time: number,
    { hasBall, canKick }: Pick<OwnRobot, "hasBall" | "canKick">,
  ): OwnRobot {
    const then = this.log.at(shown.position);
    const facing = this.log.at(shown.heading);
    const now = this.log.at(time);
    const mismatch = subtract(robot.velocity, then.velocity);
    // A robot that may be late is expected to outrun its braking, which must not ease off for that.
    const outruns = length(robot.velocity) > length(then.velocity);
    const trust = VELOCITY_TRUST + (outruns ? this.limits.acceleration * shown.feared : 0);
    const slip = subtract(mismatch, limitLength(mismatch, trust));
    const turnMismatch = robot.turnRate - facing.turnRate;
    const turnSlip = turnMismatch - clamp(turnMismatch, -TURN_TRUST, TURN_TRUST);
    const ahead = time - shown.position;
    const turnAhead = time - shown.heading;
    const headingGap = this.#steadied(robot.heading - facing.heading);
    return {
      id: robot.id,
      position: advance(add(robot.position, subtract(now.position, then.position)), slip, ahead),
      velocity: add(now.velocity, scale(slip, this.#slipShare(ahead))),
      heading: wrapAngle(now.heading + headingGap + turnSlip * turnAhead),
      turnRate: now.turnRate + turnSlip * this.#slipShare(turnAhead),
      lastSeen: robot.lastSeen,
      limits: this.limits,
      hasBall,
      canKick,
    };
  }

  #steadied(headingGap: number): number {
    const { time, angle } = HEADING_TRUST;
    const surprise = wrapAngle(headingGap - this.#headingGap);
    const noise = clamp(surprise * time / (time + this.period), -angle, angle);
    return this.#headingGap = headingGap - noise;
  }

  /** One slip shows in every tick until the correction is seen, so each tick takes only a part. */
  #slipShare(ahead: number): number {
    return this.period / (this.period + Math.max(0, ahead));
  }

  /** Looks for a better way round. Costly, so robots take turns. */
  review(
    robot: RobotState,
    goal: MotionGoal,
    everyone: readonly RobotState[],
    time: number,
  ): void {
    const { position, velocity } = robot;
    const { target, zones, ball, urgent } = goal;
    const obstacles: Obstacle[] = [];
    const avoid = (other: BallState | RobotState, gap: number, berth: number): void => {
      const reach = NEARBY + (length(other.velocity) + length(velocity)) * OBSTACLE_COAST;
      if (distanceToSegment(other.position, position, target) > reach) return;
      // A target beside another robot must stay within reach.
      const room = distance(advance(other.position, other.velocity, OBSTACLE_COAST), target);
      const { x, y } = other.position;
      const { x: vx, y: vy } = other.velocity;
      obstacles.push({ x, y, vx, vy, radius: Math.min(gap, room - 0.02), berth });
    };
    for (const other of everyone) if (other !== robot) avoid(other, ROBOT_GAP, ROBOT_BERTH);
    if (ball) avoid(ball, BALL_GAP, BALL_BERTH);
    const from = { x: position.x, y: position.y, vx: velocity.x, vy: velocity.y };
    const limits = { speed: goal.topSpeed, acceleration: this.limits.acceleration };
    this.path.review({ from, target, limits, zones, obstacles, urgent }, time);
  }

  drive(
    robot: RobotState,
    goal: MotionGoal,
    everyone: readonly RobotState[],
    time: number,
  ): Pick<RobotCommand, "forward" | "left" | "turn"> {
    const { acceleration } = this.limits;
    const wanted = leavingZones(
      robot.position,
      this.#wantedVelocity(robot, goal, time),
      goal.zones,
    );
    let velocity = this.#reachable(robot, limitLength(wanted, goal.topSpeed));
    if (
      wouldTrespass(robot.position, velocity, acceleration, goal.zones, goal.blindness) ||
      wouldCrash(robot, velocity, acceleration, everyone, goal.blindness)
    ) velocity = this.#reachable(robot, ZERO);
    velocity = limitLength(velocity, this.limits.speed);
    const turn = this.#turnRate(robot, goal.heading);
    this.log.record(time, velocity, turn);
    const own = rotate(velocity, -(robot.heading + turn * this.period / 2));
    return { forward: own.x, left: own.y, turn };
  }

  #reachable({ velocity }: RobotState, wanted: Vec): Vec {
    const change = limitLength(subtract(wanted, velocity), this.limits.acceleration * this.period);
    return add(velocity, change);
  }

  #wantedVelocity({ position, velocity }: RobotState, goal: MotionGoal, time: number): Vec {
    const detour = this.path.detourAt(time);
    const waypoint = detour?.point ?? goal.target;
    // A moving target is chased in its own frame.
    const drift = detour ? ZERO : goal.targetVelocity;
    if (distance(position, waypoint) < SETTLING_DISTANCE) {
      return advance(drift, subtract(waypoint, position), SETTLING_GAIN);
    }
    const from = {
      x: position.x,
      y: position.y,
      vx: velocity.x - drift.x,
      vy: velocity.y - drift.y,
    };
    const limits = { speed: goal.topSpeed, acceleration: this.limits.acceleration };
    const trajectory = this.#trajectory;
    trajectory.plan(from, waypoint.x, waypoint.y, limits);
    trajectory.sample(this.period);
    return vec(trajectory.vx + drift.x, trajectory.vy + drift.y);
  }

  #turnRate(robot: RobotState, heading: number): number {
    const { turnRate, turnAcceleration } = this.limits;
    const error = wrapAngle(heading - robot.heading);
    let wanted = error * SETTLING_TURN_GAIN;
    if (Math.abs(error) > SETTLING_ANGLE) {
      const fastest = Math.min(turnRate, TURN_TIMES_SPEED / length(robot.velocity));
      this.#rotation.plan(error, robot.turnRate, fastest, turnAcceleration);
      this.#rotation.sample(this.period);
      wanted = this.#rotation.velocity;
    }
    const step = turnAcceleration * this.period;
    return clamp(clamp(wanted, robot.turnRate - step, robot.turnRate + step), -turnRate, turnRate);
  }
}
