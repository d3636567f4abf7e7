/** What happened in a match, as plain data. Points are in vision's frame. */
import type { Vec } from "../../core/vec.ts";
import type { Restart } from "../../game/state.ts";
import type { Outcome } from "../../kicks/episode.ts";

interface EventBase {
  readonly time: number;
  /** The tick to show first: the set-up, with robots in view and, for their kick, its forecast. */
  readonly from: number;
  readonly until: number;
  /** Whether it is our goal, kick, foul or failure; null where it is neither team's. */
  readonly ours: boolean | null;
  /** One plain sentence. Outside text in it is not escaped. */
  readonly text: string;
}

export interface Scoreline {
  readonly ours: number;
  readonly theirs: number;
}

export interface GoalEvent extends EventBase {
  readonly kind: "goal";
  readonly ours: boolean;
  /** With this goal. */
  readonly score: Scoreline;
  /** Whether vision showed it. Then `time` is when the ball crossed the line. */
  readonly seen: boolean;
  /** The number of the kick that scored, where one was seen to. */
  readonly kick: number | null;
  readonly shootout: boolean;
}

/** What a forecast named. */
export interface NamedKick {
  readonly kicker: number | null;
  /** Null for the goal. */
  readonly receiver: number | null;
  readonly probability: number;
  readonly reception: Vec;
}

export interface KickEvent extends EventBase {
  readonly kind: "kick";
  /** From 1, over both teams' kicks. */
  readonly number: number;
  readonly team: string;
  readonly restart: Restart["kind"] | null;
  readonly kicker: number;
  readonly chip: boolean;
  readonly oneTouch: boolean;
  readonly speed: number | null;
  readonly spot: Vec;
  /** Where the ball was next touched, went out or died; null where vision had lost it. */
  readonly end: Vec | null;
  readonly outcome: Outcome;
  readonly receiver: number | null;
  /** Who got the ball or was to get it, with null for the goal. Null where that is not clear. */
  readonly meantFor: { readonly receiver: number | null } | null;
  /** For their kicks, the forecast `JUDGED_LEAD` before. It cannot be judged without `meantFor`. */
  readonly call: NamedKick & { readonly right: boolean | null } | null;
}

/** A decision of the referee against a team. */
export interface FoulEvent extends EventBase {
  readonly kind: "foul";
  readonly ours: boolean;
  readonly ruling: "foul" | "yellowCard" | "redCard" | "failedPlacement" | "noGoal";
  readonly robot: number | null;
  /** The time of the goal event that this takes back, where play had gone on after it. */
  readonly cancels: number | null;
}

export interface FaultEvent extends EventBase {
  readonly kind: "fault";
  /** `log` is a stretch in which nothing was recorded, and `stop` the operator's. */
  readonly cause: "robot" | "policy" | "stop" | "vision" | "camera" | "referee" | "radio" | "log";
  readonly robot: number | null;
  /** Seconds for which it was so, without the pauses of a fault that came and went. */
  readonly length: number;
}

export type MatchEvent = GoalEvent | KickEvent | FoulEvent | FaultEvent;

/** The goals that were not taken back later. */
export function standingGoals(events: readonly MatchEvent[]): GoalEvent[] {
  const goals: GoalEvent[] = [];
  for (const event of events) {
    if (event.kind === "goal") goals.push(event);
    if (event.kind !== "foul") continue;
    const at = goals.findLastIndex(({ time, ours }) =>
      time === event.cancels && ours === event.ours
    );
    if (at >= 0) goals.splice(at, 1);
  }
  return goals;
}
