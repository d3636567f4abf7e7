import { printable } from "../core/names.ts";
import { counted, percent } from "../core/words.ts";
import { formatActionEvaluation } from "./actions/action_text.ts";
import type { Evaluation } from "./evaluate.ts";
import { formatInterception } from "./interception/interception.ts";
import type { ClassificationScore, PlayDuration, Spread } from "./play_scores.ts";
import type { Baselines, ReceiverScore } from "./forecasts/receiver_scores.ts";

// Tuning
const LABEL_WIDTH = 26;

function row(label: string, cells: readonly (string | number)[], width = 8): string {
  return `  ${label.padEnd(LABEL_WIDTH)}${cells.map((cell) => `${cell}`.padStart(width)).join("")}`;
}

function percentOrDash(share: number | null | undefined): string {
  return typeof share === "number" ? percent(share) : "-";
}

function decimal(value: number | null | undefined): string {
  return typeof value === "number" ? value.toFixed(2) : "-";
}

/** One row for our figure, then one for each baseline, with a column for each score. */
function besideBaselines<Score>(
  scores: readonly Score[],
  name: string,
  measure: (score: Score) => [ours: number | null, baselines: Baselines],
  format: (value: number | null | undefined) => string,
  width?: number,
): string[] {
  const columns = scores.map(measure);
  return [
    row(name, columns.map(([ours]) => format(ours)), width),
    ...Object.keys(columns[0]![1]).map((baseline) =>
      row(`  ${baseline}`, columns.map(([, all]) => format(all[baseline])), width)
    ),
  ];
}

function receiverLines(title: string, cases: string, all: readonly ReceiverScore[]): string[] {
  const scores = all.filter(({ cases, shots }) => cases + shots.cases > 0);
  if (scores.length === 0) return [`${title}: no completed pass or shot to score.`];
  return [
    `${title}: kicker and target, by time before the kick`,
    "  An abstention is a top-1 miss. Baselines are indented, and are told the kicker.",
    row("", scores.map(({ lead }) => `${lead} s`)),
    row(cases, scores.map(({ cases }) => cases)),
    row("abstentions", scores.map(({ abstentions }) => abstentions)),
    row("kicker right", scores.map(({ kicker }) => percentOrDash(kicker))),
    ...besideBaselines(scores, "top-1", (s) => [s.top1, s.baselines], percentOrDash),
    ...besideBaselines(scores, "log loss", (s) => [s.logLoss, s.logLossBaselines], decimal),
    ...besideBaselines(scores, "top-3", (s) => [s.top3, s.top3Baselines], percentOrDash),
    ...besideBaselines(
      scores,
      "median reception error, m",
      (s) => [s.receptionError, s.receptionBaselines],
      decimal,
    ),
    row("shots named", scores.map(({ shots }) => `${shots.named}/${shots.cases}`)),
    "",
    "Calibration: confidence stated > share that came true (cases)",
    ...scores.map(({ lead, calibration }) =>
      `  ${`${lead} s`.padEnd(8)}` +
      calibration.map(({ predicted, observed, cases }) =>
        `${percent(predicted)} > ${percent(observed)} (${cases})`.padEnd(18)
      ).join("").trimEnd()
    ),
  ];
}

function classificationLines(scores: readonly ClassificationScore[]): string[] {
  const width = 6;
  if (scores.every(({ cases }) => cases === 0)) {
    return ["Plays: no left-out kick repeats a known play."];
  }
  return [
    "Plays classified correctly, by the share seen from the command to the end",
    row("", scores.map(({ observed }) => percent(observed)), width),
    row("kicks of known plays", scores.map(({ cases }) => cases), width),
    ...besideBaselines(scores, "correct", (s) => [s.correct, s.baselines], percentOrDash, width),
    row("other kicks", scores.map(({ newPlays }) => newPlays.cases), width),
    row("called a new play", scores.map(({ newPlays }) => percentOrDash(newPlays.correct)), width),
  ];
}

function durationLines(durations: readonly PlayDuration[]): string[] {
  if (durations.length === 0) return [];
  const width = 22;
  const span = ({ least, median, most }: Spread): string =>
    `${median.toFixed(1)} (${least.toFixed(1)} to ${most.toFixed(1)})`;
  return [
    "Seconds from the command: median (range)",
    row("", ["to the kick", "to the end"], width),
    ...durations.map(({ play, episodes, toKick, toEnd }) =>
      row(`play ${play}, ${episodes} kicks`, [span(toKick), span(toEnd)], width)
    ),
  ];
}

function summaryLines(evaluation: Evaluation): string[] {
  const { team, split, scored, openPlayKicks: open } = evaluation;
  const how = split === "model" ? "scored against the model" : "cross-validated";
  const summary = `${printable(team)}: ${counted(scored, "free kick")} and ` +
    `${counted(open.scored, "kick")} in open play, ${how}.`;
  const learnedFrom = evaluation.learnedFrom + open.learnedFrom;
  if (learnedFrom === 0) return [summary];
  const advice = scored + open.scored === 0
    ? " Give other logs, or cross-validate with --opponent."
    : "";
  return [summary, `Not scored, as the model was learned from them: ${learnedFrom}.${advice}`];
}

export function formatEvaluation(evaluation: Evaluation): string {
  const { receiver, openPlay, classification, durations, interception, actions } = evaluation;
  return [
    summaryLines(evaluation),
    receiverLines("Free kicks", "completed passes", receiver),
    receiverLines("Open play", "passes and shots", openPlay),
    classificationLines(classification),
    durationLines(durations),
    [formatInterception("Interception at free kicks", interception)],
    [formatInterception("Interception in open play", evaluation.openPlayInterception)],
    [
      actions.macroF1 === null
        ? "Next action: too little play to score."
        : formatActionEvaluation(actions),
    ],
  ].filter((lines) => lines.length > 0).map((lines) => lines.join("\n")).join("\n\n");
}
