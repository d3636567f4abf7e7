/** The filtered picture of a match, in vision's frame. Times are on the receive clock. */
import type { Rectangle } from "../core/rectangle.ts";
import type { Vec } from "../core/vec.ts";
import type { BallModel } from "./ball_model.ts";
import type { Colour } from "./colour.ts";
import type { Field } from "./field.ts";

export interface RobotState {
  readonly id: number;
  readonly position: Vec;
  readonly velocity: Vec;
  readonly heading: number;
  readonly turnRate: number;
  readonly lastSeen: number;
}

export interface BallState {
  /** The point on the ground below the ball. */
  readonly position: Vec;
  readonly velocity: Vec;
  /** The speed at which it rolls: equal to its speed once it has stopped sliding. */
  readonly rollSpeed: number;
  readonly height: number;
  /** Where and when a chipped ball next comes down; null for a ball on the ground. */
  readonly landing: { readonly position: Vec; readonly time: number } | null;
  /** A hidden ball is kept, so this may be seconds ago. */
  readonly lastSeen: number;
}

/** `kickoff` and `freeKick` become `play` once the ball is in play. `penalty` lasts to its end. */
export type Phase =
  | "halt"
  | "stop"
  | "timeout"
  | "placement"
  | "prepareKickoff"
  | "kickoff"
  | "preparePenalty"
  | "penalty"
  | "freeKick"
  | "play";

/** People handle the robots in a timeout, so it counts as a halt. */
export function isHalted(phase: Phase): boolean {
  return phase === "halt" || phase === "timeout";
}

export interface TeamState {
  /** Empty until the referee is heard. */
  readonly name: string;
  readonly score: number;
  readonly keeper: number | null;
  /** The sign of x at the goal that it defends; null where nothing says. */
  readonly goalSide: 1 | -1 | null;
  readonly maxRobots: number | null;
}

export interface RobotName {
  readonly colour: Colour;
  readonly id: number;
}

/** A robot changed the ball's motion. */
export interface Touch extends RobotName {
  readonly time: number;
  readonly position: Vec;
}

/** A robot kicked the ball. */
export interface StruckBall extends Touch {
  /** Over the ground as it left, roughly. */
  readonly velocity: Vec;
  /** The ball was seen to run on untouched until then. */
  readonly freeUntil: number;
  /** Whether the ball was still on its way to that robot a moment before. */
  readonly oneTouch: boolean;
}

/** The kick-off, free kick or penalty that began this spell of play. */
export interface Restart {
  readonly kind: "kickoff" | "freeKick" | "penalty";
  readonly team: Colour;
  /** When the command that allowed the kick arrived. */
  readonly start: number;
  /** Where the ball lay; null while no ball has been seen. */
  readonly spot: Vec | null;
  /** When the ball left the spot; null until then. It may be after the kicker's time ran out. */
  readonly taken: number | null;
  /** The robot, of either team, that moved it with its kicker; null where none did. */
  readonly taker: RobotName | null;
  /** The robot that took it and may not touch the ball again; null once another has. */
  readonly barredKicker: number | null;
}

export interface GameState {
  /** `halt` until the referee is heard. */
  readonly phase: Phase;
  /** The team that kicks, places or takes the timeout; null in other phases. */
  readonly team: Colour | null;
  /** When this phase began. */
  readonly since: number;
  /** When the time for this kick-off, free kick, penalty or placement runs out; otherwise null. */
  readonly deadline: number | null;
  readonly ballInPlay: boolean;
  /** Null in a stoppage and after a force start. */
  readonly restart: Restart | null;
  /** How play is to resume, during a stoppage in which the referee says so. */
  readonly next: { readonly kind: Restart["kind"] | "play"; readonly team: Colour | null } | null;
  /** Where the ball is to be placed, or where play is to resume. */
  readonly designatedPosition: Vec | null;
  /** The referee's count of its commands; null where there is none. */
  readonly commandCounter: number | null;
  readonly stage: Stage;
  readonly stageTimeLeft: number | null;
  readonly teams: Readonly<Record<Colour, TeamState>>;
  /** Whether the referee gave the sides. Otherwise they come from where the keepers stand. */
  readonly sidesStated: boolean;
}

/** Seconds by which the latest camera's frames come later than usual; 0 when they are on time. */
export interface VisionLateness {
  /** What the packets prove. */
  readonly shown: number;
  /** How far its clock is behind ours or the referee's, which a badly set clock also explains. */
  readonly suspected: number;
}

/** A snapshot that later packets do not change. */
export interface WorldState {
  /** Positions are carried forward to this time. */
  readonly time: number;
  /** Null until a geometry packet arrives, unless the settings give a field. */
  readonly field: Field | null;
  readonly ballModel: BallModel;
  readonly ball: BallState | null;
  /** In order of id. A robot stays through a short gap in vision, and is then dropped. */
  readonly robots: Readonly<Record<Colour, readonly RobotState[]>>;
  readonly game: GameState;
  /** When the last usable packet arrived; null before the first. */
  readonly visionReceived: number | null;
  readonly refereeReceived: number | null;
  readonly visionLateness: VisionLateness;
  /** What a dead camera saw and no living one does. */
  readonly dark: readonly Rectangle[];
}

// Format
/** For a world that is not seen through cameras. */
export const FLAWLESS_VISION: Pick<WorldState, "visionLateness" | "dark"> = {
  visionLateness: { shown: 0, suspected: 0 },
  dark: [],
};

/** In the order of play, which is also that of their numbers in the referee's packets. */
export const STAGES = [
  "firstHalfPre",
  "firstHalf",
  "halfTime",
  "secondHalfPre",
  "secondHalf",
  "extraTimeBreak",
  "extraFirstHalfPre",
  "extraFirstHalf",
  "extraHalfTime",
  "extraSecondHalfPre",
  "extraSecondHalf",
  "shootoutBreak",
  "shootout",
  "postGame",
] as const;
export type Stage = typeof STAGES[number] | "unknown";
