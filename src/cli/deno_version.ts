import { Refusal } from "../core/refusal.ts";

/** The serial library is known to work from here on. Older versions die on a missing symbol. */
const OLDEST_DENO = "2.9.0";

export function checkDenoVersion(version: string = Deno.version.deno): void {
  if (version.localeCompare(OLDEST_DENO, "en", { numeric: true }) < 0) {
    throw new Refusal(
      `Deno ${version} is too old; run "deno upgrade" to get ${OLDEST_DENO} or later.`,
    );
  }
}
