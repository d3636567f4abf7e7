/** One team's model from logs and folders, with the logs read on all cores. */
import { basename } from "node:path";
import { learnFromPlay, type LearnOptions, type PlayedLog } from "../learn_logs.ts";
import { checkChoices } from "../logs/learn_study.ts";
import type { Model } from "../model.ts";
import { findLogs, type FoundLog, lostLog } from "./find_logs.ts";
import { JobPool, progressOfParts } from "./job_pool.ts";
import { readWithWarnings } from "./jobs.ts";
import type { ThreadedLearning } from "./tournament.ts";

type TeamLearning = ThreadedLearning & Pick<LearnOptions, "opponent" | "previous">;

async function readAll(found: readonly FoundLog[], given: TeamLearning): Promise<PlayedLog[]> {
  const { opponent, onWarning } = given;
  const what = found.length === 1 ? basename(found[0]!.path) : `${found.length} logs`;
  const stage = given.onStage(`Reading ${what}`);
  const progress = progressOfParts(found.map(({ bytes }) => bytes), stage);
  await using pool = new JobPool(given.threads);
  const logs = found.map(async ({ path, required }, index) => {
    try {
      const job = { path, required, opponent };
      const log = await (found.length === 1
        ? readWithWarnings(job, progress[index])
        : pool.run("readWithWarnings", job, progress[index]));
      for (const text of log.warnings) {
        onWarning(text);
      }
      return [{ ...log, path }];
    } catch (error) {
      if (required) throw error;
      onWarning(lostLog(path, error));
      return [];
    }
  });
  return (await Promise.all(logs)).flat();
}

/** A file that is named must be a log. In a folder, other files are passed over. */
export async function learnOneTeam(paths: readonly string[], given: TeamLearning): Promise<Model> {
  checkChoices(given);
  const found = await findLogs(paths, { strict: true, onWarning: given.onWarning });
  const logs = await readAll(found, given);
  given.onStage("Learning the model")(0);
  return learnFromPlay(logs, given);
}
