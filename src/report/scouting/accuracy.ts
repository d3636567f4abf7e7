/** How well the model predicts kicks that it has not learned from. */
import { confidenceInterval, minBy } from "../../core/statistics.ts";
import { capitalised, counted, percent } from "../../core/words.ts";
import type { ClassificationScore } from "../../evaluation/play_scores.ts";
import type { Baselines, ReceiverScore } from "../../evaluation/forecasts/receiver_scores.ts";
import { type Content, table, tag } from "../markup.ts";
import { metres, NOT_KNOWN, shaded } from "../phrases.ts";

/** What the report reads of a cross-validation. */
export interface Scores {
  readonly receiver: readonly ReceiverScore[];
  readonly openPlay: readonly ReceiverScore[];
  readonly classification: readonly ClassificationScore[];
}

// Tuning
/** With fewer cases than this, the reader is warned. */
const FEW_CASES = 20;

/** Our row and then one for each baseline, from our figure and theirs in each column. */
function besideBaselines(
  label: string,
  columns: readonly (readonly [number | null, Baselines])[],
  format: (value: number | null) => Content,
): Content[][] {
  return [
    [tag("b", label), ...columns.map(([ours]) => tag("b", format(ours)))],
    ...Object.keys(columns[0]![1]).map((name) => [
      tag("span.baseline", capitalised(name)),
      ...columns.map(([, baselines]) => format(baselines[name] ?? null)),
    ]),
  ];
}

function interval({ top1, cases }: ReceiverScore): Content {
  const [low, high] = confidenceInterval(Math.round(top1! * cases), cases);
  return tag("small", `${Math.round(low * 100)} to ${percent(high)}`);
}

export function receiverTables(casesLabel: string, all: readonly ReceiverScore[]): Content {
  const scores = all.filter(({ cases }) => cases > 0);
  if (scores.length === 0) return tag("p", "There is no completed pass to score.");
  const heading = ["Time before the kick", ...scores.map(({ lead }) => `${lead} s`)];
  const row = (label: string, cell: (score: ReceiverScore) => Content): Content[] => [
    label,
    ...scores.map(cell),
  ];
  return [
    scores.some(({ cases }) => cases < FEW_CASES) &&
    tag("p.caution", "Few passes could be scored, so small differences here mean nothing."),
    table(heading, [
      row(casesLabel, ({ cases }) => cases),
      ...besideBaselines("Receiver named", scores.map((s) => [s.top1, s.baselines]), shaded),
      row("The forecast's 95% interval", interval),
      row("Receiver among its first three", ({ top3 }) => percent(top3!)),
      row("Kicker named", ({ kicker }) => percent(kicker!)),
      ...besideBaselines(
        "Log loss",
        scores.map((s) => [s.logLoss, s.logLossBaselines]),
        (loss) => loss!.toFixed(2),
      ),
      row("Abstentions, counted as misses", ({ abstentions }) => abstentions),
    ]),
    table(
      heading,
      besideBaselines(
        "Reception point, median error",
        scores.map((score) => [score.receptionError, score.receptionBaselines]),
        (error) => error === null ? NOT_KNOWN : metres(error),
      ),
    ),
  ];
}

function playTable(scores: readonly ClassificationScore[]): Content {
  if (scores.length === 0) return null;
  return table(["Share of the play seen", ...scores.map(({ observed }) => percent(observed))], [
    ["Kicks of known plays scored", ...scores.map(({ cases }) => cases)],
    ...besideBaselines("Play recognised", scores.map((s) => [s.correct, s.baselines]), shaded),
  ]);
}

/** The forecast against its best baseline, at the earliest time that half of the passes show. */
export function accuracyFinding({ receiver }: Scores): string | null {
  const most = Math.max(...receiver.map(({ cases }) => cases));
  const earliest = minBy(receiver.filter(({ cases }) => cases > most / 2), ({ lead }) => -lead);
  if (earliest === undefined) return null;
  const { lead, cases, top1, baselines } = earliest;
  const [rule, share] = minBy(Object.entries(baselines), ([, share]) => -share!)!;
  return `${lead} s before the kick, the forecast named the receiver in ` +
    `${Math.round(top1! * cases)} of ${counted(cases, "left-out pass", "left-out passes")}; ` +
    `the best baseline (${rule}) in ${Math.round(share! * cases)}.`;
}

export function accuracySection({ receiver, classification }: Scores): Content {
  return [
    tag(
      "p.note",
      "Each kick was forecast by a model learned without it, and without the relations. The " +
        "forecast is in bold, and under it are the baselines that it has to beat. A play counts " +
        "as recognised where the guess agrees with a clustering of all the kicks.",
    ),
    receiverTables("Completed passes scored", receiver),
    playTable(classification.filter(({ cases }) => cases > 0)),
  ];
}
