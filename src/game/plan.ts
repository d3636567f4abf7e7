import { wrapAngle } from "../core/vec.ts";
import type { Colour } from "./colour.ts";
import type { RobotCommand } from "./robot.ts";
import type { RobotState } from "./state.ts";

/** What the referee and the operator allow: nothing, slow driving without the ball, or play. */
export type Permit = "halt" | "slow" | "play";

/** A place and a heading in vision's frame. */
export interface Pose {
  readonly x: number;
  readonly y: number;
  readonly heading: number;
}

/** Where the planner is taking a robot. */
export interface Destination extends Pose {
  /** The most m/s on the way there. */
  readonly speed: number;
}

/** What firmware that works in the field's frame needs beside a command. */
export interface Guidance {
  /** Where the robot was when vision last saw it. */
  readonly pose: Pose;
  /** The heading that it should have while it obeys the command. */
  readonly facing: number;
  readonly target: Destination | null;
}

/** For a robot that is in this state at `time`, in vision's frame, and is going nowhere special. */
export function guidanceOf(robot: RobotState, time: number): Guidance {
  const { position, velocity, heading, turnRate } = robot;
  const age = time - robot.lastSeen;
  const pose = {
    x: position.x - velocity.x * age,
    y: position.y - velocity.y * age,
    heading: wrapAngle(heading - turnRate * age),
  };
  return { pose, facing: heading, target: null };
}

export interface PlannedCommand extends RobotCommand {
  /** When vision last saw this robot. */
  readonly lastSeen: number;
  /** Without it, a robot that is driven in the field's frame stands still. */
  readonly guidance?: Guidance;
}

/** One tick's wishes, with the facts that the safety gate needs to judge them. */
export interface Plan {
  readonly decided: number;
  readonly permit: Permit;
  /** Null until our colour is known. */
  readonly colour: Colour | null;
  /** When the last usable packet arrived; null before the first. */
  readonly visionReceived: number | null;
  readonly refereeReceived: number | null;
  readonly commands: readonly PlannedCommand[];
}
