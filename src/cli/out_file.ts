/** Guards the files that a command is told to write, so that nothing of the user's is lost. */
import { dirname } from "node:path";
import { Refusal } from "../core/refusal.ts";
import { detectLogFormat } from "../league/logs/log_format.ts";
import { seemsModel } from "../model/model_folder.ts";

/** Null where there is nothing at the path. */
function infoOf(path: string): Promise<Deno.FileInfo | null> {
  return Deno.stat(path).catch((error: unknown) => {
    if (error instanceof Deno.errors.NotCapable) throw error;
    return null;
  });
}

/** What writing at a path would harm; null for no file, an empty one or a device. */
export async function occupantOf(path: string): Promise<"match log" | "model" | "file" | null> {
  const info = await infoOf(path);
  if (!info?.isFile || info.size === 0) return null;
  if (await detectLogFormat(path).then(() => true, () => false)) return "match log";
  return await seemsModel(path) ? "model" : "file";
}

/**
 * Refuses, before any long work, an `--out` that cannot be written, or that names a file other than
 * the command's own kind of result. Returns whether it names such a result.
 */
export async function checkOutFile(
  path: string,
  result: string,
  isResult: (path: string) => Promise<boolean>,
): Promise<boolean> {
  if ((await infoOf(path))?.isDirectory) {
    throw new Refusal(`${path} is a folder; give --out a file's name.`);
  }
  if (!(await infoOf(dirname(path)))?.isDirectory) {
    throw new Refusal(`There is no folder ${dirname(path)}; create it, or change --out.`);
  }
  const occupant = await occupantOf(path);
  if (occupant === null) return false;
  if (occupant !== "match log" && await isResult(path)) return true;
  const found = occupant === "file" ? `is not ${result}, and` : `is a ${occupant}, which`;
  throw new Refusal(`${path} ${found} would be lost; give --out another name.`);
}
