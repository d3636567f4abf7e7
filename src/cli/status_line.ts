/** A match's state and its free kicks, in words. */
import { holdInWords } from "../../hardware/radio_types.ts";
import { namedOption } from "../forecast/forecast.ts";
import type { LedgerEntry } from "../runtime/kick_ledger.ts";
import type { MatchStatus, MatchSummary } from "../runtime/match.ts";
import { pointInWords, targetInWords } from "./output.ts";

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

function milliseconds(seconds: number): string {
  return `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)} ms`;
}

function robotsInWords({ radio }: MatchStatus, held: boolean): string {
  if (radio === null) return "advising";
  if (held) return "STOPPED by the operator (r releases)";
  return radio.hold === null ? "driving" : `stopped: ${holdInWords(radio.hold)}`;
}

export function statusLine(status: MatchStatus, held: boolean): string {
  const { tick, health, problems, tickTime } = status;
  const parts = [robotsInWords(status, held)];
  if (tick?.colour) {
    const { phase, teams: { yellow, blue } } = tick.world.game;
    const [ours, theirs] = tick.colour === "yellow" ? [yellow, blue] : [blue, yellow];
    const phaseInWords = phase.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
    const robots = tick.world.robots[tick.colour].length;
    parts.push(`${phaseInWords}, ${ours.score}:${theirs.score}, ${robots} ${tick.colour}`);
  }
  if (problems.length > 0) parts.push(problems[0]!);
  const named = tick?.forecast && namedOption(tick.forecast);
  if (named) {
    const counter = tick.decision?.counter.length ? ", countering" : "";
    parts.push(`to ${targetInWords(named.receiver)} ${percent(named.probability)}${counter}`);
  }
  parts.push(`tick ${milliseconds(tickTime.median)}`);
  if (tick?.decision?.loopDelay) parts.push(`loop delay ${milliseconds(tick.decision.loopDelay)}`);
  const malformed = Object.values(health.malformed).reduce((total, count) => total + count);
  if (malformed > 0) parts.push(`${malformed} malformed packets`);
  return parts.join(" | ");
}

export function freeKickInWords(entry: LedgerEntry): string {
  const { team, spot, play, predicted, countered, outcome, meantFor } = entry;
  const recognised = play === null ? "a new play" : `recognised as play ${play}`;
  const forecast = predicted
    ? `forecast ${targetInWords(predicted.receiver)} (${percent(predicted.probability)})`
    : "no forecast";
  const aim = meantFor ? `aimed at ${targetInWords(meantFor.receiver)}, ` : "";
  return `Free kick by ${team} at ${pointInWords(spot)}: ${recognised}, ${forecast}, ` +
    `${countered ? "countered" : "not countered"}; ${aim}outcome: ${outcome}.`;
}

export function summaryInWords(summary: MatchSummary): string {
  const { ticks, framesSent, missedDeadlines, episodes, counters } = summary;
  return `${ticks} ticks, ${framesSent} frames sent, ${missedDeadlines} deadlines missed, ` +
    `${episodes} free kicks, ${counters} countered.`;
}
