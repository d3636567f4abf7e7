/** First passes intercepted in the emulator, with and without a forecast. It takes minutes. */
import { spar } from "../../../src/evaluation/spar/spar.ts";
import type { PassTally, SparResult } from "../../../src/evaluation/spar/spar_result.ts";
import { foulsInWords, passesInWords } from "../../../src/evaluation/spar/spar_text.ts";
import type { Division } from "../../../src/game/field.ts";
import type { OpponentName } from "../../../src/sim/opponents/opponents.ts";
import type { Row } from "../row.ts";

/** Six playbooks, which leaves over 200 repeated plays beside the one-offs. */
const KICKS = 240;
const SCRIPTED_RATE = 0.9;
const TRIALS: readonly (readonly [Division, OpponentName])[] = [
  ["B", "scripted"],
  ["B", "feinting"],
  ["B", "responsive"],
  ["A", "scripted"],
];

function targetFor(opponent: OpponentName, ours: PassTally, blind: PassTally): Row["target"] {
  const rate = ours.rate ?? 0;
  const blindRate = blind.rate ?? 0;
  if (opponent !== "scripted") {
    return { text: "no worse than the baseline", met: rate >= blindRate };
  }
  return {
    text: "90% or more, and at most half the baseline's misses",
    met: rate >= SCRIPTED_RATE && 1 - rate <= (1 - blindRate) / 2,
  };
}

function inWords(result: SparResult): string {
  const { repeated, oneOff } = result.passes;
  return `${passesInWords(repeated)}; one-offs ${oneOff.intercepted} of ${oneOff.attempts}; ` +
    `fouls: ${foulsInWords(result)}`;
}

export async function measure(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [division, opponent] of TRIALS) {
    const ours = await spar({ division, opponent, kicks: KICKS });
    const blind = await spar({ division, opponent, kicks: KICKS, forecasts: false });
    rows.push({
      work: `First passes intercepted: emulated ${opponent} opponent, Division ${division}`,
      measured: inWords(ours),
      baseline: `no forecast, ${inWords(blind)}`,
      target: targetFor(opponent, ours.passes.repeated, blind.passes.repeated),
    });
  }
  return rows;
}
