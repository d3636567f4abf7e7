/** What a robot does to the ball: its round shell, flat front, dribbler and kicker. */
import type { Random } from "../../core/random.ts";
import { clamp, limitLength, norm, rotate, type Vec } from "../../core/vec.ts";
import { BALL_RADIUS, CHIP_ANGLE } from "../../game/ball_model.ts";
import { CONTACT_DISTANCE, ROBOT_HEIGHT } from "../../game/robot.ts";
import type { Ball, Robot } from "./bodies.ts";

// Tuning
/** From a robot's centre to that of a ball against its flat front. */
export const HOLD_DISTANCE: number = 0.075 + BALL_RADIUS;
const FRONT_HALF_WIDTH = Math.sqrt(CONTACT_DISTANCE ** 2 - HOLD_DISTANCE ** 2);

/** The kicker, dribbler and ball sensor work on a ball within this box. */
const MOUTH = { halfWidth: 0.04, reach: 0.008, height: 0.04 };

interface Surface {
  /** The speed of impact, in m/s, that it soaks up wholly. */
  readonly absorbs: number;
  /** The share of the rest that it returns. */
  readonly rebound: number;
  readonly friction: number;
}

// Tuning
const SHELL: Surface = { absorbs: 0, rebound: 0.5, friction: 0.05 };
const FRONT: Surface = { absorbs: 0, rebound: 0.2, friction: 0.2 };
const DRIBBLER: Surface = { absorbs: 3.5, rebound: 0.3, friction: 0.7 };

/** The hardest pull of a dribbler at full speed, in m/s². A sharper move loses the ball. */
const GRIP = 5;
/** How fast a dribbler draws the ball to the middle of the mouth, per second. */
const CENTRING_RATE = 15;

/** The share of its sideways speed that a ball keeps through a kick. */
const KICK_SIDEWAYS_KEEP = 0.2;

export type Contact = "kick" | "touch" | null;

function kick(robot: Robot, ball: Ball, random: Random): void {
  const { drive, limits, aheadX, aheadY, traits: { kickError, flatKick, chipKick } } = robot;
  const { gain, offset } = drive.chip ? chipKick : flatKick;
  const fastest = drive.chip ? limits.chipSpeed : limits.kickSpeed;
  const usual = clamp(gain * drive.kickSpeed + offset, 0, fastest);
  const speed = usual * (1 + random.between(-kickError.speed, kickError.speed));
  const loft = drive.chip ? CHIP_ANGLE : 0;
  const launch = rotate({
    x: Math.max(speed * Math.cos(loft), robot.vx * aheadX + robot.vy * aheadY),
    y: (ball.vy * aheadX - ball.vx * aheadY) * KICK_SIDEWAYS_KEEP,
  }, robot.heading + random.normal(kickError.angle));
  ball.strike(launch.x, launch.y, speed * Math.sin(loft));
  robot.charge = 0;
}

/** The ball's velocity as seen from the robot's surface at `offset` from its centre. */
function slip(robot: Robot, ball: Ball, offset: Vec): Vec {
  return {
    x: ball.vx - robot.vx + robot.turnRate * offset.y,
    y: ball.vy - robot.vy - robot.turnRate * offset.x,
  };
}

function bounce(ball: Ball, relative: Vec, normal: Vec, depth: number, surface: Surface): void {
  ball.x += normal.x * depth;
  ball.y += normal.y * depth;
  const impact = -(relative.x * normal.x + relative.y * normal.y);
  if (impact <= 0) return;
  const push = impact + Math.max(0, impact - surface.absorbs) * surface.rebound;
  const grab = push * surface.friction;
  const drag = clamp(relative.x * normal.y - relative.y * normal.x, -grab, grab);
  ball.strike(
    ball.vx + normal.x * push - normal.y * drag,
    ball.vy + normal.y * push + normal.x * drag,
  );
}

function dribble(robot: Robot, ball: Ball, offset: Vec, time: number): void {
  const relative = slip(robot, ball, offset);
  const pull = limitLength({
    x: (robot.aheadX * HOLD_DISTANCE - offset.x) * CENTRING_RATE - relative.x,
    y: (robot.aheadY * HOLD_DISTANCE - offset.y) * CENTRING_RATE - relative.y,
  }, GRIP * robot.drive.dribbler * time);
  ball.roll(ball.vx + pull.x, ball.vy + pull.y);
}

/** Lets the robot act for `time` on a ball at `offset` from its centre. */
export function meetBall(
  robot: Robot,
  ball: Ball,
  offset: Vec,
  time: number,
  random: Random,
): Contact {
  const gap = norm(offset.x, offset.y);
  if (gap > CONTACT_DISTANCE + MOUTH.reach || ball.height > ROBOT_HEIGHT) return null;
  const { aheadX, aheadY, drive } = robot;
  const ahead = offset.x * aheadX + offset.y * aheadY;
  const aside = Math.abs(offset.y * aheadX - offset.x * aheadY);

  if (ahead < 0 || aside > FRONT_HALF_WIDTH) {
    if (gap >= CONTACT_DISTANCE) return null;
    const normal = { x: offset.x / gap, y: offset.y / gap };
    bounce(ball, slip(robot, ball, offset), normal, CONTACT_DISTANCE - gap, SHELL);
    return "touch";
  }

  const inMouth = aside <= MOUTH.halfWidth && ahead <= HOLD_DISTANCE + MOUTH.reach &&
    ball.height <= MOUTH.height;
  robot.hasBall ||= inMouth;
  const canKick = robot.charge === 1 && (!drive.chip || robot.limits.chipSpeed > 0);
  if (inMouth && drive.kickSpeed > 0 && canKick) {
    kick(robot, ball, random);
    return "kick";
  }
  const dribbling = inMouth && drive.dribbler > 0;
  const depth = HOLD_DISTANCE - ahead;
  if (depth > 0) {
    const surface = dribbling ? DRIBBLER : FRONT;
    bounce(ball, slip(robot, ball, offset), { x: aheadX, y: aheadY }, depth, surface);
  }
  if (dribbling) dribble(robot, ball, offset, time);
  return dribbling || depth > 0 ? "touch" : null;
}
