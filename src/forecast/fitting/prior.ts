/** What holds of teams in general. `tools/prior` fits it. */
import type { League } from "../../game/field.ts";
import type { Coefficients } from "../inputs/input_table.ts";
import type { KickStyle } from "./kick_style.ts";

export interface LeaguePrior {
  /** For `KICKER_INPUTS`. */
  readonly kicker: Coefficients;
  /** For `PRIOR_INPUTS`, in each of the `CIRCUMSTANCES`. */
  readonly target: Readonly<Record<string, Coefficients>>;
  readonly style: KickStyle;
}

export type Prior = Readonly<Record<League, LeaguePrior>>;
