import { printable, sameName } from "../core/names.ts";
import { Refusal } from "../core/refusal.ts";
import type { ReadOptions } from "../league/logs/log_file.ts";
import type { PlaybookOptions } from "../plays/playbook.ts";
import type { ActionOptions } from "../relations/action_options.ts";
import { learnModel, type Model } from "./model.ts";
import { studyLogs } from "./study_logs.ts";

export interface LearnOptions extends ReadOptions {
  /** The team to study, by any unambiguous part of its name. */
  readonly opponent: string;
  /** A model of the same team to add the logs to. Its options hold unless others are given. */
  readonly previous?: Model | null | undefined;
  readonly options?: PlaybookOptions | undefined;
  readonly actionOptions?: Partial<ActionOptions> | undefined;
}

/** Learns a team's model from SSL or 2D logs. A free kick that comes twice is learned once. */
export async function learnFromLogs(paths: readonly string[], given: LearnOptions): Promise<Model> {
  const { previous } = given;
  const { team, field, episodes, trainer } = await studyLogs(paths, {
    ...given,
    field: previous?.field,
  });
  if (previous && !sameName(previous.team, team)) {
    throw new Refusal(
      `The model is of ${printable(previous.team)}, not ${printable(team)}; ` +
        "learn a separate model for each team.",
    );
  }
  if (episodes.length === 0) {
    const none = `${printable(team)} takes no free kick in these logs`;
    // A 2D model is worth having for its actions alone.
    if (!previous && field.league === "ssl") throw new Refusal(`${none}; give logs with some.`);
    given.onWarning?.(`${none}.`);
  }
  const set = Object.entries(given.options ?? {}).filter(([, value]) => value !== undefined);
  return learnModel({
    team,
    field,
    episodes: [...previous?.episodes ?? [], ...episodes],
    actions: trainer.train({ previous: previous?.actions }),
    options: { ...previous?.options, ...Object.fromEntries(set) },
    distances: previous?.playbook,
  });
}
