import { matchNames, printable, sameName } from "./names.ts";
import { Refusal } from "./refusal.ts";

const LISTED_TEAMS = 12;

function quoted(names: readonly string[]): string {
  return names.slice(0, LISTED_TEAMS).map((name) => `"${printable(name)}"`).join(", ");
}

/** The one team that `wanted` means among those named in some logs; a refusal otherwise. */
export function resolveTeam(wanted: string, teams: readonly string[]): string {
  const meant = matchNames(wanted, teams);
  if (meant.length > 0 && meant.every((name) => sameName(name, meant[0]!))) return meant[0]!;
  throw new Refusal(
    meant.length > 0
      ? `The name ${quoted([wanted])} fits ${quoted(meant)}; give more of it.`
      : teams.length > 0
      ? `No team in the logs is called ${quoted([wanted])}; choose from ${quoted(teams)}.`
      : "The logs name no team; give logs that hold the referee's messages as well as vision.",
  );
}
