import type { MatchStatus, MatchSummary } from "../match.ts";
import type { Desk } from "../operator/desk.ts";

/** A match that is being played, as the terminal and the dashboard see it. */
export interface Session {
  /** Takes the operator's other commands; null where no robots are driven. */
  readonly desk: Desk | null;
  /** The operator's stop, which holds until it is released. */
  held: boolean;
  status(): MatchStatus;
  /** Stops the robots first, then finishes the recording. */
  close(): Promise<MatchSummary>;
}
