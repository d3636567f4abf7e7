import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Refusal } from "../../src/core/refusal.ts";

export const hex = (text: string) => Uint8Array.from(Buffer.from(text.replace(/\s/g, ""), "hex"));

export function concat(...parts: (Uint8Array | string)[]) {
  return new Uint8Array(Buffer.concat(parts.map((part) => Buffer.from(part))));
}

/** Runs `use` on the path of a file with this content, which is removed afterwards. */
export async function withFile<T>(
  content: Uint8Array | string,
  name: string,
  use: (path: string) => Promise<T>,
): Promise<T> {
  const folder = await Deno.makeTempDir();
  try {
    await Deno.writeFile(`${folder}/${name}`, concat(content));
    return await use(`${folder}/${name}`);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

type Reader<T> = (
  path: string,
  options: { onWarning(text: string): void },
) => AsyncIterable<readonly T[]>;

export async function readAll<T>(read: Reader<T>, path: string) {
  const warnings: string[] = [];
  const batches = await Array.fromAsync(read(path, { onWarning: (text) => warnings.push(text) }));
  return { items: batches.flat(), warnings };
}

export function assertRefused(work: Promise<unknown>, pattern: RegExp) {
  return assert.rejects(work, (error) => {
    assert.ok(error instanceof Refusal, String(error));
    assert.match(error.message, pattern);
    return true;
  });
}
