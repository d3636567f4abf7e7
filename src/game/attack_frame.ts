import type { Rectangle } from "../core/rectangle.ts";
import { type Vec, wrapAngle } from "../core/vec.ts";
import { type Colour, otherColour } from "./colour.ts";
import type { BallState, RobotState, WorldState } from "./state.ts";

export type ScenePlayer = Omit<RobotState, "lastSeen">;

export type SceneBall = Pick<BallState, "position" | "velocity" | "height">;

/**
 * One moment in the attack frame of the team being studied: it attacks the goal at +x. The
 * predictors see only scenes, so they work alike on live play and on stored episodes.
 */
export interface Scene {
  readonly time: number;
  readonly ball: SceneBall | null;
  readonly attackers: readonly ScenePlayer[];
  readonly defenders: readonly ScenePlayer[];
}

/** Between vision's frame and an attack frame, in either direction. */
export function turnPoint(point: Vec, turned: boolean): Vec {
  return turned ? { x: -point.x, y: -point.y } : point;
}

export function turnRectangle(area: Rectangle, turned: boolean): Rectangle {
  return turned
    ? { left: -area.right, right: -area.left, bottom: -area.top, top: -area.bottom }
    : area;
}

/** With exactly the fields of a stored kick's players, so that code warmed up on those fits. */
function playerOf(robot: RobotState, turned: boolean): ScenePlayer {
  return {
    id: robot.id,
    position: turnPoint(robot.position, turned),
    velocity: turnPoint(robot.velocity, turned),
    heading: turned ? wrapAngle(robot.heading + Math.PI) : robot.heading,
    turnRate: robot.turnRate,
  };
}

export function turnRobot(robot: RobotState, turned: boolean): RobotState {
  if (!turned) return robot;
  const { id, position, velocity, heading, turnRate } = playerOf(robot, true);
  return { id, position, velocity, heading, turnRate, lastSeen: robot.lastSeen };
}

/** Whether this team's attack frame is vision's frame turned by half a circle. */
export function isTurned(world: WorldState, colour: Colour): boolean {
  return world.game.teams[colour].goalSide === 1;
}

export function sceneOf(world: WorldState, attacking: Colour): Scene {
  return sceneFrom(world, attacking, isTurned(world, attacking));
}

export function sceneFrom(
  { time, ball, robots }: Pick<WorldState, "time" | "ball" | "robots">,
  attacking: Colour,
  turned: boolean,
): Scene {
  return {
    time,
    ball: ball && {
      position: turnPoint(ball.position, turned),
      velocity: turnPoint(ball.velocity, turned),
      height: ball.height,
    },
    attackers: robots[attacking].map((robot) => playerOf(robot, turned)),
    defenders: robots[otherColour(attacking)].map((robot) => playerOf(robot, turned)),
  };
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
