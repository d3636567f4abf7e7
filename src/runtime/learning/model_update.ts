/**
 * Models between threads. Copying a whole one takes longer than a tick, so during play only what
 * learning changed crosses, and the rest is taken from the model before it.
 */
import type { CueTrial } from "../../forecast/weights/fit_weights.ts";
import type { Episode } from "../../kicks/episode.ts";
import type { Model } from "../../model/model.ts";
import { receivedKick, type SentKick, sentKick } from "../../model/packed_tracks.ts";
import type { Playbook } from "../../plays/playbook.ts";
import type { Template } from "../../plays/templates/template.ts";

export interface SentModel extends Omit<Model, "episodes" | "otherKicks"> {
  readonly episodes: readonly SentKick<Episode>[];
  readonly otherKicks: readonly SentKick[];
}

export function sentModel(model: Model): SentModel {
  const { episodes, otherKicks } = model;
  return { ...model, episodes: episodes.map(sentKick), otherKicks: otherKicks.map(sentKick) };
}

export function receivedModel(sent: SentModel): Model {
  const episodes = sent.episodes.map(receivedKick);
  return { ...sent, episodes, otherKicks: sent.otherKicks.map(receivedKick) };
}

/** A template whose kicks are the same as before, under its present numbers. */
type KeptTemplate = Pick<Template, "sources" | "play" | "episode" | "size">;

interface PlaybookUpdate extends Omit<Playbook, "templates"> {
  readonly templates: readonly (Template | KeptTemplate)[];
}

export interface ModelUpdate {
  /** Those of the model's other parts that are not as they were. */
  readonly changed: Partial<Model>;
  readonly episodes: SentModel["episodes"];
  readonly otherKicks: SentModel["otherKicks"];
  /** A number is an index into the earlier trials. */
  readonly trials: readonly (CueTrial | number)[];
  /** Null where it is as it was. */
  readonly playbook: PlaybookUpdate | null;
}

function templatesOf(model: Model | null): Map<string, Template> {
  return new Map(model?.playbook.templates.map((template) => [template.sources, template]));
}

function playbookUpdate(before: Model | null, playbook: Playbook): PlaybookUpdate {
  const known = templatesOf(before);
  const templates = playbook.templates.map((template) => {
    const { sources, play, episode, size } = template;
    return known.has(sources) ? { sources, play, episode, size } : template;
  });
  return { ...playbook, templates };
}

function updatedPlaybook(before: Model | null, update: PlaybookUpdate): Playbook {
  const known = templatesOf(before);
  const templates = update.templates.map((one) => ({ ...known.get(one.sources)!, ...one }));
  return { ...update, templates };
}

/** `after` is `before` with kicks added. */
export function updateBetween(before: Model | null, after: Model): ModelUpdate {
  const { episodes, otherKicks, trials, playbook, ...rest } = after;
  const changed = Object.entries(rest).filter(([key, part]) =>
    part !== before?.[key as keyof Model]
  );
  return {
    changed: Object.fromEntries(changed),
    episodes: episodes.slice(before?.episodes.length ?? 0).map(sentKick),
    otherKicks: otherKicks.slice(before?.otherKicks.length ?? 0).map(sentKick),
    trials: trials.map((trial) =>
      before?.trials.includes(trial) ? before.trials.indexOf(trial) : trial
    ),
    playbook: playbook === before?.playbook ? null : playbookUpdate(before, playbook),
  };
}

export function applyUpdate(before: Model | null, update: ModelUpdate): Model {
  const { changed, episodes, otherKicks, trials, playbook } = update;
  return {
    ...before!,
    ...changed,
    episodes: [...before?.episodes ?? [], ...episodes.map(receivedKick)],
    otherKicks: [...before?.otherKicks ?? [], ...otherKicks.map(receivedKick)],
    trials: trials.map((trial) => typeof trial === "number" ? before!.trials[trial]! : trial),
    playbook: playbook === null ? before!.playbook : updatedPlaybook(before, playbook),
  };
}
