// Format
const FNV_PRIME = 0x01000193;

/** The hash of nothing. */
export const EMPTY_HASH: number = 0x811c9dc5 | 0;

/** One step of 32-bit FNV-1a. Stored models hold these hashes. */
export function mixHash(hash: number, value: number): number {
  return Math.imul(hash ^ value, FNV_PRIME);
}
