/** The layout of a league log file. Its integers are signed and big-endian. */
import type { Stream } from "../messages.ts";
import { MICROSECONDS_PER_SECOND } from "../packets/units.ts";

// Format
export const LOG_MAGIC = "SSL_LOG_FILE";
export const LOG_VERSION = 1;

/** A record's header: the receive time in Unix nanoseconds, then these two, then the payload. */
export const RECORD_HEADER_BYTES = 16;
export const TYPE_OFFSET = 8;
export const LENGTH_OFFSET = 12;

export const RECORD_TYPES: Readonly<
  Record<Stream | "unstated" | "legacyVision" | "index", number>
> = {
  unstated: 1,
  legacyVision: 2,
  referee: 3,
  vision: 4,
  tracker: 5,
  index: 6,
};

const NANOSECONDS_PER_MICROSECOND = 1000;
const WORD = 2 ** 32;
const WORD_MICROSECONDS = Math.floor(WORD / NANOSECONDS_PER_MICROSECOND);
const WORD_SPARE_NANOSECONDS = WORD % NANOSECONDS_PER_MICROSECOND;

/** Rounds to whole microseconds. Such a time comes back from a log bit for bit. */
export function toLogTime(seconds: number): number {
  return Math.round(seconds * MICROSECONDS_PER_SECOND) / MICROSECONDS_PER_SECOND;
}

export function setRecordTime(view: DataView, offset: number, seconds: number): void {
  const microseconds = BigInt(Math.round(seconds * MICROSECONDS_PER_SECOND));
  view.setBigInt64(offset, microseconds * BigInt(NANOSECONDS_PER_MICROSECOND));
}

/** Unix nanoseconds do not fit a double and BigInt is slow, so each word is scaled on its own. */
export function getRecordTime(view: DataView, offset: number): number {
  const high = view.getInt32(offset);
  const spare = high * WORD_SPARE_NANOSECONDS + view.getUint32(offset + 4);
  const microseconds = high * WORD_MICROSECONDS + Math.round(spare / NANOSECONDS_PER_MICROSECOND);
  return microseconds / MICROSECONDS_PER_SECOND;
}
