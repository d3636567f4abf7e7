/** The league's simulation protocol, in the subset that grSim and ER-Force's simulator share. */
import type { Vec } from "../../core/vec.ts";
import { CHIP_ANGLE } from "../../game/ball_model.ts";
import type { Colour } from "../../game/colour.ts";
import { isRobotId, type RobotCommand, type RobotFeedback } from "../../game/robot.ts";
import { readSslSimulatorAnswer } from "../generated/simulator_answer.ts";
import {
  readSslRobotControl,
  writeSslRobotControl,
  writeSslSimulatorCommand,
} from "../generated/simulator_command.ts";
import { TEAM_NUMBERS } from "./parts.ts";
import { DEGREES_PER_RADIAN } from "./units.ts";
import { readPacket, writePacket } from "./wire.ts";

// Format
/** The port picks the team. */
export const SIMULATOR_PORTS: Readonly<Record<Colour | "control", number>> = {
  control: 10300,
  blue: 10301,
  yellow: 10302,
};

// Tuning
const FULL_DRIBBLER_RPM = 10_000;

/**
 * A `RobotCommand` always states the dribbler, even at 0, because grSim keeps a dribbler running
 * when a command leaves it out.
 */
export type SimulatedCommand = Omit<RobotCommand, "dribbler" | "charge"> & Partial<RobotCommand>;

export interface RobotControlResponse {
  readonly errors: readonly { readonly code: string; readonly message: string }[];
  readonly feedback: readonly Pick<RobotFeedback, "id" | "hasBall">[];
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

export function encodeRobotControl(commands: readonly SimulatedCommand[]): Uint8Array {
  return writePacket(writeSslRobotControl, {
    commands: commands.map(({ id, forward, left, turn, kickSpeed, chip, dribbler }) => ({
      id,
      move: { local: { forward, left, turn } },
      kickSpeed: kickSpeed > 0 ? kickSpeed : null,
      kickDegrees: kickSpeed > 0 && chip ? CHIP_ANGLE * DEGREES_PER_RADIAN : null,
      dribblerRpm: dribbler === undefined ? null : dribbler * FULL_DRIBBLER_RPM,
    })),
  });
}

/** Throws if malformed, and for a move that is not a velocity in the robot's own frame. */
export function decodeRobotControl(bytes: Uint8Array): SimulatedCommand[] {
  return readPacket(readSslRobotControl, bytes).commands.map((command) => {
    const { id, move, kickDegrees } = command;
    if (move && !move.local) throw new SyntaxError("A move is not a local velocity.");
    const { forward = 0, left = 0, turn = 0 } = move?.local ?? {};
    const kickSpeed = command.kickSpeed ?? 0;
    const dribbler = (command.dribblerRpm ?? 0) / FULL_DRIBBLER_RPM;
    if (!isRobotId(id) || !Number.isFinite(forward + left + turn + kickSpeed + dribbler)) {
      throw new SyntaxError("A command has no robot's id, or a number that is not finite.");
    }
    return { id, forward, left, turn, kickSpeed, chip: (kickDegrees ?? 0) > 0, dribbler };
  });
}

/** Also reads the answer to a simulator command, which has only errors. Throws if malformed. */
export function decodeRobotControlResponse(bytes: Uint8Array): RobotControlResponse {
  const { errors, feedback } = readPacket(readSslSimulatorAnswer, bytes);
  return {
    errors: errors.map(({ code, message }) => ({ code: code ?? "", message: message ?? "" })),
    feedback: feedback.map(({ robotId, hasBall }) => ({ id: robotId, hasBall })),
  };
}

/** Places the ball and robots, through the control port. */
export function encodeSimulatorCommand({ ball, robots }: SimulatorCommand): Uint8Array {
  return writePacket(writeSslSimulatorCommand, {
    teleports: {
      ball: ball && { ...ball.position, vx: ball.velocity.x, vy: ball.velocity.y },
      robots: robots.map(({ colour, id, position, heading, present }) => ({
        robotId: { id, team: TEAM_NUMBERS[colour] },
        ...position,
        heading,
        present,
      })),
    },
  });
}
