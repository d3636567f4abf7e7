/** The models on hand for a match: read once at the start, and picked when the opponent is known. */
import { join } from "node:path";
import { causeOf, matchWords, printable, sameName } from "../core/names.ts";
import { Refusal } from "../core/refusal.ts";
import { minBy } from "../core/statistics.ts";
import { type Field, fieldInWords, sameFieldSize } from "../game/field.ts";
import { MODEL_EXTENSION, readModel } from "./file/model_file.ts";
import { looksLikeModel, SIGNATURE_BYTES } from "./file/model_format.ts";
import { kicksOf, type Model } from "./model.ts";

export interface LoadedModel {
  readonly path: string;
  readonly model: Model;
}

export interface ModelFolder {
  readonly models: readonly LoadedModel[];
  /** One sentence for each file of a folder that seemed a model and cannot be used. */
  readonly warnings: readonly string[];
}

export type ModelPick = LoadedModel | { readonly model: null; readonly reason: string };

async function readForLivePlay(path: string): Promise<LoadedModel> {
  const model = await readModel(path);
  if (model.field.league !== "ssl") {
    throw new Refusal(
      `${printable(path)} was learned from 2D simulation logs and cannot drive robots; ` +
        "learn a model from Small Size League logs.",
    );
  }
  return { path, model };
}

/** Logs and notes may share the folder, and are passed over without being read. */
export async function seemsModel(path: string): Promise<boolean> {
  if (path.endsWith(MODEL_EXTENSION)) return true;
  try {
    if (!(await Deno.stat(path)).isFile) return false;
    using file = await Deno.open(path);
    const start = new Uint8Array(SIGNATURE_BYTES);
    await file.read(start);
    return looksLikeModel(start);
  } catch {
    return false;
  }
}

/** A file that cannot be played is refused. In a folder it is a warning, and the rest are kept. */
export async function readModels(path: string): Promise<ModelFolder> {
  const isFolder = await Deno.stat(path).then((info) => info.isDirectory, () => false);
  if (!isFolder) return { models: [await readForLivePlay(path)], warnings: [] };
  const entries = await Array.fromAsync(Deno.readDir(path)).catch((error: unknown) => {
    throw new Refusal(
      `Cannot list the folder ${printable(path)} (${causeOf(error)}); check its permissions.`,
    );
  });
  const models: LoadedModel[] = [];
  const warnings: string[] = [];
  for (const name of entries.map((entry) => entry.name).sort()) {
    const file = join(path, name);
    if (name.startsWith(".") || !await seemsModel(file)) continue;
    try {
      models.push(await readForLivePlay(file));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      warnings.push(error.message);
    }
  }
  return { models, warnings };
}

/** Of several models for this opponent and field, the one that has seen the most kicks. */
export function pickModel(folder: ModelFolder, opponent: string, field: Field): ModelPick {
  const none = (why: string): ModelPick => ({
    model: null,
    reason: printable(`No model for ${opponent}: ${why}.`),
  });
  const teams = [...new Set(folder.models.map(({ model }) => model.team))];
  if (teams.length === 0) return none("no usable model was found");
  const names = matchWords(opponent, teams);
  if (names.length === 0) return none(`the models on hand are for ${teams.join(", ")}`);
  if (!names.every((name) => sameName(name, names[0]!))) {
    return none(`the name could mean ${names.join(" or ")}`);
  }
  const named = folder.models.filter(({ model }) => sameName(model.team, names[0]!));
  const fitting = named.filter(({ model }) => sameFieldSize(model.field, field));
  return minBy(fitting, ({ model }) => -kicksOf(model).length) ?? none(
    `its model was learned on a field of ${fieldInWords(named[0]!.model.field)}, ` +
      `and this one is ${fieldInWords(field)}`,
  );
}
