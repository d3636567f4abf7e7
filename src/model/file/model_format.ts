/** A model as bytes. docs/model-file.md is the specification. */
import { Buffer } from "node:buffer";
import { crc32 } from "node:zlib";
// Not "msgpackr" itself, which loads a native add-on and so needs more than --allow-read.
import { Packr, Unpackr } from "msgpackr/pack";
import { z } from "zod";
import { printable } from "../../core/names.ts";
import { Refusal } from "../../core/refusal.ts";
import { listOf } from "../../core/schemas.ts";
import { sameFieldSize } from "../../game/field.ts";
import { fieldSchema } from "../../game/field_schema.ts";
import { MAX_EPISODES } from "../../plays/playbook.ts";
import type { Model } from "../model.ts";
import { episodeSchema } from "./episode_schema.ts";
import { cacheOf, restoreModel, type StoredModel } from "./model_cache.ts";
import { shapeFault } from "./msgpack_shape.ts";

// Format
const FORMAT = "forestall-model";
const MODEL_VERSION = 1;
/** The format's name stands within this many bytes of the start. */
export const SIGNATURE_BYTES = 64;
/** The format's name and the next key, as msgpack spells them. */
const BEFORE_VERSION = Buffer.from(`${FORMAT}\xa7version`, "latin1");
const LARGEST_ONE_BYTE_NUMBER = 0x7f;
const CHECKSUM_BYTES = 4;
/** Any number that msgpack writes in four bytes. */
const CHECKSUM_PLACEHOLDER = 0xffffffff;

// Limits
/** Room for over 2,000 free kicks of 11 against 11. Opening a file takes twice its size. */
const MAX_BYTES = 190e6;

const headerSchema = z.object({ format: z.literal(FORMAT), version: z.int().min(1) });

const contentSchema = z.object({
  team: z.string(),
  field: fieldSchema,
  options: z.object({
    minSize: z.number().min(1).optional(),
    maxSize: z.number().min(1).optional(),
    cutoff: z.number().min(0).max(1).optional(),
  }),
  episodes: listOf(z.unknown(), MAX_EPISODES),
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

/** One episode at a time, so that a file full of faults costs no more than a file with one. */
function checkedContent(document: unknown, name: string): StoredModel {
  const content = parse(contentSchema, document, name);
  const episodes = content.episodes.map((episode, index) =>
    parse(episodeSchema, episode, name, ["episodes", `${index}`])
  );
  if (new Set(episodes.map(({ id }) => id)).size < episodes.length) {
    throw damaged(name, "it holds one free kick twice");
  }
  if (!episodes.every(({ field }) => sameFieldSize(field, content.field))) {
    throw damaged(name, "it holds free kicks from another field");
  }
  return { ...content, episodes };
}

/** Refuses a model that could not be read back, rather than let it replace one that can. */
export function encodeModel(model: Model): Uint8Array {
  const { team, field, episodes, actions } = model;
  const name = "The new model";
  const options = Object.fromEntries(
    Object.entries(model.options).filter(([, value]) => Number.isFinite(value)),
  );
  const content = { team, field, options, episodes, actions, cache: cacheOf(model) };
  const bytes = new Packr({ useRecords: false, moreTypes: true }).pack({
    format: FORMAT,
    version: MODEL_VERSION,
    ...checkedContent(content, name),
    checksum: CHECKSUM_PLACEHOLDER,
  });
  checkSize(bytes.length, name);
  const fault = shapeFault(bytes);
  if (fault !== null) throw new Refusal(`${name} ${fault}; learn it from fewer logs.`);
  lastBytes(bytes).setUint32(0, checksumOf(bytes));
  // The packer's buffer is shared with whatever it packs next.
  return new Uint8Array(bytes);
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

function unpackDocument(bytes: Uint8Array, name: string): unknown {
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
    // A view of its own, because msgpackr hangs a property on the array that it reads.
    document = new Unpackr({ useRecords: false, mapsAsObjects: true }).unpack(bytes.subarray());
  } catch {
    throw refusal("it is not well-formed msgpack");
  }
  const header = headerSchema.safeParse(document);
  if (!header.success) throw refusal("it does not state its format and version");
  checkVersion(header.data.version, name);
  return document;
}

/** `name` stands for the bytes in a refusal. */
export function decodeModel(bytes: Uint8Array, name = "The model"): Model {
  checkSize(bytes.length, name);
  const document = unpackDocument(bytes, name);
  if (lastBytes(bytes).getUint32(0) !== checksumOf(bytes)) {
    throw damaged(name, "its checksum does not match");
  }
  return restoreModel(checkedContent(document, name));
}
