import { Refusal } from "../src/core/refusal.ts";
import { loadCodecFile } from "./codec_file.ts";
import type { Codec, CodecFactory, CodecOptions } from "./codec_types.ts";
import { forestallCodec } from "./forestall.ts";
import { rocosCodec } from "./rocos.ts";
import { utamaCodec } from "./utama.ts";

export type * from "./codec_types.ts";

const BUILT_IN = new Map<string, CodecFactory>([
  ["forestall", forestallCodec],
  ["rocos", rocosCodec],
  ["utama", utamaCodec],
]);

export const CODEC_NAMES: readonly string[] = [...BUILT_IN.keys()];
export const DEFAULT_CODEC = "forestall";

/** A new instance of a built-in codec, or of the one that a team's file exports. */
export async function loadCodec(nameOrFile: string, options: CodecOptions): Promise<Codec> {
  const builtIn = BUILT_IN.get(nameOrFile.toLowerCase());
  if (builtIn) return builtIn(options);
  if (/[./\\]/.test(nameOrFile)) return await loadCodecFile(nameOrFile, options);
  throw new Refusal(
    `There is no codec named "${nameOrFile}"; use ${CODEC_NAMES.join(", ")} or the path of a file.`,
  );
}
