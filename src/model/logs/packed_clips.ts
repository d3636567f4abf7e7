/** One log's clips of play in a fraction of their size, for keeping until a model is learned. */
import { constants, deflateRawSync, inflateRawSync } from "node:zlib";
import { sum } from "../../core/statistics.ts";
import { type Clip, CLIP_MOMENTS } from "../../relations/samples/clips.ts";
import type { Moment } from "../../relations/samples/moment.ts";

export interface PackedClips {
  /** A clip's lead-in is the end of the one before, so each names a run of the shared moments. */
  readonly clips: readonly (Omit<Clip, "moments"> & { first: number; count: number })[];
  readonly times: Float64Array;
  readonly lengths: Uint16Array;
  /** Deflated: each value's change since the moment before, all low bytes and then all high ones. */
  readonly changes: Uint8Array;
}

// Format
const NO_VALUES = new Int16Array(0);

/** `clips` are those of one trainer, in order. */
export function packClips(clips: readonly Clip[]): PackedClips {
  const indices = new Map<Moment, number>();
  const runs = clips.map(({ moments, ...facts }) => {
    for (const moment of moments) indices.getOrInsert(moment, indices.size);
    return { ...facts, first: indices.get(moments[0]!)!, count: moments.length };
  });
  const moments = [...indices.keys()];
  const lengths = Uint16Array.from(moments, ({ values }) => values.length);
  const total = sum([...lengths]);
  const bytes = new Uint8Array(2 * total);
  let at = 0, before: Int16Array = NO_VALUES;
  for (const { values } of moments) {
    for (let slot = 0; slot < values.length; slot++, at++) {
      // Raised by half a byte's range, so that small changes of either sign have no high byte.
      const change = values[slot]! - (slot < before.length ? before[slot]! : 0) + 128;
      bytes[at] = change;
      bytes[total + at] = change >> 8;
    }
    before = values;
  }
  const changes = new Uint8Array(deflateRawSync(bytes, { strategy: constants.Z_RLE }));
  return { clips: runs, times: Float64Array.from(moments, ({ time }) => time), lengths, changes };
}

export function unpackClips({ clips, times, lengths, changes }: PackedClips): Clip[] {
  const bytes = inflateRawSync(changes);
  const total = bytes.length / 2;
  let at = 0, before: Int16Array = NO_VALUES, room: Int16Array = NO_VALUES;
  const moments = Array.from(lengths, (length, index): Moment => {
    // A buffer for each moment would double the memory, and one for all would outlive thinning.
    if (room.length < length) room = new Int16Array(CLIP_MOMENTS * length);
    const values = room.subarray(0, length);
    room = room.subarray(length);
    for (let slot = 0; slot < length; slot++, at++) {
      const change = (bytes[at]! | bytes[total + at]! << 8) - 128;
      values[slot] = change + (slot < before.length ? before[slot]! : 0);
    }
    before = values;
    return { time: times[index]!, values };
  });
  return clips.map(({ field, log, weight, leadIn, first, count }) => (
    { field, log, weight, moments: moments.slice(first, first + count), leadIn }
  ));
}
