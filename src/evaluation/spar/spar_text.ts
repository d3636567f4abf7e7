/** A sparring session's result, for the terminal. */
import { printable } from "../../core/names.ts";
import { percent } from "../../core/words.ts";
import { conditionsInWords } from "../../sim/conditions.ts";
import { hasPlaybook, isOpponentName } from "../../sim/opponents/opponents.ts";
import type { LoggedFoul, PassTally, SparResult } from "./spar_result.ts";

// Tuning
/** Fouls, and the conditions and recordings of matches. */
const MOST_LISTED = 20;

export function passesInWords({ attempts, intercepted, rate, interval }: PassTally): string {
  if (rate === null) return "none played";
  const [low, high] = interval.map(percent);
  return `${intercepted} of ${attempts} (${percent(rate)}; 95% interval ${low} to ${high})`;
}

export function foulsInWords({ fouls }: SparResult): string {
  const given = Object.entries(fouls).filter(([, count]) => count > 0);
  return given.map(([kind, count]) => `${kind} ${count}`).join(", ") || "none";
}

function foulLine(foul: LoggedFoul): string {
  const { seed, time, kind, robot, place, phase, sinceCommand, detail } = foul;
  const where = place.map((value) => value.toFixed(2)).join(", ");
  return `  seed ${seed} at ${time.toFixed(2)} s: ${kind} by robot ${robot} at (${where}) in ` +
    `${phase}, ${sinceCommand.toFixed(2)} s after the command: ${detail}`;
}

function scoresInWords(scores: SparResult["scores"]): string {
  return scores.map((score) => `${score.goalsFor}-${score.goalsAgainst}`).join(" ");
}

function matchLines(result: SparResult): string[] {
  const { matches, wins, scores, shootouts, goalsFor, goalsAgainst, placements } = result;
  if (matches === 0) return [];
  const draws = scores.filter((score) => score.goalsFor === score.goalsAgainst).length;
  return [
    `Matches: ${wins} won, ${draws} drawn, ${matches - wins - draws} lost`,
    `Goals: ${goalsFor} for, ${goalsAgainst} against`,
    `Scores: ${scoresInWords(scores)}`,
    ...(shootouts.length > 0
      ? [`Shoot-outs of the drawn matches: ${scoresInWords(shootouts)}`]
      : []),
    `Ball placements: ${placements.successes} of ${placements.attempts}`,
  ];
}

function listed(lines: readonly string[]): string[] {
  const unlisted = lines.length - MOST_LISTED;
  const rest = unlisted > 0 ? [`  and ${unlisted} more, which --json lists`] : [];
  return [...lines.slice(0, MOST_LISTED), ...rest];
}

/** As a shell takes it. */
function quotedPath(path: string): string {
  return /^[\w./][\w./-]*$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

function recordingLines({ recordings }: SparResult): string[] {
  const lines = recordings.map(({ seed, log, config }) =>
    `  seed ${seed}: deno task replay ${quotedPath(log)} --config ${quotedPath(config)}`
  );
  return lines.length === 0 ? [] : ["Recorded; to replay:", ...listed(lines)];
}

export function formatSpar(result: SparResult): string {
  const { division, opponent, emulatedSeconds, passes, foulLog, fault, opponentFault } = result;
  return [
    `Division ${division} against the ${printable(opponent)} opponent, ` +
    `${Math.round(emulatedSeconds)} s in the emulator`,
    ...matchLines(result),
    ...(!isOpponentName(opponent) || !hasPlaybook(opponent) ? [] : [
      `First passes intercepted, repeated plays: ${passesInWords(passes.repeated)}`,
      `First passes intercepted, one-off plays: ${passesInWords(passes.oneOff)}`,
    ]),
    `Our fouls: ${foulsInWords(result)}`,
    ...listed(foulLog.map(foulLine)),
    "Conditions:",
    ...listed(
      result.conditions.map((drawn) => `  seed ${drawn.seed}: ${conditionsInWords(drawn)}`),
    ),
    ...recordingLines(result),
    ...(result.drawingFlaw === null ? [] : [result.drawingFlaw]),
    ...(fault === null ? [] : [fault]),
    ...(opponentFault === null ? [] : [`On the opponent's side: ${opponentFault}`]),
  ].join("\n");
}
