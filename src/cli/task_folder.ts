import { resolve, sep } from "node:path";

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
