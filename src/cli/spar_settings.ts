/** What `spar` takes from a team's settings. */
import { resolve } from "node:path";
import { CODEC_NAMES } from "../../firmware-protocol/codec.ts";
import { loadSettings, type Settings } from "../config/config_file.ts";
import { STAGE_SETTINGS } from "../config/settings.ts";
import { Refusal } from "../core/refusal.ts";
import { DEFAULT_SPAR_OPTIONS, type SparOptions } from "../evaluation/spar/spar.ts";
import { type Division, DIVISION_FIELDS } from "../game/field.ts";
import { readModel } from "../model/file/model_file.ts";
import { type ModelPick, pickModel, readModels } from "../model/model_folder.ts";
import { EMULATED_OPPONENT } from "../sim/arena.ts";
import { onlySettings, rehearsed } from "./rehearsal_settings.ts";

/** Kept from the settings file, beside what every rehearsal keeps. */
const KEPT_FROM_FILE = [
  "team",
  "division",
  ...Object.keys(STAGE_SETTINGS) as (keyof typeof STAGE_SETTINGS)[],
] as const;

type SparFlags = Pick<Settings, "policy" | "codec" | "division" | "model"> & {
  readonly config?: string;
};

/** The file's model is most likely for the next real opponent, and is then passed over. */
async function modelFromFile(path: string, division: Division): Promise<ModelPick> {
  try {
    return pickModel(await readModels(path), EMULATED_OPPONENT, DIVISION_FIELDS[division]);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { model: null, reason: error.message };
  }
}

/** So that they still lead there from a recording's folder. */
function withFullPaths(settings: Settings): Settings {
  const { policy, codec } = settings;
  return {
    ...settings,
    ...policy && { policy: resolve(policy) },
    ...codec && !CODEC_NAMES.includes(codec.toLowerCase()) && { codec: resolve(codec) },
  };
}

export async function sparSettings(
  flags: SparFlags,
  onNotice: (text: string) => void,
): Promise<Pick<SparOptions, "division" | "model" | "policy" | "radio" | "settings">> {
  const own = onlySettings(flags, ["policy", "codec", "division"]);
  const given = await loadSettings({ ...own, ...flags.config && { config: flags.config } });
  const { settings, radio, notices } = await rehearsed(given, own);
  notices.forEach((text) => onNotice(text));
  const division = given.division ?? DEFAULT_SPAR_OPTIONS.division;
  let { model } = DEFAULT_SPAR_OPTIONS;
  if (flags.model !== undefined) model = await readModel(flags.model);
  else if (given.model !== undefined) {
    const pick = await modelFromFile(given.model, division);
    model = pick.model ?? model;
    onNotice(
      pick.model
        ? `Playing with the model ${pick.path}.`
        : `The settings' model is not used. ${pick.reason}`,
    );
  }
  return {
    division,
    model,
    policy: settings.policy ?? null,
    radio,
    settings: withFullPaths({ ...onlySettings(given, KEPT_FROM_FILE), ...settings }),
  };
}
