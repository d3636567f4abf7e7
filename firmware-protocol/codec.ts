/** Finds a codec: a built-in one by its name, or a team's own in a file. */
import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { messageOf, Refusal } from "../src/core/refusal.ts";
import { timeLimit } from "../src/core/time_limit.ts";
import { DEFAULT_ROBOT_LIMITS, ROBOT_ID_COUNT } from "../src/game/robot.ts";
import type { Codec, CodecFactory, CodecOptions, RobotSide } from "./codec_types.ts";
import { forestallCodec, forestallRobots } from "./forestall.ts";
import { isFrame } from "./frames.ts";
import { ibisCodec, ibisRobots } from "./ibis.ts";
import { rocosCodec, rocosRobots } from "./rocos.ts";
import { utamaCodec, utamaRobots } from "./utama.ts";

export type * from "./codec_types.ts";

/** Joined only here, so that a file which alters a built-in codec's frames inherits no robot side. */
function withSide(create: CodecFactory, robotSide: () => RobotSide): CodecFactory {
  return (options) => ({ ...create(options), robotSide });
}

const BUILT_IN = new Map<string, CodecFactory>([
  ["forestall", withSide(forestallCodec, forestallRobots)],
  ["rocos", withSide(rocosCodec, rocosRobots)],
  ["utama", withSide(utamaCodec, utamaRobots)],
  ["ibis", withSide(ibisCodec, ibisRobots)],
]);

export const CODEC_NAMES: readonly string[] = [...BUILT_IN.keys()];
export const DEFAULT_CODEC = "forestall";

/** A new instance of a built-in codec, or of the one that a team's file exports. */
export async function loadCodec(
  nameOrFile: string,
  options: CodecOptions,
  longestCall: number = LONGEST_CALL,
): Promise<Codec> {
  const builtIn = BUILT_IN.get(nameOrFile.toLowerCase());
  if (builtIn) return builtIn(options);
  if (/[./\\]/.test(nameOrFile)) return await loadCodecFile(nameOrFile, options, longestCall);
  throw new Refusal(
    `There is no codec named "${nameOrFile}"; use ${CODEC_NAMES.join(", ")} or the path of a file.`,
  );
}

// Limits
const LONGEST_SETUP_WAIT = 10;
/** Seconds for one call into a codec file. Stops can still leave before robots time out. */
const LONGEST_CALL = 0.15;
/** The same where no robot waits, so that a busy computer does not pass for a codec that hangs. */
export const LONGEST_TRIAL_CALL = 2;

const method = z.custom((value) => typeof value === "function", "expected a function");
const bytes = z.instanceof(Uint8Array);
const frame = z.custom(isFrame, "expected a Uint8Array, or {robot, bytes}");
const id = z.int().min(0).max(ROBOT_ID_COUNT - 1);

const codecSchema = z.object({
  name: z.string().min(1),
  line: z.object({
    baud: z.int().positive(),
    parity: z.enum(["none", "even", "odd"]),
    stopBits: z.literal([1, 2]),
  }).optional(),
  ids: z.object({ first: id, last: id }).refine((ids) => ids.first <= ids.last, "first > last"),
  defaultRate: z.number().positive(),
  frameGap: z.number().min(0),
  canChip: z.boolean(),
  kickScale: z.number().positive().optional(),
  safeKickPower: z.number().min(0).optional(),
  limits: z.partialRecord(z.enum(Object.keys(DEFAULT_ROBOT_LIMITS)), z.number().min(0)).optional(),
  instantKicker: z.object({ recharge: z.number().min(0) }).optional(),
  ping: bytes.optional(),
  localPort: z.int().min(1).max(0xffff).optional(),
  addressOf: method.optional(),
  setUp: method.optional(),
  encode: method,
  decode: method.optional(),
  unconfirmed: method.optional(),
  robotSide: method.optional(),
});

const setupSchema = z.object({
  setUp: z.array(z.object({ frame, wait: z.number().min(0).max(LONGEST_SETUP_WAIT) })),
});

function check(schema: z.ZodType, value: unknown): void {
  const issue = schema.safeParse(value).error?.issues[0];
  if (issue) throw new Error(`${issue.path.join(".") || "the codec"}: ${issue.message}`);
}

/** A method that never returns throws instead, so that the radio's thread lives to send stops. */
function supervised(codec: Codec, longestCall: number): Codec {
  const limited = timeLimit(longestCall);
  // The stand-in is empty because a proxy may not replace the methods of a frozen object.
  return new Proxy({} as Codec, {
    get(_, name: keyof Codec): unknown {
      const member = codec[name];
      if (typeof member !== "function") return member;
      return (...values: unknown[]) => limited(() => Reflect.apply(member, codec, values));
    },
  });
}

/** Imports a module whose default export is a `CodecFactory`, and checks what that returns. */
async function loadCodecFile(
  path: string,
  options: CodecOptions,
  longestCall: number,
): Promise<Codec> {
  if (!existsSync(path)) throw new Refusal(`There is no codec file at ${path}; check the path.`);
  try {
    const { default: create } = await import(pathToFileURL(path).href);
    if (typeof create !== "function") throw new Error("its default export is not a function");
    const created: Codec = create(options);
    check(codecSchema, created);
    const codec = supervised(created, longestCall);
    check(setupSchema, { setUp: codec.setUp?.() ?? [] });
    return codec;
  } catch (error) {
    const cause = messageOf(error).split("\n")[0];
    throw new Refusal(`The codec in ${path} is not usable (${cause}); see docs/codecs.md.`);
  }
}
