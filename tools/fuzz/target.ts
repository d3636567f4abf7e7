import type { Random } from "../../src/core/random.ts";

/** Makes one input from `random`, feeds it to a parser, and throws if a promise is broken. */
export type FuzzCase = (random: Random) => void | Promise<void>;

/** Prepares a parser for fuzzing. `folder` is for scratch files. */
export type FuzzTarget = (folder: string) => FuzzCase;
