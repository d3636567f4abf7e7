/** Splits the bytes of a league log into records. The format has no checksums and no markers. */
import { Buffer } from "node:buffer";
import { MAX_PACKET_BYTES } from "../packets/wire.ts";
import { versionProblem } from "./log_format.ts";
import {
  getRecordTime,
  LENGTH_OFFSET,
  LOG_MAGIC,
  LOG_VERSION,
  RECORD_HEADER_BYTES,
  RECORD_TYPES,
  TYPE_OFFSET,
} from "./log_layout.ts";

export interface RecordHandler {
  /** A file header: the first, or that of a log joined on. */
  onHeader(): void;
  onRecord(type: number, time: number, payload: Uint8Array): void;
  /** A partial record that is followed by an index or another log. Reading goes on. */
  onPartialRecord(offset: number): void;
}

export interface Damage {
  /** In the unpacked file. */
  readonly offset: number;
  /** What the file has there, and the remedy; null where it is simply cut off. */
  readonly problem: string | null;
}

// Format
const MAGIC = Buffer.from(LOG_MAGIC);
const FILE_HEADER_BYTES = 16;
const INDEX_ENTRY_BYTES = 8;
/** An index's header and first entry. A record is judged once this much of what follows is here. */
const LOOKAHEAD_BYTES = RECORD_HEADER_BYTES + INDEX_ENTRY_BYTES;

// Tuning
/** Seconds. A header whose time is this near the one before is surely a real header. */
const USUAL_TIME_STEP = 1;

export class RecordSplitter {
  /** Set once nothing more can be read. */
  damage: Damage | null = null;
  readonly #handler: RecordHandler;
  #bytes: Uint8Array = new Uint8Array(0);
  #view: DataView = new DataView(this.#bytes.buffer);
  /** The file offset of `#bytes`. */
  #base = 0;
  /** Where the next record starts. It lies beyond `#bytes` while an index is being skipped. */
  #next = 0;
  #indexOffset = 0;
  #recordCount = 0;

  constructor(handler: RecordHandler) {
    this.#handler = handler;
  }

  /** The file offset up to which everything has been read. */
  get offset(): number {
    return this.#base + this.#next;
  }

  push(chunk: Uint8Array): void {
    const used = Math.min(this.#next, this.#bytes.length);
    const rest = this.#bytes.subarray(used);
    // A new array each time, because the payloads handed out are views of the old one.
    this.#bytes = new Uint8Array(rest.length + chunk.length);
    this.#bytes.set(rest);
    this.#bytes.set(chunk, rest.length);
    this.#view = new DataView(this.#bytes.buffer);
    this.#base += used;
    this.#next -= used;
    while (this.#step(LOOKAHEAD_BYTES));
  }

  finish(): void {
    while (this.#step(0));
    if (this.#next === this.#bytes.length) return;
    const offset = this.#next > this.#bytes.length ? this.#indexOffset : this.offset;
    this.damage ??= { offset, problem: null };
  }

  /** Takes one record or file header; false where it cannot. */
  #step(lookahead: number): boolean {
    const start = this.#next;
    const available = this.#bytes.length - lookahead;
    if (this.damage !== null || start + RECORD_HEADER_BYTES > available) return false;
    if (this.#isFileHeader(start)) return this.#takeFileHeader();

    const type = this.#view.getInt32(start + TYPE_OFFSET);
    const length = this.#view.getInt32(start + LENGTH_OFFSET);
    const payloadStart = start + RECORD_HEADER_BYTES;
    const isIndex = type === RECORD_TYPES.index;
    // Only an index is larger than a datagram.
    const limit = MAX_PACKET_BYTES + (isIndex ? this.#recordCount * INDEX_ENTRY_BYTES : 0);
    if (length < 0 || length > limit) {
      return this.#skipPartialRecord(payloadStart) || this.#stop(
        `a record that declares ${length} bytes, outside the limit of 0 to ${limit}; ` +
          `copy the log again`,
      );
    }

    const end = payloadStart + length;
    if (isIndex) {
      this.#indexOffset = this.offset;
      this.#next = end;
      return true;
    }
    if (end > available && lookahead > 0) return false;
    const time = getRecordTime(this.#view, start);
    if (!this.#isUsualHeader(end, time) && this.#skipPartialRecord(end)) return true;
    if (end > available) return false;
    this.#handler.onRecord(type, time, this.#bytes.subarray(payloadStart, end));
    this.#recordCount++;
    this.#next = end;
    return true;
  }

  #takeFileHeader(): boolean {
    const version = this.#view.getInt32(this.#next + MAGIC.length);
    if (version !== LOG_VERSION) return this.#stop(versionProblem(version));
    this.#handler.onHeader();
    this.#next += FILE_HEADER_BYTES;
    return true;
  }

  #stop(problem: string): false {
    this.damage = { offset: this.offset, problem };
    return false;
  }

  /**
   * A killed recorder leaves a partial record. If the file is then indexed or joined to another,
   * that record seems whole, with the start of what follows inside it.
   */
  #skipPartialRecord(end: number): boolean {
    for (let at = this.#next + 1; at < Math.min(end, this.#bytes.length); at++) {
      if (this.#isFileHeader(at) || this.#isIndexHeader(at)) {
        this.#handler.onPartialRecord(this.offset);
        this.#next = at;
        return true;
      }
    }
    return false;
  }

  #isUsualHeader(at: number, timeBefore: number): boolean {
    return at + RECORD_HEADER_BYTES <= this.#bytes.length &&
      Math.abs(getRecordTime(this.#view, at) - timeBefore) < USUAL_TIME_STEP;
  }

  #isFileHeader(at: number): boolean {
    return this.#bytes[at] === MAGIC[0] && at + FILE_HEADER_BYTES <= this.#bytes.length &&
      MAGIC.equals(this.#bytes.subarray(at, at + MAGIC.length));
  }

  /** An index has the time 0, and its first entry points just past the file header. */
  #isIndexHeader(at: number): boolean {
    return at + LOOKAHEAD_BYTES <= this.#bytes.length &&
      this.#view.getInt32(at + TYPE_OFFSET) === RECORD_TYPES.index &&
      this.#view.getBigInt64(at) === 0n &&
      this.#view.getBigInt64(at + RECORD_HEADER_BYTES) === BigInt(FILE_HEADER_BYTES);
  }
}
