import { count, text } from "../../config/setting.ts";
import { sameName } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import { counted, pointInWords } from "../../core/words.ts";
import { turnPoint } from "../../game/attack_frame.ts";
import { fieldInWords } from "../../game/field.ts";
import { MODEL_EXTENSION, readModel, writeModel } from "../../model/file/model_file.ts";
import { kicksLacking, kicksOf, type Model } from "../../model/model.ts";
import { seemsModel } from "../../model/model_folder.ts";
import { type ModelOutline, outlineOf } from "../../model/model_outline.ts";
import { learnOneTeam } from "../../model/tournament/one_team.ts";
import { learnTournament, type ThreadedLearning } from "../../model/tournament/tournament.ts";
import { defineCommand, JSON_FLAG, requiredFlag } from "../command.ts";
import { LEARNING_FLAGS, learningOptions } from "../learning_flags.ts";
import { checkOutFile } from "../out_file.ts";
import {
  clearProgress,
  printJson,
  printLines,
  progress,
  warn,
  warnOfInput,
} from "../terminal/output.ts";

// Limits
const MAX_THREADS = 256;

function outlineInWords({ team, freeKicks, plays, outliers, otherKicks }: ModelOutline): string {
  return `${team}: ${counted(freeKicks, "free kick")}, ${counted(plays.length, "play")}, ` +
    `${counted(outliers.length, "outlier")}; ${counted(otherKicks, "other kick")}.`;
}

function playsInWords({ episodes, playbook }: Model): string[] {
  return playbook.plays.map((play) => {
    const { spot, turned } = episodes[play.typical]!;
    const place = pointInWords(turnPoint(spot, turned));
    return `  Play ${play.id}: ${play.episodes.length} kicks, the most typical from ${place}`;
  });
}

/** The model that `--out` holds now; null where writing there would replace nothing. */
async function modelAt(out: string): Promise<Model | null> {
  if (!await checkOutFile(out, "a model", seemsModel)) return null;
  return await readModel(out).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(
      `${
        error.message.replace(/; [^;]*$/, "")
      }, and would be lost; move it away, or give --out another name.`,
    );
  });
}

function checkNothingIsLost(old: Model, model: Model, out: string): void {
  const lostKicks = kicksLacking(kicksOf(model), kicksOf(old)).length;
  // With no kicks to tell by, the logs behind the action model must all be there.
  const lostLogs = kicksOf(old).length > 0
    ? []
    : old.actions?.logs.filter((log) => !model.actions?.logs.includes(log)) ?? [];
  const loss = !sameName(old.team, model.team)
    ? `the model of ${old.team}`
    : lostKicks > 0
    ? `${counted(lostKicks, "kick")} that the new model lacks`
    : lostLogs.length > 0 && `the play of ${counted(lostLogs.length, "other log")}`;
  if (loss) {
    throw new Refusal(`${out} holds ${loss}, which would be lost; give --out another name.`);
  }
}

interface Task extends ThreadedLearning {
  readonly paths: readonly string[];
  readonly out: string;
  readonly json: boolean | undefined;
}

async function learnTeam(
  task: Task,
  name: string | undefined,
  from: string | undefined,
): Promise<void> {
  const { paths, out } = task;
  const old = await modelAt(out);
  const given = from === undefined ? null : await readModel(from);
  const opponent = name ?? given!.team;
  const model = await learnOneTeam(paths, { ...task, opponent, previous: given ?? old });
  if (model !== old) {
    // Read again, as learning takes long enough for another run to have written there.
    const replaced = await modelAt(out);
    if (replaced !== null) checkNothingIsLost(replaced, model, out);
    await writeModel(out, model);
  }
  clearProgress();
  const outline = outlineOf(model);
  if (task.json) return printJson(outline);
  const ending = model === old ? `${out} holds all of this already` : `Written to ${out}`;
  printLines([outlineInWords(outline), ...playsInWords(model), ending]);
}

async function learnEveryTeam(task: Task): Promise<void> {
  const info = await Deno.stat(task.out).catch(() => null);
  if (info === null ? task.out.endsWith(MODEL_EXTENSION) : !info.isDirectory) {
    throw new Refusal(
      `${task.out} names one file; give --opponent NAME for one team's model, ` +
        "or give --out a folder for a model of each team.",
    );
  }
  const { models, logs, read, failures } = await learnTournament(task.paths, task.out, task);
  warn(
    `Read ${counted(read, "new log")}${read < logs ? `, and knew ${logs - read} already` : ""}.`,
  );
  for (const { outline, path, status } of models) {
    const place = `${path} (${fieldInWords(outline.field)}, ${status})`;
    if (task.json) printJson({ ...outline, out: path, status });
    else printLines([`${outlineInWords(outline)} ${place}`]);
  }
  if (failures > 0) {
    throw new Refusal(`${counted(failures, "model")} could not be written; see the warnings.`);
  }
}

export default defineCommand({
  usage: "(LOG | FOLDER)... (--out FOLDER | --opponent NAME --out FILE [--model FILE])",
  files: { name: "log or folder", several: true },
  flags: {
    opponent: text("NAME", "the team to study, or a part of its name (every team)"),
    out: text(
      "PATH",
      "the model's file, or the folder for every team's; models there are added to",
    ),
    model: text("FILE", "a model of this team to add the logs to"),
    threads: count("N", "how many threads work at once (one for each core)", [1, MAX_THREADS]),
    ...LEARNING_FLAGS,
    ...JSON_FLAG,
  },
  async run(flags, paths) {
    const { opponent, model, threads, json } = flags;
    const isForAll = opponent === undefined && model === undefined;
    const out = requiredFlag(flags.out, isForAll ? "--out FOLDER" : "--out FILE", "Where to write");
    const reports = { onWarning: warnOfInput, onStage: progress };
    const task = { paths, out, json, threads, ...learningOptions(flags), ...reports };
    await (isForAll ? learnEveryTeam(task) : learnTeam(task, opponent, model));
  },
});
