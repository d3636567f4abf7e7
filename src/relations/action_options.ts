import { z } from "zod";
import { Refusal } from "../core/refusal.ts";
import type { League } from "../game/field.ts";

export const ACTION_MODEL_KINDS = ["trees", "hmm"] as const;

export interface ActionOptions {
  /** Boosted trees, or Young and Hawes's hidden Markov model. */
  readonly kind: typeof ACTION_MODEL_KINDS[number];
  /** How many sectors the Star calculus has. */
  readonly sectors: number;
  /** The perception filter's field of view, in degrees; 360 turns the filter off. */
  readonly fieldOfView: number;
  /** How many earlier steps are looked at, beside the present. */
  readonly window: number;
  /** How many relations feature selection keeps; 0 turns selection off. */
  readonly features: number;
}

// Format
export const ALL_ROUND = 360;

// Limits
export const MAX_SECTORS = 48;
export const MAX_WINDOW = 10;
export const MAX_FEATURES = 512;

// Tuning
export const DEFAULT_ACTION_OPTIONS: ActionOptions = {
  kind: "trees",
  sectors: 12,
  fieldOfView: ALL_ROUND,
  window: 5,
  features: 200,
};

/** The defaults for the kind `hmm`. SSL robots see through shared cameras, so nothing is hidden. */
export function paperOptions(league: League): ActionOptions {
  const fieldOfView = league === "ssl" ? ALL_ROUND : 90;
  return { kind: "hmm", sectors: 12, fieldOfView, window: 5, features: 12 };
}

function wholeNumber(what: string, least: number, most: number): z.ZodType<number> {
  const error = `${what} must be a whole number from ${least} to ${most}`;
  return z.int({ error }).min(least, { error }).max(most, { error });
}

export const actionOptionsSchema: z.ZodType<ActionOptions> = z.object({
  kind: z.enum(ACTION_MODEL_KINDS, { error: `kind must be ${ACTION_MODEL_KINDS.join(" or ")}` }),
  sectors: wholeNumber("number of sectors", 2, MAX_SECTORS),
  fieldOfView: wholeNumber("field of view, in degrees,", 1, ALL_ROUND),
  window: wholeNumber("window", 0, MAX_WINDOW),
  features: wholeNumber("number of features", 0, MAX_FEATURES),
});

/** Fills in what was not given: from an earlier model of the same kind, or else the defaults. */
export function resolveActionOptions(
  given: Partial<ActionOptions>,
  league: League,
  earlier: ActionOptions = DEFAULT_ACTION_OPTIONS,
): ActionOptions {
  const kind = given.kind ?? earlier.kind;
  const defaults = kind === "hmm" ? paperOptions(league) : DEFAULT_ACTION_OPTIONS;
  const set = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  const result = actionOptionsSchema.safeParse({
    ...(kind === earlier.kind ? earlier : defaults),
    ...set,
  });
  if (!result.success) throw new Refusal(`The action model's ${result.error.issues[0]!.message}.`);
  return result.data;
}
