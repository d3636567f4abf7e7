/** One update of the page, as plain data. The wording is done here, so the page only draws. */
import { holdInWords } from "../../hardware/radio_types.ts";
import { printable } from "../core/names.ts";
import { capitalised, clockInWords, spacedOut } from "../core/words.ts";
import type { Colour } from "../game/colour.ts";
import { tickInWords, type TickWords } from "../runtime/explanation.ts";
import { ledgerInWords, type LedgerWords } from "../runtime/kick_ledger.ts";
import type { MatchStatus } from "../runtime/match.ts";
import type { Tick } from "../runtime/pipeline.ts";
import type { ReplayControls, Session } from "../runtime/sessions/session.ts";
import { type DeskView, deskView } from "./desk_view.ts";
import { batteriesOf, type BatteryView, type Gauge, gaugesOf, type Level } from "./health_view.ts";
import { type PitchView, pitchView } from "./pitch_view.ts";

// Limits
/** Outside text is cut to this many characters, which keeps an update small. */
const LONGEST_NAME = 60;
const LONGEST_PROBLEM = 400;

const OPERATOR_AS_REFEREE: Gauge = { level: "idle", value: "you", detail: "no controller" };

interface RefereeView {
  readonly phase: string;
  readonly command: string;
  readonly detail: string;
  readonly teams: Record<Colour, { name: string; score: number; ours: boolean }>;
}

/** The page's scripts are checked against this. */
export interface PageView {
  readonly held: boolean;
  readonly robots: { text: string; level: Level };
  readonly problems: string[];
  /** Whether what comes from each input is old. */
  readonly stale: { vision: boolean; referee: boolean };
  readonly referee: RefereeView | null;
  readonly pitch: PitchView | null;
  readonly forecast: TickWords;
  readonly ledger: LedgerWords;
  readonly gauges: Record<string, Gauge>;
  readonly batteries: BatteryView[];
  readonly desk: DeskView | null;
  readonly replay: Pick<ReplayControls, "paused" | "seeking" | "ended" | "kick"> | null;
}

export function shownName(name: string): string {
  return printable(name.slice(0, LONGEST_NAME));
}

/** What the radio is doing with the robots. It says "stopped" only once the gate has shut. */
function robotsView(
  { radio }: MatchStatus,
  { held, replay }: Session,
): PageView["robots"] {
  if (radio === null) {
    return { text: `${replay ? "Replay" : "Advising"}: no robots are driven`, level: "idle" };
  }
  if (held) {
    const sending = radio.hold === null ? "Stopping" : "Stopped";
    const text = radio.connected ? `${sending} by the operator` : "Stop held, but no radio";
    return { text, level: "bad" };
  }
  if (radio.hold === null) return { text: "Driving", level: "good" };
  const level = radio.hold === "halt" ? "warning" : "bad";
  return { text: `Standing: ${holdInWords(radio.hold)}`, level };
}

function refereeView(
  { world: { game, refereeReceived }, colour }: Tick,
  silentFor: number,
  practising: boolean,
): RefereeView | null {
  if (refereeReceived === null) return null;
  const { phase, team, next, stage, stageTimeLeft } = game;
  const event = (kind: string, by: string | null): string =>
    spacedOut(kind).replace("kickoff", "kick-off") + (by === null ? "" : ` for ${by}`);
  const details = [
    next && `next: ${event(next.kind, next.team)}`,
    stage !== "unknown" && spacedOut(stage).replace(/(.*) pre$/, "before the $1"),
    stageTimeLeft !== null && clockInWords(stageTimeLeft),
  ];
  const teamView = (own: Colour): RefereeView["teams"][Colour] => {
    const { name, score } = game.teams[own];
    return { name: shownName(name), score, ours: own === colour };
  };
  const teams = { yellow: teamView("yellow"), blue: teamView("blue") };
  if (silentFor > 0) {
    const detail = `for ${Math.round(silentFor)} s · last known: ${event(phase, team)}`;
    return { phase: "halt", command: "Referee silent", detail, teams };
  }
  const detail = practising ? "practice" : details.filter(Boolean).join(" · ");
  return { phase, command: capitalised(event(phase, team)), detail, teams };
}

export function viewOf(session: Session): PageView {
  const { held, replay, desk } = session;
  const whole = session.status();
  // A replay's radio leads nowhere, and the page must not look as if it were in charge of robots.
  const status = replay ? { ...whole, radio: null } : whole;
  const { tick, silence } = status;
  return {
    held,
    robots: robotsView(status, session),
    problems: status.problems.map((problem) => printable(problem.slice(0, LONGEST_PROBLEM))),
    stale: { vision: silence.vision > 0, referee: silence.referee > 0 },
    referee: tick && refereeView(tick, silence.referee, desk?.practising ?? false),
    pitch: tick && pitchView(tick),
    forecast: tickInWords(status),
    ledger: ledgerInWords(status.freeKicks),
    gauges: { ...gaugesOf(status), ...desk?.practising && { Referee: OPERATOR_AS_REFEREE } },
    batteries: batteriesOf(status),
    desk: desk && deskView(desk, tick),
    replay: replay &&
      { paused: replay.paused, seeking: replay.seeking, ended: replay.ended, kick: replay.kick },
  };
}
