import { Refusal } from "../../core/refusal.ts";
import type { Datagram, Stream } from "../messages.ts";
import { decodeReferee } from "../packets/referee.ts";
import { decodeVision } from "../packets/vision.ts";
import type { ReadOptions } from "./log_file.ts";
import { openLog } from "./log_format.ts";
import { RECORD_TYPES } from "./log_layout.ts";
import { RecordSplitter } from "./log_records.ts";

// Tuning
/** Seconds for which legacy vision must run alone before it counts as more than a copy. */
const LEGACY_TAKEOVER = 1;

/**
 * Streams a league log, plain or gzip, in batches and in the file's order. A damaged file gives
 * every whole record before the damage, and a warning. Payloads are not checked.
 */
export async function* readLog(
  path: string,
  { onWarning, onProgress }: ReadOptions = {},
): AsyncGenerator<readonly Datagram[]> {
  const file = await openLog(path, "ssl", onProgress);
  const batch: Datagram[] = [];
  let streams = new StreamChooser();
  let count = 0;
  const splitter = new RecordSplitter({
    onHeader: () => streams = new StreamChooser(),
    onRecord: (type, received, bytes) => {
      const stream = streams.choose(type, received, bytes);
      if (stream === null) return;
      batch.push({ stream, bytes, received, sender: null });
      count++;
    },
    onPartialRecord: (offset) =>
      onWarning?.(`${file.name} has a cut-off record at byte ${offset}, which was skipped.`),
  });

  for await (const chunk of file.chunks()) {
    splitter.push(chunk);
    if (batch.length > 0) yield batch.splice(0);
    if (splitter.damage !== null) break;
  }
  splitter.finish();
  if (batch.length > 0) yield batch;

  if (splitter.damage === null && !file.brokenGzip) return;
  const { offset, problem } = splitter.damage ?? { offset: splitter.offset, problem: null };
  if (problem !== null && count === 0) throw new Refusal(`${file.name} has ${problem}.`);
  const stop = `Reading ${file.name} stopped at byte ${offset}, after ${count} whole packets`;
  onWarning?.(
    problem === null
      ? `${stop}: the log is cut off or damaged there.`
      : `${stop}: it has ${problem}.`,
  );
}

/** Says which stream a record belongs to, if any. */
class StreamChooser {
  #currentVisionSeen = false;
  #legacyAloneSince: number | null = null;

  choose(type: number, time: number, payload: Uint8Array): Stream | null {
    switch (type) {
      case RECORD_TYPES.vision:
        this.#currentVisionSeen = true;
        this.#legacyAloneSince = null;
        return "vision";
      case RECORD_TYPES.legacyVision:
        return this.#isCopy(time) ? null : "vision";
      case RECORD_TYPES.referee:
        return "referee";
      case RECORD_TYPES.tracker:
        return "tracker";
      case RECORD_TYPES.unstated:
        if (decodes(decodeReferee, payload)) return "referee";
        return decodes(decodeVision, payload) ? "vision" : null;
      default:
        return null;
    }
  }

  /** ssl-vision sends each frame on two ports, and the legacy one has the poorer geometry. */
  #isCopy(time: number): boolean {
    this.#legacyAloneSince ??= time;
    return this.#currentVisionSeen && Math.abs(time - this.#legacyAloneSince) < LEGACY_TAKEOVER;
  }
}

function decodes(decode: (bytes: Uint8Array) => unknown, payload: Uint8Array): boolean {
  try {
    decode(payload);
    return true;
  } catch {
    return false;
  }
}
