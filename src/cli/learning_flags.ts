/** The flags that shape what is learned, shared by `learn` and `evaluate`. */
import { amount, choice, count, type Given } from "../config/setting.ts";
import { MAX_EPISODES, type PlaybookOptions } from "../plays/playbook.ts";
import {
  ACTION_MODEL_KINDS,
  type ActionOptions,
  ALL_ROUND,
  DEFAULT_ACTION_OPTIONS,
  MAX_FEATURES,
  MAX_SECTORS,
  MAX_WINDOW,
} from "../relations/action_options.ts";

const usual = DEFAULT_ACTION_OPTIONS;

// Limits
export const LEARNING_FLAGS = {
  "min-size": count("N", "clusters of fewer free kicks are outliers", [1, MAX_EPISODES]),
  "max-size": count("N", "no play grows beyond this many free kicks", [1, MAX_EPISODES]),
  cutoff: amount("DISTANCE", "where to cut the clustering tree (chosen from the data)", [0, 1]),
  "action-model": choice(ACTION_MODEL_KINDS, `hmm is Young and Hawes's model (${usual.kind})`),
  sectors: count("N", `sectors of the Star calculus (${usual.sectors})`, [2, MAX_SECTORS]),
  "field-of-view": count("DEGREES", `of the perception filter; ${ALL_ROUND} is off`, [
    1,
    ALL_ROUND,
  ]),
  window: count("N", `earlier steps that the action model sees (${usual.window})`, [0, MAX_WINDOW]),
  features: count("N", "relations that selection keeps; 0 turns it off", [0, MAX_FEATURES]),
};

export function learningOptions(
  flags: Given<typeof LEARNING_FLAGS>,
): { options: PlaybookOptions; actionOptions: Partial<ActionOptions> } {
  const { sectors, window, features } = flags;
  const actions = {
    kind: flags["action-model"],
    fieldOfView: flags["field-of-view"],
    sectors,
    window,
    features,
  };
  return {
    options: { minSize: flags["min-size"], maxSize: flags["max-size"], cutoff: flags.cutoff },
    actionOptions: Object.fromEntries(
      Object.entries(actions).filter(([, value]) => value !== undefined),
    ),
  };
}
