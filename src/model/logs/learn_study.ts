/** From a study to a model, which may take in an earlier one. */
import { minBy } from "../../core/statistics.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import { checkPlaybook, type PlaybookOptions } from "../../plays/playbook.ts";
import type { ActionModel } from "../../relations/action_model.ts";
import { type ActionOptions, resolveActionOptions } from "../../relations/action_options.ts";
import { isAmong, kicksLacking, kicksOf, learnModel, type Model, sortedKicks } from "../model.ts";
import { compacted } from "../packed_tracks.ts";
import type { Study } from "./study.ts";

/** What is left out stays as the earlier model has it, or else at its default. */
export interface LearningChoices {
  readonly options?: PlaybookOptions | undefined;
  readonly actionOptions?: Partial<ActionOptions> | undefined;
}

/** Refuses choices that no model could be learned with, before any log is read. */
export function checkChoices({ options = {}, actionOptions = {} }: LearningChoices): void {
  checkPlaybook(0, options);
  resolveActionOptions(actionOptions, "ssl");
}

export function choicesOf(
  { options, actions }: Pick<Model, "options" | "actions">,
): LearningChoices {
  return { options, ...actions && { actionOptions: actions.options } };
}

/** Whether a model that was learned with the choices `made` already follows those `given`. */
export function followsChoices(made: LearningChoices, given: LearningChoices): boolean {
  const agree = (held: object, wanted: object = {}): boolean =>
    Object.entries(wanted).every(([key, value]) =>
      value === undefined || value === Reflect.get(held, key)
    );
  return agree(made.options ?? {}, given.options) &&
    (made.actionOptions === undefined || agree(made.actionOptions, given.actionOptions));
}

function playbookOptions(given: PlaybookOptions = {}, held: PlaybookOptions = {}): PlaybookOptions {
  const keys = ["minSize", "maxSize", "cutoff"] as const;
  const entries = keys.map((key) => [key, given[key] ?? held[key]]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** A model's action model, less its sample of the play around the kicks that have come again. */
function actionsBesides(model: Model, again: readonly RecordedKick[]): ActionModel | null {
  const { actions } = model;
  const known = kicksOf(model);
  const sample = actions?.sample.filter(({ start }) => {
    const nearest = minBy(known, ({ kick }) => Math.abs(kick - start));
    return nearest === undefined || !isAmong(nearest, again);
  });
  return actions && { ...actions, sample: sample! };
}

/** The study's clips are spent by this, so that they are not held while the rest is learned. */
function trainOnce(
  { trainer }: Study,
  previous: ActionModel | null | undefined,
): ActionModel | null {
  const actions = trainer.train({ previous });
  trainer.clear();
  return actions;
}

/** The study's model alone. Of `previous`, only the options are taken. */
function learnAfresh(study: Study, given: LearningChoices, previous: Model | null): Model {
  const earlier = previous?.actions && { ...previous.actions, sample: [] };
  const actions = trainOnce(study, earlier);
  return learnModel({
    ...study,
    actions: actions && { ...actions, logs: [...study.logs] },
    options: playbookOptions(given.options, previous?.options),
  });
}

function learnBeside(study: Study, given: LearningChoices, previous: Model): Model {
  const kicks = kicksOf(study);
  const actions = trainOnce(study, actionsBesides(previous, kicks));
  return learnModel({
    team: study.team,
    field: previous.field,
    ...sortedKicks([
      ...kicksOf(previous).map(compacted),
      ...kicksLacking(kicksOf(previous), kicks),
    ]),
    actions: actions && { ...actions, logs: [...study.logs.union(new Set(actions.logs))] },
    options: playbookOptions(given.options, previous.options),
    distances: previous.playbook,
  });
}

/**
 * Where the study holds all that `previous` does, the result is that of the study alone, however
 * many runs led up to it. Where it holds nothing new, the result is `previous` itself.
 */
export function learnStudy(study: Study, given: LearningChoices, previous: Model | null): Model {
  if (previous === null) return learnAfresh(study, given, null);
  const [held, studied] = [kicksOf(previous), kicksOf(study)];
  const heldLogs = new Set(previous.actions?.logs);
  if (heldLogs.isSubsetOf(study.logs) && kicksLacking(studied, held).length === 0) {
    return learnAfresh(study, given, previous);
  }
  const isKnown = study.logs.isSubsetOf(heldLogs) && kicksLacking(held, studied).length === 0;
  if (isKnown && followsChoices(choicesOf(previous), given)) return previous;
  return learnBeside(study, given, previous);
}
