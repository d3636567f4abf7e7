/** The league's simulation protocol, in the subset that grSim and ER-Force's simulator share. */
import type { Vec } from "../../core/vec.ts";
import { CHIP_ANGLE } from "../../game/ball_model.ts";
import type { Colour } from "../../game/colour.ts";
import type { RobotCommand } from "../../game/robot.ts";
import { writeRobotId } from "./parts.ts";
import {
  CONTROL_RESPONSE,
  LOCAL_VELOCITY,
  MOVE,
  ROBOT_COMMAND,
  ROBOT_CONTROL,
  SIMULATOR_COMMAND,
  SIMULATOR_CONTROL,
  SIMULATOR_ERROR,
  SIMULATOR_FEEDBACK,
  TELEPORT_BALL,
  TELEPORT_ROBOT,
} from "./schema.ts";
import { DEGREES_PER_RADIAN } from "./units.ts";
import { END, requiredField, WireReader, WireWriter } from "./wire.ts";

/** The port picks the team. */
export const SIMULATOR_PORTS: Readonly<Record<Colour | "control", number>> = {
  control: 10300,
  blue: 10301,
  yellow: 10302,
};

const FULL_DRIBBLER_RPM = 10_000;

/**
 * A `RobotCommand` always states the dribbler, even at 0, because grSim keeps a dribbler running
 * when a command leaves it out.
 */
export type SimulatedCommand = Omit<RobotCommand, "dribbler" | "charge"> & Partial<RobotCommand>;

export interface SimulatorError {
  readonly code: string;
  readonly message: string;
}

export interface SimulatorFeedback {
  readonly id: number;
  readonly hasBall: boolean | null;
}

export interface RobotControlResponse {
  readonly errors: readonly SimulatorError[];
  readonly feedback: readonly SimulatorFeedback[];
}

export interface BallTeleport {
  readonly position: Vec;
  /** Not optional, because grSim would keep the old one. */
  readonly velocity: Vec;
}

export interface RobotTeleport {
  readonly colour: Colour;
  readonly id: number;
  readonly position: Vec;
  readonly heading: number;
  /** True adds the robot, and false removes it. */
  readonly present: boolean;
}

export interface SimulatorCommand {
  readonly ball: BallTeleport | null;
  readonly robots: readonly RobotTeleport[];
}

/** Velocities go in the robot's own frame, the only kind that ER-Force's simulator takes. */
export function encodeRobotControl(commands: readonly SimulatedCommand[]): Uint8Array {
  const writer = new WireWriter();
  for (const command of commands) writer.message(ROBOT_CONTROL.command, command, writeCommand);
  return writer.finish();
}

function writeCommand(writer: WireWriter, command: SimulatedCommand): void {
  writer.varint(ROBOT_COMMAND.id, command.id);
  writer.message(ROBOT_COMMAND.move, command, writeMove);
  if (command.kickSpeed > 0) {
    writer.float(ROBOT_COMMAND.kickSpeed, command.kickSpeed);
    if (command.chip) writer.float(ROBOT_COMMAND.kickDegrees, CHIP_ANGLE * DEGREES_PER_RADIAN);
  }
  if (command.dribbler !== undefined) {
    writer.float(ROBOT_COMMAND.dribblerRpm, command.dribbler * FULL_DRIBBLER_RPM);
  }
}

function writeMove(writer: WireWriter, command: SimulatedCommand): void {
  writer.message(MOVE.local, command, () => {
    writer.float(LOCAL_VELOCITY.forward, command.forward);
    writer.float(LOCAL_VELOCITY.left, command.left);
    writer.float(LOCAL_VELOCITY.turn, command.turn);
  });
}

/** Also reads the answer to a simulator command, which has only errors. Throws if malformed. */
export function decodeRobotControlResponse(bytes: Uint8Array): RobotControlResponse {
  const reader = new WireReader(bytes);
  const errors: SimulatorError[] = [];
  const feedback: SimulatorFeedback[] = [];
  for (let key; (key = reader.nextKey(bytes.length)) !== END;) {
    if (key === CONTROL_RESPONSE.error) errors.push(readError(reader));
    else if (key === CONTROL_RESPONSE.feedback) feedback.push(readFeedback(reader));
    else reader.skip(key);
  }
  return { errors, feedback };
}

function readError(reader: WireReader): SimulatorError {
  let code = "", message = "";
  for (let key, end = reader.enter(); (key = reader.nextKey(end)) !== END;) {
    if (key === SIMULATOR_ERROR.code) code = reader.readText();
    else if (key === SIMULATOR_ERROR.message) message = reader.readText();
    else reader.skip(key);
  }
  return { code, message };
}

function readFeedback(reader: WireReader): SimulatorFeedback {
  let id, hasBall = null;
  for (let key, end = reader.enter(); (key = reader.nextKey(end)) !== END;) {
    if (key === SIMULATOR_FEEDBACK.id) id = reader.readVarint();
    else if (key === SIMULATOR_FEEDBACK.hasBall) hasBall = reader.readBoolean();
    else reader.skip(key);
  }
  return { id: requiredField(id, "robot id"), hasBall };
}

/** Places the ball and robots, through the control port. */
export function encodeSimulatorCommand(command: SimulatorCommand): Uint8Array {
  const writer = new WireWriter();
  writer.message(SIMULATOR_COMMAND.control, command, () => {
    writer.message(SIMULATOR_CONTROL.ball, command.ball, writeBall);
    for (const robot of command.robots) writer.message(SIMULATOR_CONTROL.robot, robot, writeRobot);
  });
  return writer.finish();
}

function writeBall(writer: WireWriter, { position, velocity }: BallTeleport): void {
  writer.float(TELEPORT_BALL.x, position.x);
  writer.float(TELEPORT_BALL.y, position.y);
  writer.float(TELEPORT_BALL.vx, velocity.x);
  writer.float(TELEPORT_BALL.vy, velocity.y);
}

function writeRobot(writer: WireWriter, robot: RobotTeleport): void {
  writer.message(TELEPORT_ROBOT.id, robot, writeRobotId);
  writer.float(TELEPORT_ROBOT.x, robot.position.x);
  writer.float(TELEPORT_ROBOT.y, robot.position.y);
  writer.float(TELEPORT_ROBOT.heading, robot.heading);
  writer.varint(TELEPORT_ROBOT.present, robot.present);
}
