/** The kicks that the general prior is fitted on. The final test's matches are not among them. */
import { isFreeKick, type RecordedKick } from "../../src/kicks/episode.ts";
import { readKicks } from "../../src/kicks/log_episodes.ts";
import { dataPath } from "../../test/support/data.ts";
import { emulatedKicks } from "./emulated_kicks.ts";

const WHOLE_LOGS = [
  "sumatra/sumatra-b1.log.gz",
  "sumatra/sumatra-b3.log.gz",
  "sumatra/sumatra-b4.log.gz",
  "sumatra/sumatra-a1.log.gz",
  "sumatra/against-forestall-1.log.gz",
  "real-matches/tigers-robocin.log.gz",
  "sim2d/helios-1.rcg.gz",
  "sim2d/helios-2.rcg.gz",
];
/** Its open play is in the final test. */
const FREE_KICKS_ONLY = "real-matches/zjunlict-robocin.log.gz";

/** A program that played itself did so under two names. */
function underOneName(kick: RecordedKick): RecordedKick {
  if (kick.field.league === "sim2d") return { ...kick, team: "helios-base" };
  return kick.team.startsWith("Sumatra") ? { ...kick, team: "Sumatra" } : kick;
}

export async function designKicks(): Promise<RecordedKick[]> {
  const kicks = (await readKicks(dataPath(FREE_KICKS_ONLY))).kicks.filter(
    isFreeKick,
  ) as RecordedKick[];
  for (const log of WHOLE_LOGS) kicks.push(...(await readKicks(dataPath(log))).kicks);
  return [...kicks, ...emulatedKicks()].map(underOneName);
}
