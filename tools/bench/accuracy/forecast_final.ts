/**
 * The forecast on matches that played no part in its design or in fitting the prior. The one
 * exception is tigers-robocin and the real free kicks, so zjunlict-robocin is also given apart.
 */
import { matchSetRows } from "../forecast/match_set.ts";
import type { Row } from "../row.ts";

const DESIGN_MATCHES = ["sumatra-b1", "sumatra-b3", "sumatra-b4"];

export function measure(): Promise<Row[]> | Row[] {
  // A test that is looked at while the forecast is being changed is a test no longer.
  if (Deno.env.get("FORESTALL_FINAL_TEST") !== "1") {
    const measured = "skipped: set FORESTALL_FINAL_TEST=1";
    return [{ work: "The final test", measured, baseline: null, target: null }];
  }
  return matchSetRows({
    seenByPrior: "those of tigers-robocin, and the real free kicks",
    divisionB: { "sumatra-b5": DESIGN_MATCHES },
    againstForestall: { "against-forestall-2": [...DESIGN_MATCHES, "against-forestall-1"] },
    divisionA: { "sumatra-a3": ["sumatra-a1"] },
    real: ["tigers-robocin", "zjunlict-robocin"],
  });
}
