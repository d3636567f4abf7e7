/** Builds what a policy sees from the world's picture. */
import { type Colour, otherColour } from "../core/colour.ts";
import type { Field } from "../core/field.ts";
import { advance, rotate, subtract } from "../core/vec.ts";
import { isTurned, turnPoint, turnRobot } from "../world/scene.ts";
import type { BallState, RobotState, WorldState } from "../world/state.ts";
import { BallPath } from "./ball_path.ts";
import { KICKER_REACH } from "./pitch.ts";
import type { OwnRobot, Situation } from "./policy.ts";

/** How far from the middle of the kicker vision may put a ball that lies on it. */
const ON_KICKER = 0.02;
const KICKER_HALF_WIDTH = 0.04;

export function looksHeld(robot: RobotState, ball: BallState | null): boolean {
  if (ball === null || ball.landing !== null) return false;
  const offset = subtract(ball.position, robot.position);
  if (Math.abs(offset.x) + Math.abs(offset.y) > 2 * KICKER_REACH) return false;
  const { x, y } = rotate(offset, -robot.heading);
  return x > 0 && x < KICKER_REACH + ON_KICKER && Math.abs(y) < KICKER_HALF_WIDTH;
}

export function turnBall(ball: BallState | null, turned: boolean): BallState | null {
  if (ball === null || !turned) return ball;
  return {
    position: turnPoint(ball.position, true),
    velocity: turnPoint(ball.velocity, true),
    rollSpeed: ball.rollSpeed,
    height: ball.height,
    landing: ball.landing &&
      { position: turnPoint(ball.landing.position, true), time: ball.landing.time },
    lastSeen: ball.lastSeen,
  };
}

function coast(robot: RobotState, time: number): RobotState {
  const { id, velocity, heading, turnRate, lastSeen } = robot;
  const position = advance(robot.position, velocity, time);
  return { id, position, velocity, heading, turnRate, lastSeen };
}

/** What only the team itself can work out. */
export interface OwnView {
  readonly field: Field;
  readonly time: number;
  /** How far the world's picture lags behind `time`. */
  readonly ahead: number;
  readonly robots: readonly OwnRobot[];
  /** Our robot that has dribbled as far as it may. */
  readonly overDribbling: number | null;
}

export function situationOf(world: WorldState, colour: Colour, own: OwnView): Situation {
  const { game, ballModel } = world;
  const { restart, next, designatedPosition } = game;
  const turned = isTurned(world, colour);
  const ball = turnBall(world.ball, turned);
  const opposing = otherColour(colour);
  const allowed = game.teams[colour].maxRobots ?? Infinity;
  return {
    time: own.time,
    field: own.field,
    ballModel,
    phase: game.phase,
    ours: game.team === colour,
    since: game.since,
    ballInPlay: game.ballInPlay,
    next: next && { kind: next.kind, ours: next.team === colour },
    spot: designatedPosition && turnPoint(designatedPosition, turned),
    ball: ball && new BallPath(ball, ballModel, world.time).stateAfter(own.ahead),
    robots: own.robots,
    covers: [],
    opponents: world.robots[opposing].map((robot) => coast(turnRobot(robot, turned), own.ahead)),
    keeper: game.teams[colour].keeper,
    opponentKeeper: game.teams[opposing].keeper,
    barred: (restart?.team === colour && game.phase === "play" ? restart.barredKicker : null) ??
      own.overDribbling,
    surplus: Math.max(0, own.robots.length - allowed),
  };
}
