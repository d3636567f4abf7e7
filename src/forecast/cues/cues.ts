/** Every cue, declared once. The forecast, its weights, its reasons and the report follow from it. */
import type { PlayMatch } from "../../plays/match.ts";
import type { ActionPrediction } from "../../relations/actions.ts";
import type { KickerStage, KickSetup } from "../kick_setup.ts";
import { laneOdds, rangeOdds, relationsOdds, runOdds } from "./field_cues.ts";
import { aimOdds, type KickerAims } from "./kicker_cues.ts";
import type { Odds } from "./odds.ts";
import { playOdds, type Precedent, spotOdds } from "./precedents.ts";

/** All that a cue may look at. */
export interface CueInput {
  readonly setup: KickSetup;
  /** Null with no model. */
  readonly match: PlayMatch | null;
  readonly precedents: readonly Precedent[];
  /** Null with no kicker in sight. */
  readonly aims: KickerAims | null;
  /** Empty without an action model. */
  readonly actions: readonly ActionPrediction[];
}

interface CueDefinition {
  /** What the report calls it. */
  readonly title: string;
  /** Its reason for a forecast, which "robot 3" or "the goal" completes. */
  readonly reason: string;
  /** Its weight at each stage against an opponent of whom nothing is known. */
  readonly prior: Readonly<Record<KickerStage, number>>;
  /** One number for each of `setup.targets`; null where it has nothing to say. */
  readonly odds: (input: CueInput) => Odds | null;
}

export type Cue =
  | "play"
  | "spot"
  | "heading"
  | "approach"
  | "turning"
  | "run"
  | "lane"
  | "range"
  | "relations";

// Tuning
export const CUE_DEFINITIONS: Readonly<Record<Cue, CueDefinition>> = {
  play: {
    title: "the play that the runs match",
    reason: "In the plays that looked like this, the ball went to",
    prior: { setup: 1, poised: 1, strike: 0.5 },
    odds: ({ setup, match }) => match && playOdds(setup, match),
  },
  spot: {
    title: "earlier kicks from near the spot",
    reason: "Earlier kicks from near here point to",
    prior: { setup: 0.5, poised: 0.4, strike: 0.2 },
    odds: ({ setup, precedents }) => spotOdds(setup, precedents),
  },
  heading: {
    title: "where the kicker faces",
    reason: "The kicker faces",
    prior: { setup: 0, poised: 0.5, strike: 1.1 },
    odds: ({ setup, aims }) => aims && aimOdds(setup, aims.heading),
  },
  approach: {
    title: "the line of the kicker's run-up",
    reason: "The kicker's run-up lines up with",
    prior: { setup: 0, poised: 0.4, strike: 0.2 },
    odds: ({ setup, aims }) => aims && aimOdds(setup, aims.approach),
  },
  turning: {
    title: "where the kicker's turn will end",
    reason: "The kicker's turn should end facing",
    prior: { setup: 0, poised: 0.5, strike: 0.6 },
    odds: ({ setup, aims }) => aims && aimOdds(setup, aims.turning),
  },
  run: {
    title: "who is making a run",
    reason: "The runs being made favour",
    prior: { setup: 0.7, poised: 0.4, strike: 0.2 },
    odds: ({ setup }) => runOdds(setup),
  },
  lane: {
    title: "the widest lane",
    reason: "The widest lane leads to",
    prior: { setup: 0.5, poised: 0.3, strike: 0.2 },
    odds: ({ setup }) => laneOdds(setup),
  },
  range: {
    title: "the handiest distance",
    reason: "The handiest distance is to",
    prior: { setup: 1, poised: 0.7, strike: 0.5 },
    odds: ({ setup }) => rangeOdds(setup),
  },
  relations: {
    title: "the moves that the relations predict",
    reason: "The next moves that the relations predict favour",
    prior: { setup: 0.2, poised: 0.2, strike: 0.1 },
    odds: ({ setup, actions }) => relationsOdds(setup, actions),
  },
};

/** The order of a moment's scores, here and in a model file's cache. */
export const CUES: readonly Cue[] = Object.keys(CUE_DEFINITIONS) as Cue[];
