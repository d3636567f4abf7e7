import { dirname } from "node:path";
import { Refusal } from "../core/refusal.ts";
import { detectLogFormat } from "../league/logs/log_format.ts";

/** Refuses, before any long work, an `--out` that cannot be written or that would destroy a log. */
export async function checkOutFile(path: string): Promise<void> {
  const isFolder = (at: string): Promise<boolean> =>
    Deno.stat(at).then(({ isDirectory }) => isDirectory, (error: unknown) => {
      if (error instanceof Deno.errors.NotCapable) throw error;
      return false;
    });
  if (await isFolder(path)) throw new Refusal(`${path} is a folder; give --out a file's name.`);
  if (!await isFolder(dirname(path))) {
    throw new Refusal(`There is no folder ${dirname(path)}; create it, or change --out.`);
  }
  if (await detectLogFormat(path).then(() => true, () => false)) {
    throw new Refusal(`${path} is a match log, which would be lost; give --out another name.`);
  }
}
