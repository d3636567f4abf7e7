/** What a stored kick must look like before anything computes with it. */
import { z } from "zod";
import { messageOf } from "../../core/refusal.ts";
import { listOf } from "../../core/schemas.ts";
import { COLOURS } from "../../game/colour.ts";
import { fieldSchema } from "../../game/field_schema.ts";
import {
  BALL_STRIDE,
  OUTCOMES,
  type RecordedKick,
  ROBOT_STRIDE,
  type Tracks,
} from "../../kicks/episode.ts";
import { MAX_ROBOTS, MAX_SAMPLES, packTracks, tracksFrom } from "../packed_tracks.ts";

// Limits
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

function rises(times: Float64Array): boolean {
  return times.length > 0 &&
    times.every((time, index) => Number.isFinite(time) && time >= (times[index - 1] ?? time));
}

function tracksFault({ times, ball, attackers, defenders }: Tracks): string | null {
  if (times.length > MAX_SAMPLES) return `more samples than the limit of ${MAX_SAMPLES}`;
  if (!rises(times)) return "no samples, or times out of order";
  const sound = isTrack(ball, BALL_STRIDE, times.length) &&
    [...attackers, ...defenders].every(({ id, values }) =>
      id < MAX_ROBOTS && isTrack(values, ROBOT_STRIDE, times.length)
    );
  return sound ? null : "a track of the wrong length, or with impossible values";
}

function checkTracks(tracks: Tracks, context: z.RefinementCtx): void {
  try {
    const fault = tracksFault(tracks);
    if (fault !== null) context.addIssue(fault);
  } catch (error) {
    context.addIssue(`tracks that cannot be unpacked: ${messageOf(error)}`);
  }
}

const team = listOf(z.object({ id: robotId, values: z.instanceof(Float32Array) }), MAX_ROBOTS);

const factsSchema = z.object({
  id: z.string(),
  team: z.string(),
  colour: z.enum(COLOURS),
  field: fieldSchema,
  turned: z.boolean(),
  spot: point,
  keeper: z.int().nullable(),
  // Version 1 holds only free kicks, and lacks these four.
  restart: z.enum(["freeKick", "kickoff", "penalty"]).nullable().default("freeKick"),
  oneTouch: z.boolean().default(false),
  speed: coordinate.nullable().default(null),
  commandCounter: z.number().nullable().default(null),
  start: z.number().nullable(),
  kick: z.number(),
  end: z.number(),
  kicker: robotId,
  chip: z.boolean(),
  outcome: z.enum(OUTCOMES),
  receiver: robotId.nullable(),
  reception: point.nullable(),
});

function kickWith(tracks: z.ZodType<Tracks>): z.ZodType<RecordedKick> {
  return factsSchema.extend({ tracks: tracks.superRefine(checkTracks) }).refine(
    ({ kick, end }) => Math.abs(end - kick) <= MAX_FLIGHT,
    `an end further from its kick than the limit of ${MAX_FLIGHT} s`,
  ).refine(
    ({ restart, start }) => restart === null || start !== null,
    "a restart with no command",
  );
}

export const version1KickSchema: z.ZodType<RecordedKick> = kickWith(z.object({
  times: z.instanceof(Float64Array),
  ball: z.instanceof(Float32Array),
  attackers: team,
  defenders: team,
}));

export const kickSchema: z.ZodType<RecordedKick> = kickWith(
  z.instanceof(Uint8Array).transform(tracksFrom),
);

/** What `kickSchema` reads. */
export function storedKick(kick: RecordedKick): object {
  const facts = factsSchema.keyof().options.map((key) => [key, kick[key]]);
  return { ...Object.fromEntries(facts), tracks: packTracks(kick.tracks) };
}
