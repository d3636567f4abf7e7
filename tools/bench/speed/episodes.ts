/** The `episodes` command on recorded matches and on a long log, against merely unpacking them. */
import { logOf } from "../forecast/labelled_matches.ts";
import { writeLongLog } from "../logs/long_log.ts";
import { ratioRow, type Run, timeEpisodes, timeGzip } from "../logs/timed_runs.ts";
import type { Row } from "../row.ts";

/** The last is the smallest, where starting and compiling weigh most. */
const MATCHES = ["tigers-robocin", "zjunlict-robocin", "sumatra-a1", "sumatra-b3"];
const STRETCHES = 3;
/** The first run also fills Deno's caches. */
const RUNS = 3;

async function quickest(time: () => Promise<Run>): Promise<Run> {
  const runs: Run[] = [];
  while (runs.length < RUNS) runs.push(await time());
  return runs.sort((a, b) => a.seconds - b.seconds)[0]!;
}

async function timeLog(log: string, path: string): Promise<Row> {
  return ratioRow(
    `${log}, the quickest of ${RUNS} runs`,
    await quickest(() => timeGzip(path)),
    await quickest(() => timeEpisodes(path)),
    await quickest(() => timeEpisodes(path, "--all")),
  );
}

export async function measure(): Promise<Row[]> {
  const rows: Row[] = [];
  if (Deno.env.get("FORESTALL_TEST_DATA")) {
    for (const match of MATCHES) rows.push(await timeLog(match, logOf(match)));
  } else {
    const measured = "skipped: set FORESTALL_TEST_DATA";
    rows.push({ work: "episodes on recorded matches", measured, baseline: null, target: null });
  }
  const path = await Deno.makeTempFile({ suffix: ".log.gz" });
  try {
    return [...rows, await timeLog(await writeLongLog(path, STRETCHES), path)];
  } finally {
    await Deno.remove(path);
  }
}
