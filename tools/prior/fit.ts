/** Fits the general prior to several teams' kicks. */
import { FITTED_PRIOR } from "../../src/forecast/fitting/fitted_prior.ts";
import { fitKickStyle } from "../../src/forecast/fitting/kick_style.ts";
import type { LeaguePrior } from "../../src/forecast/fitting/prior.ts";
import { type Belief, type ChoiceCase, fitChoices } from "../../src/forecast/fitting/regression.ts";
import {
  type TrainingMoment,
  trainingMomentsOf,
} from "../../src/forecast/fitting/training_moments.ts";
import { KICKER_INPUTS } from "../../src/forecast/inputs/contenders.ts";
import {
  CIRCUMSTANCES,
  CUE_INPUTS,
  PRIOR_INPUTS,
} from "../../src/forecast/inputs/target_inputs.ts";
import { contendersOf } from "../../src/forecast/kick_setup.ts";
import type { RecordedKick } from "../../src/kicks/episode.ts";

/** Beyond this many, a team's restarts, or its other kicks, count by the square root of their number. */
const FULLY_COUNTED = 20;
/** 1 / the variance of a coefficient: in every circumstance, and of what one circumstance adds. */
const PRECISION = { kicker: 0.5, always: 2, circumstance: 8 };
/** The forecast is for real play, so a real team's kick counts as this many simulated ones. */
const REAL_WORTH = 2;
const REAL_TEAMS = ["TIGERs Mannheim", "RobôCIn", "ZJUNlict"];
/** Seconds that a kick takes to show in the ball's track. */
const KICK_SHOWS = 0.1;

function balancedMoments(kicks: readonly RecordedKick[]): TrainingMoment[] {
  const groups = Map.groupBy(kicks, ({ team, restart }) => `${team} ${restart === null}`);
  return [...groups.values()].flatMap((group) => {
    const worth = Math.min(Math.sqrt(FULLY_COUNTED / group.length), 1) *
      (REAL_TEAMS.includes(group[0]!.team) ? REAL_WORTH : 1);
    return group.flatMap((kick) => trainingMomentsOf(kick, worth));
  });
}

/** Whether no other kick came between the moment and its kick. */
function isOfNextKick(
  { kick, partial: { now } }: TrainingMoment,
  kicks: readonly RecordedKick[],
): boolean {
  return !kicks.some((other) => other.kick > now.time - KICK_SHOWS && other.kick < kick.kick);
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

/** The 2D league's kickers have no pose to read, but it likes the same places as any football. */
function targetBelief(sim2d: LeaguePrior | null): Belief {
  const shared = { ...CUE_INPUTS.lane, ...CUE_INPUTS.range };
  const each = (always: (input: string) => number, added: number): number[] =>
    CIRCUMSTANCES.names.flatMap((name) =>
      PRIOR_INPUTS.names.map((input) => name === "always" ? always(input) : added)
    );
  return {
    centre: each((input) => input in shared ? sim2d?.target.always?.[input] ?? 0 : 0, 0),
    precision: each(() => PRECISION.always, PRECISION.circumstance),
  };
}

/** The kicks are of one league, and `team` tells their teams apart. The fit starts from `sim2d`. */
export function fitPrior(
  kicks: readonly RecordedKick[],
  sim2d: LeaguePrior | null = FITTED_PRIOR.sim2d,
): LeaguePrior {
  const moments = balancedMoments(kicks);
  const kicker = fitChoices(
    moments.filter((moment) => isOfNextKick(moment, kicks)).map(kickerCase),
    {
      centre: KICKER_INPUTS.names.map(() => 0),
      precision: KICKER_INPUTS.names.map(() => PRECISION.kicker),
    },
  );
  const target = fitChoices(moments.map(targetCase), targetBelief(sim2d));
  return {
    kicker: KICKER_INPUTS.named(kicker),
    target: Object.fromEntries(
      CIRCUMSTANCES.names.map((
        name,
        at,
      ) => [name, PRIOR_INPUTS.named(target.subarray(at * PRIOR_INPUTS.names.length))]),
    ),
    style: fitKickStyle(moments, null),
  };
}
