/** Gives a template's roles to the robots in front of us, and lays its play onto them. */
import { assign } from "../core/assignment.ts";
import { advance, type Vec } from "../core/vec.ts";
import type { Hypothesis } from "./hypothesis.ts";
import type { PlayCandidate } from "./match.ts";
import { placeOf, type Role, roleCost } from "./role.ts";
import { onSide } from "./set_distance.ts";
import type { Sighting } from "./sighting.ts";

/** In a new play that looks like a known one, the chance that a runner, or another, differs. */
const RUNNER_CHANGE = 0.5;
const OTHER_CHANGE = 0.01;
/** The most that one role can say for a new play, as a log of odds. */
const CHANGE_CEILING = 4;
/** Stages between the points of a drawn path. */
const PATH_STEP = 3;

export interface Casting {
  /** Each role's robot; null where there are too few. */
  readonly robots: readonly (number | null)[];
  /** How much likelier the robots are in a new play from this formation than in this play. */
  readonly variantRatio: number;
}

export function castRoles(hypothesis: Hypothesis, sighting: Sighting): Casting {
  const { template: { roles }, stage } = hypothesis;
  const shift = hypothesis.spotShift(sighting.spot);
  const seen = hypothesis.seenIn(sighting);
  const cost = (role: Role, robot: number): number => roleCost(role, stage, shift, seen, robot);
  // Far misses count less than in full, or one stray robot would push every other out of its role.
  const softened = (role: Role, robot: number): number => {
    const excess = cost(role, robot) - CHANGE_CEILING;
    return excess > 0 ? Math.log1p(excess) : excess;
  };
  const chosen = assign(roles, [...sighting.ids.keys()], softened);
  let variantRatio = 1;
  roles.forEach((role, index) => {
    const robot = chosen[index] ?? null;
    const misfit = robot === null ? 0 : Math.min(cost(role, robot), CHANGE_CEILING);
    const change = role.isRunner ? RUNNER_CHANGE : OTHER_CHANGE;
    variantRatio *= 1 - change + change * Math.exp(misfit);
  });
  return {
    robots: chosen.map((robot) => robot === null ? null : sighting.ids[robot]!),
    variantRatio,
  };
}

export function candidateOf(
  hypothesis: Hypothesis,
  { robots }: Casting,
  spot: Vec,
  probability: number,
): PlayCandidate {
  const { template, side } = hypothesis;
  const { roles } = template;
  const shift = hypothesis.spotShift(spot);
  const pathOf = (role: Role): Vec[] => {
    const points: Vec[] = [];
    for (let stage = 0; stage < template.commandCosts.length; stage += PATH_STEP) {
      points.push(onSide(placeOf(role, stage, shift), side));
    }
    return points.reverse();
  };
  return {
    play: template.play,
    episode: template.episode,
    probability,
    mirrored: side === -1,
    timeToKick: hypothesis.timeToKick(),
    kicker: robots[template.kicker] ?? null,
    endings: template.endings.flatMap((ending) => {
      if (ending.receiver === null) return [ending];
      const receiver = robots[ending.receiver] ?? null;
      const reception = advance(ending.reception, shift, roles[ending.receiver]!.follow);
      return receiver === null ? [] : [{ ...ending, receiver, reception: onSide(reception, side) }];
    }),
    paths: roles.flatMap((role, index) =>
      role.isRunner ? [{ robot: robots[index] ?? null, points: pathOf(role) }] : []
    ),
  };
}
