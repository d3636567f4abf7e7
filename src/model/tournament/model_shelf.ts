/** The models in the output folder, whoever wrote them, and the names that are free for new ones. */
import { join } from "node:path";
import { causeOf, fileNamePart, printable, sameName } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import { minBy } from "../../core/statistics.ts";
import { type Field, sameFieldSize } from "../../game/field.ts";
import { MODEL_EXTENSION, writeModelBytes } from "../file/model_file.ts";
import { seemsModel } from "../model_folder.ts";
import type { Workshop } from "./log_notes.ts";
import { hashOfBytes, hashOfFile, type ModelNote, type Notebook } from "./notebook.ts";

export interface ShelvedModel {
  readonly path: string;
  readonly hash: string;
  readonly note: ModelNote;
}

// Format
/** Windows takes these for devices, whatever their extension. */
const DEVICE_NAME = /^(con|prn|aux|nul|com\d|lpt\d)$/i;

/** Some file systems tell neither case nor forms of a letter apart. */
function foldedFileName(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

async function examine(path: string, shop: Workshop): Promise<ShelvedModel[]> {
  const { notebook, pool, onWarning } = shop;
  try {
    if (!await Deno.stat(path).then(({ isFile }) => isFile, () => false)) return [];
    const hash = await hashOfFile(path);
    let note = await notebook.get(hash, "model");
    if (note === null) {
      await notebook.put(hash, "model", note = await pool.run("noteModel", { path }));
    }
    return [{ path, hash, note }];
  } catch (error) {
    const problem = error instanceof Refusal
      ? error.message
      : `Cannot read the model ${printable(path)} (${causeOf(error)}).`;
    onWarning(`${problem} It is left as it is.`);
    return [];
  }
}

export class ModelShelf {
  readonly #notebook: Notebook;
  readonly #models: Map<string, ShelvedModel>;
  readonly #takenNames: Set<string>;

  private constructor(notebook: Notebook, names: readonly string[], models: ShelvedModel[]) {
    this.#notebook = notebook;
    this.#takenNames = new Set(names.map(foldedFileName));
    this.#models = new Map(models.map((model) => [model.path, model]));
  }

  /** Finds the models that `field --model` would. */
  static async open(shop: Workshop): Promise<ModelShelf> {
    const { out } = shop.notebook;
    const names = (await Array.fromAsync(Deno.readDir(out))).map(({ name }) => name).sort();
    const models: Promise<ShelvedModel[]>[] = [];
    for (const name of names) {
      const path = join(out, name);
      if (!name.startsWith(".") && await seemsModel(path)) models.push(examine(path, shop));
    }
    return new ModelShelf(shop.notebook, names, (await Promise.all(models)).flat());
  }

  /** Of the models, and of the logs that they are known to hold. */
  get hashes(): string[] {
    return [...this.#models.values()].flatMap(({ hash, note }) => [hash, ...note.logs]);
  }

  /** Of several, the one with the most kicks, which is the one that plays. */
  modelOf(team: string, size: Field): ShelvedModel | undefined {
    const fitting = [...this.#models.values()].filter(({ note: { outline } }) =>
      sameName(outline.team, team) && sameFieldSize(outline.field, size)
    );
    return minBy(fitting, ({ note: { outline } }) => -outline.freeKicks - outline.otherKicks);
  }

  /** Reserves a path that nothing has: the team's name, then with the field's size, then a count. */
  newPath(team: string, { length, width }: Field): string {
    const part = fileNamePart(team).normalize("NFC");
    const plain = DEVICE_NAME.test(part) ? `team_${part}` : part;
    const sized = `${plain}-${Math.round(length)}x${Math.round(width)}`;
    for (let attempt = 0;; attempt++) {
      const name = ([plain, sized][attempt] ?? `${sized}-${attempt}`) + MODEL_EXTENSION;
      if (this.#takenNames.has(foldedFileName(name))) continue;
      this.#takenNames.add(foldedFileName(name));
      return join(this.#notebook.out, name);
    }
  }

  /** With no bytes, or those that are there, only the note changes. Returns whether it wrote. */
  async store(path: string, bytes: Uint8Array | null, note: ModelNote): Promise<boolean> {
    const before = this.#models.get(path)?.hash ?? null;
    const hash = bytes === null ? before! : hashOfBytes(bytes);
    // The note goes first, so that a run that is killed leaves no model without its note.
    await this.#notebook.put(hash, "model", note);
    if (hash !== before) {
      const isThere = await Deno.lstat(path).then(() => true, () => false);
      if (isThere && await hashOfFile(path).catch(() => "") !== before) {
        throw new Refusal(`${printable(path)} was changed by another program; run learn again.`);
      }
      await writeModelBytes(path, bytes!);
    }
    this.#models.set(path, { path, hash, note });
    return hash !== before;
  }
}
