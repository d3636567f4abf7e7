import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { printable } from "../core/names.ts";
import { messageOf, Refusal } from "../core/refusal.ts";
import type { Policy } from "./policy.ts";

/**
 * Runs a team's own TypeScript or JavaScript file, whose default export is its `Policy`. The file
 * runs anew for each `instance`, so that a policy that plays itself does not share its state.
 */
export async function loadPolicy(path: string, instance = ""): Promise<Policy> {
  let policy: Partial<Policy> | null | undefined;
  try {
    const url = pathToFileURL(resolve(path));
    url.search = instance;
    policy = (await import(url.href)).default;
  } catch (error) {
    const cause = printable(messageOf(error).split("\n")[0]!);
    throw new Refusal(`The policy ${path} did not load (${cause}); check the path and the code.`);
  }
  if (typeof policy?.decide !== "function") {
    throw new Refusal(
      `${path} is not a policy; give it a default export with a decide(situation) method.`,
    );
  }
  return policy as Policy;
}
