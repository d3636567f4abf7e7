/** Checks that the parts of a stored model share. */
import { z } from "zod";
import type { Field } from "./field.ts";

const MAX_FIELD_SIZE = 1000;

/** Checks the length first, so that a huge list costs one complaint and not one an item. */
export function listOf<Item>(item: z.ZodType<Item>, limit: number): z.ZodType<Item[]> {
  return z.custom<unknown[]>(
    (value) => Array.isArray(value) && value.length <= limit,
    `expected a list of at most ${limit} items, which is the limit`,
  ).pipe(z.array(item));
}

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
});
