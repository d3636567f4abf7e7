/** Asks every cue about one moment of a free kick. */
import { normalised } from "../../core/statistics.ts";
import type { Episode, PartialEpisode } from "../../kicks/episode.ts";
import type { PlayCandidate, PlayMatch } from "../../plays/match.ts";
import type { Playbook } from "../../plays/playbook.ts";
import { PlayClassifier } from "../../plays/recognition/classifier.ts";
import type { ActionPrediction } from "../../relations/actions.ts";
import { kickSetupOf } from "../kick_setup.ts";
import type { Evidence } from "../weights/weights.ts";
import { CUE_DEFINITIONS, type CueInput, CUES } from "./cues.ts";
import { aimsOf } from "./kicker_cues.ts";
import { Precedents } from "./precedents.ts";

/** What has been seen of an opponent. */
export interface KnownKicks {
  readonly episodes: readonly Episode[];
  readonly playbook: Playbook;
}

export interface CueReading extends CueInput {
  readonly evidence: Evidence;
}

/** The candidate that is more likely than not, if there is one. */
export function trustedCandidate(match: PlayMatch | null): PlayCandidate | null {
  const best = match?.candidates[0];
  return best !== undefined && best.probability > 0.5 ? best : null;
}

/** A cue with nothing to say counts every target alike. */
function scoresOf(input: CueInput): Float32Array {
  const targets = input.setup.targets.length;
  const scores = new Float32Array(CUES.length * targets).fill(-Math.log(targets));
  CUES.forEach((cue, index) => {
    const shares = normalised(CUE_DEFINITIONS[cue].odds(input) ?? []);
    shares.forEach((share, at) => scores[index * targets + at] = Math.log(share));
  });
  return scores;
}

export class CueReader {
  readonly #classifier: PlayClassifier | null;
  readonly #precedents: Precedents;

  constructor(known: KnownKicks | null) {
    this.#classifier = known && new PlayClassifier(known.playbook);
    this.#precedents = new Precedents(known?.episodes ?? []);
  }

  read(partial: PartialEpisode, actions: readonly ActionPrediction[]): CueReading {
    const match = this.#classifier?.classify(partial) ?? null;
    const setup = kickSetupOf(partial, trustedCandidate(match)?.kicker ?? null);
    const precedents = this.#precedents.near(setup.spot, setup.scale);
    const input = { setup, match, precedents, aims: aimsOf(setup), actions };
    return { ...input, evidence: { stages: setup.stages, scores: scoresOf(input) } };
  }
}
