/**
 * The forecast on the matches in the folder FORESTALL_FURTHER_MATCHES. Each is NAME.log.gz with its
 * labels in NAME.kicks.jsonl, like Sumatra's in the test data. Forestall's own kicks are not scored.
 */
import { globSync } from "node:fs";
import { resolve } from "node:path";
import { learnFromLogs } from "../../../src/model/learn_logs.ts";
import { Scout } from "../../../src/runtime/scout.ts";
import { chipRows } from "../forecast/chip_rows.ts";
import { logOf, sit, teamsIn } from "../forecast/labelled_matches.ts";
import { priorsWithout, softwareOf } from "../forecast/left_out_priors.ts";
import { againstCuesRows } from "../forecast/rows.ts";
import type { Row } from "../row.ts";

const LABELS = ".kicks.jsonl";
const SCOUTED = {
  opponent: "Sumatra Yellow",
  matches: ["sumatra-b1", "sumatra-b3", "sumatra-b4", "against-forestall-1"],
};

/** By the row's title, what makes a scout. */
type Scouts = Readonly<Record<string, () => Scout>>;

const OTHER_SCOUTS: Scouts = { "Teams other than Sumatra, no model": () => new Scout(null) };

/** The model is of Division B. */
async function sumatraScouts(): Promise<Scouts> {
  const model = await learnFromLogs(SCOUTED.matches.map(logOf), { opponent: SCOUTED.opponent });
  const prior = (await priorsWithout())("Sumatra");
  return {
    "Sumatra, with a model": () => new Scout(model),
    "Sumatra, no model": () => new Scout(null),
    "Sumatra, left out of the prior, no model": () => new Scout(null, prior),
  };
}

export async function measure(): Promise<Row[]> {
  const folder = Deno.env.get("FORESTALL_FURTHER_MATCHES");
  const sides = (folder ? globSync(`*${LABELS}`, { cwd: folder }) : []).sort()
    .map((name) => resolve(folder!, name.slice(0, -LABELS.length)))
    .flatMap((match) => teamsIn(match).map((team) => ({ match, team, software: softwareOf(team) })))
    .filter(({ software }) => software !== "Forestall");
  if (sides.length === 0) {
    const measured = "skipped: set FORESTALL_FURTHER_MATCHES to a folder of labelled matches";
    return [{ work: "Further matches", measured, baseline: null, target: null }];
  }
  const canScout = Deno.env.get("FORESTALL_TEST_DATA") &&
    sides.some(({ software }) => software === "Sumatra");
  const ofSumatra = canScout
    ? await sumatraScouts()
    : { "Sumatra, no model": () => new Scout(null) };
  const marks = await sit(
    sides.flatMap((side) =>
      Object.entries(side.software === "Sumatra" ? ofSumatra : OTHER_SCOUTS)
        .map(([work, scout]) => ({ ...side, work, scout: scout() }))
    ),
  );
  const rows: Row[] = [];
  for (const [work, some] of Map.groupBy(marks, ({ work }) => work)) {
    rows.push(...againstCuesRows(work, some), ...await chipRows(work, some));
  }
  return rows;
}
