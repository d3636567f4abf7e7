/** The figures of a review, which its page shows and `--json` prints. */
import type { Party } from "../../runtime/story/controllers.ts";
import {
  type FaultEvent,
  type FoulEvent,
  type KickEvent,
  type MatchEvent,
  type Scoreline,
  standingGoals,
} from "../../runtime/story/events.ts";
import type { StudiedMatch } from "./studies.ts";

/** Of their kicks whose target is known. One for which nothing was named is a miss. */
export interface ForecastTally {
  readonly kicks: number;
  readonly right: number;
  readonly baselineRight: number;
}

type Counted =
  | "goals"
  | "shots"
  | "kicks"
  | "freeKicks"
  | "passesReceived"
  | "interceptions"
  | "fouls"
  | "yellowCards"
  | "redCards";

export interface ReviewCounts extends Readonly<Record<Counted, Scoreline>> {
  readonly forecast: ForecastTally;
  readonly failures: number;
  readonly gaps: number;
}

export function eventsOf<Kind extends MatchEvent["kind"]>(
  { events, clock }: StudiedMatch,
  kind: Kind,
): Extract<MatchEvent, { kind: Kind }>[] {
  return events.filter((event): event is Extract<MatchEvent, { kind: Kind }> => event.kind === kind)
    .sort((a, b) => clock.timeOf(a) - clock.timeOf(b));
}

export function isGap({ cause }: FaultEvent): boolean {
  return cause !== "robot" && cause !== "policy" && cause !== "stop";
}

export function partyOf({ ours }: MatchEvent): Party {
  return ours ? "ours" : "theirs";
}

export function forecastTally(match: StudiedMatch, kicks: readonly KickEvent[]): ForecastTally {
  const judged = kicks.filter(({ ours, meantFor }) => ours === false && meantFor !== null);
  return {
    kicks: judged.length,
    right: judged.filter(({ call }) => call?.right).length,
    baselineRight: judged.filter((kick) => match.kicks.get(kick)!.baselineRight).length,
  };
}

function byTeam(events: readonly MatchEvent[]): Scoreline {
  const count = (ours: boolean): number => events.filter((event) => event.ours === ours).length;
  return { ours: count(true), theirs: count(false) };
}

export function countsOf(match: StudiedMatch): ReviewCounts {
  const kicks = eventsOf(match, "kick"), faults = eventsOf(match, "fault");
  const ending = (outcome: KickEvent["outcome"]): Scoreline =>
    byTeam(kicks.filter((kick) => kick.outcome === outcome));
  const ruled = (ruling: FoulEvent["ruling"]): Scoreline =>
    byTeam(eventsOf(match, "foul").filter((foul) => foul.ruling === ruling));
  const lost = ending("intercepted"), gaps = faults.filter(isGap).length;
  return {
    goals: byTeam(standingGoals(match.events)),
    shots: ending("shot"),
    kicks: byTeam(kicks),
    freeKicks: byTeam(kicks.filter(({ restart }) => restart === "freeKick")),
    passesReceived: ending("pass"),
    interceptions: { ours: lost.theirs, theirs: lost.ours },
    fouls: ruled("foul"),
    yellowCards: ruled("yellowCard"),
    redCards: ruled("redCard"),
    forecast: forecastTally(match, kicks),
    failures: faults.length - gaps,
    gaps,
  };
}
