import { bearing, distance, type Vec, vec, wrapAngle } from "../../core/vec.ts";
import { BALL_RADIUS } from "../../game/ball_model.ts";
import type { Field } from "../../game/field.ts";
import { ROBOT_RADIUS } from "../../game/robot.ts";
import type { Order, OwnRobot } from "../policy.ts";

/**
 * The robots that a policy has between the ball and our goal, nearest the ball first, and as many
 * as it takes to hide the goal. The counter action leaves them alone.
 */
export function shotGuards(
  field: Field,
  ball: Vec,
  robots: readonly OwnRobot[],
  orders: ReadonlyMap<number, Order>,
): OwnRobot[] {
  const x = -field.length / 2;
  const left = bearing(ball, vec(x, field.goalWidth / 2));
  const half = wrapAngle(bearing(ball, vec(x, -field.goalWidth / 2)) - left) / 2;
  const inWay = robots
    .map((robot) => {
      const place = orders.get(robot.id)?.target ?? robot.position;
      const off = Math.abs(wrapAngle(bearing(ball, place) - left - half));
      return { robot, off, shadow: (ROBOT_RADIUS + BALL_RADIUS) / distance(ball, place) };
    })
    .filter(({ off, shadow }) => off < Math.abs(half) + shadow)
    .sort((a, b) => b.shadow - a.shadow);
  const enough = inWay.findIndex(({ off, shadow }) => shadow - off > Math.abs(half));
  return inWay.slice(0, enough < 0 ? inWay.length : enough + 1).map(({ robot }) => robot);
}
