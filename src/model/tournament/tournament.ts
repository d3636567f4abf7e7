/** A model of every team in some logs, each as it would be if that team were learned alone. */
import { printable, sameName } from "../../core/names.ts";
import { messageOf, Refusal } from "../../core/refusal.ts";
import { counted } from "../../core/words.ts";
import { type Field, sameFieldSize } from "../../game/field.ts";
import { UNNAMED } from "../../world/referee/referees.ts";
import { checkChoices, followsChoices, type LearningChoices } from "../logs/learn_study.ts";
import { inLearningOrder } from "../logs/log_play.ts";
import { type FieldTally, kicksOnField, usualField } from "../logs/study.ts";
import type { ModelOutline } from "../model_outline.ts";
import { findLogs } from "./find_logs.ts";
import { JobPool, progressOfParts, type StageProgress } from "./job_pool.ts";
import type { NotedLog } from "./jobs.ts";
import { noteLogs, type Workshop } from "./log_notes.ts";
import { ModelShelf, type ShelvedModel } from "./model_shelf.ts";
import { Notebook } from "./notebook.ts";

export interface ThreadedLearning extends LearningChoices {
  /** By default, one for each core. */
  readonly threads?: number | undefined;
  readonly onWarning: (text: string) => void;
  readonly onStage: StageProgress;
}

export interface TeamModel {
  readonly outline: ModelOutline;
  readonly path: string;
  readonly status: "new" | "updated" | "unchanged";
}

export interface Tournament {
  /** In the order of the teams' names. */
  readonly models: readonly TeamModel[];
  /** How many different logs there are, and how many of them this run had to read. */
  readonly logs: number;
  readonly read: number;
  /** How many models could not be learned or stored. Each has had a warning. */
  readonly failures: number;
}

/** One team on one size of field. */
interface Entrant {
  readonly team: string;
  readonly size: Field;
  readonly kicks: number;
  readonly logs: readonly NotedLog[];
  readonly shelved: ShelvedModel | undefined;
  readonly path: string;
}

function sorted(logs: readonly NotedLog[]): NotedLog[] {
  return inLearningOrder(logs.map((log) => ({ ...log, rank: log.note.rank })));
}

function fieldsIn({ note }: NotedLog, team: string): readonly FieldTally[] {
  return note.teams.find((other) => sameName(other.team, team))?.fields ?? [];
}

/** Teams that the referee never named could be anyone, so they get no model. */
function namedTeams(logs: readonly NotedLog[], onWarning: Workshop["onWarning"]): string[] {
  const teams: string[] = [];
  for (const { path, note } of logs) {
    if (note.teams.length === 0 && note.warnings.length === 0) {
      onWarning(`${path} names no team; a log must hold the referee's messages as well as vision.`);
    }
    for (const { team, fields } of note.teams) {
      if (!UNNAMED.includes(team)) {
        if (!teams.some((known) => sameName(known, team))) teams.push(team);
      } else if (fields.some(({ kicks }) => kicks > 0)) {
        onWarning(`${path} has kicks by "${team}"; learn those from it with --opponent ${team}.`);
      }
    }
  }
  return teams.sort((a, b) => a.localeCompare(b, "en"));
}

function entrantsOf(team: string, all: readonly NotedLog[], shelf: ModelShelf): Entrant[] {
  const entrants: Entrant[] = [];
  let tallies = all.flatMap((log) => fieldsIn(log, team));
  while (tallies.length > 0) {
    const usual = usualField(tallies)!;
    const shelved = shelf.modelOf(team, usual);
    const size = shelved?.note.outline.field ?? usual;
    const fits = ({ field }: FieldTally): boolean => sameFieldSize(field, size);
    const kicks = kicksOnField(tallies, size);
    tallies = tallies.filter((tally) => !fits(tally));
    // A 2D model is worth having for its actions alone.
    if (kicks === 0 && size.league === "ssl" && shelved === undefined) continue;
    const logs = all.filter((log) => fieldsIn(log, team).some(fits));
    const path = shelved?.path ?? shelf.newPath(team, size);
    entrants.push({ team, size, kicks, logs, shelved, path });
  }
  return entrants;
}

function isUpToDate({ shelved, logs }: Entrant, choices: LearningChoices): boolean {
  return shelved !== undefined && followsChoices(shelved.note.choices, choices) &&
    logs.every(({ hash }) => shelved.note.logs.includes(hash));
}

/** The entrant's logs, with those of earlier runs that its model holds. */
async function allLogsOf({ logs, shelved }: Entrant, notebook: Notebook): Promise<NotedLog[]> {
  const all = [...logs];
  for (const hash of shelved?.note.logs ?? []) {
    const note = logs.some((log) => log.hash === hash) ? null : await notebook.get(hash, "summary");
    if (note !== null) all.push({ hash, path: null, note });
  }
  return sorted(all);
}

/** Null, after a warning, where it cannot be learned or stored. */
async function learnEntrant(
  { team, size, logs, shelved, path }: Entrant,
  choices: LearningChoices,
  shelf: ModelShelf,
  { notebook: { out }, pool, onWarning }: Workshop,
): Promise<TeamModel | null> {
  try {
    const previous = shelved?.path ?? null;
    const { bytes, note } = await pool.run("fit", { ...choices, out, team, size, logs, previous });
    const wrote = await shelf.store(path, bytes, note);
    const status = shelved === undefined ? "new" : wrote ? "updated" : "unchanged";
    return { outline: note.outline, path, status };
  } catch (error) {
    // A thread that runs out of memory on one team must not cost the others their models.
    onWarning(`The model of ${printable(team)} is not written: ${messageOf(error)}`);
    return null;
  }
}

/** The largest first, so that threads end together. Each is stored as soon as it is ready. */
async function learnModels(
  entrants: readonly Entrant[],
  { options, actionOptions }: LearningChoices,
  shelf: ModelShelf,
  shop: Workshop,
): Promise<TeamModel[]> {
  const choices = { options, actionOptions };
  const due = entrants.filter((entrant) => !isUpToDate(entrant, choices))
    .sort((a, b) => b.kicks - a.kicks);
  const stage = shop.onStage(`Learning ${counted(due.length, "model")}`);
  const progress = progressOfParts(due.map(() => 1), stage);
  const allLogs = await Promise.all(due.map((entrant) => allLogsOf(entrant, shop.notebook)));
  const learned = await Promise.all(
    due.map((entrant, turn) =>
      learnEntrant({ ...entrant, logs: allLogs[turn]! }, choices, shelf, shop)
        .finally(() => progress[turn]!(1))
    ),
  );
  return entrants.flatMap((entrant): TeamModel | TeamModel[] => {
    const { shelved, path } = entrant, turn = due.indexOf(entrant);
    if (turn < 0) return { outline: shelved!.note.outline, path, status: "unchanged" };
    return learned[turn] ?? [];
  });
}

/** `paths` are logs and folders. What the models in the folder `out` hold is kept. */
export async function learnTournament(
  paths: readonly string[],
  out: string,
  given: ThreadedLearning,
): Promise<Tournament> {
  const { onWarning, onStage } = given;
  checkChoices(given);
  const found = await findLogs(paths, { strict: false, onWarning });
  const notebook = new Notebook(out);
  using _lock = await notebook.open(() =>
    onWarning(`Waiting for another run to finish in ${out}.`)
  );
  await using pool = new JobPool(given.threads);
  const shop = { notebook, pool, onWarning, onStage };

  const { logs: noted, read } = await noteLogs(found, shop);
  await pool.rest();
  const logs = sorted(noted);
  const shelf = await ModelShelf.open(shop);
  const entrants = namedTeams(logs, onWarning).flatMap((team) => {
    const ofTeam = entrantsOf(team, logs, shelf);
    if (ofTeam.length === 0) onWarning(`${team} makes no kick in these logs, and gets no model.`);
    return ofTeam;
  });
  if (entrants.length === 0) {
    throw new Refusal("No named team makes a kick in these logs; give the logs of matches.");
  }
  const models = await learnModels(entrants, given, shelf, shop);
  await notebook.keepOnly(new Set([...shelf.hashes, ...logs.map(({ hash }) => hash)]));
  return { models, logs: logs.length, read, failures: entrants.length - models.length };
}
