/** The sample of play that a model carries, so that it can be learned again with more logs. */
import { z } from "zod";
import type { Field } from "../../game/field.ts";
import { fieldSchema } from "../../game/field_schema.ts";
import { ROBOT_ID_COUNT } from "../../game/robot.ts";
import { ACTIONS, LEAGUE_SCALES } from "../actions.ts";
import { type Clip, CLIP_MOMENTS } from "./clips.ts";
import * as M from "./moment.ts";

export interface StoredClip {
  readonly field: Field;
  readonly log: number;
  readonly start: number;
  readonly weight: number;
  /** The moments' values one after another, little-endian. */
  readonly bytes: Uint8Array;
}

// Format
const VALUE_BYTES = Int16Array.BYTES_PER_ELEMENT;

// Limits
const MAX_CLIP_BYTES = CLIP_MOMENTS * M.playerAt(2 * ROBOT_ID_COUNT) * VALUE_BYTES;
const MAX_WEIGHT = 1e9;

export function storeClip({ field, log, weight, moments, leadIn }: Clip): StoredClip {
  const values = moments.slice(leadIn).flatMap((moment) => [...moment.values]);
  const view = new DataView(new ArrayBuffer(values.length * VALUE_BYTES));
  values.forEach((value, index) => view.setInt16(index * VALUE_BYTES, value, true));
  return { field, log, start: moments[leadIn]!.time, weight, bytes: new Uint8Array(view.buffer) };
}

function isWithin(value: number | undefined, least: number, most: number): boolean {
  return value !== undefined && value >= least && value <= most;
}

function hasSoundLabels(values: Int16Array): boolean {
  for (let at = M.HEADER_LENGTH; at < values.length; at += M.PLAYER_LENGTH) {
    const sound = isWithin(values[at + M.LAST_ACTION], 0, ACTIONS.length - 1) &&
      isWithin(values[at + M.NEXT_ACTION], M.UNLABELLED, ACTIONS.length - 1) &&
      isWithin(values[at + M.KICKS_SOON], M.UNLABELLED, 1);
    if (!sound) return false;
  }
  return true;
}

/** Null where the bytes are not whole, sound moments. */
export function restoreClip({ field, log, start, weight, bytes }: StoredClip): Clip | null {
  if (bytes.length > MAX_CLIP_BYTES || bytes.length % VALUE_BYTES !== 0) return null;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let rest = new Int16Array(bytes.length / VALUE_BYTES)
    .map((_, index) => view.getInt16(index * VALUE_BYTES, true));
  const moments: M.Moment[] = [];
  while (rest.length > 0 && moments.length < CLIP_MOMENTS) {
    const attackers = rest[M.ATTACKER_COUNT], defenders = rest[M.DEFENDER_COUNT];
    if (![attackers, defenders].every((count) => isWithin(count, 0, ROBOT_ID_COUNT))) return null;
    const length = M.playerAt(attackers! + defenders!);
    const values = rest.subarray(0, length);
    if (values.length < length || !hasSoundLabels(values)) return null;
    moments.push({ time: start + moments.length * LEAGUE_SCALES[field.league].period, values });
    rest = rest.subarray(length);
  }
  if (rest.length > 0 || moments.length === 0) return null;
  return { field, log, weight, moments, leadIn: 0 };
}

export const storedClipSchema: z.ZodType<StoredClip> = z.object({
  field: fieldSchema,
  log: z.int32(),
  start: z.number(),
  weight: z.number().min(1).max(MAX_WEIGHT),
  bytes: z.instanceof(Uint8Array),
}).refine((clip) => restoreClip(clip) !== null, {
  error: "a clip of play is damaged",
  when: ({ issues }) => issues.length === 0,
});
