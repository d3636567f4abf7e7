/** The free kicks of a play, laid over one another. Points are in the attack frame. */
import { median, sum } from "../../core/statistics.ts";
import type { Vec } from "../../core/vec.ts";
import { asIntended } from "../../forecast/intent.ts";
import type { Field } from "../../game/field.ts";
import { mirrorY } from "../../game/pitch.ts";
import type { Episode } from "../../kicks/episode.ts";
import type { Model } from "../../model/model.ts";
import { trajectorySetOf } from "../../plays/distance/active_agents.ts";
import { SetComparer } from "../../plays/distance/set_distance.ts";
import type { Play } from "../../plays/playbook.ts";
import { alignKick } from "../../plays/templates/alignment.ts";
import { runUpOf } from "../../plays/templates/run_up.ts";
import { isReceived, isShot } from "./kick_figures.ts";
import { type BuildUp, buildUpOf } from "./runs.ts";

const ROLE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ";

export interface SketchedKick extends BuildUp {
  /** See `kickNumbers`. */
  readonly number: number;
  readonly episode: Episode;
  /** -1 where it is drawn mirrored, to lie over most of the play's kicks. */
  readonly side: 1 | -1;
  /** The robot in each of the play's roles. */
  readonly cast: readonly (number | null)[];
}

/** The passes that one role received. */
export interface Receiver {
  /** The commonest receiver is A. */
  readonly letter: string;
  /** An index into a kick's `cast`; negative for a robot that fills none of its roles. */
  readonly role: number;
  readonly kicks: readonly SketchedKick[];
  /** The medians of these kicks. */
  readonly spot: Vec;
  readonly reception: Vec;
}

/** A play, or a single kick that belongs to none. */
export interface Sketch {
  readonly play: number | null;
  readonly field: Field;
  /** All of them, in order of time. */
  readonly kicks: readonly SketchedKick[];
  /** Their median. */
  readonly spot: Vec;
  /** Commonest first. */
  readonly receivers: readonly Receiver[];
  readonly shots: readonly SketchedKick[];
}

export function spotOf({ episode, side }: SketchedKick): Vec {
  return mirrorY(episode.spot, side);
}

/** Of a kick that was received. */
export function receptionOf({ episode, side }: SketchedKick): Vec {
  return mirrorY(episode.reception!, side);
}

export function medianPoint(points: readonly Vec[]): Vec {
  return { x: median(points.map(({ x }) => x)), y: median(points.map(({ y }) => y)) };
}

/** For each episode, its place from 1 in order of time, whatever the order of learning was. */
export function kickNumbers({ episodes }: Model): number[] {
  const numbers: number[] = [];
  [...episodes.keys()].sort((a, b) => episodes[a]!.kick - episodes[b]!.kick)
    .forEach((index, place) => numbers[index] = place + 1);
  return numbers;
}

function kicksIn(
  { episodes }: Model,
  play: Omit<Play, "id">,
  numbers: readonly number[],
  comparer: SetComparer,
): SketchedKick[] {
  const typical = runUpOf(asIntended(episodes[play.typical]!));
  const typicalSet = trajectorySetOf(typical);
  const kicks = play.episodes.map((index): SketchedKick => {
    const episode = episodes[index]!;
    const runUp = index === play.typical ? typical : runUpOf(asIntended(episode));
    const side = runUp === typical ? 1 : comparer.compare(typicalSet, trajectorySetOf(runUp)).side;
    const cast = alignKick(typical, runUp, side).runs.map((run) => run?.id ?? null);
    return { ...buildUpOf(runUp), number: numbers[index]!, episode, side, cast };
  }).sort((a, b) => a.number - b.number);
  const usual = Math.sign(sum(kicks.map(({ side }) => side))) || kicks[0]!.side;
  return kicks.map((kick) => ({ ...kick, side: kick.side === usual ? 1 : -1 }));
}

function receiversIn(kicks: readonly SketchedKick[]): Receiver[] {
  const byRole = Map.groupBy(
    kicks.filter(({ episode }) => isReceived(episode)),
    ({ cast, episode: { receiver } }) =>
      cast.includes(receiver) ? cast.indexOf(receiver) : -1 - receiver!,
  );
  return [...byRole].sort(([, a], [, b]) => b.length - a.length).map(([role, passes], rank) => ({
    letter: ROLE_LETTERS[rank] ?? "?",
    role,
    kicks: passes,
    spot: medianPoint(passes.map(spotOf)),
    reception: medianPoint(passes.map(receptionOf)),
  }));
}

/** The plays and the outliers: commonest first, and then in order of time. */
export function sketchesOf(model: Model): Sketch[] {
  const { plays, outliers } = model.playbook;
  const [numbers, comparer] = [kickNumbers(model), new SetComparer()];
  return [
    ...plays,
    ...outliers.map((index) => ({ id: null, episodes: [index], typical: index })),
  ].map((play) => {
    const kicks = kicksIn(model, play, numbers, comparer);
    return {
      play: play.id,
      field: model.field,
      kicks,
      spot: medianPoint(kicks.map(spotOf)),
      receivers: receiversIn(kicks),
      shots: kicks.filter(({ episode }) => isShot(episode)),
    };
  }).sort((a, b) => b.kicks.length - a.kicks.length || a.kicks[0]!.number - b.kicks[0]!.number);
}
