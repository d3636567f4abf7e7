/** A live match on the page: the moment's view, with the operator's stop and desk. */
import { holdInWords } from "../../hardware/radio_types.ts";
import { ledgerInWords, type LedgerWords } from "../runtime/kick_ledger.ts";
import type { MatchStatus } from "../runtime/match.ts";
import type { Session } from "../runtime/sessions/session.ts";
import { stanceOf } from "../runtime/stance.ts";
import { type DeskView, deskView } from "./desk_view.ts";
import type { Gauge, Level } from "./health_view.ts";
import { type MatchView, matchView } from "./view.ts";

const OPERATOR_AS_REFEREE: Gauge = { level: "idle", value: "you", detail: "no controller" };

export interface LiveView extends MatchView {
  readonly replay: null;
  readonly held: boolean;
  readonly robots: { text: string; level: Level };
  readonly ledger: LedgerWords;
  readonly desk: DeskView | null;
}

/** What the radio is doing with the robots. It says "stopped" only once the gate has shut. */
function radioView({ radio }: MatchStatus, held: boolean): LiveView["robots"] {
  if (radio === null) return { text: "Advising: no robots are driven", level: "idle" };
  if (held) {
    const sending = radio.hold === null ? "Stopping" : "Stopped";
    const text = radio.connected ? `${sending} by the operator` : "Stop held, but no radio";
    return { text, level: "bad" };
  }
  if (radio.hold === null) return { text: "Driving", level: "good" };
  const level = radio.hold === "halt" ? "warning" : "bad";
  return { text: `Standing: ${holdInWords(radio.hold)}`, level };
}

function asPractice({ referee, gauges, stale }: MatchView): Partial<MatchView> {
  return {
    referee: referee && !stale.referee ? { ...referee, detail: "practice" } : referee,
    gauges: { ...gauges, Referee: OPERATOR_AS_REFEREE },
  };
}

function liveView(session: Session): LiveView {
  const { held, desk } = session;
  const status = session.status(), stance = stanceOf(status);
  const view = matchView(status, stance, null);
  return {
    ...view,
    ...desk?.practising && asPractice(view),
    replay: null,
    held,
    robots: radioView(status, held),
    ledger: ledgerInWords(status.freeKicks, status.interceptions, stance),
    desk: desk && deskView(desk, status.tick),
  };
}

function obey(session: Session, path: string): boolean {
  const words = /^\/do\/(.*)/.exec(path)?.[1];
  if (path === "/stop" || path === "/release") session.held = path === "/stop";
  else if (words && session.desk) session.desk.command(words);
  else return false;
  return true;
}

export function liveSource(session: Session): { view(): LiveView; obey(path: string): boolean } {
  return { view: () => liveView(session), obey: (path) => obey(session, path) };
}
