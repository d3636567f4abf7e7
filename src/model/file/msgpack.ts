/** msgpack as our files hold it. It is walked first, so that a few bytes cannot ask for gigabytes. */
// Not "msgpackr" itself, which loads a native add-on and so needs more than --allow-read.
import { Packr, Unpackr } from "msgpackr/pack";

// Limits
const MAX_DEPTH = 16;
const MAX_TEXT_BYTES = 4096;
/** With the runtime's own share, opening a file stays within 500 MB. */
const MAX_MEMORY = 420e6;

// Measured
/** Bytes of memory, beside the content's own: to unpack and check a value, and an array. */
const VALUE_COST = 100;
const TYPED_ARRAY_COST = 400;

// Format
/** msgpackr's extension for typed arrays. Its others build objects that a model never holds. */
const TYPED_ARRAY = 0x74;

type Kind = "scalar" | "text" | "bytes" | "extension" | "array" | "map";

/** A first byte's meaning: the size is `size`, or stands in the next `sizeBytes` bytes. */
interface Header {
  readonly kind: Kind;
  readonly size: number;
  readonly sizeBytes: number;
}

function headerOf(token: number): Header {
  const fixed = (kind: Kind, size: number): Header => ({ kind, size, sizeBytes: 0 });
  const sized = (kind: Kind, power: number): Header => ({ kind, size: 0, sizeBytes: 2 ** power });
  if (token < 0x80 || token >= 0xe0) return fixed("scalar", 0);
  if (token < 0x90) return fixed("map", token - 0x80);
  if (token < 0xa0) return fixed("array", token - 0x90);
  if (token < 0xc0) return fixed("text", token - 0xa0);
  if (token < 0xc4) return fixed("scalar", 0);
  if (token < 0xc7) return sized("bytes", token - 0xc4);
  if (token < 0xca) return sized("extension", token - 0xc7);
  if (token < 0xcc) return fixed("scalar", 4 * 2 ** (token - 0xca));
  if (token < 0xd4) return fixed("scalar", 2 ** (token % 4));
  if (token < 0xd9) return fixed("extension", 2 ** (token - 0xd4));
  if (token < 0xdc) return sized("text", token - 0xd9);
  if (token < 0xde) return sized("array", token - 0xdb);
  return sized("map", token - 0xdd);
}

// Format
const HEADERS: readonly Header[] = Array.from({ length: 256 }, (_, token) => headerOf(token));

/** Why these bytes must not be unpacked, to follow "it ..."; null where they may be. */
export function shapeFault(bytes: Uint8Array): string | null {
  /** How many values each open array or map still awaits. */
  const awaited = [1];
  // The bytes themselves, and their unpacked copy.
  let memory = 2 * bytes.length;
  let at = 0;
  while (awaited.length > 0) {
    if (awaited[awaited.length - 1]!-- === 0) {
      awaited.pop();
      continue;
    }
    if (at >= bytes.length) return "is cut off";
    const header = HEADERS[bytes[at++]!]!;
    const { kind } = header;
    let { size } = header;
    for (let left = header.sizeBytes; left > 0; left--) size = size * 256 + (bytes[at++] ?? 0);
    if (kind === "array" || kind === "map") {
      if (awaited.length > MAX_DEPTH) return `nests deeper than the limit of ${MAX_DEPTH} levels`;
      awaited.push(kind === "map" ? 2 * size : size);
      memory += VALUE_COST * awaited.at(-1)!;
    } else if (kind === "extension" && bytes[at++] !== TYPED_ARRAY) {
      return "holds a kind of value that no model has";
    } else if (kind === "text" && size > MAX_TEXT_BYTES) {
      return `declares a text longer than the limit of ${MAX_TEXT_BYTES} bytes`;
    } else if ((at += size) > bytes.length) {
      return `declares a value of ${size} bytes that runs past the limit of its own length`;
    } else if (kind !== "scalar") {
      memory += kind === "text" ? 2 * size : TYPED_ARRAY_COST;
    }
    if (memory > MAX_MEMORY) {
      return `declares more than fits the limit of ${MAX_MEMORY / 1e6} MB of memory`;
    }
  }
  return at < bytes.length ? "is not one msgpack document" : null;
}

export function packDocument(document: object): Uint8Array {
  // A copy, since the packer's buffer is shared with whatever it packs next.
  return new Uint8Array(new Packr({ useRecords: false, moreTypes: true }).pack(document));
}

/** For bytes that have no `shapeFault`. */
export function unpackDocument(bytes: Uint8Array): unknown {
  // A view of its own, because msgpackr hangs a property on the array that it reads.
  return new Unpackr({ useRecords: false, mapsAsObjects: true }).unpack(bytes.subarray());
}
