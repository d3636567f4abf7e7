/**
 * Fouls and goals of robots that obey late, beside quick ones on the same seeds and in the same drawn
 * conditions. `LATE_MATCHES`, `LATE_HALF` in seconds and `LATE_CASES` change the size of the run.
 */
import { playSparMatch } from "../../../src/evaluation/spar/spar_match.ts";
import { type SparResult, summarise } from "../../../src/evaluation/spar/spar_result.ts";
import { foulsInWords } from "../../../src/evaluation/spar/spar_text.ts";
import { drawConditions, REAL_LAG } from "../../../src/sim/conditions.ts";
import type { Row } from "../row.ts";

/** None of these seeds was used in tuning. */
const FIRST_SEED = 2001;
const MATCHES = Number(Deno.env.get("LATE_MATCHES") ?? 20);
const HALF_LENGTH = Number(Deno.env.get("LATE_HALF") ?? 60);
const QUICK = { delay: 0, response: 0 };
const LATE = { delay: 0.25, response: 0 };
const CASES = {
  quick: { ours: QUICK, theirs: QUICK, words: "quick robots" },
  late: { ours: LATE, theirs: LATE, words: "both teams 0.25 s late" },
  alone: { ours: LATE, theirs: QUICK, words: "only our robots 0.25 s late" },
  real: { ours: REAL_LAG, theirs: REAL_LAG, words: "both teams with RobôCIn's lag" },
};
const ASKED = Deno.env.get("LATE_CASES")?.split(",") ?? Object.keys(CASES);

function play({ ours, theirs }: typeof CASES.quick): SparResult {
  const matches = Array.from({ length: MATCHES }, (_, index) => {
    const seed = FIRST_SEED + index;
    const emulator = {
      seed,
      playbookSeed: seed,
      division: "B",
      opponent: seed % 3 === 0 ? "scripted" : "chaser",
      halfLength: HALF_LENGTH,
      conditions: { ...drawConditions(seed), lag: theirs },
      ourRobots: { lag: ours },
    } as const;
    return playSparMatch({ emulator, model: null, forecasts: true, policy: null });
  });
  return summarise({ division: "B", opponent: "chaser and scripted", trials: false }, matches);
}

function inWords(result: SparResult): string {
  const { goalsFor, goalsAgainst, placements } = result;
  return `fouls: ${foulsInWords(result)}; goals ${goalsFor} to ${goalsAgainst}; ` +
    `placements ${placements.successes} of ${placements.attempts}`;
}

export function measure(): Row[] {
  const quick = play(CASES.quick);
  const late = Object.entries(CASES).filter(([name]) => name !== "quick" && ASKED.includes(name));
  return late.map(([, lags]) => {
    const result = play(lags);
    return {
      work: `${MATCHES} emulated matches, halves of ${HALF_LENGTH} s, ${lags.words}`,
      measured: inWords(result),
      baseline: `${CASES.quick.words}, ${inWords(quick)}`,
      target: { text: "no more fouls", met: result.foulLog.length <= quick.foulLog.length },
    };
  });
}
