import { fileURLToPath } from "node:url";
import type { LeaguePrior } from "../../src/forecast/fitting/prior.ts";
import type { League } from "../../src/game/field.ts";
import type { RecordedKick } from "../../src/kicks/episode.ts";
import { fitPrior } from "./fit.ts";

const OUT = fileURLToPath(new URL("../../src/forecast/fitting/fitted_prior.ts", import.meta.url));

export async function writePrior(kicks: readonly RecordedKick[]): Promise<void> {
  const fitted = (league: League): LeaguePrior =>
    fitPrior(kicks.filter(({ field }) => field.league === league));
  const prior = { ssl: fitted("ssl"), sim2d: fitted("sim2d") };
  const text = JSON.stringify(
    prior,
    (_, value) => typeof value === "number" ? +value.toFixed(3) : value,
  );
  await Deno.writeTextFile(
    OUT,
    `// Written by tools/prior/main.ts. Do not edit.
import type { Prior } from "./prior.ts";

// Measured: on the kicks that tools/prior/design_kicks.ts names
export const FITTED_PRIOR: Prior = ${text};
`,
  );
  await new Deno.Command(Deno.execPath(), { args: ["fmt", "--quiet", OUT] }).output();
}
