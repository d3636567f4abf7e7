/**
 * Input that Forestall will not work with. The message is one sentence for the user, naming the
 * cause and the remedy, and is shown without a stack trace.
 */
export class Refusal extends Error {
  override name = "Refusal";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
