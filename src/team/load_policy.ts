import { registerHooks } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { printable } from "../core/names.ts";
import { messageOf, Refusal } from "../core/refusal.ts";
import { timeLimit } from "../core/time_limit.ts";
import type { AnyPolicy } from "./policy.ts";

// Limits
/** Seconds. The gate has stopped the robots long before. */
const LONGEST_DECISION = 1;
/** Seconds, which leaves time to read a large file. */
const LONGEST_LOAD = 30;

const OWN_SOURCE = fileURLToPath(new URL("..", import.meta.url));
/** Forestall's own modules keep no state, so all instances of a policy share them. */
const SHARED = ["mod.ts", "src/", "hardware/", "firmware-protocol/"]
  .map((path) => new URL(`../../${path}`, import.meta.url).href);

/** `FILE:LINE` of the innermost call in the team's own files; null where the error names none. */
function placeOf(error: unknown): string | null {
  const stack = error instanceof Error ? error.stack ?? "" : "";
  const theirs = [...stack.matchAll(/^\s+at .*?file:\/\/(.+?)(?:\?\w+)?:(\d+):\d+\)?$/gm)]
    .find(([, file]) => !file!.startsWith(OWN_SOURCE) && !file!.includes("/node_modules/"));
  return theirs ? `${theirs[1]}:${theirs[2]}` : null;
}

/** A call that never returns becomes a failure, and each failure says where it happened. */
function supervised(policy: AnyPolicy, path: string): AnyPolicy {
  const limited = timeLimit(LONGEST_DECISION);
  return {
    decide(situation) {
      try {
        return limited(() => policy.decide(situation));
      } catch (error) {
        throw new Error(`${messageOf(error)} (${placeOf(error) ?? path})`, { cause: error });
      }
    },
  };
}

/** The file runs anew, as do the team's own files that it imports. */
async function importApart(url: string, instance: string): Promise<{ default?: unknown }> {
  const mark = `?${instance}`;
  const hooks = registerHooks({
    resolve(specifier, context, next) {
      const found = next(specifier, context);
      const isTheirs = context.parentURL?.endsWith(mark) && /^file:[^?]*$/.test(found.url) &&
        !found.url.includes("/node_modules/") && !SHARED.some((own) => found.url.startsWith(own));
      return isTheirs ? { ...found, url: found.url + mark } : found;
    },
  });
  try {
    return await import(url + mark);
  } finally {
    hooks.deregister();
  }
}

/**
 * Runs a team's own TypeScript or JavaScript file, whose default export is its `Policy`. It runs
 * anew for each `instance`, so that a policy that plays itself does not share its state.
 */
export async function loadPolicy(path: string, instance = ""): Promise<AnyPolicy> {
  let policy: Partial<AnyPolicy> | null | undefined;
  const overdue = Promise.withResolvers<never>();
  const giveUp = (): void => overdue.reject(new Error(`it still waited after ${LONGEST_LOAD} s`));
  const timer = setTimeout(giveUp, LONGEST_LOAD * 1000);
  try {
    const { href } = pathToFileURL(resolve(path));
    const loading = instance ? importApart(href, instance) : import(href);
    policy = (await Promise.race([loading, overdue.promise])).default;
  } catch (error) {
    const place = placeOf(error);
    const cause = printable(messageOf(error).split("\n")[0]! + (place ? `, at ${place}` : ""));
    throw new Refusal(`The policy ${path} did not load (${cause}); check the path and the code.`);
  } finally {
    clearTimeout(timer);
  }
  if (typeof policy?.decide !== "function") {
    throw new Refusal(
      `${path} is not a policy; give it a default export with a decide(situation) method.`,
    );
  }
  return supervised(policy as AnyPolicy, path);
}
