import type { Field } from "../game/field.ts";
import type { Model } from "./model.ts";

/** What `learn` says of a model. A free kick is named by its start. */
export interface ModelOutline {
  readonly team: string;
  readonly plays: readonly { readonly id: number; readonly episodes: readonly number[] }[];
  readonly outliers: readonly number[];
  readonly otherKicks: number;
  readonly freeKicks: number;
  readonly field: Field;
}

export function outlineOf({ team, field, episodes, otherKicks, playbook }: Model): ModelOutline {
  const starts = (indices: readonly number[]): number[] =>
    indices.map((index) => episodes[index]!.start);
  return {
    team,
    plays: playbook.plays.map((play) => ({ id: play.id, episodes: starts(play.episodes) })),
    outliers: starts(playbook.outliers),
    otherKicks: otherKicks.length,
    freeKicks: episodes.length,
    field,
  };
}
