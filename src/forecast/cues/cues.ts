/** Every cue, declared once. The forecast, its weights, its reasons and the report follow from it. */
import type { PlayMatch } from "../../plays/match.ts";
import type { ActionPrediction } from "../../relations/actions.ts";
import type { TargetGeometry } from "../inputs/target_geometry.ts";
import type { FittedCue } from "../inputs/target_inputs.ts";
import type { KickerStage, KickSetup } from "../kick_setup.ts";
import type { FittedScores } from "./fitted_cues.ts";
import type { Odds } from "./odds.ts";
import { playOdds, type Precedent, spotOdds } from "./precedents.ts";

/** All that a cue may look at. */
export interface CueInput {
  readonly setup: KickSetup;
  /** One for each target; none with no kicker in sight, and then `fitted` is null. */
  readonly geometries: readonly TargetGeometry[];
  readonly fitted: FittedScores | null;
  /** What this opponent's trees add to each target's log-odds; null at free kicks. */
  readonly habitual: readonly number[] | null;
  /** Only a free kick has these, and only with a model. */
  readonly match: PlayMatch | null;
  readonly precedents: readonly Precedent[];
  /** Empty without an action model. Read them only at restarts: `Scout` gives none in open play. */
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

export type Cue = FittedCue | "play" | "spot" | "relations" | "habits";

// Tuning
/** The odds of a teammate that will surely not dash, and of the goal, against one that will. */
const IDLE_ODDS = 0.25, GOAL_ODDS = 0.5;

/** A teammate that the qualitative model expects to dash is getting ready for the ball. */
function relationsOdds({ setup: { targets, restart }, actions }: CueInput): Odds | null {
  if (actions.length === 0 || restart !== "freeKick") return null;
  return targets.map(({ player }) => {
    const dash = actions.find(({ id }) => id === player?.id)?.probabilities.dash;
    return dash === undefined ? GOAL_ODDS : IDLE_ODDS + (1 - IDLE_ODDS) * dash;
  });
}

/** The general prior has already weighed such a cue. */
function fittedCue(cue: FittedCue, title: string, reason: string): CueDefinition {
  const odds = ({ fitted }: CueInput): Odds | null => fitted && fitted[cue].map(Math.exp);
  return { title, reason, prior: { setup: 1, poised: 1, strike: 1 }, odds };
}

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
  heading: fittedCue("heading", "where the kicker faces", "The kicker faces"),
  approach: fittedCue(
    "approach",
    "the line of the kicker's run-up",
    "The kicker's run-up lines up with",
  ),
  turning: fittedCue(
    "turning",
    "where the kicker's turn will end",
    "The kicker's turn should end facing",
  ),
  run: fittedCue("run", "who is making a run", "The runs being made favour"),
  lane: fittedCue("lane", "the widest lane", "The widest lane leads to"),
  range: fittedCue("range", "the kick's length and place", "Length and place favour"),
  goal: fittedCue("goal", "the best chance of a shot", "The chance of a shot favours"),
  relations: {
    title: "the moves that the relations predict",
    reason: "The next moves that the relations predict favour",
    prior: { setup: 0.2, poised: 0.2, strike: 0.1 },
    odds: relationsOdds,
  },
  habits: {
    title: "this team's habits",
    reason: "This team's habits favour",
    prior: { setup: 0, poised: 0, strike: 0 },
    odds: ({ habitual }) => habitual && habitual.map(Math.exp),
  },
};

/** The order of a moment's scores, here and in a model file's cache. */
export const CUES: readonly Cue[] = Object.keys(CUE_DEFINITIONS) as Cue[];
