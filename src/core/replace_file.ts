/** Writes a file so that a crash or a full disk leaves the old one or the new one. */
import { basename, dirname, join } from "node:path";

async function syncToDisk(path: string): Promise<void> {
  using file = await Deno.open(path);
  await file.sync();
}

/** Follows a link and keeps the permissions, as writing in place would. */
export async function replaceFile(path: string, bytes: Uint8Array): Promise<void> {
  const target = await Deno.realPath(path).catch(() => path);
  const old = await Deno.stat(target).catch(() => null);
  if (old !== null && !old.isFile) throw new Error("it is not a plain file");
  const draft = join(dirname(target), `.${basename(target).slice(0, 40)}.${crypto.randomUUID()}`);
  try {
    await Deno.writeFile(draft, bytes, { createNew: true, ...(old?.mode && { mode: old.mode }) });
    await syncToDisk(draft);
    await Deno.rename(draft, target);
  } catch (error) {
    await Deno.remove(draft).catch(() => {});
    throw error;
  }
  // Makes the rename itself last. Some systems cannot sync a folder, and the file is whole anyway.
  await syncToDisk(dirname(target)).catch(() => {});
}
