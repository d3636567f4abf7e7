/** How well the action model predicts recorded play that was left out, and what learning costs. */
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  type ActionEvaluation,
  evaluateActions,
} from "../../../src/evaluation/actions/action_evaluation.ts";
import { gather } from "../actions/gather.ts";
import type { Row } from "../row.ts";

const TARGET_F1 = 0.8;
const TARGET_SECONDS = 60;
const TARGET_MEGABYTES = 1000;

async function learningCost(games: readonly string[]): Promise<Row> {
  const script = fileURLToPath(new URL("../actions/learn.ts", import.meta.url));
  const args = ["run", "-A", script, "HELIOS_A", ...games];
  const start = performance.now();
  const { stdout } = await new Deno.Command(Deno.execPath(), { args, stderr: "inherit" }).output();
  const seconds = (performance.now() - start) / 1000;
  const { cases, megabytes } = JSON.parse(new TextDecoder().decode(stdout));
  return {
    work: "Learning a model from the four 2D games, reading included",
    measured: `${seconds.toFixed(1)} s and ${megabytes.toFixed(0)} MB at the peak, ${cases} cases`,
    baseline: null,
    target: {
      text: `under ${TARGET_SECONDS} s and ${TARGET_MEGABYTES} MB`,
      met: seconds < TARGET_SECONDS && megabytes < TARGET_MEGABYTES,
    },
  };
}

function accuracy(what: string, { macroF1, cases, split, baselines }: ActionEvaluation): Row {
  return {
    work: `Next action, ${what}, split by ${split}`,
    measured: `macro-F1 ${macroF1.toFixed(3)} on ${cases} cases`,
    baseline: Object.entries(baselines).map(([name, f1]) => `${name} ${f1.toFixed(3)}`).join(", "),
    target: null,
  };
}

function calibration(what: string, { kickSoon }: ActionEvaluation): Row {
  const { brier, constantBrier, calibration } = kickSoon!;
  const bands = calibration.map(({ cases, predicted, observed }) =>
    `${predicted.toFixed(2)}/${observed.toFixed(2)} (${cases})`
  );
  return {
    work: `A kick within 0.5 s, ${what}`,
    measured: `Brier ${brier.toFixed(4)}; predicted/observed (cases): ${bands.join(", ")}`,
    baseline: `a constant: Brier ${constantBrier.toFixed(4)}`,
    target: null,
  };
}

export async function measure(): Promise<Row[]> {
  const data = Deno.env.get("FORESTALL_TEST_DATA");
  if (!data) {
    const measured = "skipped: set FORESTALL_TEST_DATA";
    return [{ work: "Next action on recorded play", measured, baseline: null, target: null }];
  }
  const games = [1, 2, 3, 4].map((game) => join(data, `sim2d/helios-${game}.rcg.gz`));
  const cost = await learningCost(games);
  const simulated = evaluateActions(await gather(games, "yellow"))!;
  const target = { text: `at least ${TARGET_F1}`, met: simulated.macroF1 >= TARGET_F1 };
  const rows = [cost, { ...accuracy("four 2D games, left team", simulated), target }];

  const matches = ["tigers", "zjunlict"].map((name) =>
    join(data, `real-matches/${name}-robocin.log.gz`)
  );
  const teams = [
    ["TIGERs Mannheim (real)", matches.slice(0, 1), "blue"],
    ["ZJUNlict (real)", matches.slice(1), "blue"],
    ["RobôCIn (real)", matches, "yellow"],
  ] as const;
  for (const [team, paths, colour] of teams) {
    const evaluation = evaluateActions(await gather(paths, colour))!;
    rows.push(accuracy(team, evaluation), calibration(team, evaluation));
  }
  return rows;
}
