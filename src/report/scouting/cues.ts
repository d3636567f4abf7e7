/** What gives this opponent's free kicks away: each of the forecast's cues, tried alone. */
import { mean } from "../../core/statistics.ts";
import { capitalised, counted } from "../../core/words.ts";
import { type Cue, CUE_DEFINITIONS, CUES } from "../../forecast/cues/cues.ts";
import { indexOfLargest } from "../../forecast/cues/odds.ts";
import { KICKER_STAGES, type KickerStage } from "../../forecast/kick_setup.ts";
import type { TrialMoment } from "../../forecast/weights/fit_weights.ts";
import { cueScores, targetCount } from "../../forecast/weights/weights.ts";
import type { Model } from "../../model/model.ts";
import { type Content, tag, wideTable } from "../markup.ts";
import { shaded } from "../phrases.ts";

// Tuning
/** Among fewer kicks than this, the best of the cues is the best by luck. */
const FEWEST_KICKS = 5;

const STAGE_NAMES: Readonly<Record<KickerStage, string>> = {
  setup: "Setting up",
  poised: "Kicker poised",
  strike: "Kicker moving in",
};

/** 1 where the cue favours the true target alone. Targets that it favours equally share that. */
function credit(moment: TrialMoment, cue: number): number {
  const scores = cueScores(moment, cue);
  const best = Math.max(...scores);
  return scores[moment.truth] === best ? 1 / scores.filter((score) => score === best).length : 0;
}

function stageOf({ stages }: TrialMoment): KickerStage {
  return KICKER_STAGES[indexOfLargest(KICKER_STAGES.map((stage) => stages[stage]))]!;
}

/** The kicks that were tried at one stage, each as its moments there. */
interface Column {
  readonly stage: KickerStage;
  readonly kicks: readonly (readonly TrialMoment[])[];
}

function columnsOf({ trials }: Model): Column[] {
  return KICKER_STAGES.map((stage) => ({
    stage,
    kicks: trials.map(({ moments }) => moments.filter((moment) => stageOf(moment) === stage))
      .filter((moments) => moments.length > 0),
  })).filter(({ kicks }) => kicks.length >= FEWEST_KICKS);
}

/** Each kick counts once, however many of its moments fell in the stage. */
function average({ kicks }: Column, measure: (moment: TrialMoment) => number): number {
  return mean(kicks.map((moments) => mean(moments.map(measure))));
}

function hasSpoken({ trials }: Model, cue: Cue): boolean {
  return trials.some(({ moments }) =>
    moments.some((moment) => new Set(cueScores(moment, CUES.indexOf(cue))).size > 1)
  );
}

function hitRate(column: Column, cue: Cue): number {
  return average(column, (moment) => credit(moment, CUES.indexOf(cue)));
}

export function cuesSection(model: Model): Content {
  const columns = columnsOf(model);
  if (columns.length === 0) {
    return tag("p", "Too few free kicks had a clear target to try the cues on.");
  }
  const overall = (cue: Cue): number => mean(columns.map((column) => hitRate(column, cue)));
  const rows = CUES.filter((cue) => hasSpoken(model, cue)).toSorted((a, b) =>
    overall(b) - overall(a)
  ).map((cue) => [
    capitalised(CUE_DEFINITIONS[cue].title),
    ...columns.map((column) => [
      shaded(hitRate(column, cue)),
      tag("small.weight", `weight ${model.weights[column.stage][cue].toFixed(1)}`),
    ]),
  ]);
  const chance = columns.map((column) => average(column, (moment) => 1 / targetCount(moment)));
  const heading = columns.map(({ stage, kicks }) => [
    STAGE_NAMES[stage],
    tag("small", counted(kicks.length, "kick")),
  ]);
  return [
    tag(
      "p.note",
      "How often each cue alone pointed to a free kick's target, on kicks left out of the " +
        "playbook, and the weight that the forecast gives it. Here a pass that failed counts for " +
        "the teammate on its line. A cue that had nothing to say is not listed.",
    ),
    wideTable(["Cue", ...heading], [
      ...rows,
      ["A blind guess", ...chance.map((rate) => [shaded(rate), tag("small.weight")])],
    ]),
  ];
}
