/**
 * The forecast on the matches that it was designed on. No model has seen the kicks that it is
 * scored on, but the shipped prior has, in every row that does not say "left out of the prior".
 */
import { matchSetRows } from "../forecast/match_set.ts";
import type { Row } from "../row.ts";

export function measure(): Promise<Row[]> {
  return matchSetRows({
    seenByPrior: "all of them, so only the rows that leave a team out are a fair test",
    divisionB: {
      "sumatra-b1": ["sumatra-b3", "sumatra-b4"],
      "sumatra-b3": ["sumatra-b1", "sumatra-b4"],
      "sumatra-b4": ["sumatra-b1", "sumatra-b3"],
    },
    againstForestall: { "against-forestall-1": ["sumatra-b1", "sumatra-b3", "sumatra-b4"] },
    divisionA: { "sumatra-a1": ["sumatra-a1"] },
    real: ["tigers-robocin"],
  });
}
