export const ACTIONS: readonly ["turn", "dash", "kick", "noop"] = ["turn", "dash", "kick", "noop"];
export type Action = typeof ACTIONS[number];

/** What one player of the studied team is expected to do next. */
export interface ActionPrediction {
  readonly id: number;
  readonly action: Action;
  readonly probabilities: Readonly<Record<Action, number>>;
  /** The probability that it kicks within the next half second. */
  readonly kickSoon: number;
}
