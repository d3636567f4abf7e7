/** The forecast against the emulator's opponents, on playbooks drawn at random. */
import { mean } from "../../../src/core/statistics.ts";
import type { HeldOutKick } from "../../../src/evaluation/held_out.ts";
import { scoreReceivers } from "../../../src/evaluation/forecasts/receiver_scores.ts";
import type { Division } from "../../../src/game/field.ts";
import type { KickerStyle } from "../../../src/sim/opponents/set_piece.ts";
import { namedCount } from "../../../test/support/labelled_passes.ts";
import { scriptedEpisodes } from "../../../test/support/scripted.ts";
import { heldOut, learnedAsPlayed, modelOf } from "../../../test/support/scripted_forecasts.ts";
import type { Row } from "../row.ts";

/** None of these seeds was used while the cues were being chosen. */
const FIRST_PLAYBOOK = 101;
const LEARNED = 40;
const SCORED = 30;

interface Bout {
  readonly repeated: readonly HeldOutKick[];
  readonly oneOffs: readonly HeldOutKick[];
  readonly asPlayed: readonly HeldOutKick[];
  /** Kicks of repeated plays for which no episode was found; they count as misses. */
  readonly undetected: number;
  /** The weight of the kicker's three cues together, while it stands poised. */
  readonly kickerTrust: number;
}

function bout(opponent: KickerStyle, index: number): Bout {
  const playbookSeed = FIRST_PLAYBOOK + index;
  const division: Division = index % 2 === 0 ? "B" : "A";
  const play = (seed: number, kicks: number): ReturnType<typeof scriptedEpisodes> =>
    scriptedEpisodes({ seed, playbookSeed, kicks, division, opponent });
  const learned = play(2 * playbookSeed, LEARNED).kicks;
  const { kicks, undetected } = play(2 * playbookSeed + 1, SCORED);
  const model = modelOf(learned);
  const { heading, approach, turning } = model.weights.poised;
  return {
    repeated: kicks.filter(({ play }) => play !== null).map((kick) => heldOut(kick, model)),
    oneOffs: kicks.filter(({ play }) => play === null).map((kick) => heldOut(kick, model)),
    asPlayed: learnedAsPlayed(learned),
    undetected: undetected.filter(({ play }) => play !== null).length,
    kickerTrust: heading + approach + turning,
  };
}

function row(
  work: string,
  kicks: readonly HeldOutKick[],
  lead: number,
  { least, undetected = 0 }: { least?: number; undetected?: number } = {},
): Row {
  const score = scoreReceivers(kicks).find((at) => at.lead === lead)!;
  const cases = kicks.length + undetected;
  const percent = (count: number): string => `${(100 * count / cases).toFixed(1)}%`;
  const named = namedCount(score);
  const stated = score.calibration.reduce((sum, band) => sum + band.predicted * band.cases, 0);
  const cameTrue = score.calibration.reduce((sum, band) => sum + band.observed * band.cases, 0);
  return {
    work: `${work}: receiver named ${lead} s before the kick`,
    measured: `${named} of ${cases} (${percent(named)}), ${score.abstentions} abstentions, ` +
      `reception error ${score.receptionError?.toFixed(2)} m, ` +
      `mean confidence ${percent(stated)} against ${percent(cameTrue)} true`,
    baseline: Object.entries(score.baselines)
      .map(([name, share]) => `${name} ${percent(namedCount(score, share))}`).join(", "),
    target: least === undefined
      ? null
      : { text: `at least ${100 * least}%`, met: named >= least * cases },
  };
}

function bouts(opponent: KickerStyle, count: number): Bout[] {
  return Array.from({ length: count }, (_, index) => bout(opponent, index));
}

export function measure(): Row[] {
  const scripted = bouts("scripted", 8);
  const undetected = scripted.reduce((count, one) => count + one.undetected, 0);
  const trust = (all: Bout[]): string => mean(all.map((one) => one.kickerTrust)).toFixed(2);
  const deceiving = (["feinting", "responsive"] as const).flatMap((opponent): Row[] => {
    const all = bouts(opponent, 4);
    const kicks = all.flatMap(({ repeated }) => repeated);
    return [...[1.5, 0.75, 0.25].map((lead) => row(`The ${opponent} opponent`, kicks, lead)), {
      work: `The ${opponent} opponent: weight learned for a poised kicker's pose`,
      measured: `${trust(all)} (mean of ${all.length} models)`,
      baseline: `the scripted opponent ${trust(scripted)}`,
      target: null,
    }];
  });
  return [
    row("Repeated plays", scripted.flatMap((one) => one.repeated), 1.5, { least: 0.9, undetected }),
    ...[1.5, 0.25].map((lead) => row("One-offs", scripted.flatMap((one) => one.oneOffs), lead)),
    row("From no model, plays seen twice", scripted.flatMap((one) => one.asPlayed), 1.5, {
      least: 0.8,
    }),
    ...deceiving,
  ];
}
