/** Whole emulated matches against the ball-chasing team, on every core. It takes minutes. */
import { sum } from "../../../src/core/statistics.ts";
import { spar } from "../../../src/evaluation/spar/spar.ts";
import type { SparResult } from "../../../src/evaluation/spar/spar_result.ts";
import { foulsInWords } from "../../../src/evaluation/spar/spar_text.ts";
import type { Row } from "../row.ts";

const MATCHES = 20;
const WINS = 18;
const PLACEMENT_SHARE = 0.9;

function rowsOf(result: SparResult): Row[] {
  const { division, wins, goalsFor, goalsAgainst, fouls, foulLog, placements, scores } = result;
  const { halt, stopSpeed, ballDistance, defenceArea, placement, doubleTouch, ballSpeed } = fouls;
  const barred = sum([
    halt,
    stopSpeed,
    ballDistance,
    defenceArea,
    placement,
    doubleTouch,
    ballSpeed,
  ]);
  const mostCrashes = Math.max(
    ...scores.map(({ seed }) =>
      foulLog.filter((f) => f.seed === seed && f.kind === "crash").length
    ),
  );
  const row = (work: string, measured: string, text: string, met: boolean): Row => ({
    work: `Division ${division}, ${MATCHES} emulated matches against the chaser: ${work}`,
    measured,
    baseline: null,
    target: { text, met },
  });
  return [
    row("wins", `${wins}, goals ${goalsFor} to ${goalsAgainst}`, `${WINS} or more`, wins >= WINS),
    row(
      "our fouls",
      foulsInWords(result),
      "none for HALT, speed, distance, defence area, placement or double touch",
      barred === 0,
    ),
    row(
      "our crashes",
      `${fouls.crash} in all, at most ${mostCrashes} in one match`,
      "at most one a match",
      mostCrashes <= 1,
    ),
    row(
      "our ball placements",
      `${placements.successes} of ${placements.attempts}`,
      "9 in 10",
      placements.successes / placements.attempts >= PLACEMENT_SHARE,
    ),
  ];
}

export async function measure(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const division of ["B", "A"] as const) {
    rows.push(...rowsOf(await spar({ division, opponent: "chaser", matches: MATCHES })));
  }
  return rows;
}
