/** Fits the general prior to several teams' kicks. */
import { median } from "../../src/core/statistics.ts";
import { fitKickStyle, styleMomentOf } from "../../src/forecast/fitting/kick_style.ts";
import type { LeaguePrior } from "../../src/forecast/fitting/prior.ts";
import { type Belief, type ChoiceCase, fitChoices } from "../../src/forecast/fitting/regression.ts";
import {
  type TrainingMoment,
  trainingMomentsOf,
} from "../../src/forecast/fitting/training_moments.ts";
import { KICKER_INPUTS } from "../../src/forecast/inputs/contenders.ts";
import { CIRCUMSTANCES, PRIOR_INPUTS } from "../../src/forecast/inputs/target_inputs.ts";
import { contendersOf } from "../../src/forecast/kick_setup.ts";
import type { RecordedKick } from "../../src/kicks/episode.ts";

/** 1 / the variance of a coefficient: in every circumstance, and of what one circumstance adds. */
const PRECISION = { kicker: 0.5, always: 1, circumstance: 4 };
/** A real team's restart counts as this many simulated ones, which served left-out teams best. */
const REAL_WORTH = 2;
const REAL_TEAMS = ["TIGERs Mannheim", "RobôCIn", "ZJUNlict"];

/** No team's restarts, or other kicks, outweigh a middling team's: the next team may be like any. */
function balancedMoments(kicks: readonly RecordedKick[]): TrainingMoment[] {
  const groups = [
    ...Map.groupBy(kicks, ({ team, restart }) => `${team} ${restart === null}`).values(),
  ];
  const middling = median(groups.map(({ length }) => length));
  return groups.flatMap((group) => {
    const { team, restart } = group[0]!;
    const worth = Math.min(middling / group.length, 1) *
      (restart !== null && REAL_TEAMS.includes(team) ? REAL_WORTH : 1);
    return group.flatMap((kick) => trainingMomentsOf(kick, worth));
  });
}

/** Whether no other kick came between the moment and its kick. */
function isOfNextKick(
  { kick, partial: { now } }: TrainingMoment,
  kicks: readonly RecordedKick[],
): boolean {
  return !kicks.some((other) => other.kick > now.time && other.kick < kick.kick);
}

function kickerCase({ partial, kick, weight }: TrainingMoment): ChoiceCase {
  const { attackers, defenders } = partial.now;
  const players = kick.restart === null ? [...attackers, ...defenders] : attackers;
  const taken = attackers.findIndex(({ id }) => id === kick.kicker);
  return { rows: KICKER_INPUTS.rows(contendersOf(partial, players)), taken, weight };
}

function targetCase({ setup, geometries, truth, weight }: TrainingMoment): ChoiceCase {
  const shares = CIRCUMSTANCES.rows([setup]);
  const rows = geometries.flatMap((geometry) => {
    const row = PRIOR_INPUTS.rows([geometry]);
    return shares.flatMap((share) => row.map((value) => share * value));
  });
  return { rows: Float32Array.from(rows), taken: truth, weight };
}

function nearZero(precision: readonly number[]): Belief {
  return { centre: precision.map(() => 0), precision };
}

/** The kicks are of one league, and `team` tells their teams apart. */
export function fitPrior(kicks: readonly RecordedKick[]): LeaguePrior {
  const moments = balancedMoments(kicks);
  const kicker = fitChoices(
    moments.filter((moment) => isOfNextKick(moment, kicks)).map(kickerCase),
    nearZero(KICKER_INPUTS.names.map(() => PRECISION.kicker)),
  );
  const precision = CIRCUMSTANCES.names.flatMap((name) =>
    PRIOR_INPUTS.names.map(() => name === "always" ? PRECISION.always : PRECISION.circumstance)
  );
  const target = fitChoices(moments.map(targetCase), nearZero(precision));
  return {
    kicker: KICKER_INPUTS.named(kicker),
    target: Object.fromEntries(
      CIRCUMSTANCES.names.map((
        name,
        at,
      ) => [name, PRIOR_INPUTS.named(target.subarray(at * PRIOR_INPUTS.names.length))]),
    ),
    style: fitKickStyle(moments.map(styleMomentOf), null),
  };
}
