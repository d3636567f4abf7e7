/** Scores forecasts on kicks that were left out of training, beside simple baselines. */
import { asIntended } from "../forecast/intent.ts";
import type { RecordedKick } from "../kicks/episode.ts";
import type { ReadOptions } from "../league/logs/log_file.ts";
import { type LearnOptions, type Study, studyLogs } from "../model/learn_logs.ts";
import { isAmong, kicksOf, type Model, type ModelSource } from "../model/model.ts";
import { learnPlaybook, type Playbook } from "../plays/playbook.ts";
import type { ActionModel } from "../relations/action_model.ts";
import { Scout } from "../runtime/scout.ts";
import { type ActionEvaluation, evaluateActions } from "./actions/action_evaluation.ts";
import { type Call, hasKnownTarget, storedCalls, truthOf } from "./forecasts/calls.ts";
import { Exam, holdExams } from "./forecasts/live_calls.ts";
import {
  type Baselines,
  type ReceiverScore,
  scoreFreeKicks,
  scoreOpenPlay,
} from "./forecasts/receiver_scores.ts";
import {
  crossValidationKicks,
  type HeldOutKick,
  type HeldOutKicks,
  trainWithout,
} from "./held_out.ts";
import { type Interception, scoreInterception } from "./interception/interception.ts";
import {
  type ClassificationScore,
  type PlayDuration,
  playDurations,
  scoreClassification,
} from "./play_scores.ts";

export interface KickEvaluation {
  /** Of free kicks, like `classification` and `durations`. */
  readonly receiver: readonly ReceiverScore[];
  readonly openPlay: readonly ReceiverScore[];
  readonly classification: readonly ClassificationScore[];
  readonly durations: readonly PlayDuration[];
}

export interface KickCounts {
  /** How many kicks were scored, whatever their outcome. */
  readonly scored: number;
  /** How many more were not, because the given model was learned from them. */
  readonly learnedFrom: number;
}

/** Plain data: this is what `evaluate --json` prints. Its own counts are of free kicks. */
export interface Evaluation extends KickEvaluation, KickCounts {
  readonly team: string;
  readonly split: "model" | "cross-validation";
  readonly openPlayKicks: KickCounts;
  readonly actions: ActionEvaluation | { readonly macroF1: null; readonly baselines: Baselines };
  /** Of free kicks. */
  readonly interception: Interception;
  readonly openPlayInterception: Interception;
}

export type EvaluationSubject =
  | { readonly model: Model }
  | Pick<LearnOptions, "opponent" | "options" | "actionOptions">;

/** The kicks to score, and the playbook of the free kicks together with all that was learned from. */
interface Split extends HeldOutKicks {
  readonly full: Playbook;
  readonly durations: readonly PlayDuration[];
}

function isInOpenPlay({ restart }: RecordedKick): boolean {
  return restart === null;
}

function splitByModel(model: Model, study: Study): Split {
  const known = kicksOf(model);
  const unseen = <Kick extends RecordedKick>(kicks: readonly Kick[]): HeldOutKick<Kick>[] =>
    kicks.filter((kick) => !isAmong(kick, known)).map((episode) => ({ episode, model }));
  const freeKicks = unseen(study.episodes);
  const all = [...model.episodes, ...freeKicks.map(({ episode }) => episode)].map(asIntended);
  return {
    freeKicks,
    openPlay: unseen(study.otherKicks.filter(isInOpenPlay)),
    full: learnPlaybook(all, model.options, model.playbook),
    durations: playDurations(model),
  };
}

function splitByFolds(
  source: ModelSource,
  actionsWithout: (leftOut: readonly RecordedKick[]) => ActionModel | null,
): Split {
  const { episodes, options, distances } = source;
  const full = learnPlaybook(episodes.map(asIntended), options, distances);
  // The figures must not depend on the order in which the logs were given or learned.
  const inOrder = <Kick extends RecordedKick>(kicks: readonly Kick[]): Kick[] =>
    kicks.toSorted((a, b) => a.kick - b.kick || a.spot.x - b.spot.x);
  const kicks = { episodes: inOrder(episodes), otherKicks: inOrder(source.otherKicks ?? []) };
  return {
    ...crossValidationKicks({ ...source, ...kicks, distances: full }, actionsWithout),
    full,
    durations: playDurations({ playbook: full, episodes }),
  };
}

function scoreKicks({ freeKicks, full, durations }: Split, calls: readonly Call[]): KickEvaluation {
  return {
    receiver: scoreFreeKicks(calls),
    openPlay: scoreOpenPlay(calls),
    classification: scoreClassification(freeKicks, full),
    durations,
  };
}

/**
 * From the kicks' tracks and without an action model, which is all that a stored model can do: its
 * own has seen every kick. So a report and an evaluation of the same kicks agree.
 */
function foldCalls({ freeKicks, openPlay }: Split, source: ModelSource): Call[] {
  const scored = [...freeKicks, ...openPlay].map(({ episode, model }) => (
    { episode, model: model && { ...model, actions: null } }
  ));
  const calls = storedCalls(scored, undefined, [...source.episodes, ...source.otherKicks ?? []]);
  // A live scout does not know that a kick is coming, and says nothing until a kicker is clear.
  return calls.map((call) =>
    call.truth.restart === null && call.forecast?.confidence === 0
      ? { ...call, forecast: null }
      : call
  );
}

/** Gives what `evaluateLogs` gives for an opponent, on the logs that the model was learned from. */
export function crossValidateModel(model: Model): KickEvaluation {
  const split = splitByFolds({ ...model, distances: model.playbook }, () => null);
  return scoreKicks(split, foldCalls(split, model));
}

/** The action model, told which logs are of a match that it has seen through another recorder. */
function actionsOf(model: Model, { origins }: Study): ActionModel | null {
  const known = kicksOf(model);
  const seen = [...origins].flatMap(([kick, { log }]) => isAmong(kick, known) ? log ?? [] : []);
  return model.actions && { ...model.actions, logs: [...model.actions.logs, ...seen] };
}

/** Reads each log once more, and has the model forecast the kicks as in a live run. */
async function liveCalls(
  model: Model,
  { freeKicks, openPlay }: Split,
  { origins }: Study,
  { opponent, onProgress }: { readonly opponent: string } & ReadOptions,
): Promise<Call[]> {
  const scored = [...freeKicks, ...openPlay].filter(({ episode }) => hasKnownTarget(episode));
  const byLog = [...Map.groupBy(scored, ({ episode }) => origins.get(episode)!.path)];
  const calls: Call[] = [];
  for (const [index, [path, inLog]] of byLog.entries()) {
    const teamKicks = [...origins].flatMap(([{ kick }, from]) => from.path === path ? kick : []);
    const kicks = inLog.map(({ episode }) => truthOf(episode));
    const exam = new Exam({ scout: new Scout(model), kicks, teamKicks, warmUp: Infinity });
    await holdExams(path, [exam], {
      world: { team: opponent },
      onProgress: (share) => onProgress?.((index + share) / byLog.length),
    });
    calls.push(...exam.calls());
  }
  return calls;
}

function countsOf(heldOut: readonly unknown[], all: readonly unknown[]): KickCounts {
  return { scored: heldOut.length, learnedFrom: all.length - heldOut.length };
}

/** Scores a model on these logs, or cross-validates an opponent on them. */
export async function evaluateLogs(
  paths: readonly string[],
  given: EvaluationSubject & ReadOptions,
): Promise<Evaluation> {
  const subject = "model" in given
    ? {
      opponent: given.model.team,
      field: given.model.field,
      actionOptions: given.model.actions?.options,
    }
    : given;
  const passes = "model" in given ? 2 : 1;
  const inPass = (pass: 0 | 1): ReadOptions & { opponent: string } => (
    { ...given, ...subject, onProgress: (share) => given.onProgress?.((pass + share) / passes) }
  );
  const study = await studyLogs(paths, inPass(0));
  const split = "model" in given ? splitByModel(given.model, study) : splitByFolds(
    { ...study, options: given.options },
    (leftOut) => trainWithout(study.trainer, leftOut),
  );
  const calls = "model" in given
    ? await liveCalls(given.model, split, study, inPass(1))
    : foldCalls(split, study);
  const actions = evaluateActions(
    study.trainer,
    "model" in given ? actionsOf(given.model, study) : null,
  );
  return {
    team: study.team,
    split: "model" in given ? "model" : "cross-validation",
    ...countsOf(split.freeKicks, study.episodes),
    openPlayKicks: countsOf(split.openPlay, study.otherKicks.filter(isInOpenPlay)),
    ...scoreKicks(split, calls),
    actions: actions ?? { macroF1: null, baselines: {} },
    interception: scoreInterception("freeKick", split.freeKicks),
    openPlayInterception: scoreInterception("openPlay", split.openPlay),
  };
}
