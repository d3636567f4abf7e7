/**
 * Input that Forestall will not work with. The message is one sentence for the user, naming the
 * cause and the remedy, and is shown without a stack trace.
 */
export class Refusal extends Error {
  override name = "Refusal";
}

/** A missing permission is the user's to put right too, and Deno's sentence says how. */
export function isRefusal(error: unknown): error is Error {
  return error instanceof Refusal || error instanceof Deno.errors.NotCapable;
}

export function messageOf(error: unknown): string {
  if (error instanceof Error) return error.message;
  // A team's own code may throw anything, and `String` itself throws on some objects.
  return typeof error === "string" ? error : Deno.inspect(error);
}
