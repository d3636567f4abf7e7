/** What a stored episode must look like before anything computes with it. */
import { z } from "zod";
import { listOf } from "../../core/schemas.ts";
import { COLOURS } from "../../game/colour.ts";
import { fieldSchema } from "../../game/field_schema.ts";
import {
  BALL_STRIDE,
  type Episode,
  OUTCOMES,
  ROBOT_STRIDE,
  type Tracks,
} from "../../kicks/episode.ts";

// Limits
const MAX_SAMPLES = 6000;
const MAX_ROBOTS = 32;
/** Seconds from a kick to its end. */
const MAX_FLIGHT = 60;
/** No length, speed or turn rate on any field comes near this. */
const MAX_MAGNITUDE = 1e4;

const coordinate = z.number().min(-MAX_MAGNITUDE).max(MAX_MAGNITUDE);
const point = z.object({ x: coordinate, y: coordinate });
const robotId = z.int().min(0).max(MAX_ROBOTS - 1);

/** Each sample is either wholly absent or wholly plausible. */
function isTrack(values: Float32Array, stride: number, samples: number): boolean {
  if (values.length !== stride * samples) return false;
  for (let at = 0; at < values.length; at += stride) {
    if (Number.isNaN(values[at])) continue;
    for (let part = at; part < at + stride; part++) {
      if (!(Math.abs(values[part]!) <= MAX_MAGNITUDE)) return false;
    }
  }
  return true;
}

function tracksFitTimes({ times, ball, attackers, defenders }: Tracks): boolean {
  return isTrack(ball, BALL_STRIDE, times.length) &&
    [...attackers, ...defenders].every(({ values }) => isTrack(values, ROBOT_STRIDE, times.length));
}

function rises(times: Float64Array): boolean {
  return times.length > 0 &&
    times.every((time, index) => Number.isFinite(time) && time >= (times[index - 1] ?? time));
}

const team = listOf(z.object({ id: robotId, values: z.instanceof(Float32Array) }), MAX_ROBOTS);

export const episodeSchema: z.ZodType<Episode> = z.object({
  id: z.string(),
  team: z.string(),
  colour: z.enum(COLOURS),
  field: fieldSchema,
  turned: z.boolean(),
  spot: point,
  keeper: z.int().nullable(),
  restart: z.literal("freeKick").default("freeKick"),
  oneTouch: z.boolean().default(false),
  speed: coordinate.nullable().default(null),
  commandCounter: z.number().nullable().default(null),
  start: z.number(),
  kick: z.number(),
  end: z.number(),
  kicker: robotId,
  chip: z.boolean(),
  outcome: z.enum(OUTCOMES),
  receiver: robotId.nullable(),
  reception: point.nullable(),
  tracks: z.object({
    times: z.instanceof(Float64Array)
      .refine(
        ({ length }) => length <= MAX_SAMPLES,
        `more samples than the limit of ${MAX_SAMPLES}`,
      )
      .refine(rises, "no samples, or times out of order"),
    ball: z.instanceof(Float32Array),
    attackers: team,
    defenders: team,
  }).refine(tracksFitTimes, "a track of the wrong length, or with impossible values"),
}).refine(
  ({ kick, end }) => Math.abs(end - kick) <= MAX_FLIGHT,
  `an end further from its kick than the limit of ${MAX_FLIGHT} s`,
);
