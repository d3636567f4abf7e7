import { Buffer } from "node:buffer";
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { Datagram } from "../messages.ts";
import {
  LENGTH_OFFSET,
  LOG_MAGIC,
  LOG_VERSION,
  RECORD_HEADER_BYTES,
  RECORD_TYPES,
  setRecordTime,
  TYPE_OFFSET,
} from "./log_layout.ts";

// Format
export const LOG_HEADER: Uint8Array = Uint8Array.of(
  ...new TextEncoder().encode(LOG_MAGIC),
  ...[0, 0, 0, LOG_VERSION],
);

// Tuning
/** A write for each record would be many times slower. */
const RECORDS_PER_WRITE = 256;

export function encodeLogRecord({ stream, received, bytes }: Datagram): Uint8Array {
  const record = new Uint8Array(RECORD_HEADER_BYTES + bytes.length);
  const view = new DataView(record.buffer);
  setRecordTime(view, 0, received);
  view.setInt32(TYPE_OFFSET, RECORD_TYPES[stream]);
  view.setInt32(LENGTH_OFFSET, bytes.length);
  record.set(bytes, RECORD_HEADER_BYTES);
  return record;
}

/** Writes a whole log, with gzip when the name ends in `.gz`. */
export async function writeLog(path: string, datagrams: Iterable<Datagram>): Promise<void> {
  const file = createWriteStream(path);
  if (path.endsWith(".gz")) await pipeline(logChunks(datagrams), createGzip(), file);
  else await pipeline(logChunks(datagrams), file);
}

function* logChunks(datagrams: Iterable<Datagram>): Generator<Uint8Array> {
  const records = [LOG_HEADER];
  for (const datagram of datagrams) {
    if (records.length === RECORDS_PER_WRITE) yield Buffer.concat(records.splice(0));
    records.push(encodeLogRecord(datagram));
  }
  yield Buffer.concat(records);
}
