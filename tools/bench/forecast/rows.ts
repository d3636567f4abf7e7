/** Marks as lines of the benchmark. */
import { minBy, sum } from "../../../src/core/statistics.ts";
import { percent } from "../../../src/core/words.ts";
import {
  calibrationOf,
  scoreFreeKicks,
  scoreOpenPlay,
} from "../../../src/evaluation/forecasts/receiver_scores.ts";
import type { Row } from "../row.ts";
import { BENCH_LEADS, type Marks } from "./labelled_matches.ts";

const CALIBRATION_TARGET = 0.07;

/** What must be named at a lead: a share or a number of the cases, or as many as by any cue. */
export type Target = { readonly share: number } | { readonly count: number } | "best cue";

export const BEST_CUE_AT_EACH_LEAD: ReadonlyMap<number, Target> = new Map(
  BENCH_LEADS.map((lead) => [lead, "best cue"]),
);

function judged(target: Target, named: number, cases: number, bestCue: number): Row["target"] {
  if (target === "best cue") {
    return { text: "no worse than the best simple cue", met: named >= bestCue };
  }
  return "share" in target
    ? { text: `at least ${percent(target.share)}`, met: named >= target.share * cases }
    : { text: `at least ${target.count}`, met: named >= target.count };
}

/** One row for each lead; none where the logs show no labelled kick of this kind so early. */
export function leadRows(
  work: string,
  kind: "free kicks" | "open play",
  marks: readonly Marks[],
  targets: ReadonlyMap<number, Target> = new Map(),
): Row[] {
  const calls = marks.flatMap((some) => some.calls);
  const cases =
    marks.flatMap(({ truths }) => truths).filter(({ restart, receiver }) =>
      kind === "open play" ? restart === null : restart !== null && receiver !== null
    ).length;
  const scores = kind === "open play" ? scoreOpenPlay(calls) : scoreFreeKicks(calls);
  return scores.filter(({ lead, cases }) => cases > 0 && BENCH_LEADS.includes(lead)).map(
    (score) => {
      const count = (share: number | null): number => Math.round((share ?? 0) * score.cases);
      const cues = Object.entries(score.baselines).map(([name, share]) => ({
        name,
        named: count(share),
      }));
      const stated = sum(score.calibration.map(({ cases, predicted }) => cases * predicted));
      const cameTrue = sum(score.calibration.map(({ cases, observed }) => cases * observed));
      const named = count(score.top1);
      const target = targets.get(score.lead);
      return {
        work: `${work}, ${kind}, ${score.lead} s before the kick`,
        measured:
          `${named} of ${cases} (${percent(named / cases)}); kicker ${count(score.kicker)}, ` +
          `${score.abstentions} abstentions, ${cases - score.cases} in gaps; ` +
          `log loss ${score.logLoss!.toFixed(2)}; ` +
          `expected ${stated.toFixed(1)} right, and ${Math.round(cameTrue)} were`,
        baseline: `${cues.map(({ name, named }) => `${name} ${named}`).join(", ")}; ` +
          `log loss of even odds ${score.logLossBaselines["even odds"]!.toFixed(2)}`,
        target: target
          ? judged(target, named, cases, minBy(cues, (cue) => -cue.named)!.named)
          : null,
      };
    },
  );
}

/** Over all leads, so each kick counts several times. */
export function calibrationRow(work: string, marks: readonly Marks[]): Row {
  const bands = calibrationOf(marks.flatMap(({ calls }) => calls));
  const gap =
    sum(bands.map(({ cases, predicted, observed }) => cases * Math.abs(predicted - observed))) /
    sum(bands.map(({ cases }) => cases));
  const listed = bands.map(({ cases, predicted, observed }) =>
    `${percent(predicted)} > ${percent(observed)} (${cases})`
  );
  return {
    work: `${work}: confidence stated > share that came true (forecasts)`,
    measured: `${listed.join(", ")}; mean gap ${(100 * gap).toFixed(1)} points`,
    baseline: null,
    target: { text: "within 7 points", met: gap <= CALIBRATION_TARGET },
  };
}

/** Open play and free kicks against the best simple cue, and the calibration of both together. */
export function againstCuesRows(work: string, marks: readonly Marks[]): Row[] {
  return [
    ...leadRows(work, "open play", marks, BEST_CUE_AT_EACH_LEAD),
    ...leadRows(work, "free kicks", marks, BEST_CUE_AT_EACH_LEAD),
    calibrationRow(work, marks),
  ];
}
