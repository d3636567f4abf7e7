/** How the time and memory of `episodes` grow with the length of a log. */
import { writeLongLog } from "../logs/long_log.ts";
import { ratioRow, type Run, timeEpisodes, timeGzip } from "../logs/timed_runs.ts";
import type { Row } from "../row.ts";

const STRETCHES = 3;
const LONGER = 10;
const TARGETS = { overShorter: 12, megabytes: 300 };

async function timeLog(stretches: number): Promise<Run & { readonly row: Row }> {
  const path = await Deno.makeTempFile({ suffix: ".log.gz" });
  try {
    const log = await writeLongLog(path, stretches);
    const [gzip, episodes] = [await timeGzip(path), await timeEpisodes(path)];
    return { ...episodes, row: ratioRow(log, gzip, episodes, null) };
  } finally {
    await Deno.remove(path);
  }
}

export async function measure(): Promise<Row[]> {
  const [large, longer] = [await timeLog(STRETCHES), await timeLog(STRETCHES * LONGER)];
  const growth = longer.seconds / large.seconds;
  const peaks = [large.megabytes, longer.megabytes];
  return [large.row, longer.row, {
    work: `A log ${LONGER} times as long`,
    measured: `${growth.toFixed(1)} times the time`,
    baseline: null,
    target: { text: `at most ${TARGETS.overShorter} times`, met: growth <= TARGETS.overShorter },
  }, {
    work: "Peak memory on the two logs",
    measured: `${peaks.map((peak) => peak.toFixed(0)).join(" and ")} MB`,
    baseline: null,
    target: {
      text: `under ${TARGETS.megabytes} MB`,
      met: peaks.every((peak) => peak > 0 && peak < TARGETS.megabytes),
    },
  }];
}
