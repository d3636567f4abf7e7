import { readConfig, type Settings } from "../config/config_file.ts";

/** Where commands or forecasts go. They exclude each other. */
export const OUTPUTS = ["port", "sim", "advise"] as const;

/** Flags over the configuration file. An output given as a flag replaces the file's. */
export async function loadSettings(
  flags: Settings & { readonly config?: string },
): Promise<Settings> {
  const file = flags.config === undefined ? {} : { ...await readConfig(flags.config) };
  if (OUTPUTS.some((name) => name in flags)) { for (const name of OUTPUTS) delete file[name]; }
  return { ...file, ...flags };
}
