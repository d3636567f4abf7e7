/** Where robots must stand for a kick-off or a penalty. */
import { minBy } from "../core/statistics.ts";
import { distance } from "../core/vec.ts";
import { ROBOT_RADIUS } from "../game/robot.ts";
import type { Robot } from "./bodies.ts";
import { type Controller, KEEPER_ID } from "./controller.ts";
import type { Physics } from "./physics.ts";

const PENALTY_STAND_OFF = 1;

/** What is wrong with a robot's place at the present kick-off or penalty, in words, or null. */
export function misplacement(pitch: Physics, controller: Controller, robot: Robot): string | null {
  const { ball, field, teams, lastTouch } = pitch;
  const { phase, since } = controller;
  const kicking = controller.team!;
  const takes = robot === minBy(teams[kicking], (attacker) => distance(attacker, ball));
  if (phase === "prepareKickoff" || phase === "kickoff") {
    const inCircle = distance(robot, ball) < field.centreRadius + ROBOT_RADIUS;
    if (inCircle) return takes ? null : "in the centre circle";
    return robot.x * controller.side(robot.colour) < ROBOT_RADIUS ? "in the wrong half" : null;
  }
  if (robot.colour !== kicking && robot.id === KEEPER_ID) {
    const taken = phase === "penalty" && lastTouch !== null && lastTouch.time > since;
    const offLine = Math.abs(robot.x - controller.side(robot.colour) * field.length / 2);
    const onLine = offLine <= ROBOT_RADIUS && Math.abs(robot.y) < field.goalWidth / 2;
    return taken || onLine ? null : "off the goal line";
  }
  const behind = (robot.x - ball.x) * controller.side(kicking) - ROBOT_RADIUS;
  const atBall = takes && (phase === "penalty" || distance(robot, ball) < field.centreRadius);
  return atBall || behind >= PENALTY_STAND_OFF ? null : "under a metre behind the penalty";
}
