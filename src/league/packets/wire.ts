/** What the generated code runs on. `pbf` trusts its input, and a UDP port hears anything. */
import { PbfReader, PbfWriter } from "pbf";

/** A message that is being read, and may still lack required fields. */
export type Unchecked<T> = { [K in keyof T]: T[K] extends unknown[] ? T[K] : T[K] | null };

/** A message to write, which may leave out its optional fields. */
export type Written<T> = T extends Uint8Array | number[] ? T
  : T extends (infer Item)[] ? readonly Written<Item>[]
  : T extends object ?
      & { [K in keyof T]?: Written<T[K]> }
      & { [K in keyof T as null extends T[K] ? never : K]: Written<T[K]> }
  : T;

// Tuning
const TEXTS_KEPT = 8;

export class StrictReader extends PbfReader {
  /** Whether a field was met that the `.proto` file does not have. */
  metUnknownField = false;
  /** The same few names come in every packet, and are quicker to know again than to decode. */
  readonly #texts: { readonly bytes: Uint8Array; readonly text: string }[] = [];

  /** Starts on a copy of the packet. A field that reaches the old bytes beyond it throws. */
  load(bytes: Uint8Array): this {
    this.buf.set(bytes);
    this.length = bytes.length;
    this.pos = 0;
    this.metUnknownField = false;
    return this;
  }

  /** A copy, because the next packet takes this one's place. */
  override readBytes(): Uint8Array {
    return super.readBytes().slice();
  }

  /**
   * Returns the field's number together with its wire type, so a field of the wrong type is skipped
   * and not misread. Returns 0 after the last field.
   */
  override nextField(end: number): number {
    if (this.pos >= end) {
      if (this.pos > end) throw new SyntaxError("A field runs past the end of its message.");
      return 0;
    }
    // Nearly every key is one byte, and `readVarint` is too long to be inlined everywhere.
    let key = this.buf[this.pos]!;
    if (key < 0x80) this.pos++;
    else key = this.readVarint();
    if (key < 8) throw new SyntaxError("A field has the number 0.");
    this.type = key & 7;
    return key;
  }

  skipUnknownField(): void {
    this.metUnknownField = true;
    this.skip(this.type);
  }

  /** Reads a length, and returns where the value ends. */
  enter(): number {
    const end = this.readVarint() + this.pos;
    if (end > this.length) throw new SyntaxError("A message runs past the end of the packet.");
    return end;
  }

  // These two would walk as far as a damaged length says.

  override readPackedEnd(): number {
    const end = super.readPackedEnd();
    if (end > this.length) throw new SyntaxError("A list runs past the end of the packet.");
    return end;
  }

  override readString(): string {
    const start = this.pos;
    const end = this.enter();
    for (const { bytes, text } of this.#texts) {
      if (!this.#isNext(bytes, end)) continue;
      this.pos = end;
      return text;
    }
    const bytes = this.buf.slice(this.pos, end);
    this.pos = start;
    const text = super.readString();
    if (this.#texts.unshift({ bytes, text }) > TEXTS_KEPT) this.#texts.pop();
    return text;
  }

  #isNext(bytes: Uint8Array, end: number): boolean {
    let at = this.pos;
    while (at < end && this.buf[at] === bytes[at - this.pos]) at++;
    return at === end && bytes.length === end - this.pos;
  }
}

export function requiredField<T>(value: T | null, name: string): T {
  if (value === null) throw new SyntaxError(`The packet lacks its ${name}.`);
  return value;
}

// Limits
/** The largest UDP datagram. */
export const MAX_PACKET_BYTES = 65_536;

/** One for all packets: copying a packet in is quicker than making a reader for it. */
export const READER: StrictReader = new StrictReader(new Uint8Array(MAX_PACKET_BYTES));

export function readPacket<T>(
  read: (reader: StrictReader, end: number) => T,
  bytes: Uint8Array,
): T {
  return read(READER.load(bytes), bytes.length);
}

// Tuning
/** Packets are built here and copied out, which is much quicker than growing a buffer for each. */
const WORKSPACE = new Uint8Array(2048);

export function writePacket<T>(
  write: (message: T, writer: PbfWriter) => void,
  message: NoInfer<T>,
): Uint8Array {
  const writer = new PbfWriter(WORKSPACE);
  write(message, writer);
  return writer.finish().slice();
}
