/** The league's messages as plain values: metres, seconds and radians, in vision's frame. */
import type { Vec } from "../core/vec.ts";
import type { BallModel } from "../game/ball_model.ts";
import type { Colour } from "../game/colour.ts";
import type { Field } from "../game/field.ts";
import type { Stage } from "../game/state.ts";

export type Stream = "vision" | "tracker" | "referee";

/** One packet, undecoded, from a socket, a log or the emulator. */
export interface Datagram {
  readonly stream: Stream;
  readonly bytes: Uint8Array;
  /** Unix seconds on the receiver's clock. */
  readonly received: number;
  /** The sender's IP address; null in a log, which keeps none. */
  readonly sender: string | null;
}

export interface BallDetection extends Vec {
  readonly confidence: number;
}

export interface RobotDetection extends Vec {
  readonly id: number;
  readonly heading: number | null;
  readonly confidence: number;
}

/** What one camera saw in one image. */
export interface DetectionFrame {
  readonly camera: number;
  readonly frameNumber: number;
  /** On the camera computer's own clock, like `sent`. */
  readonly captured: number;
  readonly sent: number;
  readonly balls: readonly BallDetection[];
  readonly yellow: readonly RobotDetection[];
  readonly blue: readonly RobotDetection[];
}

export interface CameraPosition extends Vec {
  readonly camera: number;
  readonly height: number;
}

export interface Geometry {
  /** Null where the packet's sizes are zero or absurd. */
  readonly field: Field | null;
  /** One packet need not list every camera. */
  readonly cameras: readonly CameraPosition[];
  readonly ballModel: BallModel | null;
}

export interface VisionPacket {
  readonly detection: DetectionFrame | null;
  readonly geometry: Geometry | null;
}

export interface TrackedBall {
  readonly position: Vec;
  readonly height: number;
  readonly velocity: Vec | null;
  readonly verticalSpeed: number;
  readonly visibility: number | null;
}

export interface TrackedRobot {
  readonly colour: Colour;
  readonly id: number;
  readonly position: Vec;
  readonly heading: number;
  readonly velocity: Vec | null;
  readonly turnRate: number | null;
  readonly visibility: number | null;
}

export interface TrackerPacket {
  /** Constant for one run of one tracker. */
  readonly source: string;
  readonly frameNumber: number;
  readonly timestamp: number;
  readonly ball: TrackedBall | null;
  readonly robots: readonly TrackedRobot[];
}

export type CommandKind =
  | "halt"
  | "stop"
  | "normalStart"
  | "forceStart"
  | "prepareKickoff"
  | "preparePenalty"
  /** Direct, or the indirect kick of older logs. */
  | "freeKick"
  | "timeout"
  | "goal"
  | "placement"
  /** A value that the league added later. */
  | "unknown";

export interface RefereeCommand {
  readonly kind: CommandKind;
  /** Null for commands that name no team. */
  readonly team: Colour | null;
}

export interface TeamInfo {
  readonly name: string;
  readonly score: number;
  readonly keeper: number;
  readonly redCards: number;
  /** Seconds left on each running yellow card. */
  readonly yellowCardTimes: readonly number[];
  /** Already reduced for cards. */
  readonly maxRobots: number | null;
}

export interface RefereePacket {
  /** On the game controller's clock, like `commandIssued`. */
  readonly sent: number;
  /** Constant for one run of one controller; null in older logs. */
  readonly source: string | null;
  readonly stage: Stage;
  readonly stageTimeLeft: number | null;
  readonly command: RefereeCommand;
  readonly commandCounter: number;
  readonly commandIssued: number;
  readonly nextCommand: RefereeCommand | null;
  readonly designatedPosition: Vec | null;
  readonly actionTimeLeft: number | null;
  /** True where blue defends the goal at +x. */
  readonly blueOnPositiveHalf: boolean | null;
  readonly yellow: TeamInfo;
  readonly blue: TeamInfo;
}
