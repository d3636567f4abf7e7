/** How well the model predicts kicks that it has not learned from. */
import { confidenceInterval, minBy } from "../../core/statistics.ts";
import { capitalised, counted, percent } from "../../core/words.ts";
import type { Baselines, ReceiverScore } from "../../evaluation/forecasts/receiver_scores.ts";
import type { ClassificationScore } from "../../evaluation/play_scores.ts";
import { type Content, tag, wideTable } from "../markup.ts";
import { NOT_KNOWN, shaded } from "../phrases.ts";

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
  return tag("small", `${Math.round(low * 100)}\u00a0to ${percent(high)}`);
}

function receiverTables(title: string, casesLabel: string, all: readonly ReceiverScore[]): Content {
  const scores = all.filter(({ cases }) => cases > 0);
  if (scores.length === 0) return tag("p", `${title}: there is nothing to score.`);
  const heading = ["Time before the kick", ...scores.map(({ lead }) => `${lead}\u00a0s`)];
  const row = (label: string, cell: (score: ReceiverScore) => Content): Content[] => [
    label,
    ...scores.map(cell),
  ];
  return [
    tag("h3", title),
    scores.some(({ cases }) => cases < FEW_CASES) &&
    tag("p.caution", `Where fewer than ${FEW_CASES} were scored, small differences mean nothing.`),
    wideTable(heading, [
      row(casesLabel, ({ cases }) => cases),
      ...besideBaselines("Target named", scores.map((s) => [s.top1, s.baselines]), shaded),
      row("The forecast's 95% interval", interval),
      row("Target among its first three", ({ top3 }) => percent(top3!)),
      row("Kicker named", ({ kicker }) => percent(kicker!)),
      ...besideBaselines(
        "Log loss",
        scores.map((s) => [s.logLoss, s.logLossBaselines]),
        (loss) => loss!.toFixed(2),
      ),
      row("Abstentions, counted as misses", ({ abstentions }) => abstentions),
    ]),
    wideTable(
      heading,
      besideBaselines(
        "Reception point, median error in metres",
        scores.map((score) => [score.receptionError, score.receptionBaselines]),
        (error) => error === null ? NOT_KNOWN : error.toFixed(1),
      ),
    ),
  ];
}

function playTable(all: readonly ClassificationScore[]): Content {
  // Every other share, which is as many as a phone can show.
  const scores = all.filter(({ cases }, at) => cases > 0 && at % 2 === 0);
  if (scores.length === 0) return null;
  return wideTable(["Share of the play seen", ...scores.map(({ observed }) => percent(observed))], [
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

export function accuracySection({ receiver, openPlay, classification }: Scores): Content {
  return [
    tag(
      "p.note",
      "These are the figures of evaluate --opponent. Each kick was forecast by a model learned " +
        "without it, and a free kick is taken as announced. The forecast is in bold, and must name the kicker too. Under it are the " +
        "baselines that it has to beat, which are told the kicker. A play counts as recognised " +
        "where the guess agrees with a clustering of all the kicks.",
    ),
    receiverTables("Free kicks", "Completed passes scored", receiver),
    playTable(classification),
    receiverTables("Open play", "Passes and shots scored", openPlay),
  ];
}
