/** Asks every cue about one moment of a free kick. */
import type { Episode, PartialEpisode } from "../../kicks/episode.ts";
import type { PlayCandidate, PlayMatch } from "../../plays/match.ts";
import type { Playbook } from "../../plays/playbook.ts";
import { PlayClassifier } from "../../plays/recognition/classifier.ts";
import type { ActionPrediction } from "../../relations/actions.ts";
import { type KickSetup, kickSetupOf } from "../kick_setup.ts";
import type { Evidence } from "../weights/weights.ts";
import { type Cue, CUES, type Odds } from "./cues.ts";
import { laneOdds, rangeOdds, relationsOdds, runOdds } from "./field_cues.ts";
import { type Aim, aimOdds, aimsOf } from "./kicker_cues.ts";
import { type Precedent, Precedents, spotOdds } from "./precedents.ts";

/** What has been seen of an opponent. */
export interface KnownKicks {
  readonly episodes: readonly Episode[];
  readonly playbook: Playbook;
}

export interface CueReading {
  readonly setup: KickSetup;
  readonly match: PlayMatch | null;
  readonly precedents: readonly Precedent[];
  /** Where the kicker's turn should end. */
  readonly aim: Aim | null;
  readonly evidence: Evidence;
}

/** The share of kicks that leave even a play that has surely been recognised. */
const PLAY_SURPRISE = 0.03;

/** The candidate that is more likely than not, if there is one. */
export function trustedCandidate(match: PlayMatch | null): PlayCandidate | null {
  const best = match?.candidates[0];
  return best !== undefined && best.probability > 0.5 ? best : null;
}

function playOdds({ targets }: KickSetup, match: PlayMatch): Odds {
  const votes = targets.map(() => 0);
  let undecided = 1;
  for (const { probability, endings } of match.candidates) {
    for (const { receiver, share } of endings) {
      const target = targets.findIndex(({ player }) => (player?.id ?? null) === receiver);
      if (target < 0) continue;
      votes[target]! += probability * share;
      undecided -= probability * share;
    }
  }
  return votes.map((vote) => vote + (Math.max(undecided, 0) + PLAY_SURPRISE) / targets.length);
}

/** A cue with nothing to say, null here, counts every target alike. */
function scoresOf(odds: Record<Cue, Odds | null>, targets: number): Float32Array {
  const scores = new Float32Array(CUES.length * targets).fill(-Math.log(targets));
  CUES.forEach((cue, index) => {
    const total = odds[cue]?.reduce((sum, value) => sum + value) ?? 1;
    odds[cue]?.forEach((value, at) => scores[index * targets + at] = Math.log(value / total));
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
    const aims = aimsOf(setup);
    const odds = {
      play: match && playOdds(setup, match),
      spot: spotOdds(setup, precedents),
      heading: aims && aimOdds(setup, aims.heading),
      approach: aims && aimOdds(setup, aims.approach),
      turning: aims && aimOdds(setup, aims.turning),
      run: runOdds(setup),
      lane: laneOdds(setup),
      range: rangeOdds(setup),
      relations: relationsOdds(setup, actions),
    };
    const evidence = { stages: setup.stages, scores: scoresOf(odds, setup.targets.length) };
    return { setup, match, precedents, aim: aims?.turning ?? null, evidence };
  }
}
