/** A model as bytes. docs/model-file.md is the specification. */
import { Buffer } from "node:buffer";
import { crc32 } from "node:zlib";
import { z } from "zod";
import { printable } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import { listOf } from "../../core/schemas.ts";
import { sameFieldSize } from "../../game/field.ts";
import { fieldSchema } from "../../game/field_schema.ts";
import type { RecordedKick } from "../../kicks/episode.ts";
import { distinctKicks } from "../../kicks/same_kick.ts";
import { MAX_EPISODES } from "../../plays/playbook.ts";
import { MAX_OTHER_KICKS, type Model, sortedKicks } from "../model.ts";
import { kickSchema, storedKick, version1KickSchema } from "./kick_schema.ts";
import { cacheOf, restoreModel, type StoredModel } from "./model_cache.ts";
import { packDocument, shapeFault, unpackDocument } from "./msgpack.ts";

// Format
const FORMAT = "forestall-model";
const MODEL_VERSION = 2;
/** The format's name stands within this many bytes of the start. */
export const SIGNATURE_BYTES = 64;
/** The format's name and the next key, as msgpack spells them. */
const BEFORE_VERSION = Buffer.from(`${FORMAT}\xa7version`, "latin1");
const LARGEST_ONE_BYTE_NUMBER = 0x7f;
const CHECKSUM_BYTES = 4;
/** Any number that msgpack writes in four bytes. */
const CHECKSUM_PLACEHOLDER = 0xffffffff;

// Limits
/** In version 1, room for over 2,000 free kicks of 11 against 11. */
const MAX_BYTES = 190e6;
/** Samples of all robots in all kicks: thrice the most kicks, each 11 against 11 and of usual length. */
const MAX_ROBOT_SAMPLES = 150e6;

const headerSchema = z.object({ format: z.literal(FORMAT), version: z.int().min(1) });

const contentSchema = z.object({
  version: z.int(),
  team: z.string(),
  field: fieldSchema,
  options: z.object({
    minSize: z.number().min(1).optional(),
    maxSize: z.number().min(1).optional(),
    cutoff: z.number().min(0).max(1).optional(),
  }),
  episodes: listOf(z.unknown(), MAX_EPISODES),
  otherKicks: listOf(z.unknown(), MAX_OTHER_KICKS).default([]),
  actions: z.unknown(),
  cache: z.unknown(),
});

const REMEDY = "restore it from a copy, or learn it again from the logs";

function damaged(name: string, fault: string): Refusal {
  return new Refusal(`${name} is damaged (${printable(fault)}); ${REMEDY}.`);
}

function parse<T>(schema: z.ZodType<T>, value: unknown, name: string, path: string[] = []): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const issue = result.error.issues[0]!;
  throw damaged(name, `at ${[...path, ...issue.path].join(".")}: ${issue.message}`);
}

export function checkSize(bytes: number, name: string): void {
  if (bytes <= MAX_BYTES) return;
  throw new Refusal(
    `${name} takes ${Math.ceil(bytes / 1e6)} MB, over the limit of ${MAX_BYTES / 1e6} MB for a ` +
      "model; use one that is learned from fewer logs.",
  );
}

export function looksLikeModel(bytes: Uint8Array): boolean {
  return Buffer.from(bytes.subarray(0, SIGNATURE_BYTES)).includes(FORMAT);
}

function checksumOf(bytes: Uint8Array): number {
  return crc32(bytes.subarray(0, -CHECKSUM_BYTES));
}

function lastBytes({ buffer, byteOffset, length }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset + length - CHECKSUM_BYTES, CHECKSUM_BYTES);
}

/** One kick at a time, so that a file full of faults costs no more than a file with one. */
function checkedContent(document: unknown, name: string): StoredModel {
  const { version, ...content } = parse(contentSchema, document, name);
  let robotSamples = 0;
  const kicksAt = (key: "episodes" | "otherKicks"): RecordedKick[] =>
    content[key].map((stored, index) => {
      const schema = version === 1 ? version1KickSchema : kickSchema;
      const kick = parse(schema, stored, name, [key, `${index}`]);
      const { times, attackers, defenders } = kick.tracks;
      robotSamples += times.length * (1 + attackers.length + defenders.length);
      if (robotSamples <= MAX_ROBOT_SAMPLES) return kick;
      throw damaged(name, `its tracks are longer than the limit of ${MAX_ROBOT_SAMPLES} samples`);
    });
  const stored = [...kicksAt("episodes"), ...kicksAt("otherKicks")];
  if (new Set(stored.map(({ id }) => id)).size < stored.length) {
    throw damaged(name, "it holds one kick twice");
  }
  if (!stored.every(({ field }) => sameFieldSize(field, content.field))) {
    throw damaged(name, "it holds kicks from another field");
  }
  // The release that wrote version 1 learned a match from two recorders twice.
  return { ...content, ...sortedKicks(version === 1 ? distinctKicks(stored) : stored) };
}

/** Refuses a model that could not be read back, rather than let it replace one that can. */
export function encodeModel(model: Model): Uint8Array {
  const { team, field, episodes, otherKicks, actions } = model;
  const name = "The new model";
  const options = Object.entries(model.options).filter(([, value]) => Number.isFinite(value));
  const document = {
    format: FORMAT,
    version: MODEL_VERSION,
    team,
    field,
    options: Object.fromEntries(options),
    episodes: episodes.map(storedKick),
    otherKicks: otherKicks.map(storedKick),
    actions,
    cache: cacheOf(model),
    checksum: CHECKSUM_PLACEHOLDER,
  };
  checkedContent(document, name);
  const bytes = packDocument(document);
  checkSize(bytes.length, name);
  const fault = shapeFault(bytes);
  if (fault !== null) throw new Refusal(`${name} ${fault}; learn it from fewer logs.`);
  lastBytes(bytes).setUint32(0, checksumOf(bytes));
  return bytes;
}

/** The version, where the file opens as ours do and states it in one byte; otherwise 0. */
function openingVersion(bytes: Uint8Array): number {
  const start = Buffer.from(bytes.subarray(0, SIGNATURE_BYTES));
  const at = start.indexOf(BEFORE_VERSION);
  const version = at < 0 ? 0 : start[at + BEFORE_VERSION.length] ?? 0;
  return version <= LARGEST_ONE_BYTE_NUMBER ? version : 0;
}

function checkVersion(version: number, name: string): void {
  if (version <= MODEL_VERSION) return;
  throw new Refusal(
    `${name} has format version ${version}, newer than this release's limit of ` +
      `version ${MODEL_VERSION}; update Forestall, or learn the model again.`,
  );
}

function documentOf(bytes: Uint8Array, name: string): unknown {
  const refusal = (fault: string): Refusal =>
    looksLikeModel(bytes) ? damaged(name, fault) : new Refusal(
      `${name} is not a Forestall model (${fault}); make one with "forestall learn".`,
    );
  // First, since a newer release's file may break any of this one's other limits.
  checkVersion(openingVersion(bytes), name);
  const fault = shapeFault(bytes);
  if (fault !== null) throw refusal(`it ${fault}`);
  let document: unknown;
  try {
    document = unpackDocument(bytes);
  } catch {
    throw refusal("it is not well-formed msgpack");
  }
  const header = headerSchema.safeParse(document);
  if (!header.success) throw refusal("it does not state its format and version");
  checkVersion(header.data.version, name);
  return document;
}

/** `name` stands for the bytes in a refusal. */
export function storedModelIn(bytes: Uint8Array, name: string): StoredModel {
  checkSize(bytes.length, name);
  const document = documentOf(bytes, name);
  if (lastBytes(bytes).getUint32(0) !== checksumOf(bytes)) {
    throw damaged(name, "its checksum does not match");
  }
  return checkedContent(document, name);
}

export function decodeModel(bytes: Uint8Array, name = "The model"): Model {
  return restoreModel(storedModelIn(bytes, name));
}
