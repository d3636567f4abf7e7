import type { Plan } from "../src/game/plan.ts";
import type { RobotFeedback, RobotLimits, RobotProfile } from "../src/game/robot.ts";
import type { GateHold, GateMode } from "./gate.ts";

// Tuning
/** Seconds from a tick to its frame: room for the tick itself and for a late timer. */
export const DEFAULT_LATENCY = 0.005;

export type LinkOptions =
  /** A null `baud` is the codec's own. */
  | { readonly kind: "serial"; readonly path: string; readonly baud: number | null }
  /** Each frame is one datagram. With a `baud`, they keep the pace of a serial line behind it. */
  | {
    readonly kind: "udp";
    readonly host: string;
    readonly port: number;
    readonly baud?: number | null;
  }
  /** A port on loopback, paced like the codec's line. The codec's own addresses are not used. */
  | { readonly kind: "emulator"; readonly port: number; readonly baud: number | null }
  | { readonly kind: "simulator"; readonly host: string; readonly port: number };

/** What the user says of one robot. A limit left out is the codec's, or else the usual one. */
export interface RobotSettings extends Omit<RobotProfile, "limits"> {
  readonly limits: Partial<RobotLimits>;
}

export interface ScheduleOptions {
  /** Commands per second; null for the codec's own rate. */
  readonly rate: number | null;
  readonly latency: number;
  /** The robots that we may drive; null for every id that the codec can address. */
  readonly ids: readonly number[] | null;
  /** Looked up by id. A robot needs no entry. */
  readonly profiles: readonly RobotSettings[];
  /**
   * How many robots move at once, which the line must carry. Null means all that `ids` lists,
   * or without that list as many as the line carries from 6 up; in both cases at most 11.
   */
  readonly teamSize: number | null;
  /** Defaults to `match`. */
  readonly mode?: GateMode;
}

export interface RadioOptions extends ScheduleOptions {
  readonly link: LinkOptions;
  /** A built-in codec's name or a file. A simulator has its own format and ignores this. */
  readonly codec: string;
  readonly channel: number | null;
}

/** Why only stops are being sent. */
export type Hold = GateHold | "disconnected" | "dongleStalled" | "codecFault" | "closing";

const HOLD_WORDS: Readonly<Record<Hold, string>> = {
  noPlan: "starting",
  plannerStalled: "the planner has stalled",
  noReferee: "no referee yet",
  refereeSilent: "the referee is silent",
  noVision: "no vision yet",
  visionSilent: "vision is silent",
  noColour: "our colour is not known",
  halt: "halted",
  disconnected: "the radio is disconnected",
  dongleStalled: "the dongle is not reading",
  codecFault: "the codec failed",
  closing: "shutting down",
};

export function holdInWords(hold: Hold): string {
  return HOLD_WORDS[hold];
}

export interface RadioStatus {
  readonly connected: boolean;
  /** Whether the far end has said anything lately. Frames flow either way. */
  readonly answering: boolean;
  /** Whether a far end that should be answering has stopped, whatever else holds the robots. */
  readonly silent: boolean;
  /** Null while motion passes the gate. */
  readonly hold: Hold | null;
  /** A recent fault of the link, the dongle or the codec, as a sentence. */
  readonly fault: string | null;
  readonly framesSent: number;
  /** Plans that left more than a millisecond late, or never. */
  readonly missedDeadlines: number;
  /** Seconds by which recent plans left late; zeros before the first. */
  readonly lateness: { readonly median: number; readonly p99: number; readonly max: number };
}

/** What the team needs to know about a radio. */
export interface RadioAbilities {
  readonly period: number;
  /** The robots that it can drive. Their `chipSpeed` is 0 where the codec cannot chip. */
  readonly robots: readonly RobotProfile[];
  /** How many of them the line lets move at once. */
  readonly teamSize: number;
  readonly canChip: boolean;
  /** What it holds back until the settings say more, as sentences. */
  readonly cautions: readonly string[];
  /** Seconds from a plan's `decided` until it reaches this many robots, the wire included. */
  effectDelay(robotCount: number): number;
}

export interface Radio extends RadioAbilities {
  /** Never blocks. The newest plan wins. */
  submit(plan: Plan): void;
  /** The newest report of each robot that has reported since the last call. */
  takeFeedback(): RobotFeedback[];
  status(): RadioStatus;
  /** Sends stops to every robot first. */
  close(): Promise<void>;
}
