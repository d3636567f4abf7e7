import type { Outcome } from "./episode.ts";

export const OUTCOME_WORDS: Readonly<Record<Outcome, string>> = {
  pass: "received",
  shot: "shot",
  intercepted: "cut out",
  out: "out",
  unknown: "unclear",
};
