import type { Restart } from "../game/state.ts";
import type { Outcome } from "./episode.ts";

export const OUTCOME_WORDS: Readonly<Record<Outcome, string>> = {
  pass: "received",
  shot: "shot",
  intercepted: "intercepted",
  out: "out",
  unknown: "unclear",
};

/** Also their spelling in JSON. */
export const RESTART_WORDS: Readonly<Record<Restart["kind"], string>> = {
  freeKick: "free kick",
  kickoff: "kick-off",
  penalty: "penalty",
};
