/** A match's state and its free kicks, in words. */
import { holdInWords } from "../../../hardware/radio_types.ts";
import { sum } from "../../core/statistics.ts";
import {
  counted,
  milliseconds,
  percent,
  pointInWords,
  spacedOut,
  targetInWords,
} from "../../core/words.ts";
import { namedOption } from "../../forecast/forecast.ts";
import { otherColour } from "../../game/colour.ts";
import { OUTCOME_WORDS } from "../../kicks/outcome_words.ts";
import type { LedgerEntry } from "../../runtime/kick_ledger.ts";
import type { MatchStatus, MatchSummary } from "../../runtime/match.ts";
import type { Session } from "../../runtime/sessions/session.ts";
import { COUNTER_WORDS, type Stance, stanceOf } from "../../runtime/stance.ts";
import { RELEASE_KEYS } from "./controls.ts";

function robotsInWords({ radio }: MatchStatus, { held }: Session): string {
  if (radio === null) return "advising";
  if (held) return `STOPPED by the operator (${RELEASE_KEYS} releases)`;
  return radio.hold === null ? "driving" : `stopped: ${holdInWords(radio.hold)}`;
}

export function statusLine(status: MatchStatus, session: Session): string {
  const { tick, silence, radio, health, problems, tickTime } = status;
  const parts = [robotsInWords(status, session)];
  if (tick?.colour) {
    const { phase, teams } = tick.world.game;
    const [ours, theirs] = [teams[tick.colour], teams[otherColour(tick.colour)]];
    const game = silence.referee > 0
      ? "no referee"
      : session.desk?.practising
      ? `practice, ${spacedOut(phase)}`
      : `${spacedOut(phase)}, ${ours.score}:${theirs.score}`;
    const robots = silence.vision > 0 ? "?" : tick.world.robots[tick.colour].length;
    parts.push(`${game}, ${robots} ${tick.colour}`);
  }
  if (problems.length > 0) parts.push(problems[0]!);
  const named = tick?.forecast && namedOption(tick.forecast);
  if (named) {
    const counter = tick.counter.length > 0 ? `, counter ${COUNTER_WORDS[stanceOf(status)]}` : "";
    parts.push(
      `to ${targetInWords(named.receiver)} ${percent(tick.forecast!.confidence)}${counter}`,
    );
  }
  parts.push(`tick ${milliseconds(tickTime.median)}`);
  // It is measured only while robots move.
  const loopDelay = radio?.hold ? null : tick?.decision?.loopDelay;
  if (loopDelay) parts.push(`loop delay ${milliseconds(loopDelay)}`);
  const malformed = sum(Object.values(health.malformed));
  if (malformed > 0) parts.push(counted(malformed, "malformed packet"));
  return parts.join(" | ");
}

export function freeKickInWords(entry: LedgerEntry, stance: Stance): string {
  const { team, spot, play, predicted, countered, outcome, meantFor } = entry;
  const recognised = play === null ? "a new play" : `recognised as play ${play}`;
  const forecast = predicted
    ? `forecast ${targetInWords(predicted.receiver)} (${percent(predicted.probability)})`
    : "no forecast";
  const counter = countered ? `counter ${COUNTER_WORDS[stance]}` : "no counter";
  const aim = meantFor ? `aimed at ${targetInWords(meantFor.receiver)}, ` : "";
  return `Free kick by ${team} at ${pointInWords(spot)}: ${recognised}, ${forecast}, ` +
    `${counter}; ${aim}outcome: ${OUTCOME_WORDS[outcome]}.`;
}

export function summaryInWords(summary: MatchSummary, stance: Stance): string {
  const { ticks, framesSent, missedDeadlines, episodes, counters } = summary;
  return `${ticks} ticks, ${framesSent} frames sent, ${missedDeadlines} deadlines missed, ` +
    `${counted(episodes, "free kick")}, ${counted(counters, "counter")} ${COUNTER_WORDS[stance]}.`;
}
