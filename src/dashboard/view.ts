/** One update of the page, as plain data. The wording is done here, so the page only draws. */
import { holdInWords } from "../../hardware/radio_types.ts";
import { printable } from "../core/names.ts";
import { capitalised, spacedOut } from "../core/words.ts";
import { COLOURS } from "../game/colour.ts";
import { LEAD_IN } from "../kicks/episode.ts";
import type { MatchStatus } from "../runtime/match.ts";
import type { Tick } from "../runtime/pipeline.ts";
import type { ReplayControls, Session } from "../runtime/sessions/session.ts";
import { forecastView, ledgerView } from "./forecast_view.ts";
import { batteriesOf, gaugesOf, type Level } from "./health_view.ts";
import { pitchView } from "./pitch_view.ts";

/** Outside text is cut to this many characters, which keeps an update small. */
const LONGEST_NAME = 60;
const LONGEST_PROBLEM = 400;

export function shownName(name: string): string {
  return printable(name.slice(0, LONGEST_NAME));
}

/** What the radio is doing with the robots. It says "stopped" only once the gate has shut. */
function robotsView(
  { radio }: MatchStatus,
  { held, transport }: Session,
): { text: string; level: Level } {
  if (radio === null) {
    return { text: `${transport ? "Replay" : "Advising"}: no robots are driven`, level: "idle" };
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

function clockInWords(seconds: number): string {
  const whole = Math.floor(Math.abs(seconds));
  const sign = seconds <= -1 ? "−" : "";
  return `${sign}${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}`;
}

function refereeView({ world: { game, refereeReceived }, colour }: Tick): object | null {
  if (refereeReceived === null) return null;
  const { phase, team, next, stage, stageTimeLeft } = game;
  const event = (kind: string, by: string | null): string =>
    spacedOut(kind).replace("kickoff", "kick-off") + (by === null ? "" : ` for ${by}`);
  const details = [
    next && `next: ${event(next.kind, next.team)}`,
    stage !== "unknown" && spacedOut(stage).replace(/(.*) pre$/, "before the $1"),
    stageTimeLeft !== null && clockInWords(stageTimeLeft),
  ];
  return {
    phase,
    command: capitalised(event(phase, team)),
    detail: details.filter(Boolean).join(" · "),
    teams: COLOURS.map((own) => {
      const { name, score } = game.teams[own];
      return { colour: own, name: shownName(name), score, ours: own === colour };
    }),
  };
}

function replayView(
  { paused, seeking, ended, freeKicks }: ReplayControls,
  tick: Tick | null,
): object {
  const time = tick?.world.time ?? -Infinity;
  // A kick is current from its lead-in on, which is where a jump lands.
  const reached = freeKicks.findLastIndex(({ start }) => start - LEAD_IN <= time);
  return { paused, seeking, ended, kick: reached };
}

export function viewOf(session: Session): object {
  const { held, transport } = session;
  const whole = session.status();
  // A replay's radio leads nowhere, and the page must not look as if it were in charge of robots.
  const status = transport ? { ...whole, radio: null } : whole;
  const { tick } = status;
  return {
    held,
    robots: robotsView(status, session),
    problems: status.problems.map((problem) => printable(problem.slice(0, LONGEST_PROBLEM))),
    referee: tick && refereeView(tick),
    pitch: tick && pitchView(tick),
    forecast: forecastView(status),
    ledger: ledgerView(status.freeKicks),
    gauges: gaugesOf(status),
    batteries: batteriesOf(status),
    replay: transport && replayView(transport, tick),
  };
}
