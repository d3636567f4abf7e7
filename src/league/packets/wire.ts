/**
 * Protobuf through `pbf`, made strict. `pbf` trusts its input, and a UDP port hears anything.
 * A field is named by its key, which joins its number and wire type as they appear on the wire, so
 * a field of the wrong type is not mistaken for the one in the schema.
 */
import { PbfReader, PbfWriter } from "pbf";

const WIRE_TYPES = 8;

export const varint = (field: number): number => field * WIRE_TYPES;
export const double = (field: number): number => field * WIRE_TYPES + 1;
/** A string, a message or a packed list. */
export const delimited = (field: number): number => field * WIRE_TYPES + 2;
export const float = (field: number): number => field * WIRE_TYPES + 5;

export const fieldNumber = (key: number): number => key >>> 3;

/** What `nextKey` returns after a message's last field. */
export const END = 0;

export class WireReader extends PbfReader {
  /** Enters a nested message and returns where it ends. */
  enter(): number {
    const end = this.readVarint() + this.pos;
    if (end > this.length) throw new SyntaxError("A message runs past the end of the packet.");
    return end;
  }

  nextKey(end: number): number {
    if (this.pos >= end) {
      if (this.pos > end) throw new SyntaxError("A field runs past the end of its message.");
      return END;
    }
    const key = this.readVarint();
    if (key < WIRE_TYPES) throw new SyntaxError("A field has the number 0.");
    return key;
  }

  /** `readString` alone would walk as far as a damaged length says. */
  readText(): string {
    const start = this.pos;
    this.enter();
    this.pos = start;
    return this.readString();
  }
}

export function requiredField<T>(value: T | undefined, name: string): T {
  if (value === undefined) throw new SyntaxError(`The packet lacks its ${name}.`);
  return value;
}

/** Packets are built here and copied out, which is much quicker than growing a buffer for each. */
const WORKSPACE = new Uint8Array(2048);

/** Each method leaves its field out when the value is null. Finish one before starting the next. */
export class WireWriter {
  readonly #pbf: PbfWriter = new PbfWriter(WORKSPACE);

  varint(key: number, value: number | boolean | null): void {
    if (value !== null) this.#pbf.writeVarintField(fieldNumber(key), Math.round(Number(value)));
  }

  zigzag(key: number, value: number | null): void {
    if (value !== null) this.#pbf.writeSVarintField(fieldNumber(key), Math.round(value));
  }

  packed(key: number, values: readonly number[]): void {
    this.#pbf.writePackedVarint(fieldNumber(key), values.map(Math.round));
  }

  float(key: number, value: number | null): void {
    if (value !== null) this.#pbf.writeFloatField(fieldNumber(key), value);
  }

  double(key: number, value: number): void {
    this.#pbf.writeDoubleField(fieldNumber(key), value);
  }

  text(key: number, value: string | null): void {
    if (value !== null) this.#pbf.writeStringField(fieldNumber(key), value);
  }

  message<T>(key: number, value: T | null, write: Write<T>): void {
    if (value !== null) this.#pbf.writeMessage(fieldNumber(key), () => write(this, value), null);
  }

  finish(): Uint8Array {
    return this.#pbf.finish().slice();
  }
}

export type Write<T> = (writer: WireWriter, value: T) => void;
