/**
 * What learning changed in a model. Copying a whole model between threads takes longer than a
 * tick, so only this crosses, and the rest is taken from the model before it.
 */
import type { CueTrial } from "../../forecast/weights/fit_weights.ts";
import type { Model } from "../../model/model.ts";
import type { Playbook } from "../../plays/playbook.ts";
import type { Template } from "../../plays/templates/template.ts";

/** A template whose kicks are the same as before, under its present numbers. */
type KeptTemplate = Pick<Template, "sources" | "play" | "episode" | "size">;

export interface ModelUpdate extends Omit<Model, "episodes" | "actions" | "trials" | "playbook"> {
  readonly added: Model["episodes"];
  /** A number is an index into the earlier trials. */
  readonly trials: readonly (CueTrial | number)[];
  readonly playbook: Omit<Playbook, "templates">;
  readonly templates: readonly (Template | KeptTemplate)[];
}

function templatesOf(model: Model | null): Map<string, Template> {
  return new Map(model?.playbook.templates.map((template) => [template.sources, template]));
}

/** `after` is `before` with free kicks added. */
export function updateBetween(before: Model | null, after: Model): ModelUpdate {
  const { episodes, actions: _, trials, playbook: { templates, ...playbook }, ...rest } = after;
  const known = templatesOf(before);
  return {
    ...rest,
    added: episodes.slice(before?.episodes.length ?? 0),
    trials: trials.map((trial) =>
      before?.trials.includes(trial) ? before.trials.indexOf(trial) : trial
    ),
    playbook,
    templates: templates.map((template) => {
      const { sources, play, episode, size } = template;
      return known.has(sources) ? { sources, play, episode, size } : template;
    }),
  };
}

export function applyUpdate(before: Model | null, update: ModelUpdate): Model {
  const { added, trials, playbook, templates, ...rest } = update;
  const known = templatesOf(before);
  return {
    ...rest,
    episodes: [...before?.episodes ?? [], ...added],
    actions: before?.actions ?? null,
    trials: trials.map((trial) => typeof trial === "number" ? before!.trials[trial]! : trial),
    playbook: {
      ...playbook,
      templates: templates.map((template) => ({ ...known.get(template.sources)!, ...template })),
    },
  };
}
