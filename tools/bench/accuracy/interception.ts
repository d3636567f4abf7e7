/** Completed passes in real matches that our emulated defenders reach first. */
import { join } from "node:path";
import { percent } from "../../../src/core/words.ts";
import {
  crossValidationKicks,
  type HeldOutKick,
  trainWithout,
} from "../../../src/evaluation/held_out.ts";
import { scoreInterception } from "../../../src/evaluation/interception/interception.ts";
import { studyLogs } from "../../../src/model/learn_logs.ts";
import type { Row } from "../row.ts";

const WORK = "Real passes reached first, each forecast by a model that had not seen it";
const LOGS_BY_TEAM = {
  tigers: ["tigers-robocin"],
  robocin: ["tigers-robocin", "zjunlict-robocin"],
  zjunlict: ["zjunlict-robocin"],
};

export async function measure(): Promise<Row[]> {
  const folder = Deno.env.get("FORESTALL_TEST_DATA");
  if (!folder) {
    return [{
      work: WORK,
      measured: "not run: set FORESTALL_TEST_DATA",
      baseline: null,
      target: null,
    }];
  }
  const kicks: HeldOutKick[] = [];
  for (const [opponent, logs] of Object.entries(LOGS_BY_TEAM)) {
    const paths = logs.map((name) => join(folder, "real-matches", `${name}.log.gz`));
    const study = await studyLogs(paths, { opponent });
    kicks.push(
      ...crossValidationKicks(study, (leftOut) => trainWithout(study.trainer, leftOut)).freeKicks,
    );
  }
  const { attempts, rate, interval, baselines } = scoreInterception(kicks);
  const count = (share: number | null): number => Math.round((share ?? 0) * attempts);
  const percents = interval.map(percent).join(" to ");
  return [{
    work: WORK,
    measured: `${count(rate)} of ${attempts} (95% interval ${percents})`,
    baseline: Object.entries(baselines).map(([name, share]) => `${name} ${count(share)}`).join(
      ", ",
    ),
    target: null,
  }];
}
