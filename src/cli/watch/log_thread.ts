/** The thread that runs through a log for `replay`. */
import { parentPort, workerData } from "node:worker_threads";
import type { Settings } from "../../config/config_file.ts";
import { Indexer } from "../../dashboard/replay/indexer.ts";
import { warningsOf } from "../../runtime/match.ts";
import { LogRun } from "../../runtime/replay/log_run.ts";
import { logRunOptionsOf } from "../../runtime/replay/run_options.ts";
import type { Assignment } from "./watch.ts";

export const LOG_THREAD: string = import.meta.url;

export interface LogJob {
  readonly path: string;
  readonly settings: Settings;
}

if (import.meta.main) {
  const { job: { path, settings }, audience } = workerData as Assignment<LogJob>;
  const indexer = new Indexer(audience, (news) => parentPort!.postMessage(news));
  await indexer.report(async () => {
    const { match, radio } = await logRunOptionsOf(path, settings);
    warningsOf(match).forEach(indexer.onNotice);
    const options = { path, match, radio: audience.advisor ? null : radio, reading: indexer };
    const run = new LogRun(options, indexer);
    indexer.begin(match.team, run.match);
    await run.play(indexer);
  });
}
