/** The forecast on a set of recorded matches: with a model, with none, and with the team unknown. */
import { learnFromLogs } from "../../../src/model/learn_logs.ts";
import { Scout } from "../../../src/runtime/scout.ts";
import type { Row } from "../row.ts";
import { chipRows } from "./chip_rows.ts";
import { logOf, type Marks, sit, type Sitting, teamsIn, timed } from "./labelled_matches.ts";
import { priorsWithout, softwareOf } from "./left_out_priors.ts";
import {
  againstCuesRows,
  BEST_CUE_AT_EACH_LEAD,
  calibrationRow,
  leadRows,
  type Target,
} from "./rows.ts";

export interface MatchSet {
  /** Which of the scored kicks the shipped prior was fitted on, in words. */
  readonly seenByPrior: string;
  /** Sumatra's matches to score, each with the matches that its models learn from. */
  readonly divisionB: Readonly<Record<string, readonly string[]>>;
  readonly againstForestall: Readonly<Record<string, readonly string[]>>;
  /** A match that names itself is forecast with a model of its other side. */
  readonly divisionA: Readonly<Record<string, readonly string[]>>;
  /** The real matches whose open play is scored. */
  readonly real: readonly string[];
}

type Group = "divisionB" | "againstForestall" | "divisionA" | "real" | "unknown";
type GroupSitting = Sitting & { readonly group: Group };

const REAL_MATCHES = ["tigers-robocin", "zjunlict-robocin"];
const TARGETS: Readonly<Record<"divisionB" | "divisionA" | "real", ReadonlyMap<number, Target>>> = {
  divisionB: new Map([[0.75, { share: 0.68 }], [0.5, { share: 0.78 }]]),
  divisionA: new Map([[0.75, { share: 0.38 }], [0.5, { share: 0.48 }]]),
  real: new Map([[0.5, { count: 25 }], [0.25, { count: 29 }]]),
};
const TICK_TARGET_MILLISECONDS = 0.2;

async function withModels(set: MatchSet): Promise<GroupSitting[]> {
  const sittings: GroupSitting[] = [];
  for (const group of ["divisionB", "againstForestall", "divisionA"] as const) {
    for (const [match, others] of Object.entries(set[group])) {
      const teams = teamsIn(match).filter((team) => softwareOf(team) === "Sumatra");
      for (const team of teams) {
        const opponent = others.includes(match) ? teams.find((other) => other !== team)! : team;
        const model = await learnFromLogs(others.map(logOf), { opponent });
        sittings.push({ group, match, team, scout: new Scout(model) });
      }
    }
  }
  return sittings;
}

/** Two of the three real teams have no other match, so none gets a model. */
function realSittings({ real }: MatchSet): GroupSitting[] {
  return real.flatMap((match) =>
    teamsIn(match).map((team) => ({ group: "real", match, team, scout: new Scout(null) }))
  );
}

async function withTeamUnknown(set: MatchSet): Promise<GroupSitting[]> {
  const priorWithout = await priorsWithout();
  const simulated = Object.keys({ ...set.divisionB, ...set.againstForestall, ...set.divisionA });
  return [...simulated, ...REAL_MATCHES].flatMap((match) =>
    teamsIn(match).map((team) => ({
      ...{ group: "unknown", match, team } as const,
      scout: new Scout(null, priorWithout(softwareOf(team))),
      freeKicksOnly: REAL_MATCHES.includes(match) && !set.real.includes(match),
    }))
  );
}

function unknownTeamRows(marks: readonly (GroupSitting & Marks)[]): Row[] {
  const byTeam = Map.groupBy(
    marks,
    ({ match, team }) => REAL_MATCHES.includes(match) ? "Real teams" : softwareOf(team),
  );
  return [...byTeam].flatMap(([team, some]) =>
    againstCuesRows(`${team}, left out of the prior, no model`, some)
  );
}

export async function matchSetRows(set: MatchSet): Promise<Row[]> {
  if (!Deno.env.get("FORESTALL_TEST_DATA")) {
    const measured = "skipped: set FORESTALL_TEST_DATA";
    return [{ work: "Recorded matches", measured, baseline: null, target: null }];
  }
  const modelled = await withModels(set);
  const tickTime = timed(modelled.find(({ group }) => group === "divisionA")!.scout);
  const marks = await sit([...modelled, ...realSittings(set), ...await withTeamUnknown(set)]);
  const of = (...groups: Group[]) => marks.filter(({ group }) => groups.includes(group));
  const sumatra = of("divisionB", "againstForestall", "divisionA");
  const sameMatch = Object.entries(set.divisionA).some(([match, others]) => others.includes(match));
  const divisionA = `Sumatra, Division A${
    sameMatch ? ", with a model of the match's other side" : ""
  }`;
  const isAllReal = set.real.length === REAL_MATCHES.length;
  return [
    {
      work: "Scored kicks that the shipped prior was fitted on",
      measured: set.seenByPrior,
      baseline: null,
      target: null,
    },
    ...leadRows("Sumatra, Division B", "open play", of("divisionB"), TARGETS.divisionB),
    ...leadRows("Sumatra against Forestall", "open play", of("againstForestall")),
    ...leadRows(divisionA, "open play", of("divisionA"), TARGETS.divisionA),
    ...leadRows("Sumatra", "free kicks", sumatra, BEST_CUE_AT_EACH_LEAD),
    calibrationRow("Sumatra", sumatra),
    ...await chipRows("Sumatra", sumatra),
    ...isAllReal
      ? leadRows("Both real matches, no model", "open play", of("real"), TARGETS.real)
      : [],
    ...set.real.flatMap((match) =>
      leadRows(`${match}, no model`, "open play", of("real").filter((some) => some.match === match))
    ),
    calibrationRow("Real matches, no model", of("real")),
    ...unknownTeamRows(of("unknown")),
    {
      work: "The scout's time in a tick with a forecast, 11 against 11",
      measured: `median ${tickTime().toFixed(3)} ms`,
      baseline: null,
      target: { text: "under 0.2 ms", met: tickTime() < TICK_TARGET_MILLISECONDS },
    },
  ];
}
