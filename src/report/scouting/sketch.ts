/** What the report draws and describes, read from a model. Points are in the attack frame. */
import { distance, type Vec, ZERO } from "../../core/vec.ts";
import { asIntended, type Intent, intentOf } from "../../forecast/intent.ts";
import { KICK_SCALES } from "../../forecast/kick_scale.ts";
import type { Field } from "../../game/field.ts";
import { mirrorY } from "../../game/pitch.ts";
import type { Episode } from "../../kicks/episode.ts";
import type { Model } from "../../model/model.ts";
import { type TrajectorySet, trajectorySetOf } from "../../plays/distance/active_agents.ts";
import { SetComparer } from "../../plays/distance/set_distance.ts";
import { placeOf } from "../../plays/templates/role.ts";
import { runUpOf } from "../../plays/templates/run_up.ts";
import type { Template } from "../../plays/templates/template.ts";

const ROLE_LETTERS = "ABCDEFGHJKLMNPQR";

export interface SketchedKick {
  /** From 1, in the order learned. */
  readonly number: number;
  readonly episode: Episode;
  readonly spot: Vec;
  /** Where it was meant to go, also when it was cut out; null where that is not known. */
  readonly intent: Intent | null;
  /** Whether `spot` and `intent` are mirrored, to lie over a play's typical kick. */
  readonly mirrored: boolean;
  /** Seconds from the command to the kick; null where the recording was cut around the kick. */
  readonly wait: number | null;
}

export interface SketchedRole {
  /** Only receivers and runners have one, and the commonest receiver is A. */
  readonly letter: string;
  /** Ends at the moment of the kick. A robot that stands has one point. */
  readonly path: readonly Vec[];
}

export interface SketchedEnding {
  /** Null for a shot. */
  readonly receiver: SketchedRole | null;
  readonly share: number;
  readonly reception: Vec;
  readonly flightTime: number;
  /** The share of them that were chipped. */
  readonly chip: number;
}

/** The average of a play's kicks, or a single kick that belongs to none. */
export interface Sketch {
  readonly play: number | null;
  readonly field: Field;
  readonly spot: Vec;
  readonly kicks: readonly SketchedKick[];
  readonly roles: readonly SketchedRole[];
  /** Commonest first. */
  readonly endings: readonly SketchedEnding[];
  /** Seconds from the start of the runs to the kick; null where the start was not recorded. */
  readonly runTime: number | null;
}

function rolesOf({ roles, endings, runStart }: Template): SketchedRole[] {
  const receivers = endings.flatMap(({ receiver }) => receiver ?? []);
  const runners = roles.flatMap(({ isRunner }, index) => isRunner ? index : []);
  const lettered = [...new Set([...receivers, ...runners])];
  return roles.map((role, index) => {
    const first = lettered.includes(index) ? runStart : 0;
    return {
      letter: ROLE_LETTERS[lettered.indexOf(index)] ?? "",
      path: Array.from({ length: first + 1 }, (_, step) => placeOf(role, first - step, ZERO)),
    };
  });
}

function kicksOf(
  { episodes, playbook }: Model,
  template: Template,
  comparer: SetComparer,
): SketchedKick[] {
  const members = playbook.plays.find(({ id }) => id === template.play)?.episodes;
  const setOf = (index: number): TrajectorySet =>
    trajectorySetOf(runUpOf(asIntended(episodes[index]!)));
  const typical = setOf(template.episode);
  return (members ?? [template.episode]).map((index) => {
    const episode = episodes[index]!;
    const side = index === template.episode ? 1 : comparer.compare(typical, setOf(index)).side;
    const intent = intentOf(episode);
    return {
      number: index + 1,
      episode,
      spot: mirrorY(episode.spot, side),
      intent: intent && { ...intent, reception: mirrorY(intent.reception, side) },
      mirrored: side !== 1,
      wait: template.leads === null ? null : episode.kick - episode.start,
    };
  });
}

/** The plays, commonest first, and then the outliers in order. */
export function sketchesOf(model: Model): Sketch[] {
  const comparer = new SetComparer();
  return model.playbook.templates.map((template): Sketch => {
    const roles = rolesOf(template);
    return {
      play: template.play,
      field: model.field,
      spot: template.spot,
      kicks: kicksOf(model, template, comparer),
      roles,
      endings: template.endings.map((ending) => ({
        ...ending,
        receiver: ending.receiver === null ? null : roles[ending.receiver]!,
      })),
      runTime: template.leads?.[template.runStart] ?? null,
    };
  }).sort((a, b) => b.kicks.length - a.kicks.length);
}

export function isChipped({ chip }: SketchedEnding): boolean {
  return chip >= 0.5;
}

/** From start to end in a straight line; null for a robot that stands, or a run seen only in part. */
export function runLength({ runTime, field }: Sketch, { path }: SketchedRole): number | null {
  const length = distance(path[0]!, path.at(-1)!);
  return runTime !== null && length > KICK_SCALES[field.league].reach ? length : null;
}
