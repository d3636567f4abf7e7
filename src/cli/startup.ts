/** What happens before any command runs. */
import { resolve, sep } from "node:path";
import { Refusal } from "../core/refusal.ts";
import { inspectLaunch, type Launch } from "./process/launch.ts";

/** Taken first of all, so that a wrapper that dies while we start is noticed too. */
export const LAUNCH: Launch = inspectLaunch();

/** The serial library is known to work from here on. Older versions die on a missing symbol. */
const OLDEST_DENO = "2.9.0";

/** Not `localeCompare`, which takes 10 ms to load its tables. */
function rankOf(version: string): number {
  const [major = 0, minor = 0, patch = 0] = version.split(".").map((part) => parseInt(part));
  return major * 1e6 + minor * 1e3 + patch;
}

export function checkDenoVersion(version: string = Deno.version.deno): void {
  if (rankOf(version) < rankOf(OLDEST_DENO)) {
    throw new Refusal(
      `Deno ${version} is too old; run "deno upgrade" to get ${OLDEST_DENO} or later.`,
    );
  }
}

/**
 * `deno task` runs in the clone's root, but paths should count from the subfolder in which they
 * were typed. A value outside the clone was left by some other program's task, and is ignored.
 */
export function returnToTypedFolder(): void {
  const variable = "INIT_CWD";
  if (Deno.permissions.querySync({ name: "env", variable }).state !== "granted") return;
  const typedIn = Deno.env.get(variable);
  const root = import.meta.dirname && resolve(import.meta.dirname, "../..");
  if (typedIn?.startsWith(root + sep) && Deno.cwd() === root) Deno.chdir(typedIn);
}
