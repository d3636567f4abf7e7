/** A forecast as any release wrote it into the journal. */
import { z } from "zod";
import { RESTART_WORDS } from "../../kicks/outcome_words.ts";
import type { ForecastMessage } from "../forecast_message.ts";

const point = z.tuple([z.number(), z.number()]);
const numberOrNull = z.number().nullable();

const messageSchema = z.object({
  // The first release forecast only free kicks, before they were taken, and had none of these four.
  version: z.int().default(1),
  restart: z.string().nullable().default(RESTART_WORDS.freeKick),
  kicked: z.boolean().default(false),
  kickerProbability: z.number().default(1),
  time: z.number(),
  start: numberOrNull,
  play: numberOrNull,
  receiver: numberOrNull,
  reception: point.nullable(),
  confidence: z.number(),
  abstains: z.boolean(),
  spot: point.nullable(),
  kicker: numberOrNull,
  kickTime: numberOrNull,
  options: z.array(z.object({
    receiver: numberOrNull,
    probability: z.number(),
    reception: point,
    receptionTime: z.number(),
    chip: z.number(),
    landing: point.optional(),
  })),
  reasons: z.array(z.object({
    cue: z.string(),
    weight: z.number(),
    receiver: numberOrNull,
    probability: z.number(),
  })),
});

/** Null for anything that is no forecast. */
export function recordedForecast(field: unknown): ForecastMessage | null {
  const message = field === undefined ? undefined : messageSchema.safeParse(field).data;
  if (message === undefined) return null;
  for (const option of message.options) option.landing ??= option.reception;
  return message as ForecastMessage;
}
