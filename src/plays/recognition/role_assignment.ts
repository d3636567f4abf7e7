/** Gives a template's roles to the robots in front of us, and lays its play onto them. */
import { assign } from "../../core/assignment.ts";
import { advance, type Vec } from "../../core/vec.ts";
import { mirrorY } from "../../game/pitch.ts";
import type { PlayCandidate } from "../match.ts";
import { placeOf, type Role, roleCost } from "../templates/role.ts";
import { STAGE_PERIOD } from "../templates/run_up.ts";
import type { Hypothesis } from "./hypothesis.ts";
import type { PlaySample } from "./play_sample.ts";

// Tuning
/** In a new play that looks like a known one, the chance that a runner, or another, differs. */
const RUNNER_CHANGE = 0.8;
const OTHER_CHANGE = 0.01;
/** The most that one role can say for a new play, as a log of odds: a runner may be held up. */
const CHANGE_CEILING = 3.5;
/** Stages between the points of a drawn path. */
const PATH_STEP = 2;

export interface RoleAssignment {
  /** Each role's robot; null where there are too few. */
  readonly robots: readonly (number | null)[];
  /** How much likelier the robots are in a new play from this formation than in this play. */
  readonly variantRatio: number;
}

/** Far misses count less than in full, or one stray robot would push the others out of place. */
function softened(cost: number): number {
  return cost > CHANGE_CEILING ? CHANGE_CEILING + Math.sqrt(1 + cost - CHANGE_CEILING) - 1 : cost;
}

/** The `earlier` sample tells runners apart while their paths cross. */
export function assignRoles(
  hypothesis: Hypothesis,
  sample: PlaySample,
  earlier: PlaySample,
): RoleAssignment {
  const { template: { roles, stageCount }, stage } = hypothesis;
  const shift = hypothesis.spotShift(sample.spot);
  const seen = hypothesis.seenIn(sample), seenBefore = hypothesis.seenIn(earlier);
  const stagesBack = Math.round((sample.time - earlier.time) / STAGE_PERIOD);
  const stageBefore = Math.min(stage + stagesBack, stageCount - 1);
  const robots = sample.ids.map((id, now) => ({ id, now, before: earlier.ids.indexOf(id) }));
  const chosen = assign(roles, robots, (role, { now, before }) => {
    const cost = softened(roleCost(role, stage, shift, seen, now));
    if (before < 0 || !role.isRunner) return cost;
    return (cost + softened(roleCost(role, stageBefore, shift, seenBefore, before))) / 2;
  });
  let variantRatio = 1;
  roles.forEach((role, index) => {
    const robot = chosen[index];
    const misfit = robot ? roleCost(role, stage, shift, seen, robot.now) : CHANGE_CEILING;
    const change = role.isRunner ? RUNNER_CHANGE : OTHER_CHANGE;
    variantRatio *= 1 - change + change * Math.exp(Math.min(misfit, CHANGE_CEILING));
  });
  return { robots: chosen.map((robot) => robot?.id ?? null), variantRatio };
}

export function candidateOf(
  hypothesis: Hypothesis,
  { robots }: RoleAssignment,
  spot: Vec,
  probability: number,
): PlayCandidate {
  const { template, side } = hypothesis;
  const { roles } = template;
  const shift = hypothesis.spotShift(spot);
  const pathOf = (role: Role): Vec[] => {
    const points: Vec[] = [];
    for (let stage = 0; stage <= template.runStart; stage += PATH_STEP) {
      points.push(mirrorY(placeOf(role, stage, shift), side));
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
      return receiver === null
        ? []
        : [{ ...ending, receiver, reception: mirrorY(reception, side) }];
    }),
    paths: roles.flatMap((role, index) =>
      role.isRunner ? [{ robot: robots[index] ?? null, points: pathOf(role) }] : []
    ),
  };
}
