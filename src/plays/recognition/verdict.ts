/** Turns how well each hypothesis fits into probabilities, and into one answer. */
import { minBy, sum } from "../../core/statistics.ts";
import type { PlayCandidate, PlayMatch } from "../match.ts";
import type { Playbook } from "../playbook.ts";
import { type Hypothesis, spotCost } from "./hypothesis.ts";
import type { PlaySample } from "./play_sample.ts";
import { assignRoles, candidateOf } from "./role_assignment.ts";

// Tuning
/**
 * The log of odds that any free kick gains from some play by chance: kicks come from the same few
 * places, a kicker stands by the ball, and the best of many stages is taken.
 */
const CHANCE_FIT = 6;
/** Robots do not stray independently of each other, so their evidence is discounted. */
const EVIDENCE_SHARE = 0.7;
/** How often a known play fits nothing: while robots may be walking to their places, and after. */
const UNFIT_IN_LEAD_IN = 0.25;
const UNFIT_AFTER_COMMAND = 0.01;
const MAX_CANDIDATES = 4;
const MIN_PROBABILITY = 0.005;

/** The prior probability of a new play: about the share of kicks that were never repeated. */
function noveltyOf({ ids, outliers }: Playbook): number {
  return (outliers.length + 1) / (ids.length + 2);
}

/**
 * Weighs each hypothesis against the others, against a new play from the same formation, and
 * against something unlike any. A play's prior is its share of the kicks so far.
 */
export function candidatesOf(
  playbook: Playbook,
  hypotheses: readonly Hypothesis[],
  sample: PlaySample,
  earlier: PlaySample,
): PlayCandidate[] {
  const novelty = noveltyOf(playbook);
  const noveltyOdds = novelty / (1 - novelty);
  const ranked = hypotheses.map((hypothesis) => {
    const { template, side } = hypothesis;
    const share = template.size / (2 * playbook.ids.length);
    const cost = hypothesis.cost + spotCost(template, side, sample.spot, sample.area) +
      CHANCE_FIT;
    // A kick that was never repeated is unlikely to be, the more so the more of them there are.
    const prior = template.play === null ? share * (1 - novelty) : share;
    return { hypothesis, weight: prior * Math.exp(-EVIDENCE_SHARE * cost) };
  }).sort((a, b) => b.weight - a.weight);
  const total = noveltyOdds + sum(ranked.map(({ weight }) => weight));
  const likely = ranked.slice(0, MAX_CANDIDATES)
    .filter(({ weight }) => weight > MIN_PROBABILITY * total)
    .map(({ hypothesis, weight }) => ({
      hypothesis,
      weight,
      assignment: assignRoles(hypothesis, sample, earlier),
    }));
  const variants = sum(likely.map(({ weight, assignment }) => weight * assignment.variantRatio));
  const evidence = total + noveltyOdds * variants;
  return likely.map(({ hypothesis, weight, assignment }) =>
    candidateOf(hypothesis, assignment, sample.spot, weight / evidence)
  );
}

/** The likeliest play, unless it is likelier that the kick fits none. */
export function verdictOf(
  playbook: Playbook,
  candidates: readonly PlayCandidate[],
  commanded: boolean,
): PlayMatch {
  const probabilityOf = (play: number | null): number =>
    sum(candidates.map((candidate) => candidate.play === play ? candidate.probability : 0));
  const unfit = Math.max(0, 1 - sum(candidates.map(({ probability }) => probability)));
  const likeOutlier = probabilityOf(null);
  const plays = candidates.flatMap(({ play }) => play ?? []);
  const play = minBy(plays, (id) => -probabilityOf(id));
  if (play !== undefined && probabilityOf(play) > unfit + likeOutlier) {
    return { play, confidence: probabilityOf(play), candidates };
  }
  const known = (playbook.ids.length - playbook.outliers.length) / (playbook.ids.length + 1);
  const missed = known * (commanded ? UNFIT_AFTER_COMMAND : UNFIT_IN_LEAD_IN);
  const trulyNew = (1 - known) / (1 - known + missed);
  return { play: null, confidence: (unfit + likeOutlier) * trulyNew, candidates };
}
