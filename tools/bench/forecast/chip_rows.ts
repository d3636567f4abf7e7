/** Whether a pass is chipped, and where a chip lands. Only forecasts with the right kicker count. */
import { median } from "../../../src/core/statistics.ts";
import { distance, lerp, type Vec } from "../../../src/core/vec.ts";
import type { Call } from "../../../src/evaluation/forecasts/calls.ts";
import { landingOf } from "../../../src/forecast/fitting/kick_style.ts";
import type { KickOption } from "../../../src/forecast/forecast.ts";
import { turnPoint } from "../../../src/game/attack_frame.ts";
import type { RecordedKick } from "../../../src/kicks/episode.ts";
import { readKicks } from "../../../src/kicks/log_episodes.ts";
import type { Row } from "../row.ts";
import { logOf, type Marks, type Sitting } from "./labelled_matches.ts";

/** Seconds before the kick, and by which a detected kick's time may differ from its label's. */
const LEAD = 0.5, SAME_KICK = 0.1;

interface Pass {
  readonly call: Call;
  /** The forecast's option for the teammate that got it. */
  readonly option: KickOption;
  readonly chip: boolean;
  /** The labels give none, so it is where the tracked ball came down; null if that was not seen. */
  readonly landing: Vec | null;
}

const detected = new Map<string, Promise<RecordedKick[]>>();

async function passesOf({ match, truths, calls }: Sitting & Marks): Promise<Pass[]> {
  const kicks = await detected.getOrInsertComputed(
    match,
    async () => (await readKicks(logOf(match))).kicks,
  );
  return calls.flatMap((call) => {
    const { lead, truth, forecast } = call;
    const chip = truths.find((labelled) => labelled === truth)?.chip;
    const option = forecast?.options.find(({ receiver }) => receiver === truth.receiver);
    if (lead !== LEAD || truth.receiver === null || forecast?.kicker !== truth.kicker) return [];
    if (chip === undefined || option === undefined) return [];
    const kick = kicks.find(({ kick }) => Math.abs(kick - truth.kick) < SAME_KICK);
    const landing = chip && kick ? landingOf(kick) : null;
    return { call, option, chip, landing: landing && turnPoint(landing, kick!.turned) };
  });
}

function kindRow(work: string, passes: readonly Pass[]): Row {
  const chips = passes.filter(({ chip }) => chip).length;
  const right = passes.filter(({ chip, option }) => chip === option.chip > 0.5).length;
  return {
    work: `${work}: chip or flat, given the receiver, ${LEAD} s before the kick`,
    measured: `${right} of ${passes.length}`,
    baseline: `always a chip ${chips}, always flat ${passes.length - chips}`,
    target: null,
  };
}

function landingRow(work: string, passes: readonly Pass[]): Row {
  const chips = passes.filter(({ landing }) => landing !== null);
  const error = (guess: (pass: Pass) => Vec): string =>
    chips.length === 0
      ? "none"
      : `${median(chips.map((pass) => distance(guess(pass), pass.landing!))).toFixed(2)} m`;
  const halfWay = ({ call: { truth, guesses } }: Pass): Vec =>
    lerp(truth.spot, guesses["kicker's heading"]?.reception ?? truth.spot, 1 / 2);
  return {
    work: `${work}: median error in where a chip lands, ${LEAD} s before the kick`,
    measured: `${error(({ call }) => call.forecast!.options[0]!.landing)} over ${chips.length} ` +
      `chips; given the receiver ${error(({ option }) => option.landing)}`,
    baseline: `half way from the true spot to what the kicker faces ${error(halfWay)}`,
    target: null,
  };
}

export async function chipRows(work: string, marks: readonly (Sitting & Marks)[]): Promise<Row[]> {
  const passes = (await Promise.all(marks.map(passesOf))).flat();
  const byKind = Map.groupBy(passes, ({ call }) => call.truth.restart ? "free kicks" : "open play");
  return [...byKind].flatMap(([kind, some]) => [
    kindRow(`${work}, ${kind}`, some),
    landingRow(`${work}, ${kind}`, some),
  ]);
}
