/** Where `calibrate` keeps what it has measured. */
import { accessSync, constants, existsSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { CODEC_NAMES, DEFAULT_CODEC } from "../../firmware-protocol/codec.ts";
import { type KeyPath, withValue } from "../config/config_edit.ts";
import { readConfig, type Settings } from "../config/config_file.ts";
import { causeOf, sameName } from "../core/names.ts";
import { Refusal } from "../core/refusal.ts";
import { replaceFile } from "../core/replace_file.ts";
import type { Findings } from "../runtime/calibration/findings.ts";
import { checkOutFile } from "./out_file.ts";

const ROBOT_KEYS = {
  delay: "delay",
  response: "response",
  acceleration: "acceleration",
  speed: "speed",
  turnAcceleration: "turn-acceleration",
  turnRate: "turn-rate",
  kickGain: "kick-gain",
  kickOffset: "kick-offset",
  chipGain: "chip-gain",
  chipOffset: "chip-offset",
} as const;
const CARPET_KEYS = { slideFriction: "slide-friction", rollFriction: "roll-friction" } as const;

/** `text` with each figure that was measured. What was not stays as it is. */
export function withFindings(text: string, findings: Findings): string {
  const set = (before: string, table: KeyPath, keys: object): string =>
    Object.entries(keys).reduce((edited, [name, key]) => {
      const value = findings[name as keyof Findings];
      return typeof value === "number" ? withValue(edited, [...table, key], value) : edited;
    }, before);
  return set(set(text, ["robot", `${findings.robot}`], ROBOT_KEYS), [], CARPET_KEYS);
}

/** A new file starts as a copy of `config`, whose paths must still lead to the same places. */
async function textFor(path: string, config: string | undefined): Promise<string> {
  if (existsSync(path)) return (await readConfig(path)).text;
  if (config === undefined) return "";
  const { text, settings } = await readConfig(config);
  const moved = (await readConfig(path, text)).settings;
  return Object.entries(settings)
    .filter(([key, value]) => !isDeepStrictEqual(value, moved[key as keyof Settings]))
    .reduce((edited, [key, value]) => withValue(edited, [key], value), text);
}

function cannotWrite(path: string, error: unknown): Refusal {
  return new Refusal(`Cannot write ${path} (${causeOf(error)}); give --out another file.`);
}

/** Refuses, before the robot moves, a file that could not take the result. */
export async function checkCalibrationFile(
  path: string,
  config: string | undefined,
  codec: string,
): Promise<void> {
  await checkOutFile(path, "a settings file", () => readConfig(path).then(() => true));
  try {
    const target = existsSync(path) ? [path, dirname(realpathSync(path))] : [dirname(path)];
    for (const place of target) accessSync(place, constants.W_OK);
  } catch (error) {
    throw cannotWrite(path, error);
  }
  const named = (await readConfig(path, await textFor(path, config))).settings.codec;
  if (named !== undefined && !sameName(named, codec) && !sameName(named, resolve(codec))) {
    throw new Refusal(
      `${path} is for the ${named} codec, whose kick units are not those of ${codec}; ` +
        "write to another file.",
    );
  }
}

/** Kick lines are in one codec's units, and a file that names no codec stands for the default. */
async function withCodec(path: string, text: string, codec: string): Promise<string> {
  const named = (await readConfig(path, text)).settings.codec;
  if (named !== undefined || sameName(codec, DEFAULT_CODEC)) return text;
  return withValue(
    text,
    ["codec"],
    CODEC_NAMES.includes(codec.toLowerCase()) ? codec : resolve(codec),
  );
}

/** The file is read afresh, as it may have been edited while the robot drove. */
export async function saveFindings(
  path: string,
  config: string | undefined,
  findings: Findings,
  codec: string,
): Promise<void> {
  try {
    const old = await textFor(path, config);
    const hasKickLine = (findings.kickGain ?? findings.chipGain) !== null;
    const text = withFindings(hasKickLine ? await withCodec(path, old, codec) : old, findings);
    // A figure that is out of range would lock `field` out of the whole file.
    await readConfig(path, text);
    await replaceFile(path, new TextEncoder().encode(text));
  } catch (error) {
    throw error instanceof Refusal
      ? new Refusal(`Nothing was written. ${error.message}`)
      : cannotWrite(path, error);
  }
}
