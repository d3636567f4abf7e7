/** Scores forecasts on free kicks that were left out of training, beside simple baselines. */
import { asIntended } from "../forecast/intent.ts";
import type { Scene } from "../game/attack_frame.ts";
import type { Episode } from "../kicks/episode.ts";
import type { ReadOptions } from "../league/logs/log_file.ts";
import { type LearnOptions, type Study, studyLogs } from "../model/learn_logs.ts";
import { isAmong, kicksOf, type Model, type ModelSource } from "../model/model.ts";
import { learnPlaybook, type Playbook } from "../plays/playbook.ts";
import type { ActionModel } from "../relations/action_model.ts";
import { type ActionEvaluation, evaluateActions } from "./actions/action_evaluation.ts";
import { crossValidationKicks, type HeldOutKick, trainWithout } from "./held_out.ts";
import { type Interception, scoreInterception } from "./interception/interception.ts";
import {
  type ClassificationScore,
  type PlayDuration,
  playDurations,
  scoreClassification,
} from "./play_scores.ts";
import {
  type Baselines,
  LeadSceneRecorder,
  type ReceiverScore,
  scoreReceivers,
} from "./receiver_scores.ts";

export interface KickEvaluation {
  readonly receiver: readonly ReceiverScore[];
  readonly classification: readonly ClassificationScore[];
  readonly durations: readonly PlayDuration[];
}

/** Plain data: this is what `evaluate --json` prints. */
export interface Evaluation extends KickEvaluation {
  readonly team: string;
  readonly split: "model" | "cross-validation";
  /** How many free kicks were scored, whatever their outcome. */
  readonly scored: number;
  /** How many more were not, because the given model was learned from them. */
  readonly learnedFrom: number;
  readonly actions: ActionEvaluation | { readonly macroF1: null; readonly baselines: Baselines };
  readonly interception: Interception;
}

export type EvaluationSubject =
  | { readonly model: Model }
  | Pick<LearnOptions, "opponent" | "options" | "actionOptions">;

/** The kicks to score, and the playbook of those together with all that was learned from. */
interface Split {
  readonly kicks: readonly HeldOutKick[];
  readonly full: Playbook;
  readonly durations: readonly PlayDuration[];
}

function splitByModel(model: Model, episodes: readonly Episode[]): Split {
  const unseen = episodes.filter((episode) => !isAmong(episode, model.episodes));
  const all = [...model.episodes, ...unseen].map(asIntended);
  return {
    kicks: unseen.map((episode) => ({ episode, model })),
    full: learnPlaybook(all, model.options, model.playbook),
    durations: playDurations(model),
  };
}

function splitByFolds(
  source: ModelSource,
  actionsWithout: (leftOut: readonly Episode[]) => ActionModel | null,
): Split {
  const { episodes, options, distances } = source;
  const full = learnPlaybook(episodes.map(asIntended), options, distances);
  return {
    kicks: crossValidationKicks({ ...source, distances: full }, actionsWithout),
    full,
    durations: playDurations({ playbook: full, episodes }),
  };
}

function scoreKicks(
  { kicks, full, durations }: Split,
  ticks?: ReadonlyMap<string, readonly Scene[]>,
): KickEvaluation {
  const receiver = scoreReceivers(kicks, ticks);
  return { receiver, classification: scoreClassification(kicks, full), durations };
}

/**
 * Cross-validates on a model's own episodes. Its action model has seen them all, so the forecasts
 * go without it.
 */
export function crossValidateModel(model: Model): KickEvaluation {
  return scoreKicks(splitByFolds({ ...model, distances: model.playbook }, () => null));
}

/** The action model, told which logs are of a match that it has seen through another recorder. */
function actionsOf(model: Model, { logOf }: Study): ActionModel | null {
  const known = kicksOf(model);
  const seen = [...logOf.keys()].filter((kick) => isAmong(kick, known)).flatMap((kick) =>
    logOf.get(kick) ?? []
  );
  return model.actions &&
    { ...model.actions, logs: [...new Set([...model.actions.logs, ...seen])] };
}

/** Scores a model on these logs, or cross-validates an opponent on them. */
export async function evaluateLogs(
  paths: readonly string[],
  given: EvaluationSubject & ReadOptions,
): Promise<Evaluation> {
  const ticks = new LeadSceneRecorder(({ kick }) => kick);
  const subject = "model" in given
    ? {
      opponent: given.model.team,
      field: given.model.field,
      actionOptions: given.model.actions?.options,
    }
    : given;
  const study = await studyLogs(paths, { ...given, ...subject, onTick: ticks.see.bind(ticks) });
  const { episodes } = study;
  const split = "model" in given ? splitByModel(given.model, episodes) : splitByFolds(
    { team: study.team, field: study.field, episodes, options: given.options },
    (leftOut) => trainWithout(study.trainer, leftOut),
  );
  const actions = evaluateActions(
    study.trainer,
    "model" in given ? actionsOf(given.model, study) : null,
  );
  return {
    team: study.team,
    split: "model" in given ? "model" : "cross-validation",
    scored: split.kicks.length,
    learnedFrom: episodes.length - split.kicks.length,
    ...scoreKicks(split, ticks.byEpisode),
    actions: actions ?? { macroF1: null, baselines: {} },
    interception: scoreInterception(split.kicks),
  };
}
