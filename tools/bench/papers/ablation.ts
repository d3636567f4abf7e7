/** Scores the same left-out kicks with a whole model, and with one paper's part taken out of it. */
import { mean, sum } from "../../../src/core/statistics.ts";
import { type Call, storedCalls } from "../../../src/evaluation/forecasts/calls.ts";
import {
  type ReceiverScore,
  scoreFreeKicks,
  scoreOpenPlay,
} from "../../../src/evaluation/forecasts/receiver_scores.ts";
import type { HeldOutKick } from "../../../src/evaluation/held_out.ts";
import { CUES } from "../../../src/forecast/cues/cues.ts";
import { FITTED_PRIOR } from "../../../src/forecast/fitting/fitted_prior.ts";
import { learnHabits } from "../../../src/forecast/habits/learn_habits.ts";
import { fitWeights, type TrialMoment } from "../../../src/forecast/weights/fit_weights.ts";
import { cueScores } from "../../../src/forecast/weights/weights.ts";
import type { RecordedKick } from "../../../src/kicks/episode.ts";
import { kicksOf, type Model } from "../../../src/model/model.ts";
import { learnPlaybook } from "../../../src/plays/playbook.ts";
import type { Row } from "../row.ts";

export type Kicks = readonly HeldOutKick<RecordedKick>[];

/** Seconds before the kick. */
const LEADS = [1.5, 1, 0.5, 0.25];
/** A change in log loss within this many standard errors may be chance. */
const CLEAR_ERRORS = 2;

function withPlayMuted(moment: TrialMoment): TrialMoment {
  const muted = { ...moment, scores: moment.scores.slice() };
  cueScores(muted, CUES.indexOf("play")).fill(0);
  return muted;
}

/** The other cues are weighed again, so that they can make up for it. */
function withoutPlays(model: Model): Model {
  const trials = model.trials.map(({ moments }) => ({ moments: moments.map(withPlayMuted) }));
  return { ...model, playbook: learnPlaybook([]), weights: fitWeights(trials) };
}

function withoutActions(model: Model): Model {
  return { ...model, actions: null };
}

function withoutOptionRelations(model: Model): Model {
  return { ...model, habits: learnHabits(kicksOf(model), FITTED_PRIOR, () => []) };
}

function callsWith(kicks: Kicks, change: (model: Model) => Model): Call[][] {
  const changed = new Map<Model, Model>();
  return kicks.map(({ episode, model }) =>
    storedCalls(
      [{ episode, model: model && changed.getOrInsertComputed(model, change) }],
      undefined,
      kicks.map(({ episode }) => episode),
    )
  );
}

interface Arm {
  readonly scores: readonly ReceiverScore[];
  /** For each kick that is scored, the mean over the leads. */
  readonly losses: readonly number[];
}

function armOf(byKick: readonly Call[][], score: typeof scoreOpenPlay): Arm {
  const atLeads = (calls: Call[]): ReceiverScore[] =>
    score(calls).filter(({ lead, cases }) => LEADS.includes(lead) && cases > 0);
  const losses = byKick.map(atLeads).filter(({ length }) => length > 0)
    .map((scores) => mean(scores.map(({ logLoss }) => logLoss!)));
  return { scores: atLeads(byKick.flat()), losses };
}

function inWords({ scores, losses }: Arm): string {
  const named = scores.map(({ lead, top1, cases }) =>
    `${Math.round(top1! * cases)} of ${cases} at ${lead} s`
  );
  return `${named.join(", ")}; log loss ${mean(losses).toFixed(3)}`;
}

function compared(work: string, whole: Arm, without: Arm): Row {
  const gains = without.losses.map((loss, kick) => loss - whole.losses[kick]!);
  const gain = mean(gains);
  const error = Math.sqrt(sum(gains.map((one) => (one - gain) ** 2))) / gains.length;
  const verdict = Math.abs(gain) <= CLEAR_ERRORS * error
    ? "no clear gain"
    : gain > 0
    ? "helps"
    : "harms";
  return {
    work,
    measured: `${inWords(whole)}; saves ${gain.toFixed(3)} ± ${error.toFixed(3)}: ${verdict}`,
    baseline: `without: ${inWords(without)}`,
    target: null,
  };
}

function rowsOf(
  work: string,
  kicks: Kicks,
  score: typeof scoreOpenPlay,
  parts: Readonly<Record<string, (model: Model) => Model>>,
): Row[] {
  const whole = armOf(callsWith(kicks, (model) => model), score);
  if (whole.losses.length === 0) return [];
  return Object.entries(parts).map(([part, remove]) =>
    compared(`${work}: ${part}`, whole, armOf(callsWith(kicks, remove), score))
  );
}

/** Plays and the action model bear only on free kicks, and the options' relations only on the rest. */
export function ablationRows(team: string, kicks: Kicks): Row[] {
  const freeKicks = kicks.filter(({ episode }) => episode.restart === "freeKick");
  const openPlay = kicks.filter(({ episode }) => episode.restart === null);
  return [
    ...rowsOf(`${team}, free kicks`, freeKicks, scoreFreeKicks, {
      "Erdogan and Veloso's plays": withoutPlays,
      "Young and Hawes's action model": withoutActions,
    }),
    ...rowsOf(`${team}, open play`, openPlay, scoreOpenPlay, {
      "Young and Hawes's relations": withoutOptionRelations,
    }),
  ];
}
