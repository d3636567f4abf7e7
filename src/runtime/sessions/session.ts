import type { MatchStatus, MatchSummary } from "../match.ts";
import type { Desk } from "../operator/desk.ts";

/** The controls of a replay. */
export interface ReplayControls {
  paused: boolean;
  /** Whether it is running ahead to the free kick that was asked for. */
  readonly seeking: boolean;
  /** Whether the log has run out. */
  readonly ended: boolean;
  /** Every free kick in the log, by either team. */
  readonly freeKicks: readonly { readonly team: string }[];
  /** The index of the latest free kick whose lead-in has been reached; -1 before the first. */
  readonly kick: number;
  /** Pauses after one more tick. */
  step(): void;
  /** Goes to the lead-in of `freeKicks[index]`. */
  jump(index: number): void;
}

/** A match that is being played or replayed, as the terminal and the dashboard see it. */
export interface Session {
  /** Null for a live match. */
  readonly replay: ReplayControls | null;
  /** Takes the operator's other commands; null where no robots are driven. */
  readonly desk: Desk | null;
  /** The operator's stop, which holds until it is released. */
  held: boolean;
  status(): MatchStatus;
  /** Stops the robots first, then finishes the recording. */
  close(): Promise<MatchSummary>;
}
