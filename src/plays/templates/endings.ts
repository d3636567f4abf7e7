/** Where a play's kicks went. */
import { median } from "../../core/statistics.ts";
import { advance, type Vec } from "../../core/vec.ts";
import { onSide } from "../distance/set_distance.ts";
import type { PlayEnding } from "../recognition/match.ts";
import type { AlignedKick } from "./alignment.ts";
import type { Role } from "./role.ts";

/** An ending for a kick from the usual spot, whose `receiver` is an index into the roles. */
export type RoleEnding = PlayEnding;

interface Ended {
  readonly receiver: number | null;
  readonly reception: Vec;
  readonly flightTime: number;
  readonly chip: boolean;
}

/** Nothing where it is not known what the kick was meant for. */
function endOf(kick: AlignedKick, shift: Vec, roles: readonly Role[]): Ended[] {
  const { outcome, receiver, reception, chip, field, end, kick: kicked } = kick.runUp.episode;
  const flightTime = end - kicked;
  if (outcome === "shot") {
    return [{ receiver: null, reception: { x: field.length / 2, y: 0 }, flightTime, chip }];
  }
  const role = kick.runs.findIndex((run) => run !== null && run.id === receiver);
  if (role < 0 || reception === null) return [];
  const usual = advance(onSide(reception, kick.side), shift, -roles[role]!.follow);
  return [{ receiver: role, reception: usual, flightTime, chip }];
}

/** Commonest first. Medians keep one deflected pass from moving the reception point. */
export function learnEndings(
  kicks: readonly AlignedKick[],
  shifts: readonly Vec[],
  roles: readonly Role[],
): RoleEnding[] {
  const ends = kicks.flatMap((kick, index) => endOf(kick, shifts[index]!, roles));
  return [...Map.groupBy(ends, ({ receiver }) => receiver)].map(([receiver, group]) => ({
    receiver,
    share: group.length / ends.length,
    reception: {
      x: median(group.map(({ reception }) => reception.x)),
      y: median(group.map(({ reception }) => reception.y)),
    },
    flightTime: median(group.map(({ flightTime }) => flightTime)),
    chip: group.filter(({ chip }) => chip).length / group.length,
  })).sort((a, b) => b.share - a.share);
}
