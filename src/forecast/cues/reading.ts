/** Asks every cue about one moment before a kick. */
import { sum } from "../../core/statistics.ts";
import type { Episode, PartialEpisode } from "../../kicks/episode.ts";
import type { PlayCandidate, PlayMatch } from "../../plays/match.ts";
import type { Playbook } from "../../plays/playbook.ts";
import { PlayClassifier } from "../../plays/recognition/classifier.ts";
import type { ActionPrediction } from "../../relations/actions.ts";
import { FITTED_PRIOR } from "../fitting/fitted_prior.ts";
import type { KickStyle } from "../fitting/kick_style.ts";
import type { Prior } from "../fitting/prior.ts";
import { HabitRows } from "../habits/habit_rows.ts";
import type { Habits } from "../habits/habits.ts";
import { treeScores } from "../habits/trees.ts";
import { aimsOf } from "../inputs/aims.ts";
import { geometriesOf } from "../inputs/target_geometry.ts";
import { HABIT_INPUTS } from "../inputs/target_inputs.ts";
import { nextKickerOf, setupFor } from "../kick_setup.ts";
import { type Evidence, LOWEST_SCORE } from "../weights/weights.ts";
import { CUE_DEFINITIONS, type CueInput, CUES } from "./cues.ts";
import { fittedScores } from "./fitted_cues.ts";
import type { Odds } from "./odds.ts";
import { Precedents } from "./precedents.ts";

/** What has been seen of an opponent. */
export interface KnownKicks {
  readonly episodes: readonly Episode[];
  readonly playbook: Playbook;
  readonly habits: Habits | null;
}

/** Who is to kick and where to, which is settled before any cue is asked. */
export type KickInSight = Pick<CueInput, "setup" | "match">;

export interface CueReading extends CueInput {
  readonly evidence: Evidence;
  readonly style: KickStyle;
}

/** The candidate that is more likely than not, if there is one. */
export function trustedCandidate(match: PlayMatch | null): PlayCandidate | null {
  const best = match?.candidates[0];
  return best !== undefined && best.probability > 0.5 ? best : null;
}

function writeScores(scores: Float32Array, cue: number, odds: Odds): void {
  const count = scores.length / CUES.length, total = sum(odds);
  for (let at = 0; at < odds.length; at++) {
    scores[cue * count + at] = Math.max(Math.log(odds[at]! / total), LOWEST_SCORE);
  }
}

/** A cue with nothing to say counts every target alike. */
export function evidenceOf(input: CueInput): Evidence {
  const { targets: { length: count }, stages } = input.setup;
  const scores = new Float32Array(CUES.length * count).fill(-Math.log(count));
  CUES.forEach((cue, index) => writeScores(scores, index, CUE_DEFINITIONS[cue].odds(input) ?? []));
  return { stages, scores };
}

/** The same evidence, had the team's trees given these log-odds. */
export function withHabitual({ stages, scores }: Evidence, habitual: readonly number[]): Evidence {
  const changed = scores.slice();
  writeScores(changed, CUES.indexOf("habits"), habitual.map(Math.exp));
  return { stages, scores: changed };
}

export class CueReader {
  readonly #prior: Prior;
  readonly #habits: Habits | null;
  readonly #habitRows: HabitRows;
  readonly #classifier: PlayClassifier | null;
  readonly #precedents: Precedents;

  constructor(known: KnownKicks | null, prior: Prior = FITTED_PRIOR) {
    this.#prior = prior;
    this.#habits = known?.habits ?? null;
    this.#habitRows = new HabitRows(this.#habits?.relations ?? []);
    this.#classifier = known && new PlayClassifier(known.playbook);
    this.#precedents = new Precedents(known?.episodes ?? []);
  }

  sight(partial: PartialEpisode): KickInSight {
    const match = partial.restart === "freeKick" && this.#classifier?.classify(partial) || null;
    const { kicker } = this.#prior[partial.field.league];
    const setup = setupFor(partial, nextKickerOf(partial, kicker, trustedCandidate(match)));
    return { setup, match };
  }

  read(
    partial: PartialEpisode,
    actions: readonly ActionPrediction[],
    { setup, match }: KickInSight = this.sight(partial),
  ): CueReading {
    const isFreeKick = partial.restart === "freeKick";
    const general = this.#prior[partial.field.league];
    const aims = aimsOf(setup);
    const geometries = aims ? geometriesOf(setup, aims) : [];
    const trees = isFreeKick ? null : this.#habits?.trees;
    const input = {
      setup,
      geometries,
      fitted: aims && fittedScores(geometries, general),
      habitual: trees
        ? treeScores(
          trees,
          this.#habitRows.of(setup, HABIT_INPUTS.rows(geometries)),
          this.#habitRows.width,
        )
        : null,
      match,
      precedents: isFreeKick ? this.#precedents.near(setup.spot, setup.scale) : [],
      actions,
    };
    return { ...input, evidence: evidenceOf(input), style: (this.#habits ?? general).style };
  }
}
