/** How one opponent differs from teams in general. Plain data, which can be sent to a thread. */
import { createHash } from "node:crypto";
import { z } from "zod";
import {
  type OptionRelation,
  optionRelationsSchema,
} from "../../relations/options/option_relations.ts";
import { CUES } from "../cues/cues.ts";
import { FITTED_PRIOR } from "../fitting/fitted_prior.ts";
import { type KickStyle, STYLE_PARTS } from "../fitting/kick_style.ts";
import { HABIT_INPUTS } from "../inputs/target_inputs.ts";
import { KICKER_STAGES } from "../kick_setup.ts";
import { MAX_WEIGHT } from "../weights/fit_weights.ts";
import type { Weights } from "../weights/weights.ts";
import { habitWidth } from "./habit_rows.ts";
import { BRANCH_COUNT, type ChoiceTrees, LEAF_COUNT, TREE_COUNT } from "./trees.ts";

export interface Habits {
  /** `HABITS_BASIS` when they were learned. */
  readonly basis: string;
  /** How many kicks they were learned from. */
  readonly kicks: number;
  readonly style: KickStyle;
  /** Null until there are enough kicks to try them on some that they have not seen. */
  readonly trees: ChoiceTrees | null;
  /** The relations that selection chose for the trees to read. */
  readonly relations: readonly OptionRelation[];
  /** For every kick but a free kick. */
  readonly weights: Weights;
}

/** Habits correct one prior, by way of these cues and inputs, and mean nothing with any others. */
export const HABITS_BASIS: string = createHash("sha256").update(
  JSON.stringify([CUES, HABIT_INPUTS.names, FITTED_PRIOR]),
).digest("hex");

// Limits
const LARGEST_COEFFICIENT = 100;
const LARGEST_LEAF = 5;

const coefficient = z.number().min(-LARGEST_COEFFICIENT).max(LARGEST_COEFFICIENT);

const treesSchema = z.object({
  inputs: z.instanceof(Uint8Array),
  thresholds: z.instanceof(Float32Array),
  leaves: z.instanceof(Float32Array),
}).refine(({ inputs, thresholds, leaves }) =>
  inputs.length === TREE_COUNT * BRANCH_COUNT && thresholds.length === inputs.length &&
  leaves.length === TREE_COUNT * LEAF_COUNT &&
  leaves.every((leaf) => Math.abs(leaf) <= LARGEST_LEAF)
);

/** Stored habits that fail it are learned again from the kicks. */
export const habitsSchema: z.ZodType<Habits> = z.object({
  basis: z.literal(HABITS_BASIS),
  kicks: z.int().min(0),
  style: z.record(z.enum(STYLE_PARTS), z.record(z.string(), coefficient)),
  trees: treesSchema.nullable(),
  relations: optionRelationsSchema,
  weights: z.record(
    z.enum(KICKER_STAGES),
    z.record(z.enum(CUES), z.number().min(0).max(MAX_WEIGHT)),
  ),
}).refine(
  ({ trees, relations }) => trees?.inputs.every((at) => at < habitWidth(relations)) ?? true,
  {
    when: ({ issues }) => issues.length === 0,
  },
);
