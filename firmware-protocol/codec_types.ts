import type { Vec } from "../src/core/vec.ts";
import type { Colour } from "../src/game/colour.ts";
import type { Destination, Pose } from "../src/game/plan.ts";
import type { InstantKicker, RobotCommand, RobotFeedback, RobotLimits } from "../src/game/robot.ts";
import type { Address } from "../src/league/address.ts";

/** Bytes for the port, or for one robot's own host. Over UDP, each frame is one datagram. */
export type RadioFrame = Uint8Array | { readonly robot: number; readonly bytes: Uint8Array };

/** A command that has passed the gate, with what firmware needs to work in vision's frame. */
export interface CodecCommand extends RobotCommand {
  /** Where the robot was `age` seconds ago, when vision last saw it. Null for one that is lost. */
  readonly pose: (Pose & { readonly age: number }) | null;
  /** `forward` and `left` in vision's frame. Zero without a pose. */
  readonly fieldVelocity: Vec;
  /** Null unless the robot is in play and the gate has cut nothing from its command. */
  readonly target: Destination | null;
}

/** Serial settings. Every byte has one start bit and eight data bits. */
export interface LineSettings {
  readonly baud: number;
  readonly parity: "none" | "even" | "odd";
  readonly stopBits: 1 | 2;
}

/** One frame of the greeting that a dongle needs after its port is opened. */
export interface SetupStep {
  readonly frame: RadioFrame;
  /** Seconds to wait for an answer before going on without one. */
  readonly wait: number;
}

export interface EncodeContext {
  /** Unix seconds. */
  readonly now: number;
  readonly period: number;
  /** False whenever the gate forbids kicks: a codec that holds a kick must let go of it. */
  readonly kicksAllowed: boolean;
  /** Ours. Null until it is first known, and in the stops that are encoded at start. */
  readonly colour: Colour | null;
}

/** Something that the dongle said. */
export type Reply =
  | { readonly kind: "answer" }
  | { readonly kind: "feedback"; readonly feedback: RobotFeedback }
  | { readonly kind: "error"; readonly text: string };

/** What one robot makes of a frame, in its own frame and SI units. A number left out is 0. */
export interface HeardCommand extends Partial<RobotCommand> {
  readonly id: number;
  /** Where the frame told the robot that it is, if the format says. */
  readonly pose?: Pose;
  /** For which team's robot the frame is, if the format says. */
  readonly colour?: Colour;
}

export interface RobotSideContext {
  readonly now: number;
  /** To whose own host the frame was sent; null for the port. */
  readonly robot: number | null;
  /** Where a robot truly is, in vision's frame, as its own sensors would tell it. */
  poseOf(id: number): Pose;
  /** Sends bytes back to the laptop, from where the frame went. */
  answer(bytes: Uint8Array): void;
}

/** What the dongle and the firmware do with a format, for emulated robots to play through. */
export interface RobotSide {
  /** Takes one frame, or any piece of the stream behind a pseudo-terminal. */
  hear(bytes: Uint8Array, context: RobotSideContext): readonly HeardCommand[];
  /** The frame in which a robot reports; null for none. */
  report?(feedback: RobotFeedback): RadioFrame | null;
}

/** One dongle's wire format. It may keep state, such as sequence numbers or a half-read reply. */
export interface Codec {
  readonly name: string;
  /** Left out for a format that travels only over UDP. */
  readonly line?: LineSettings;
  /** Both ends are included. */
  readonly ids: { readonly first: number; readonly last: number };
  /** Commands per second for each robot. */
  readonly defaultRate: number;
  /** Seconds of silence that the dongle needs after each frame. */
  readonly frameGap: number;
  readonly canChip: boolean;
  /** Kicker units per m/s, where the wire does not carry m/s. Calibrations are in those units. */
  readonly kickScale?: number;
  /** Where `kickScale` is only a guess: the most units for a kick that has no calibration. */
  readonly safeKickPower?: number;
  /** What these robots may be asked to do, unless the user's settings say otherwise. */
  readonly limits?: Partial<RobotLimits>;
  /** For robots that kick as soon as they are told to, and do not wait for the ball. */
  readonly instantKicker?: InstantKicker;
  /** Sent every second for as long as the dongle is silent. */
  readonly ping?: Uint8Array;
  /** This computer's UDP port, for a peer that answers to a fixed one. */
  readonly localPort?: number;
  /** `HOST:PORT` of a robot that has a host of its own. `port` is the address that the user gave. */
  addressOf?(id: number, port: Address): string;
  /** Called each time the port is opened. */
  setUp?(): readonly SetupStep[];
  /** The frames for one period. The commands have passed the gate, the most urgent first. */
  encode(commands: readonly CodecCommand[], context: EncodeContext): readonly RadioFrame[];
  /** Takes one datagram, or any piece of a serial stream. `robot` is whose own host sent it. */
  decode?(bytes: Uint8Array, now: number, robot?: number | null): readonly Reply[];
  /** How many of the latest frames a dongle that sends receipts has yet to confirm. */
  unconfirmed?(): number;
  /** A new instance of the format's other end. */
  robotSide?(): RobotSide;
}

export interface CodecOptions {
  /** Null for the codec's own default. */
  readonly channel: number | null;
}

/** What a team's codec file exports as its default. */
export type CodecFactory = (options: CodecOptions) => Codec;
