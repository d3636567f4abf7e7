/** A frame is a zero, then the body and its CRC-32 with the zeros stuffed out (COBS), then a zero. */
import { crc32 } from "node:zlib";

// Format
const CHECKSUM_LENGTH = 4;
/** Below 254, so stuffing always adds exactly one byte. */
const LONGEST_BODY = 120;
const LONGEST_STUFFED = 1 + LONGEST_BODY + CHECKSUM_LENGTH;
const BODY_START = 2;

export function encodeFrame(body: Uint8Array): Uint8Array {
  const frame = new Uint8Array(BODY_START + body.length + CHECKSUM_LENGTH + 1);
  frame.set(body, BODY_START);
  const checksum = crc32(body);
  for (let index = 0; index < CHECKSUM_LENGTH; index++) {
    frame[BODY_START + body.length + index] = checksum >>> (24 - 8 * index);
  }
  let nextZero = frame.length - 1;
  for (let index = nextZero - 1; index > 0; index--) {
    if (frame[index] !== 0) continue;
    frame[index] = nextZero - index;
    nextZero = index;
  }
  return frame;
}

/** Finds the whole, undamaged frames in a stream of bytes. */
export class FrameReader {
  readonly #stuffed = new Uint8Array(LONGEST_STUFFED);
  #length = 0;

  /** The bodies of the frames that these bytes complete. */
  push(bytes: Uint8Array): Uint8Array[] {
    const bodies: Uint8Array[] = [];
    for (const byte of bytes) {
      if (byte !== 0) {
        if (this.#length < LONGEST_STUFFED) this.#stuffed[this.#length] = byte;
        this.#length++;
      } else if (this.#length > 0) {
        const body = this.#unstuff();
        if (body) bodies.push(body);
        this.#length = 0;
      }
    }
    return bodies;
  }

  #unstuff(): Uint8Array | null {
    const stuffed = this.#stuffed;
    const bodyEnd = this.#length - CHECKSUM_LENGTH;
    if (bodyEnd <= 1 || this.#length > LONGEST_STUFFED) return null;
    let zero = 0;
    while (zero < this.#length) {
      const distance = stuffed[zero]!;
      stuffed[zero] = 0;
      zero += distance;
    }
    if (zero !== this.#length) return null;
    let checksum = 0;
    for (let index = bodyEnd; index < zero; index++) checksum = checksum * 256 + stuffed[index]!;
    const body = stuffed.slice(1, bodyEnd);
    return checksum === crc32(body) ? body : null;
  }
}
