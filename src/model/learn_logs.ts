/** From logs to a model: one pass gathers all that can be learned of one team. */
import { matchNames, printable, resolveTeam, sameName } from "../core/names.ts";
import { Refusal } from "../core/refusal.ts";
import { minBy } from "../core/statistics.ts";
import { counted } from "../core/words.ts";
import { COLOURS } from "../game/colour.ts";
import { type Field, fieldInWords, sameFieldSize } from "../game/field.ts";
import type { RecordedKick } from "../kicks/episode.ts";
import type { KickNews } from "../kicks/episode_detector.ts";
import { scanLog } from "../kicks/log_episodes.ts";
import { KickRegister } from "../kicks/same_kick.ts";
import type { ReadOptions } from "../league/logs/log_file.ts";
import type { PlaybookOptions } from "../plays/playbook.ts";
import type { ActionModel } from "../relations/action_model.ts";
import type { ActionOptions } from "../relations/action_options.ts";
import { ActionTrainer } from "../relations/action_trainer.ts";
import type { Frame } from "../world/logs/frames.ts";
import {
  isAmong,
  kicksOf,
  learnModel,
  type Model,
  type SortedKicks,
  sortedKicks,
} from "./model.ts";
import { compacted } from "./packed_tracks.ts";

export interface StudyOptions extends ReadOptions {
  readonly opponent: string;
  /** The field of a model that the logs are to join or to test. */
  readonly field?: Field | undefined;
  readonly actionOptions?: Partial<ActionOptions> | undefined;
  /** Told what the detector finds on each tick. */
  readonly onTick?: ((news: KickNews) => void) | undefined;
}

/** The log that a kick was first found in. */
interface KickOrigin {
  readonly path: string;
  /** As the trainer's clips name it. */
  readonly log: number | undefined;
}

/** Its kicks are the team's on that field, each once, in the order of the logs. */
export interface Study extends SortedKicks {
  /** As the first log spells it. */
  readonly team: string;
  readonly field: Field;
  readonly trainer: ActionTrainer;
  readonly origins: ReadonlyMap<RecordedKick, KickOrigin>;
}

// Limits
/** A referee has two names to give; a log that keeps changing them is not a match. */
const MAX_TEAMS = 200;

/** A team that the wanted name may mean. Which it does mean is known only after the last log. */
class CandidateTeam {
  readonly origins = new Map<RecordedKick, KickOrigin>();
  field: Field | null = null;
  readonly #register = new KickRegister();
  #lastWasNew = true;

  constructor(readonly team: string, readonly trainer: ActionTrainer) {}

  /** The play that leads up to a kick is learned if the kick is, so each is learned once. */
  add(kick: RecordedKick, path: string): void {
    this.#lastWasNew = this.#register.add(kick);
    if (this.#lastWasNew) {
      this.origins.set(compacted(kick), { path, log: this.trainer.clips.at(-1)?.log });
    }
    this.trainer.settle(this.#lastWasNew);
  }

  endLog(): void {
    this.trainer.settle(this.#lastWasNew);
    this.trainer.endLog();
    this.#lastWasNew = true;
  }
}

class CandidateTeams {
  readonly #options: StudyOptions;
  /** By every spelling heard; null for a team that is not wanted. */
  readonly #teams = new Map<string, CandidateTeam | null>();

  constructor(options: StudyOptions) {
    this.#options = options;
  }

  get candidates(): CandidateTeam[] {
    return [...new Set(this.#teams.values())].filter((candidate) => candidate !== null);
  }

  candidate(name: string): CandidateTeam | null {
    if (name === "") return null;
    if (!this.#teams.has(name)) this.#teams.set(name, this.#admit(name));
    return this.#teams.get(name)!;
  }

  #admit(team: string): CandidateTeam | null {
    if (this.#teams.size >= MAX_TEAMS) {
      throw new Refusal(`The logs name over ${MAX_TEAMS} teams, which is the limit; give fewer.`);
    }
    if (matchNames(this.#options.opponent, [team]).length === 0) return null;
    const trainer = new ActionTrainer(this.#options.actionOptions);
    return this.candidates.find((known) => sameName(known.team, team)) ??
      new CandidateTeam(team, trainer);
  }

  chosen(): CandidateTeam {
    return this.#teams.get(resolveTeam(this.#options.opponent, [...this.#teams.keys()]))!;
  }
}

function watchPlay(teams: CandidateTeams, { world, actions }: Frame): void {
  const [yellow, blue] = COLOURS.map((colour) => teams.candidate(world.game.teams[colour].name));
  // A team that plays itself is followed on one side, as a trainer takes one stream of scenes.
  const sides = { yellow, blue: blue === yellow ? null : blue };
  for (const colour of COLOURS) {
    const candidate = sides[colour];
    if (!candidate) continue;
    candidate.field = world.field;
    candidate.trainer.addWorld(world, colour, actions?.[colour] ?? null);
  }
}

async function studyLog(path: string, teams: CandidateTeams, options: StudyOptions): Promise<void> {
  const onTick = (news: KickNews, frame: Frame | null): void => {
    if (frame !== null) watchPlay(teams, frame);
    for (const kick of news.finished) teams.candidate(kick.team)?.add(kick, path);
    options.onTick?.(news);
  };
  await scanLog(path, { onTick }, { ...options, world: { team: options.opponent } });
  for (const candidate of teams.candidates) candidate.endLog();
}

/** Of the fields that the kicks were taken on, the one with the most. */
function usualField(kicks: readonly RecordedKick[]): Field | undefined {
  const kicksOn = (field: Field): number =>
    kicks.filter((kick) => sameFieldSize(kick.field, field)).length;
  const sizes = Map.groupBy(kicks, ({ field }) => fieldInWords(field));
  return minBy([...sizes.values()].map(([first]) => first!.field), (field) => -kicksOn(field));
}

/** Kicks on a field of another size are left out, with a warning. */
export async function studyLogs(paths: readonly string[], options: StudyOptions): Promise<Study> {
  const teams = new CandidateTeams(options);
  for (const [index, path] of paths.entries()) {
    const onProgress = (share: number): void =>
      options.onProgress?.((index + share) / paths.length);
    await studyLog(path, teams, { ...options, onProgress });
  }
  const { team, trainer, origins, field: lastSeen } = teams.chosen();
  const all = [...origins.keys()];
  const found = usualField(all) ?? lastSeen!;
  const field = options.field ?? found;
  const kicks = all.filter((kick) => sameFieldSize(kick.field, field));
  if (kicks.length === 0 && !sameFieldSize(found, field)) {
    throw new Refusal(
      `The model is for a field of ${fieldInWords(field)} and the logs are from one of ` +
        `${fieldInWords(found)}; learn a separate model from them.`,
    );
  }
  if (kicks.length < all.length) {
    options.onWarning?.(
      `Left out ${counted(all.length - kicks.length, "kick")} not taken on a field of ` +
        `${fieldInWords(field)}; learn a separate model from their logs.`,
    );
  }
  return { team, field, ...sortedKicks(kicks), trainer, origins };
}

export interface LearnOptions extends ReadOptions {
  /** The team to study, by any unambiguous part of its name. */
  readonly opponent: string;
  /** A model of the same team to add the logs to. Its options hold unless others are given. */
  readonly previous?: Model | null | undefined;
  readonly options?: PlaybookOptions | undefined;
  readonly actionOptions?: Partial<ActionOptions> | undefined;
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

/** Learns a team's model from SSL or 2D logs. What comes twice is learned once. */
export async function learnFromLogs(paths: readonly string[], given: LearnOptions): Promise<Model> {
  const { previous } = given;
  const study = await studyLogs(paths, { ...given, field: previous?.field });
  const { team, field, trainer } = study;
  const kicks = kicksOf(study);
  if (previous && !sameName(previous.team, team)) {
    throw new Refusal(
      `The model is of ${printable(previous.team)}, not ${printable(team)}; ` +
        "learn a separate model for each team.",
    );
  }
  if (kicks.length === 0) {
    const none = `${printable(team)} makes no kick in these logs`;
    // A 2D model is worth having for its actions alone.
    if (!previous && field.league === "ssl") throw new Refusal(`${none}; give logs with some.`);
    given.onWarning?.(`${none}.`);
  }
  const set = Object.entries(given.options ?? {}).filter(([, value]) => value !== undefined);
  return learnModel({
    team,
    field,
    ...sortedKicks([...previous ? kicksOf(previous).map(compacted) : [], ...kicks]),
    actions: trainer.train({ previous: previous && actionsBesides(previous, kicks) }),
    options: { ...previous?.options, ...Object.fromEntries(set) },
    distances: previous?.playbook,
  });
}
