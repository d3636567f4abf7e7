/** From logs to one team's model. The order in which the logs are given does not matter. */
import { printable, resolveTeam, sameName } from "../core/names.ts";
import { Refusal } from "../core/refusal.ts";
import { sum } from "../core/statistics.ts";
import { counted } from "../core/words.ts";
import { type Field, fieldInWords, sameFieldSize } from "../game/field.ts";
import type { ReadOptions } from "../league/logs/log_file.ts";
import { checkChoices, type LearningChoices, learnStudy } from "./logs/learn_study.ts";
import { inLearningOrder, type LogPlay, type PlayOptions, readPlay } from "./logs/log_play.ts";
import { fieldsOf, kicksOnField, type Study, StudyGatherer, usualField } from "./logs/study.ts";
import { kicksOf, type Model } from "./model.ts";

export type { Study };

export interface StudyOptions
  extends ReadOptions, Pick<PlayOptions, "onTick">, Pick<LearningChoices, "actionOptions"> {
  readonly opponent: string;
  /** The field of a model that the logs are to join or to test. */
  readonly field?: Field | undefined;
}

export interface LearnOptions extends ReadOptions, LearningChoices {
  /** The team to study, by any unambiguous part of its name. */
  readonly opponent: string;
  /** A model of the same team to add the logs to. Its options hold unless others are given. */
  readonly previous?: Model | null | undefined;
}

export interface PlayedLog extends LogPlay {
  readonly path: string;
}

async function readInTurn(
  paths: readonly string[],
  options: PlayOptions & LearningChoices,
): Promise<PlayedLog[]> {
  checkChoices(options);
  const logs: PlayedLog[] = [];
  for (const [index, path] of paths.entries()) {
    const onProgress = (share: number): void =>
      options.onProgress?.((index + share) / paths.length);
    logs.push({ ...await readPlay(path, { ...options, onProgress }), path });
  }
  return logs;
}

function studyOf(given: readonly PlayedLog[], options: StudyOptions): Study {
  const logs = inLearningOrder(given);
  const name = resolveTeam(options.opponent, [...new Set(logs.flatMap(({ names }) => names))]);
  const parts = logs.flatMap(({ teams, path }) =>
    teams.filter(({ team }) => sameName(team, name)).map((play) => ({ play, path }))
  );
  const tallies = parts.flatMap(({ play }) => fieldsOf(play));
  const found = usualField(tallies)!;
  const size = options.field ?? found;
  const kept = kicksOnField(tallies, size);
  if (kept === 0 && !sameFieldSize(found, size)) {
    throw new Refusal(
      `The model is for a field of ${fieldInWords(size)} and the logs are from one of ` +
        `${fieldInWords(found)}; learn a separate model from them.`,
    );
  }
  const leftOut = sum(tallies.map(({ kicks }) => kicks)) - kept;
  if (leftOut > 0) {
    options.onWarning?.(
      `Left out ${counted(leftOut, "kick")} not taken on a field of ` +
        `${fieldInWords(size)}; learn a separate model from their logs.`,
    );
  }
  const gatherer = new StudyGatherer(size, options.actionOptions);
  for (const { play, path } of parts) gatherer.add(play, path);
  return gatherer.study();
}

/** Kicks on a field of another size are left out, with a warning. */
export async function studyLogs(paths: readonly string[], options: StudyOptions): Promise<Study> {
  return studyOf(await readInTurn(paths, options), options);
}

/** As `learnFromLogs`, where the logs have been read already. */
export function learnFromPlay(logs: readonly PlayedLog[], given: LearnOptions): Model {
  const { previous = null } = given;
  const study = studyOf(logs, { ...given, field: previous?.field });
  const { team, field } = study;
  if (previous && !sameName(previous.team, team)) {
    throw new Refusal(
      `The model is of ${printable(previous.team)}, not ${printable(team)}; ` +
        "learn a separate model for each team.",
    );
  }
  if (kicksOf(study).length === 0) {
    const none = `${printable(team)} makes no kick in these logs`;
    // A 2D model is worth having for its actions alone.
    if (!previous && field.league === "ssl") throw new Refusal(`${none}; give logs with some.`);
    given.onWarning?.(`${none}.`);
  }
  return learnStudy(study, given, previous);
}

/** Learns a team's model from SSL or 2D logs. What comes twice is learned once. */
export async function learnFromLogs(paths: readonly string[], given: LearnOptions): Promise<Model> {
  return learnFromPlay(await readInTurn(paths, given), given);
}
