/** Forecasts of recorded matches, set against the kicks that their label files give. */
import { isAbsolute } from "node:path";
import { median } from "../../../src/core/statistics.ts";
import {
  type Call,
  hasKnownTarget,
  type KickTruth,
} from "../../../src/evaluation/forecasts/calls.ts";
import { Exam, holdExams } from "../../../src/evaluation/forecasts/live_calls.ts";
import type { Colour } from "../../../src/game/colour.ts";
import { RESTART_WORDS } from "../../../src/kicks/outcome_words.ts";
import type { Scout } from "../../../src/runtime/scout.ts";
import { dataPath } from "../../../test/support/data.ts";

/** Seconds before the kick. */
export const BENCH_LEADS = [1, 0.75, 0.5, 0.25];

type Pair = readonly [number, number];

interface Label {
  readonly team: string;
  readonly colour: Colour;
  readonly kick: number;
  readonly spot: Pair;
  readonly kicker: number;
  readonly restart?: string | null;
  /** The real matches' labels do not say. */
  readonly chip?: boolean | undefined;
  readonly outcome: string;
  readonly receiver: number | null;
  readonly reception: Pair | null;
}

/** One team's kicks in one match, and who is to forecast them. */
export interface Sitting {
  /** A name in the test data, or the absolute path of a log without its `.log.gz`. */
  readonly match: string;
  readonly team: string;
  readonly scout: Scout;
  /** Leaves the team's open play unread. */
  readonly freeKicksOnly?: boolean;
}

export type LabelledTruth = KickTruth & Pick<Label, "chip">;

export interface Marks {
  /** Every labelled pass and shot. One with no call at some lead is a miss there. */
  readonly truths: readonly LabelledTruth[];
  readonly calls: readonly Call[];
}

function isReal(match: string): boolean {
  return !isAbsolute(match) && match.endsWith("-robocin");
}

function fileOf(match: string, ending: string): string {
  if (isAbsolute(match)) return `${match}.${ending}`;
  return dataPath(`${isReal(match) ? "real-matches" : "sumatra"}/${match}.${ending}`);
}

export function logOf(match: string): string {
  return fileOf(match, "log.gz");
}

function labelsOf(match: string, freeKicksOnly = false): Label[] {
  const read = (kind: string): Label[] =>
    Deno.readTextFileSync(fileOf(match, `${kind}.jsonl`)).split("\n").filter(Boolean).map((line) =>
      JSON.parse(line)
    );
  if (!isReal(match)) return read("kicks");
  const freeKicks = read("free-kicks").map((label) => (
    {
      ...label,
      restart: RESTART_WORDS.freeKick,
      outcome: label.receiver === null ? "other" : "pass",
    }
  ));
  return freeKicksOnly ? freeKicks : [...freeKicks, ...read("open-play")];
}

export function teamsIn(match: string): string[] {
  return [...new Set(labelsOf(match, true).map(({ team }) => team))].sort();
}

/** Kick-offs and penalties are not scored. */
function truthsOf(labels: readonly Label[]): LabelledTruth[] {
  const point = ([x, y]: Pair) => ({ x, y });
  return labels.filter(hasKnownTarget)
    .filter(({ restart }) => !restart || restart === RESTART_WORDS.freeKick)
    .map(({ colour, kick, kicker, receiver, restart, spot, reception, chip }) => ({
      ...{ colour, kick, kicker, receiver, chip, spot: point(spot) },
      restart: restart ? "freeKick" : null,
      reception: receiver === null ? null : reception && point(reception),
    }));
}

/** Reads each match once, however many sit it. */
export async function sit<Given extends Sitting>(
  sittings: readonly Given[],
): Promise<(Given & Marks)[]> {
  const marked: (Given & Marks)[] = [];
  for (const [match, inMatch] of Map.groupBy(sittings, ({ match }) => match)) {
    const papers = inMatch.map((sitting) => {
      const labels = labelsOf(match, sitting.freeKicksOnly).filter(({ team }) =>
        team === sitting.team
      );
      const [kicks, teamKicks] = [truthsOf(labels), labels.map(({ kick }) => kick)];
      return {
        sitting,
        kicks,
        exam: new Exam({ scout: sitting.scout, kicks, teamKicks, leads: BENCH_LEADS }),
      };
    });
    await holdExams(logOf(match), papers.map(({ exam }) => exam));
    marked.push(
      ...papers.map(({ sitting, kicks, exam }) => ({
        ...sitting,
        truths: kicks,
        calls: exam.calls(),
      })),
    );
  }
  return marked;
}

/** Returns a function that gives the scout's median milliseconds for a tick with a forecast. */
export function timed(scout: Scout): () => number {
  const times: number[] = [];
  const observe = scout.observe.bind(scout);
  scout.observe = (...given) => {
    const began = performance.now();
    const outlook = observe(...given);
    if (outlook.forecast !== null) times.push(performance.now() - began);
    return outlook;
  };
  return () => median(times);
}
