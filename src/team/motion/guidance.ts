import { wrapAngle } from "../../core/vec.ts";
import { turnPoint } from "../../game/attack_frame.ts";
import type { Guidance } from "../../game/plan.ts";
import type { MotionGoal } from "./motion_controller.ts";

/** Adds the planner's intent to what was `seen`. `facing` and `goal` are in our attack frame. */
export function guidedTo(
  seen: Guidance,
  facing: number,
  goal: MotionGoal,
  turned: boolean,
): Guidance {
  const inVision = (heading: number): number => wrapAngle(turned ? heading + Math.PI : heading);
  const { x, y } = turnPoint(goal.target, turned);
  const target = { x, y, heading: inVision(goal.heading), speed: goal.topSpeed };
  return { pose: seen.pose, facing: inVision(facing), target };
}
