/** The general prior, fitted again without the team that is to be scored. */
import { FITTED_PRIOR } from "../../../src/forecast/fitting/fitted_prior.ts";
import type { Prior } from "../../../src/forecast/fitting/prior.ts";
import { designKicks } from "../../prior/design_kicks.ts";
import { fitPrior } from "../../prior/fit.ts";

/** Sumatra is the software of TIGERs Mannheim, so leaving out one leaves out the other. */
export function softwareOf(team: string): string {
  if (/^(Sumatra|TIGERs)/.test(team)) return "Sumatra";
  return team.startsWith("Forestall") ? "Forestall" : team;
}

export async function priorsWithout(): Promise<(software: string) => Prior> {
  const kicks = (await designKicks()).filter(({ field }) => field.league === "ssl");
  const priors = new Map<string, Prior>();
  return (software) =>
    priors.getOrInsertComputed(software, () => ({
      ...FITTED_PRIOR,
      ssl: fitPrior(kicks.filter(({ team }) => softwareOf(team) !== software)),
    }));
}
