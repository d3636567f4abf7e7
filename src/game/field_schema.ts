/** What a stored field must look like. Apart from `field.ts`, which the radio thread loads. */
import { z } from "zod";
import type { Field } from "./field.ts";

// Limits
const MAX_FIELD_SIZE = 1000;

const size = z.number().min(0).max(MAX_FIELD_SIZE);

export const fieldSchema: z.ZodType<Field> = z.object({
  league: z.enum(["ssl", "sim2d"]),
  length: size.positive(),
  width: size.positive(),
  goalWidth: size.positive(),
  goalDepth: size,
  touchLineMargin: size,
  goalLineMargin: size,
  defenceDepth: size,
  defenceWidth: size,
  centreRadius: size,
  penaltyDistance: size.optional(),
  substitutionWidth: size.optional(),
});
