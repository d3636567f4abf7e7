/** Checks that the parts of a stored model share. */
import { z } from "zod";

/** Checks the length first, so that a huge list costs one complaint and not one an item. */
export function listOf<Item>(item: z.ZodType<Item>, limit: number): z.ZodType<Item[]> {
  return z.custom<unknown[]>(
    (value) => Array.isArray(value) && value.length <= limit,
    `expected a list of at most ${limit} items, which is the limit`,
  ).pipe(z.array(item));
}
