/** An order as it was carried out, for those who watch. */
import type { Vec } from "../../core/vec.ts";
import { turnPoint } from "../../game/attack_frame.ts";
import type { RobotCommand } from "../../game/robot.ts";
import type { MotionGoal } from "../motion/motion_controller.ts";
import { type Detour, pointsAlong } from "../motion/path.ts";
import type { Kick, OwnRobot } from "../policy.ts";

/** Points are in vision's frame. */
export interface GivenOrder {
  readonly id: number;
  /** Empty where a team's own policy names none. It is not escaped. */
  readonly role: string;
  /** After the rules. */
  readonly target: Vec;
  /** Before them. */
  readonly asked: Vec;
  /** From the robot to its target, as planned. It is worked out whenever it is read. */
  readonly path: readonly Vec[];
  /** As commanded, like `dribble`. */
  readonly kick: Kick | null;
  readonly dribble: boolean;
}

/** What a path follows from, in our attack frame. None of it changes later. */
export interface Course {
  readonly robot: OwnRobot;
  readonly goal: MotionGoal;
  readonly detour: Detour | null;
  readonly time: number;
  readonly turned: boolean;
}

const COURSE = Symbol("course");
/** All orders share it, as all ticks share the getter of their actions. */
const PATH: PropertyDescriptor = {
  enumerable: true,
  get(this: { [COURSE]: Course }): Vec[] {
    const { robot: { position, velocity, limits }, goal, detour, time, turned } = this[COURSE];
    const from = { x: position.x, y: position.y, vx: velocity.x, vy: velocity.y };
    const drive = { speed: goal.topSpeed, acceleration: limits.acceleration };
    return pointsAlong({ from, target: goal.target, limits: drive }, detour, time)
      .map((point) => turnPoint(point, turned));
  },
};

export function givenOrder(
  role: string,
  asked: Vec,
  { id, kickSpeed, chip, dribbler }: RobotCommand,
  course: Course,
): GivenOrder {
  const order = {
    id,
    role,
    target: turnPoint(course.goal.target, course.turned),
    asked: turnPoint({ x: asked.x, y: asked.y }, course.turned),
    kick: kickSpeed > 0 ? { speed: kickSpeed, chip } : null,
    dribble: dribbler > 0,
  };
  Object.defineProperty(order, COURSE, { value: course });
  return Object.defineProperty(order, "path", PATH) as GivenOrder;
}
