/** Completed passes in recorded matches that our emulated defenders reach first. */
import { confidenceInterval } from "../../../src/core/statistics.ts";
import { percent } from "../../../src/core/words.ts";
import {
  crossValidationKicks,
  type HeldOutKick,
  trainWithout,
} from "../../../src/evaluation/held_out.ts";
import {
  type Interception,
  scoreInterception,
} from "../../../src/evaluation/interception/interception.ts";
import { NO_FORECAST } from "../../../src/evaluation/interception/staged_pass.ts";
import type { RecordedKick } from "../../../src/kicks/episode.ts";
import { readKicks } from "../../../src/kicks/log_episodes.ts";
import { learnFromLogs, studyLogs } from "../../../src/model/learn_logs.ts";
import { logOf } from "../forecast/labelled_matches.ts";
import type { Row } from "../row.ts";

const REAL_MATCHES_BY_TEAM = {
  tigers: ["tigers-robocin"],
  robocin: ["tigers-robocin", "zjunlict-robocin"],
  zjunlict: ["zjunlict-robocin"],
};

/** Matches to replay, each with the matches that its models learn from. */
type Sittings = Readonly<Record<string, readonly string[]>>;

const DIVISION_B = ["sumatra-b1", "sumatra-b3", "sumatra-b4"];
const DESIGN: Sittings = Object.fromEntries(
  DIVISION_B.map((match) => [match, DIVISION_B.filter((other) => other !== match)]),
);
const FINAL_TEST: Sittings = {
  "sumatra-b5": DIVISION_B,
  "against-forestall-2": [...DIVISION_B, "against-forestall-1"],
  "sumatra-a3": ["sumatra-a1"],
};
/** By which the forecast is to beat no forecast, as a share of the passes. */
const TARGET_GAIN = 0.15;

function rowOf(work: string, parts: readonly Interception[], hasTarget = false): Row {
  const total = (share: (part: Interception) => number | null | undefined): number =>
    parts.reduce((won, part) => won + Math.round((share(part) ?? 0) * part.attempts), 0);
  const [attempts, won] = [total(() => 1), total(({ rate }) => rate)];
  // A cue for one kind of kick alone is in that kind's row.
  const baselines = new Map(
    Object.keys(parts[0]!.baselines)
      .filter((name) => parts.every((part) => name in part.baselines))
      .map((name) => [name, total((part) => part.baselines[name])]),
  );
  const bestCues = total(({ baselines }) =>
    Math.max(...Object.entries(baselines).map(([name, share]) => name === NO_FORECAST ? 0 : share!))
  );
  if (parts.length > 1) baselines.set("the best cue of each kind", bestCues);
  const interval = confidenceInterval(won, attempts).map(percent).join(" to ");
  const met = won - baselines.get(NO_FORECAST)! >= TARGET_GAIN * attempts && won >= bestCues;
  const text = `${100 * TARGET_GAIN} points above no forecast, and no simple cue does better`;
  return {
    work,
    measured: `${won} of ${attempts} (95% interval ${interval})`,
    baseline: [...baselines].map(([name, count]) => `${name} ${count}`).join(", "),
    target: hasTarget ? { text, met: met && attempts > 0 } : null,
  };
}

async function realRow(): Promise<Row> {
  const kicks: HeldOutKick[] = [];
  for (const [opponent, matches] of Object.entries(REAL_MATCHES_BY_TEAM)) {
    const study = await studyLogs(matches.map(logOf), { opponent });
    kicks.push(
      ...crossValidationKicks(study, (leftOut) => trainWithout(study.trainer, leftOut)).freeKicks,
    );
  }
  return rowOf("Real free kicks reached first, each forecast by a model that had not seen it", [
    scoreInterception("freeKick", kicks, Infinity),
  ]);
}

async function sumatraRows(matches: string, sittings: Sittings): Promise<Row[]> {
  const heldOut: HeldOutKick<RecordedKick>[] = [];
  for (const [match, others] of Object.entries(sittings)) {
    const { kicks } = await readKicks(logOf(match));
    const own = kicks.filter(({ team }) => team.startsWith("Sumatra"));
    for (const [opponent, episodes] of Map.groupBy(own, ({ team }) => team)) {
      const model = await learnFromLogs(others.map(logOf), { opponent });
      heldOut.push(...episodes.map((episode) => ({ episode, model })));
    }
  }
  const after = (restart: RecordedKick["restart"]) =>
    heldOut.filter(({ episode }) => episode.restart === restart);
  const freeKicks = scoreInterception("freeKick", after("freeKick"), Infinity);
  const openPlay = scoreInterception("openPlay", after(null), Infinity);
  const work = `Sumatra's recorded passes (${matches}), left out of learning and replayed`;
  return [
    rowOf(`${work}: free kicks and open play`, [freeKicks, openPlay], true),
    rowOf("The free kicks alone", [freeKicks]),
    rowOf("Open play alone", [openPlay]),
  ];
}

export async function measure(): Promise<Row[]> {
  if (!Deno.env.get("FORESTALL_TEST_DATA")) {
    const measured = "skipped: set FORESTALL_TEST_DATA";
    return [{ work: "Recorded passes", measured, baseline: null, target: null }];
  }
  // A test that is looked at while the defence is being changed is a test no longer.
  const sumatra = Deno.env.get("FORESTALL_FINAL_TEST") === "1"
    ? await sumatraRows("final test", FINAL_TEST)
    : await sumatraRows("design matches", DESIGN);
  return [...sumatra, await realRow()];
}
