/** One moment of a match, as plain data. The wording is done here, so the page only draws. */
import { rounded } from "../core/point.ts";
import { capitalised, clockInWords, spacedOut } from "../core/words.ts";
import type { Colour } from "../game/colour.ts";
import {
  type NamedValues,
  namedValues,
  tickInWords,
  type TickWords,
} from "../runtime/explanation.ts";
import type { MatchStatus } from "../runtime/match.ts";
import type { Tick } from "../runtime/pipeline.ts";
import type { JournalTick } from "../runtime/recording/journal.ts";
import { forecastThenInWords } from "../runtime/replay/planned_then.ts";
import type { Stance } from "../runtime/stance.ts";
import { type Gauge, gaugesOf } from "./health_view.ts";
import { type PitchView, pitchView } from "./pitch_view.ts";
import { type RobotView, robotViews } from "./robots_view.ts";
import { shownName, shownSentence } from "./shown_text.ts";

// Format
/** Under this, three decimals would lose a policy's value. */
const SMALL_NUMBER = 0.01;

interface RefereeView {
  readonly phase: string;
  readonly command: string;
  readonly detail: string;
  readonly teams: Record<Colour, { name: string; score: number; ours: boolean }>;
}

/** What the live page and a replay both show. */
export interface MatchView {
  readonly problems: string[];
  /** Whether what comes from each input is old. */
  readonly stale: { vision: boolean; referee: boolean };
  readonly referee: RefereeView | null;
  readonly pitch: PitchView | null;
  readonly forecast: TickWords;
  /** What was forecast when this recording was made; null in other logs, and live. */
  readonly forecastThen: string | null;
  readonly squad: RobotView[];
  readonly values: NamedValues;
  readonly gauges: Record<string, Gauge>;
}

function refereeView(
  { world: { game, refereeReceived }, colour }: Tick,
  silentFor: number,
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
  const detail = details.filter(Boolean).join(" · ");
  return { phase, command: capitalised(event(phase, team)), detail, teams };
}

export function matchView(
  status: MatchStatus,
  stance: Stance,
  recorded: JournalTick | null,
): MatchView {
  const { tick, silence } = status;
  return {
    problems: status.problems.map(shownSentence),
    stale: { vision: silence.vision > 0, referee: silence.referee > 0 },
    referee: tick && refereeView(tick, silence.referee),
    pitch: tick && pitchView(tick, recorded),
    forecast: tickInWords(status, stance),
    forecastThen: recorded && forecastThenInWords(recorded),
    squad: robotViews(status, recorded),
    values: tick ? namedValues(tick).map(([name, value]) => [shownName(name), value]) : [],
    gauges: gaugesOf(status, stance),
  };
}

/** Three decimals are finer than a pixel, and much quicker to write out than seventeen. */
export function viewAsJson(view: unknown): string {
  return JSON.stringify(view, (key, value) => {
    if (typeof value !== "number") return value;
    const isTiny = Math.abs(value) < SMALL_NUMBER && key !== "x" && key !== "y";
    return isTiny ? Number(value.toPrecision(3)) : rounded(value);
  });
}
