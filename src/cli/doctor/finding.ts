import { Refusal } from "../../core/refusal.ts";

/** One line of the doctor's report. Where it is not `ok`, the text names the remedy. */
export interface Finding {
  readonly check: string;
  readonly result: "ok" | "warning" | "failed";
  readonly text: string;
}

/** A refusal, which already names its remedy, becomes a failed finding. */
export async function examine(
  check: string,
  run: () => Finding[] | Promise<Finding[]>,
): Promise<Finding[]> {
  try {
    return await run();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [{ check, result: "failed", text: error.message }];
  }
}
