/** What a fuzz target is, and the checks that several of them make. */
import assert from "node:assert/strict";
import type { Random } from "../../src/core/random.ts";
import { Refusal } from "../../src/core/refusal.ts";

/** Makes one input from `random`, feeds it to a parser, and throws if a promise is broken. */
export type FuzzCase = (random: Random) => void | Promise<void>;

/** Prepares a parser for fuzzing. `folder` is for scratch files. */
export type FuzzTarget = (folder: string) => FuzzCase;

export function assertAllFinite(value: unknown): void {
  if (typeof value === "number") assert.ok(Number.isFinite(value), `${value} was decoded`);
  else if (typeof value === "object") Object.values(value ?? {}).forEach(assertAllFinite);
}

/** What a reader gives until it ends or refuses. Any other error is a finding. */
export async function readUntilRefused<T>(batches: AsyncIterable<readonly T[]>): Promise<T[]> {
  const items: T[] = [];
  try {
    for await (const batch of batches) items.push(...batch);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  return items;
}
