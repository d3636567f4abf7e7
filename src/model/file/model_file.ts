/** Models on disk. */
import { causeOf, printable } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import { replaceFile } from "../../core/replace_file.ts";
import type { Model } from "../model.ts";
import { restoreModel } from "./model_cache.ts";
import { checkSize, encodeModel, storedModelIn } from "./model_format.ts";

export const MODEL_EXTENSION = ".msgpack";

export async function readModel(path: string): Promise<Model> {
  const name = printable(path);
  const refuse = (error: unknown): never => {
    throw new Refusal(`Cannot read the model ${name} (${causeOf(error)}); check the path.`);
  };
  const { isFile, size } = await Deno.stat(path).catch(refuse);
  if (!isFile) throw new Refusal(`${name} is not a file; name one model file.`);
  checkSize(size, name);
  const bytes = await Deno.readFile(path).catch(refuse);
  const stored = storedModelIn(bytes, name);
  // Frees the file's bytes at once, where the collector might wait until the plays are learned.
  bytes.buffer.transfer(0);
  return restoreModel(stored);
}

/** A crash, a power cut or a full disk leaves the old file or the new one, never a mixture. */
export async function writeModel(path: string, model: Model): Promise<void> {
  await writeModelBytes(path, encodeModel(model));
}

export async function writeModelBytes(path: string, bytes: Uint8Array): Promise<void> {
  await replaceFile(path, bytes).catch((error: unknown) => {
    throw new Refusal(
      `Cannot write the model ${printable(path)} (${causeOf(error)}); ` +
        "name a file in a folder that exists, is writable and has room.",
    );
  });
}
