import { Buffer } from "node:buffer";
import type { Random } from "../../src/core/random.ts";

// Tuning
/** Extreme integers in both byte orders, NaN, infinity, an endless varint, and awkward text. */
const AWKWARD: readonly Uint8Array[] = [
  ...["00", "ff", "7fffffff", "80000000", "ffffffff", "00010000", "0000c07f", "0000807f"]
    .concat("ff".repeat(10), "00".repeat(16))
    .map((digits) => Buffer.from(digits, "hex")),
  ...["(", ")", " ", "\n", "\r\n", "nan", "-", "1e999", "9".repeat(400), "SSL_LOG_FILE"]
    .map((text) => Buffer.from(text)),
];

// Tuning
const MOST_MUTATIONS = 4;
const LONGEST_SPAN = 64;

export function pick<T>(random: Random, items: readonly T[]): T {
  return items[random.below(items.length)]!;
}

export function join(parts: readonly Uint8Array[]): Uint8Array {
  return new Uint8Array(Buffer.concat(parts));
}

export function randomBytes(random: Random, length: number): Uint8Array {
  return Uint8Array.from({ length }, () => random.below(256));
}

/** Damages a copy of `bytes` in a few places, none before `from`. */
export function mutate(random: Random, bytes: Uint8Array, from = 0): Uint8Array {
  for (let left = 1 + random.below(MOST_MUTATIONS); left > 0; left--) {
    const at = from + random.below(bytes.length - from);
    const span = 1 + random.below(LONGEST_SPAN);
    const source = random.below(bytes.length);
    const awkward = pick(random, AWKWARD);
    const [removed, inserted] = pick<[number, Uint8Array]>(random, [
      [1, Uint8Array.of((bytes[at] ?? 0) ^ 1 << random.below(8))],
      [1, randomBytes(random, 1)],
      [awkward.length, awkward],
      [0, awkward],
      [0, randomBytes(random, span)],
      [0, bytes.subarray(source, source + span)],
      [span, new Uint8Array(0)],
      [bytes.length, new Uint8Array(0)],
    ]);
    bytes = join([bytes.subarray(0, at), inserted, bytes.subarray(at + removed)]);
  }
  return bytes;
}

/** Cuts `bytes` into pieces of random sizes. */
export function split(random: Random, bytes: Uint8Array): Uint8Array[] {
  const pieces = [];
  const longest = 1 + random.below(bytes.length);
  for (let at = 0; at < bytes.length;) {
    pieces.push(bytes.subarray(at, at += 1 + random.below(longest)));
  }
  return pieces;
}
