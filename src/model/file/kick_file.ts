/**
 * Kicks in a file that only grows, so that keeping one more costs the same however many there are,
 * and a crash harms none but the last. docs/model-file.md gives the layout.
 */
import { Buffer } from "node:buffer";
import { crc32 } from "node:zlib";
import { z } from "zod";
import type { RecordedKick } from "../../kicks/episode.ts";
import { kickSchema, storedKick } from "./kick_schema.ts";
import { packDocument, shapeFault, unpackDocument } from "./msgpack.ts";

// Format
const OPENING = Buffer.from("forestall-kicks 1\n");
const CHECKSUM_OFFSET = 4;
const HEADER_BYTES = 8;

// Limits
/** Room for the kicks of a hundred matches. */
const MAX_BYTES = 100e6;

const namedSchema = z.object({ id: z.string() });

function recordOf(kick: RecordedKick): Uint8Array {
  const body = packDocument(storedKick(kick));
  const record = Buffer.concat([Buffer.alloc(HEADER_BYTES), body]);
  record.writeUInt32BE(body.length);
  record.writeUInt32BE(crc32(body), CHECKSUM_OFFSET);
  return record;
}

/** Refuses a path that exists. */
export async function createKickFile(path: string, kicks: readonly RecordedKick[]): Promise<void> {
  await Deno.writeFile(path, Buffer.concat([OPENING, ...kicks.map(recordOf)]), { createNew: true });
}

export async function appendKicks(path: string, kicks: readonly RecordedKick[]): Promise<void> {
  await Deno.writeFile(path, Buffer.concat(kicks.map(recordOf)), { append: true, create: false });
}

function* documentsIn(bytes: Buffer): Generator<unknown> {
  if (!bytes.subarray(0, OPENING.length).equals(OPENING)) return;
  for (let at = OPENING.length; at + HEADER_BYTES <= bytes.length;) {
    const end = at + HEADER_BYTES + bytes.readUInt32BE(at);
    const body = bytes.subarray(at + HEADER_BYTES, end);
    if (crc32(body) !== bytes.readUInt32BE(at + CHECKSUM_OFFSET) || shapeFault(body)) return;
    yield unpackDocument(body);
    at = end;
  }
}

async function contentOf(path: string): Promise<Buffer> {
  const { isFile, size } = await Deno.stat(path);
  return isFile && size <= MAX_BYTES ? Buffer.from(await Deno.readFile(path)) : Buffer.alloc(0);
}

/** Each file's kicks up to its first damage, each id once. A file that cannot be read has none. */
export async function readKickFiles(paths: readonly string[]): Promise<RecordedKick[]> {
  const kicks = new Map<string, RecordedKick>();
  for (const path of paths) {
    try {
      for (const document of documentsIn(await contentOf(path))) {
        const { id } = namedSchema.parse(document);
        const kick = kicks.has(id) ? undefined : kickSchema.safeParse(document).data;
        if (kick !== undefined) kicks.set(id, kick);
      }
    } catch {
      // What was learned before is worth having, but never worth refusing to play for.
    }
  }
  return [...kicks.values()];
}
